package dev.eventwright.rabbitmq;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the next item to run: the oldest whose key has no earlier item left. An item that is
 * postponed holds back its own key and no other. Not thread-safe.
 */
final class KeyScheduler<T> {
  private final Map<Object, Deque<Ticket<T>>> byKey = new HashMap<>();
  private final Queue<Ticket<T>> ready =
      new PriorityQueue<>(Comparator.comparingLong(ticket -> ticket.position));
  private final Set<Ticket<T>> postponed = new HashSet<>();
  private long nextPosition;
  private int size;
  private int heldBack;

  /** Adds an item behind the others of its key. An item with no key waits for none. */
  void add(T item, @Nullable Object key) {
    Deque<Ticket<T>> line =
        key == null
            ? new ArrayDeque<>(1)
            : byKey.computeIfAbsent(key, unused -> new ArrayDeque<>(1));
    Ticket<T> ticket = new Ticket<>(item, key, line, nextPosition++);
    line.add(ticket);
    size++;
    if (line.size() == 1) {
      ready.add(ticket);
    } else if (postponed.contains(line.getFirst())) {
      heldBack++;
    }
  }

  /** Returns an item to run, which must then be finished or postponed; or null if none may run. */
  @Nullable Ticket<T> next() {
    return ready.poll();
  }

  void finish(Ticket<T> ticket) {
    size--;
    ticket.line.removeFirst();
    if (!ticket.line.isEmpty()) {
      ready.add(ticket.line.getFirst());
    } else if (ticket.key != null) {
      byKey.remove(ticket.key);
    }
  }

  void postpone(Ticket<T> ticket) {
    postponed.add(ticket);
    heldBack += ticket.line.size();
  }

  /** Lets a postponed item run again. It goes last, so that retries cannot starve other keys. */
  void resume(Ticket<T> ticket) {
    if (postponed.remove(ticket)) {
      heldBack -= ticket.line.size();
      ticket.position = nextPosition++;
      ready.add(ticket);
    }
  }

  /** Removes and returns every item that is not running. One that is still holds back its key. */
  List<T> removeWaiting() {
    List<T> removed = new ArrayList<>();
    for (Deque<Ticket<T>> line : byKey.values()) {
      while (line.size() > 1) {
        removed.add(line.removeLast().item);
        size--;
      }
    }
    List<Ticket<T>> first = new ArrayList<>(ready);
    first.addAll(postponed);
    ready.clear();
    postponed.clear();
    heldBack = 0;
    for (Ticket<T> ticket : first) {
      removed.add(ticket.item);
      finish(ticket);
    }
    return removed;
  }

  /** Returns how many items could start now. */
  int ready() {
    return ready.size();
  }

  /** Returns how many items are postponed, or behind one that is. */
  int heldBack() {
    return heldBack;
  }

  /** Returns how many items are running, or will run without waiting for a retry. */
  int active() {
    return size - heldBack;
  }

  /** An item's place in the line of its key. */
  static final class Ticket<T> {
    final T item;
    private final @Nullable Object key;
    private final Deque<Ticket<T>> line;
    private long position;

    private Ticket(T item, @Nullable Object key, Deque<Ticket<T>> line, long position) {
      this.item = item;
      this.key = key;
      this.line = line;
      this.position = position;
    }
  }
}
