package dev.eventwright.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.rabbitmq.KeyScheduler.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeySchedulerTest {
  private record Item(int number, Integer key) {}

  @Test
  void oneHandlerGetsEverythingInTheOrderOfArrival() {
    KeyScheduler<String> scheduler = new KeyScheduler<>();
    scheduler.add("a1", "a");
    scheduler.add("a2", "a");
    scheduler.add("free", null);
    scheduler.add("b1", "b");

    List<String> order = new ArrayList<>();
    for (Ticket<String> ticket; (ticket = scheduler.next()) != null; scheduler.finish(ticket)) {
      order.add(ticket.item);
    }

    assertThat(order).containsExactly("a1", "a2", "free", "b1");
  }

  @Test
  void aRetryGoesBehindWhatIsAlreadyWaiting() {
    KeyScheduler<String> scheduler = new KeyScheduler<>();
    scheduler.add("failing", "a");
    scheduler.add("healthy", "b");
    Ticket<String> failing = scheduler.next();

    scheduler.postpone(failing);
    scheduler.resume(failing);

    assertThat(scheduler.next().item).isEqualTo("healthy");
  }

  @Test
  void offersExactlyTheItemsThatAreFirstOfTheirKey() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      Model model = new Model();
      for (int step = 0; step < 300; step++) {
        model.change(random, step);
        model.check("seed " + seed + ", step " + step);
      }
    }
  }

  /** Plain lists of what has been added, beside the scheduler. */
  private static final class Model {
    final KeyScheduler<Item> scheduler = new KeyScheduler<>();
    final List<Item> unfinished = new ArrayList<>();
    final List<Ticket<Item>> running = new ArrayList<>();
    final List<Ticket<Item>> postponed = new ArrayList<>();
    final List<Ticket<Item>> removed = new ArrayList<>();

    void change(Random random, int step) {
      int choice = random.nextInt(100);
      if (choice < 35) {
        Item item = new Item(step, random.nextInt(5) == 0 ? null : random.nextInt(4));
        unfinished.add(item);
        scheduler.add(item, item.key());
      } else if (choice < 65) {
        start();
      } else if (choice < 80 && !running.isEmpty()) {
        Ticket<Item> ticket = running.remove(random.nextInt(running.size()));
        scheduler.finish(ticket);
        unfinished.remove(ticket.item);
      } else if (choice < 90 && !running.isEmpty()) {
        Ticket<Item> ticket = running.remove(random.nextInt(running.size()));
        scheduler.postpone(ticket);
        postponed.add(ticket);
      } else if (choice < 98 && !postponed.isEmpty()) {
        scheduler.resume(postponed.remove(random.nextInt(postponed.size())));
      } else if (choice == 98) {
        List<Item> waiting = unfinished.stream().filter(item -> !in(running, item)).toList();
        assertThat(scheduler.removeWaiting()).containsExactlyInAnyOrderElementsOf(waiting);
        unfinished.removeAll(waiting);
        removed.addAll(postponed);
        postponed.clear();
      } else {
        // Their timers still fire.
        removed.forEach(scheduler::resume);
      }
    }

    void check(String where) {
      long heldBack = unfinished.stream().filter(item -> in(postponed, firstOfKey(item))).count();
      assertThat(List.of(scheduler.ready(), scheduler.heldBack(), scheduler.active()))
          .as(where)
          .containsExactly(mayStart().size(), (int) heldBack, unfinished.size() - (int) heldBack);
    }

    private void start() {
      List<Item> allowed = mayStart();
      Ticket<Item> ticket = scheduler.next();
      if (allowed.isEmpty()) {
        assertThat(ticket).isNull();
      } else {
        assertThat(ticket.item).isIn(allowed);
        running.add(ticket);
      }
    }

    private List<Item> mayStart() {
      return unfinished.stream()
          .filter(item -> firstOfKey(item) == item && !in(running, item) && !in(postponed, item))
          .toList();
    }

    private Item firstOfKey(Item item) {
      return item.key() == null
          ? item
          : unfinished.stream().filter(other -> item.key().equals(other.key())).findFirst().get();
    }

    private static boolean in(List<Ticket<Item>> tickets, Item item) {
      return tickets.stream().anyMatch(ticket -> ticket.item == item);
    }
  }
}
