package dev.eventwright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.eventwright.EventPublisher;
import dev.eventwright.Transport;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How relays wake, share the work, and take over from each other. */
class RelayTest extends DatabaseFixture {
  private final CountDownLatch answer = new CountDownLatch(1);

  @Test
  void aCommitWakesTheRelayWithNoPoll() throws Exception {
    commit("a1");
    start(outbox.relay(publisher, NEVER, NEVER));
    awaitEmpty();

    commit("a2", "1");

    awaitEmpty();
    assertThat(broker.ids()).containsExactlyInAnyOrder("a1", "a2", "1");
  }

  @Test
  void stoppingSendsWhatWasJustCommittedAndARelayStartsAgain() throws Exception {
    OutboxRelay relay = start(outbox.relay(publisher, NEVER, NEVER));
    commit("a1");
    assertThat(relay.stop(Duration.ofSeconds(60))).isTrue();
    assertThat(broker.ids()).containsExactly("a1");
    assertThat(relay.health()).isEqualTo(new OutboxRelay.Health(false, ""));

    commit("a2");
    relay.start();

    awaitEmpty();
    assertThat(relay.health()).isEqualTo(new OutboxRelay.Health(true, ""));
  }

  @Test
  void stoppingSendsWhatWaitedBehindASlowCall() throws Exception {
    broker.beforeCall = batch -> answer.await();
    commit("1", "a1");
    OutboxRelay relay = start(outbox.relay(publisher, NEVER, NEVER));
    eventually().until(() -> relay.health().problem().contains("has not been answered"));
    commit("2", "a2");

    CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(answer::countDown);

    assertThat(relay.stop(Duration.ofSeconds(60))).isTrue();
    assertThat(broker.ids()).containsExactlyInAnyOrder("1", "a1", "2", "a2");
  }

  @Test
  void relaysShareTheWorkAndSendEachEventOnceAndInOrder() throws Exception {
    broker.beforeCall = batch -> Thread.sleep(ThreadLocalRandom.current().nextInt(3));
    List<String> keys =
        IntStream.range(0, 52)
            .mapToObj(i -> "" + (char) ('a' + i / 2) + "xy".charAt(i % 2))
            .toList();
    List<ScriptedBroker> doors = List.of(doorTo(broker), doorTo(broker), doorTo(broker));
    doors.forEach(door -> start(outbox.relay(publisherTo(door).build(), QUICK, NEVER)));

    int rounds = 0;
    while (rounds < 20 || doors.stream().anyMatch(door -> door.calls.get() == 0)) {
      int round = rounds++;
      commit(keys.stream().map(key -> key + round).toArray(String[]::new));
      assertThat(rounds).as("rounds before each relay has had a share").isLessThan(2000);
    }

    awaitEmpty();
    for (String key : keys) {
      assertThat(broker.idsOf(key))
          .isEqualTo(IntStream.range(0, rounds).mapToObj(round -> key + round).toList());
    }
  }

  @Test
  void aKeyKeepsItsOrderAcrossTypesAndBrokers() throws Exception {
    ScriptedBroker slow = doorTo(broker);
    ScriptedBroker.Script passOn = slow.beforeCall;
    slow.beforeCall =
        batch -> {
          Thread.sleep(50);
          passOn.run(batch);
        };
    publisher = publisherTo(broker).route(Transport.SNS, slow).build();

    database.inTransaction(
        connection -> {
          publisher.publish(Entry.AUDITED, new Entry("a", ""), FLOW.withEventId("a1"));
          publish("a2");
        });

    assertThat(drain()).containsExactly("a1", "a2");
  }

  @Test
  void aSendHoldsNoLockAndNoConnection() throws Exception {
    broker.beforeCall = batch -> answer.await();
    commit("a1");
    try (HikariDataSource one = Server.pool(server.url(), 1)) {
      OutboxRelay relay =
          start(
              EventDatabase.builder(one, "ledger")
                  .tablePrefix(prefix)
                  .build()
                  .outbox()
                  .relay(publisher, QUICK, NEVER));
      eventually().until(() -> broker.calls.get() == 1);

      try (Connection connection = one.getConnection()) {
        connection.setAutoCommit(false);
        for (String table : List.of("outbox", "outbox_lease", "outbox_lock")) {
          sql(connection, "SELECT * FROM @" + table + " FOR UPDATE NOWAIT");
        }
        connection.rollback();
      }

      answer.countDown();
      awaitEmpty();
      relay.close();
    }
  }

  @Test
  void aBrokerThatHangsHoldsUpNoOtherBroker() throws Exception {
    ScriptedBroker hanging = doorTo(broker);
    ScriptedBroker.Script passOn = hanging.beforeCall;
    hanging.beforeCall =
        batch -> {
          answer.await();
          passOn.run(batch);
        };
    publisher = publisherTo(broker).route(Transport.SNS, hanging).build();
    startRelay();
    database.inTransaction(
        connection -> publisher.publish(Entry.AUDITED, new Entry("a", ""), FLOW.withEventId("a1")));
    eventually().until(() -> hanging.calls.get() == 1);

    database.inTransaction(
        connection -> publisher.publish(Entry.AUDITED, new Entry("c", ""), FLOW.withEventId("c1")));
    commit("a2", "b1");

    eventually().until(broker::ids, List.of("b1")::equals);
    assertThat(hanging.calls).hasValue(1);
    answer.countDown();
    awaitEmpty();
    assertThat(broker.ids())
        .containsExactlyInAnyOrder("b1", "a1", "a2", "c1")
        .containsSubsequence("a1", "a2");
  }

  @Test
  void aQueueThatHangsHoldsUpNoOtherQueueOfItsBroker() throws Exception {
    broker.beforeCall =
        batch -> {
          if (batch.get(0).eventType().equals("Entry.Archived")) {
            answer.await();
          }
        };
    startRelay();
    database.inTransaction(
        connection ->
            publisher.publish(Entry.ARCHIVED, new Entry("a", ""), FLOW.withEventId("a1")));
    eventually().until(() -> broker.calls.get() == 1);

    commit("a2", "b1");

    eventually().until(broker::ids, List.of("b1")::equals);
    answer.countDown();
    awaitEmpty();
    assertThat(broker.ids()).containsExactly("b1", "a1", "a2");
  }

  @Test
  void aRelayThatStallsPastItsLeaseIsTakenOverAndBreaksNoOrder() throws Exception {
    ScriptedBroker stalling = doorTo(broker);
    ScriptedBroker.Script passOn = stalling.beforeCall;
    stalling.beforeCall =
        batch -> {
          answer.await();
          passOn.run(batch);
        };
    commit("a1", "a2");
    OutboxRelay stalled =
        start(outbox.relay(publisherTo(stalling).build(), NEVER, Duration.ofMillis(100)));
    eventually().until(() -> stalling.calls.get() == 1);

    startRelay();
    commit("a3");
    awaitEmpty();
    answer.countDown();
    commit("a4");

    awaitEmpty();
    stalled.close();
    assertThat(broker.ids().stream().distinct()).containsExactly("a1", "a2", "a3", "a4");
    assertThat(broker.ids()).filteredOn("a1"::equals).hasSize(2);
  }

  @Test
  void aLeaseEndsByTheDatabasesClockAlone() throws Exception {
    long inAnHour = System.currentTimeMillis() + 3_600_000;
    sql("UPDATE @outbox_lease SET holder = 1, held_until = " + inAnHour);
    commit("a1");
    EventPublisher aDayAhead = publisherTo(broker).timing(new SkewedClock(1)).build();

    start(outbox.relay(aDayAhead, QUICK, NEVER)).close();
    assertThat(broker.ids()).isEmpty();

    sql("UPDATE @outbox_lease SET held_until = " + System.currentTimeMillis());
    start(outbox.relay(publisherTo(broker).timing(new SkewedClock(-1)).build(), QUICK, NEVER));
    awaitEmpty();
  }

  @Test
  void aKeyThatADeadRelayLeftStoppedIsResumed() throws Exception {
    commit("a1", "a2");
    sql("UPDATE @outbox SET lane = 18, stopped_key = key_hash");
    commit("a3");

    assertThat(drain()).containsExactly("a1", "a2", "a3");
  }

  @Test
  void whileTheDatabaseRefusesTheResultsNothingIsSentAgain() throws Exception {
    commit("a1");
    sql("CREATE TABLE @pin (id BIGINT, FOREIGN KEY (id) REFERENCES @outbox (id))");
    sql("INSERT INTO @pin SELECT id FROM @outbox");
    OutboxRelay relay = startRelay();
    eventually().until(() -> relay.health().problem().startsWith("Could not update the outbox"));

    sql("DELETE FROM @pin");

    awaitEmpty();
    eventually().until(() -> relay.health().problem().isEmpty());
    assertThat(broker.ids()).containsExactly("a1");
  }

  @Test
  void aDelayedEventWaitsByTheDatabasesClockAndHoldsNothingBack() throws Exception {
    SkewedClock aDayBehind = new SkewedClock(-1);
    publisher = publisherTo(broker).timing(aDayBehind).build();
    startRelay();
    long start = System.nanoTime();

    database.inTransaction(
        connection -> {
          Entry entry = new Entry("a", "");
          publisher.publish(
              Entry.BOOKED,
              entry,
              FLOW.withEventId("a1").withDelay(Duration.ofSeconds(Long.MAX_VALUE)));
          publisher.publish(
              Entry.BOOKED,
              entry,
              FLOW.withEventId("a2").withDeliveryTime(aDayBehind.now().plusSeconds(3600)));
          publisher.publish(
              Entry.BOOKED, entry, FLOW.withEventId("a3").withDelay(Duration.ofMillis(500)));
          publish("a4");
        });

    eventually().until(() -> broker.ids().contains("a3"));
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(490));
    eventually().until(outbox::backlog, new Backlog(0, Duration.ZERO, 0, 2)::equals);
    assertThat(broker.ids()).containsExactlyInAnyOrder("a4", "a3");
    assertThat(broker.accepted).allMatch(event -> event.delay().isZero());
  }

  @Test
  void theBacklogGivesItsOldestAgeAndALongTransactionStopsNothing() throws Exception {
    commit("a1");
    sql("UPDATE @outbox SET ready_at = ready_at - 7200000");
    commit("a2", "1");

    assertThat(outbox.backlog().waiting()).isEqualTo(3);
    assertThat(outbox.backlog().oldestAge())
        .isBetween(Duration.ofMinutes(120), Duration.ofMinutes(125));
    try (Connection report = begin()) {
      report.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      sql(report, "SELECT COUNT(*) FROM @outbox");
      assertThat(drain()).hasSize(3);
      report.rollback();
    }
    assertThat(outbox.backlog()).isEqualTo(new Backlog(0, Duration.ZERO, 0, 0));
  }

  @Test
  void largeEventsKeepTheirPlaceAmongSmallOnes() throws Exception {
    database.inTransaction(
        connection -> {
          for (int i = 0; i < 12; i++) {
            publisher.publish(
                Entry.BOOKED,
                new Entry("a", "x".repeat(i % 2 == 0 ? 1_500_000 : 1)),
                FLOW.withEventId("a" + i));
          }
        });

    assertThat(drain()).isEqualTo(IntStream.range(0, 12).mapToObj(i -> "a" + i).toList());
  }

  /** Returns one relay's own way to a broker. */
  private static ScriptedBroker doorTo(ScriptedBroker broker) {
    ScriptedBroker door = new ScriptedBroker();
    door.beforeCall = broker::send;
    return door;
  }
}
