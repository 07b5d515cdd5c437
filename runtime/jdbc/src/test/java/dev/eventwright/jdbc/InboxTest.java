package dev.eventwright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventHandler;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishOptions;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Disposition;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The duplicate check, the handler's writes and its events are one transaction. */
class InboxTest extends DatabaseFixture {
  private static final String FIRST = "\"eventId\":\"e-1\"";

  private final AtomicInteger runs = new AtomicInteger();

  @Test
  void aRedeliveryHasNoSecondEffect() throws Exception {
    ConsumerPipeline billing = consumer((entry, context) -> work()).build();

    assertThat(deliver(billing, FIRST).reason()).isEqualTo(Reason.HANDLED);
    assertThat(deliver(billing, FIRST).reason()).isEqualTo(Reason.DUPLICATE);

    assertThat(notes()).containsExactly("run 1");
    assertThat(drain()).containsExactly("a1");
    assertThat(broker.accepted.get(0).body()).contains("\"causationId\":\"e-1\"");
  }

  @Test
  void aHandlerThatFailsLeavesNothingAndEachRetryHasANewTransaction() throws Exception {
    ConsumerPipeline billing =
        consumer(
                (entry, context) -> {
                  if (work() < 3) {
                    throw new IOException();
                  }
                })
            .immediateRetries(1)
            .build();

    assertThat(deliver(billing, FIRST).disposition()).isEqualTo(Disposition.NEEDS_TRANSPORT_RETRY);
    assertThat(deliver(billing, FIRST).reason()).isEqualTo(Reason.HANDLED);

    assertThat(notes()).containsExactly("run 3");
    assertThat(drain()).containsExactly("a3");
  }

  @Test
  void aHandlerThatFailsAfterItsSqlHasCommittedIsRunAgain() throws Exception {
    ConsumerPipeline billing =
        consumer(
                (entry, context) -> {
                  if (runs.incrementAndGet() == 1) {
                    sql(database.connection(), "CREATE TABLE @scratch (n INTEGER)");
                    throw new IOException();
                  }
                  note(database.connection(), "finished");
                })
            .immediateRetries(0)
            .build();

    assertThat(deliver(billing, FIRST).disposition()).isEqualTo(Disposition.NEEDS_TRANSPORT_RETRY);
    assertThat(deliver(billing, FIRST).reason()).isEqualTo(Reason.HANDLED);

    assertThat(notes()).containsExactly("finished");
  }

  @Test
  void aHandlerThatIsDiscardedOrInterruptedCommitsNothing() throws Exception {
    ConsumerPipeline billing =
        consumer(
                (entry, context) -> {
                  if (work() == 1) {
                    throw new IOException();
                  }
                  Thread.currentThread().interrupt();
                })
            .discardOn(IOException.class)
            .build();

    assertThat(deliver(billing, FIRST).disposition()).isEqualTo(Disposition.DISCARD);
    assertThat(deliver(billing, FIRST).settled()).isFalse();

    Thread.interrupted();
    assertThat(notes()).isEmpty();
    assertThat(drain()).isEmpty();
  }

  @Test
  void duplicatesThatArriveAtOnceHaveOneEffect() throws Exception {
    ConsumerPipeline billing =
        consumer(
                (entry, context) -> {
                  work();
                  Thread.sleep(100);
                })
            .build();
    Callable<Reason> delivery = () -> deliver(billing, FIRST).reason();

    List<Reason> reasons = new ArrayList<>();
    for (Future<Reason> reason : threads.invokeAll(Collections.nCopies(4, delivery))) {
      reasons.add(reason.get());
    }

    assertThat(reasons)
        .containsExactlyInAnyOrder(
            Reason.HANDLED, Reason.DUPLICATE, Reason.DUPLICATE, Reason.DUPLICATE);
    assertThat(notes()).containsExactly("run 1");
  }

  @Test
  void aCaughtErrorIsAcknowledgedOnlyIfTheWorkWasSaved() throws Exception {
    ConsumerPipeline billing =
        consumer(
                (entry, context) -> {
                  note(database.connection(), "saved");
                  assertThat(catchThrowable(() -> note(database.connection(), "saved")))
                      .isNotNull();
                })
            .build();

    Outcome outcome = deliver(billing, FIRST);

    // Only PostgreSQL gives up the whole transaction after an error.
    boolean saved = server != Server.POSTGRESQL;
    assertThat(outcome.reason()).isEqualTo(saved ? Reason.HANDLED : Reason.RETRYABLE_ERROR);
    assertThat(notes()).hasSize(saved ? 1 : 0);
  }

  @Test
  void aTransactionThatWasUndoneUnderTheHandlerIsNotAcknowledged() throws Exception {
    ConsumerPipeline billing =
        consumer(
                (entry, context) -> {
                  sql(database.connection(), "ROLLBACK");
                  work();
                })
            .build();

    assertThat(deliver(billing, FIRST).reason()).isEqualTo(Reason.RETRYABLE_ERROR);
    assertThat(notes()).isEmpty();
    assertThat(drain()).isEmpty();
  }

  @Test
  void aFailureOfTheDatabaseIsNeverAcknowledgedWhateverTheRules() throws Exception {
    ConsumerPipeline billing;
    try (HikariDataSource pool = Server.pool(server.url(), 1)) {
      database = EventDatabase.builder(pool, "ledger").tablePrefix(prefix).build();
      publisher = publisher.withOutbox(database.outbox());
      billing = consumer((entry, context) -> work()).discardOn(Exception.class).build();
      sql("DROP TABLE @outbox");

      Outcome failedCommit = deliver(billing, FIRST);
      assertThat(failedCommit.reason()).isEqualTo(Reason.RETRYABLE_ERROR);
      assertThat(failedCommit.settled()).isFalse();
    }

    Outcome noConnection = deliver(billing, FIRST);
    assertThat(noConnection.reason()).isEqualTo(Reason.STORE_ERROR);
    assertThat(noConnection.settled()).isFalse();
    assertThat(notes()).isEmpty();
  }

  @Test
  void keysAreExactAndBelongToATenantAndAConsumer() throws Exception {
    ConsumerPipeline billing = consumer((entry, context) -> work()).build();
    ConsumerPipeline mail =
        ConsumerPipeline.builder("mail")
            .environment(Map.of())
            .on(Entry.BOOKED, (entry, context) -> work())
            .inbox(database.inbox())
            .build();

    List<Outcome> outcomes =
        List.of(
            deliver(billing, keyed("1", "inv", "acme")),
            deliver(billing, keyed("2", "INV", "acme")),
            deliver(billing, keyed("3", "inv ", "acme")),
            deliver(billing, keyed("4", "inv", "other")),
            deliver(mail, keyed("1", "inv", "acme")));

    assertThat(outcomes).allMatch(outcome -> outcome.reason() == Reason.HANDLED);
    assertThat(deliver(billing, keyed("5", "inv", "acme")).reason()).isEqualTo(Reason.DUPLICATE);
  }

  @Test
  void anEventWithNoKeyStillGetsATransaction() throws Exception {
    ConsumerPipeline billing = consumer((entry, context) -> work()).build();

    deliver(billing, "\"source\":\"ledger\"");
    deliver(billing, "\"source\":\"ledger\"");

    assertThat(drain()).containsExactly("a1", "a2");
  }

  @Test
  void aConsumerThatMovesFromTheStoreToTheInboxKnowsItsDuplicates() {
    ConsumerPipeline before =
        ConsumerPipeline.builder("billing")
            .environment(Map.of())
            .on(Entry.BOOKED, (entry, context) -> {})
            .idempotencyStore(database.idempotencyStore())
            .build();

    assertThat(deliver(before, FIRST).reason()).isEqualTo(Reason.HANDLED);
    assertThat(deliver(consumer((entry, context) -> work()).build(), FIRST).reason())
        .isEqualTo(Reason.DUPLICATE);
  }

  @Test
  void aKeyIsKeptForThirtyDaysAndThenForgottenAndDeleted() throws Exception {
    ConsumerPipeline billing = consumer((entry, context) -> work()).build();
    deliver(billing, FIRST);
    deliver(billing, "\"eventId\":\"e-2\"");

    age(Duration.ofDays(30).minusHours(1));
    assertThat(deliver(billing, FIRST).reason()).isEqualTo(Reason.DUPLICATE);
    age(Duration.ofHours(2));
    assertThat(deliver(billing, FIRST).reason()).isEqualTo(Reason.HANDLED);

    database = EventDatabase.builder(dataSource, "ledger").tablePrefix(prefix).build();
    assertThat(deliver(consumer((entry, context) -> {}).build(), FIRST).reason())
        .isEqualTo(Reason.DUPLICATE);
    assertThat(column("SELECT event_id FROM @inbox")).containsExactly("e-1");
  }

  private void age(Duration time) throws Exception {
    sql("UPDATE @inbox SET keep_until = keep_until - " + time.toMillis());
  }

  private int work() throws Exception {
    int run = runs.incrementAndGet();
    note(database.connection(), "run " + run);
    publisher.publish(
        Entry.AUDITED, new Entry("a", ""), PublishOptions.defaults().withEventId("a" + run));
    return run;
  }

  private PipelineBuilder consumer(EventHandler<Entry> handler) {
    return ConsumerPipeline.builder("billing")
        .environment(Map.of())
        .timing(new SkewedClock(400))
        .on(Entry.BOOKED, handler)
        .inbox(database.inbox());
  }

  private static String keyed(String id, String key, String tenant) {
    return "\"eventId\":\"%s\",\"idempotencyKey\":\"%s\",\"meta\":{\"tenantId\":\"%s\"}"
        .formatted(id, key, tenant);
  }

  private static Outcome deliver(ConsumerPipeline pipeline, String members) {
    String body =
        "{"
            + members
            + ",\"eventType\":\"Entry.Booked\",\"eventVersion\":\"1.0.0\",\"payload\":{}}";
    return pipeline
        .process(
            List.of(new Message(body, "m-1", "queue", 1, Map.of(), Delivery.Capabilities.QUEUE)))
        .get(0);
  }
}
