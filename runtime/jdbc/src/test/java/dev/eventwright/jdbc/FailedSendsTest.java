package dev.eventwright.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.EventPublisher;
import java.io.IOException;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What passes is tried again, and what cannot is parked. Either holds back only its own key. */
class FailedSendsTest extends DatabaseFixture {
  @Test
  void anOutageOnlyDelays() throws Exception {
    broker.beforeCall =
        batch -> {
          throw new IOException("Connection refused");
        };
    commit("a1", "a2", "b1", "1");
    OutboxRelay relay = startRelay();
    awaitTries(2);
    sql("UPDATE @outbox SET attempts = 1000 WHERE attempts > 0");
    commit("a3");

    assertThat(relay.health().problem()).isEqualTo("Connection refused");
    assertThat(outbox.backlog().waiting()).isEqualTo(5);
    broker.beforeCall = batch -> {};
    eventually().until(this::isEmptyOnceRetriesAreDue);
    assertThat(broker.ids())
        .containsExactlyInAnyOrder("a1", "a2", "a3", "b1", "1")
        .containsSubsequence("a1", "a2", "a3");
    eventually().until(() -> relay.health().problem().isEmpty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Busy", "AccessDeniedException"})
  void anEntryThatFailsForNowIsNeverParkedNorOvertaken(String code) throws Exception {
    publisher = publisherTo(broker).timing(new SkewedClock(0)).build();
    broker.rejects.put("a2", code);
    commit("a1", "a2", "a3", "b1", "b2", "b3");
    startRelay();
    awaitTries(2);

    eventually().until(broker::ids, ids -> ids.size() == 4);
    assertThat(broker.ids()).containsExactlyInAnyOrder("a1", "b1", "b2", "b3");
    broker.rejects.clear();

    awaitEmpty();
    assertThat(broker.idsOf("a")).containsExactly("a1", "a2", "a3");
  }

  @Test
  void anEventThatFailsWholeCallsLetsItsNeighboursGoAndCanBeDiscarded() throws Exception {
    broker.beforeCall =
        batch -> {
          if (batch.stream().anyMatch(event -> event.eventId().equals("0"))) {
            throw new IOException("The request is malformed");
          }
        };
    commit(IntStream.range(0, 10).mapToObj(Integer::toString).toArray(String[]::new));

    startRelay();

    eventually().until(broker::ids, ids -> ids.size() == 9);
    assertThat(outbox.discard(1)).isTrue();
    awaitEmpty();
  }

  @Test
  void anEventThatCanNeverBeSentIsParkedUntilItIsRetried() throws Exception {
    broker.rejects.put("a2", "InvalidMessageContents");
    commit("a1", "a2", "a3", "b1");
    startRelay();
    ParkedEvent parked = awaitParked();
    commit("a4", "b2");
    eventually()
        .until(outbox::backlog, backlog -> backlog.waiting() == 2 && broker.ids().size() == 3);

    assertThat(broker.ids()).containsExactlyInAnyOrder("a1", "b1", "b2");
    assertThat(outbox.backlog().parked()).isEqualTo(1);
    assertThat(parked.reason()).isEqualTo("The broker answered InvalidMessageContents.");
    assertThat(parked.attempts()).isEqualTo(1);
    assertThat(parked.parkedAt()).isBetween(Instant.now().minusSeconds(300), Instant.now());
    assertThat(parked.event().body()).contains("\"eventVersion\":\"1.0.0\"", "\"text\":\"text\"");
    assertThat(parked.toString()).contains("Entry.Booked a2").doesNotContain("text");
    assertThat(outbox.discard(parked.id() + 1)).as("a row that is not parked").isFalse();
    assertThat(outbox.retry(parked.id() + 1)).isFalse();

    broker.rejects.clear();
    assertThat(outbox.retry(parked.id())).isTrue();

    awaitEmpty();
    assertThat(broker.idsOf("a")).containsExactly("a1", "a2", "a3", "a4");
  }

  @Test
  void aKeyWithManyPagesBehindAParkedRowLeavesItsLaneFreeAndGoesOnAfterADiscard() throws Exception {
    broker.rejects.put("a0", "InvalidMessageContents");
    List<String> ids = IntStream.range(0, 1200).mapToObj(i -> "a" + i).toList();
    commit(ids.toArray(String[]::new));
    List<Entry> others = IntStream.range(0, 200).mapToObj(i -> new Entry("k" + i, "")).toList();
    database.inTransaction(connection -> publisher.publishAll(Entry.BOOKED, others, FLOW));
    startRelay();
    eventually().until(broker::ids, sent -> sent.size() == 200);
    broker.accepted.clear();

    assertThat(outbox.discard(awaitParked().id())).isTrue();

    awaitEmpty();
    assertThat(broker.ids()).isEqualTo(ids.subList(1, 1200));
  }

  @Test
  void aDamagedRowIsParkedAndALaterReleasesRowWaits() throws Exception {
    commit("a1");
    replaceEvents("not an event");
    startRelay().close();
    ParkedEvent damaged = awaitParked();
    commit("b1");
    replaceEvents("{\"format\":2}\n{}");
    commit("c1");
    startRelay();

    awaitTries(2);
    assertThat(damaged.event()).isNull();
    assertThat(damaged.reason()).startsWith("The stored event is damaged");
    assertThat(outbox.backlog().parked()).isEqualTo(1);
    eventually().until(broker::ids, List.of("c1")::equals);
  }

  @Test
  void eventsOverALimitThatHasShrunkAreParkedAndListedInPages() throws Exception {
    List<Entry> large =
        IntStream.range(0, 5).mapToObj(i -> new Entry("", "x".repeat(1_500_000))).toList();
    database.inTransaction(connection -> publisher.publishAll(Entry.BOOKED, large, FLOW));
    broker.limit = 1000;
    startRelay();
    eventually().until(outbox::backlog, new Backlog(0, Duration.ZERO, 5, 0)::equals);

    assertThat(outbox.parked(0, 100)).extracting(ParkedEvent::id).containsExactly(1L, 2L);
    assertThat(outbox.parked(2, 1)).extracting(ParkedEvent::id).containsExactly(3L);
    assertThat(outbox.parked(5, 100)).isEmpty();
    assertThat(outbox.parked(4, 1).get(0).reason()).endsWith("the limit is 1000.");
    assertThat(broker.calls).hasValue(0);
  }

  @Test
  void anInstanceWithoutTheRouteLeavesTheEventToOneThatHasIt() throws Exception {
    commit("a1");
    EventPublisher older = EventPublisher.builder().environment(Map.of()).build();
    OutboxRelay relay = start(outbox.relay(older, QUICK, NEVER));
    awaitTries(1);
    assertThat(relay.health().problem()).startsWith("Entry.Booked has no destination.");
    relay.close();

    assertThat(drain()).containsExactly("a1");
  }

  private boolean isEmptyOnceRetriesAreDue() throws Exception {
    sql("UPDATE @outbox SET due_at = 0 WHERE lane = 16");
    return outbox.backlog().waiting() == 0;
  }

  private void replaceEvents(String text) throws Exception {
    try (Connection connection = dataSource.getConnection()) {
      Sql.update(
          connection,
          "UPDATE " + prefix + "outbox SET event_data = ? WHERE attempts = 0",
          (Object) text.getBytes(UTF_8));
    }
  }

  private void awaitTries(int tries) {
    eventually()
        .until(() -> !column("SELECT id FROM @outbox WHERE attempts >= " + tries).isEmpty());
  }

  private ParkedEvent awaitParked() {
    return eventually().until(() -> outbox.parked(0, 10), parked -> parked.size() == 1).get(0);
  }
}
