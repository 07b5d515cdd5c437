package dev.eventwright.dynamodb;

import dev.eventwright.EventPublisher;
import dev.eventwright.PublishResult;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.TimeLimit;
import dev.eventwright.internal.observe.Redacted;
import dev.eventwright.transport.PreparedEvent;
import dev.eventwright.transport.UnsendableException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.LoggerFactory;

/**
 * Sends the events of some partitions, during one invocation.
 *
 * <p>It always starts at a partition's oldest item, and an event leaves only once the one before it
 * has been accepted. So runs need no lock: two at once may both send an event, but its first
 * arrival is never before that of an earlier one.
 */
final class RelayRun {
  private static final int ROUND_EVENTS = 100;
  private static final int ROUND_BYTES = 4 * 1024 * 1024;

  /** A round that is cut off may send its events again, so none starts with less time than this. */
  private static final long ROUND_MILLIS = 5000;

  private static final int LONGEST_REASON = 500;

  private final OutboxTable table;
  private final EventPublisher publisher;
  private final Map<String, Instant> waitingSince = new HashMap<>();
  private final Set<String> parked = new LinkedHashSet<>();
  private final Set<String> failedInCompany = new LinkedHashSet<>();

  private record Entry(OutboxItem item, PreparedEvent event) {}

  RelayRun(OutboxTable table, EventPublisher publisher) {
    this.table = table;
    this.publisher = publisher;
  }

  /** Returns the partitions that a parked event holds back. */
  Set<String> parked() {
    return parked;
  }

  /**
   * Returns, for each partition that stopped for another reason, when its next event was stored.
   */
  Map<String, Instant> waitingSince() {
    return waitingSince;
  }

  /** Sends all that can be sent, and returns the partitions for which there was no time. */
  Collection<String> drain(Collection<String> partitions) {
    Deque<String> queue = new ArrayDeque<>(new LinkedHashSet<>(partitions));
    while (!queue.isEmpty() && hasTime()) {
      List<Entry> round = new ArrayList<>();
      List<String> withMore = new ArrayList<>();
      while (!queue.isEmpty() && hasTime() && hasRoom(round)) {
        String partition = queue.removeFirst();
        if (!isStopped(partition) && read(partition, round)) {
          withMore.add(partition);
        }
      }
      send(round);
      queue.addAll(withMore);
    }
    return queue;
  }

  /**
   * Gives each partition that failed beside others a try of its own, while there is time. One event
   * can fail a whole call, and would otherwise take the same neighbours with it in every run.
   */
  void retryAlone() {
    List<String> partitions = new ArrayList<>(failedInCompany);
    // So that those which fail slowly do not use up the time of the same others in every run.
    Collections.shuffle(partitions);
    for (String partition : partitions) {
      Instant since = waitingSince.remove(partition);
      if (since != null && !drain(List.of(partition)).isEmpty()) {
        waitingSince.put(partition, since);
      }
    }
  }

  static boolean hasTime() {
    return TimeLimit.millisLeft() > ROUND_MILLIS;
  }

  private static boolean hasRoom(List<Entry> round) {
    return round.size() < ROUND_EVENTS
        && round.stream().mapToLong(entry -> entry.item.size()).sum() < ROUND_BYTES;
  }

  private boolean isStopped(String partition) {
    return parked.contains(partition) || waitingSince.containsKey(partition);
  }

  /**
   * Adds the events that are next in line, and returns whether to look again once they are sent.
   */
  private boolean read(String partition, List<Entry> round) {
    OutboxTable.Page page = table.oldest(partition, ROUND_EVENTS - round.size());
    OutboxItem before = null;
    for (OutboxItem item : page.items()) {
      if (item.isParked()) {
        parked.add(partition);
        return false;
      }
      Long previous = item.previous();
      if (previous != null && before != null && previous != before.number()) {
        return true;
      }
      if (previous != null && before == null && !table.isGone(partition, previous)) {
        // The stream will tell of the missing item, once it can be read.
        waitingSince.put(partition, item.storedAt());
        return false;
      }
      try {
        round.add(new Entry(item, item.read(Instant.now())));
      } catch (UnsendableException | IllegalStateException unreadable) {
        stop(item, unreadable);
        return false;
      }
      before = item;
    }
    return page.next() != null && before != null;
  }

  private void send(List<Entry> round) {
    List<PublishResult> results = publisher.sendPrepared(round.stream().map(Entry::event).toList());
    List<OutboxItem> sent = new ArrayList<>();
    Map<String, Failure> firstFailures = new HashMap<>();
    for (int i = 0; i < round.size(); i++) {
      OutboxItem item = round.get(i).item;
      RuntimeException failure = results.get(i).failure();
      if (failure == null) {
        sent.add(item);
      } else {
        firstFailures.putIfAbsent(item.partition(), new Failure(item, failure));
      }
    }
    table.delete(sent);
    if (round.stream().map(entry -> entry.item.partition()).distinct().count() > 1) {
      failedInCompany.addAll(firstFailures.keySet());
    }
    firstFailures.values().forEach(failure -> stop(failure.item, failure.cause));
  }

  private record Failure(OutboxItem item, RuntimeException cause) {}

  private void stop(OutboxItem item, RuntimeException failure) {
    String reason = LogText.line(String.valueOf(failure.getMessage()), LONGEST_REASON);
    if (failure instanceof UnsendableException) {
      table.park(item, reason);
      parked.add(item.partition());
      LoggerFactory.getLogger(DynamoDbOutbox.class)
          .error("An event is parked, and holds back its key: {} cause={}", item, reason);
      return;
    }
    if (waitingSince.isEmpty()) {
      LoggerFactory.getLogger(DynamoDbOutbox.class)
          .warn(
              "Not sent yet. The sweep will try again: {} cause={}",
              item,
              reason,
              Redacted.of(failure));
    }
    waitingSince.put(item.partition(), item.storedAt());
  }
}
