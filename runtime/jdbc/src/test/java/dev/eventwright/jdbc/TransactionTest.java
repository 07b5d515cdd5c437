package dev.eventwright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.eventwright.Correlation;
import dev.eventwright.EventHooks;
import dev.eventwright.EventPublisher;
import dev.eventwright.PublishException;
import dev.eventwright.PublishOptions;
import dev.eventwright.PublishResult;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Events share the fate of the transaction that published them. */
class TransactionTest extends DatabaseFixture {
  @Test
  void aRollbackPublishesNothingAndACommitPublishesAll() throws Exception {
    startRelay();
    IOException failure = new IOException("declined");

    assertThatThrownBy(
            () ->
                database.inTransaction(
                    connection -> {
                      note(connection, "lost");
                      publish("a1");
                      throw failure;
                    }))
        .isSameAs(failure);
    int result =
        database.fromTransaction(
            connection -> {
              note(connection, "kept");
              publish("a2", "a3");
              return 7;
            });

    awaitEmpty();
    assertThat(result).isEqualTo(7);
    assertThat(notes()).containsExactly("kept");
    assertThat(broker.ids()).containsExactly("a2", "a3");
  }

  @Test
  void neitherTheRelayNorAHookSeesAnEventBeforeItsCommit() throws Exception {
    List<String> heard = new CopyOnWriteArrayList<>();
    EventHooks hook =
        new EventHooks() {
          @Override
          public void onPublish(String eventType, PublishResult result) {
            heard.add(result.eventId() + " " + result.published());
          }
        };
    publisher = publisherTo(broker).hooks(hook).build();
    startRelay();

    try (Connection open = begin()) {
      publish(publisher.withOutbox(outbox.join(open)), "a1");
      commit("b1");
      awaitEmpty();
      open.rollback();
    }

    assertThat(broker.ids()).containsExactly("b1");
    assertThat(heard).containsExactly("b1 true");
  }

  @Test
  void publishingWithNoTransactionIsAnError() throws Exception {
    commit("a1");

    assertThatThrownBy(() -> publish("a2"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("this thread is in no transaction");
    try (Connection connection = begin()) {
      EventPublisher joined = publisher.withOutbox(outbox.join(connection));
      connection.setAutoCommit(true);
      assertThatThrownBy(() -> outbox.join(connection)).hasMessageContaining("auto-commit mode");
      assertThatThrownBy(() -> publish(joined, "a3")).hasMessageContaining("auto-commit mode");
    }
    assertThat(drain()).containsExactly("a1");
  }

  @Test
  void anEventLeavesAsADirectCallWouldHaveSentIt() throws Exception {
    ScriptedBroker direct = new ScriptedBroker();
    SkewedClock stopped = new SkewedClock(0);
    Correlation flow =
        Correlation.of("c-\u0000'1")
            .withTenantId("acme")
            .withCausationId("e-0")
            .withTraceHeaders(
                Map.of("traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01")
                    ::get);
    Entry entry = new Entry("'); DROP TABLE x; -- \u0000😀" + "k".repeat(5000), "ü\\?");
    EventPublisher atOnce =
        EventPublisher.builder().environment(Map.of()).routeAll(direct).timing(stopped).build();
    EventPublisher later = atOnce.withOutbox(outbox);

    for (EventPublisher each : List.of(atOnce, later)) {
      database.inTransaction(
          connection ->
              flow.run(
                  () ->
                      each.publish(
                          Entry.BOOKED, entry, PublishOptions.defaults().withEventId("e-1"))));
    }

    drain();
    assertThat(broker.accepted).hasSize(1).isEqualTo(direct.accepted);
    assertThat(broker.accepted.get(0).body())
        .contains("\"tenantId\":\"acme\"", "\"causationId\":\"e-0\"", "00-0af765");
  }

  @Test
  void anEventOverItsDestinationsLimitFailsInTheTransaction() throws Exception {
    broker.limit = 100;

    assertThatThrownBy(
            () ->
                database.inTransaction(
                    connection -> {
                      note(connection, "lost");
                      publish("a1");
                    }))
        .isInstanceOf(PublishException.class)
        .hasMessageContaining("the limit is 100");
    assertThat(notes()).isEmpty();
    assertThat(drain()).isEmpty();
  }

  @Test
  void aRollbackToASavepointTakesItsEventsWithIt() throws Exception {
    database.inTransaction(
        connection -> {
          publish("a1");
          Savepoint savepoint = connection.setSavepoint();
          publish("a2");
          connection.rollback(savepoint);
          publish("a3");
          sql(connection, "SAVEPOINT by_hand");
          publish("a4");
          sql(connection, "rollback to savepoint by_hand");
          publish("a5");
        });

    assertThat(drain()).containsExactly("a1", "a3", "a5");
  }

  @Test
  void aTransactionsOnlyEventCanBeRolledBackToo() throws Exception {
    database.inTransaction(
        connection -> {
          note(connection, "saved");
          Savepoint start = connection.setSavepoint();
          publish("a1");
          connection.rollback(start);
        });
    database.inTransaction(
        connection -> {
          Savepoint start = connection.setSavepoint();
          publish("a2");
          connection.rollback(start);
          publish("a3");
        });

    assertThat(notes()).containsExactly("saved");
    assertThat(drain()).containsExactly("a3");
  }

  @Test
  void clearingTheSettingsAfterTheOnlyEventFailsTheCommit() throws Exception {
    boolean postgres = server == Server.POSTGRESQL;

    Throwable thrown =
        catchThrowable(
            () ->
                database.inTransaction(
                    connection -> {
                      note(connection, "saved");
                      publish("a1");
                      sql(connection, postgres ? "RESET ALL" : "SELECT 1");
                    }));

    assertThat(thrown != null && thrown.getMessage().startsWith("RESET ALL ran"))
        .isEqualTo(postgres);
    assertThat(notes()).hasSize(postgres ? 0 : 1);
    assertThat(drain()).isEqualTo(postgres ? List.of() : List.of("a1"));
  }

  @Test
  void clearingTheSessionsSettingsNeverCommitsWorkWithoutItsEvents() throws Exception {
    // Only PostgreSQL keeps the count in a setting.
    boolean postgres = server == Server.POSTGRESQL;

    Throwable thrown =
        catchThrowable(
            () ->
                database.inTransaction(
                    connection -> {
                      note(connection, "saved");
                      Savepoint start = connection.setSavepoint();
                      publish("a1");
                      connection.rollback(start);
                      publish("a2");
                      if (postgres) {
                        sql(connection, "RESET ALL");
                      }
                      catchThrowable(() -> publish("a3"));
                    }));

    assertThat(thrown != null && thrown.getMessage().startsWith("RESET ALL ran"))
        .isEqualTo(postgres);
    assertThat(notes()).hasSize(postgres ? 0 : 1);
    assertThat(drain()).isEqualTo(postgres ? List.of() : List.of("a2", "a3"));
  }

  @Test
  void aSavepointMayBeSetInOneWayAndRolledBackInAnother() throws Exception {
    database.inTransaction(
        connection -> {
          publish("a1");
          connection.setSavepoint("x");
          publish("a2");
          sql(connection, "ROLLBACK TO SAVEPOINT " + (server == Server.MARIADB ? "x" : "\"x\""));
          publish("a3");
        });

    assertThat(drain()).containsExactly("a1", "a3");
    assertThat(column("SELECT holder FROM @inbox")).isEmpty();
  }

  @Test
  void workThatCatchesAFailedStatementReturnsOnlyIfItWasSaved() throws Exception {
    Throwable thrown =
        catchThrowable(
            () ->
                database.inTransaction(
                    connection -> {
                      note(connection, "saved");
                      assertThatThrownBy(() -> note(connection, "saved"))
                          .isInstanceOf(SQLException.class);
                    }));

    // Only PostgreSQL gives up the whole transaction after an error.
    assertThat(thrown instanceof SQLException).isEqualTo(server == Server.POSTGRESQL);
    assertThat(notes()).hasSize(server == Server.POSTGRESQL ? 0 : 1);
  }

  @Test
  void aFailureOfTheDatabaseDuringPublishIsAnSqlException() {
    assertThatThrownBy(
            () ->
                database.inTransaction(
                    connection -> {
                      sql(connection, "DROP TABLE @outbox /* writes at once after a commit */");
                      publish("a1");
                    }))
        .isInstanceOf(SQLException.class);
  }

  @Test
  void aFrameworkNeedNotTellOfRollbacks() throws Exception {
    try (Connection connection = begin()) {
      OutboxTransaction events = outbox.join(connection).writeAtCommit();
      EventPublisher joined = publisher.withOutbox(events);
      Savepoint first = connection.setSavepoint();
      publish(joined, "a1");
      connection.rollback(first);
      publish(joined, "a2");
      sql(connection, "SAVEPOINT by_hand");
      publish(joined, "a3");
      sql(connection, "ROLLBACK TO SAVEPOINT by_hand");
      events.beforeCommit();
      connection.commit();

      events = outbox.join(connection).writeAtCommit();
      publish(publisher.withOutbox(events), "a4");
      connection.rollback();
      assertThat(catchThrowable(events::beforeCommit) != null)
          .isEqualTo(server == Server.POSTGRESQL);
      connection.commit();
    }

    assertThat(drain()).containsExactly("a2");
  }

  @Test
  void aLargeTransactionWritesEarlyAndItsSavepointsStillHold() throws Exception {
    database.inTransaction(
        connection -> {
          publish("a1");
          Savepoint savepoint = connection.setSavepoint();
          for (int i = 0; i < 17; i++) {
            publisher.publish(Entry.BOOKED, new Entry("a", "x".repeat(1 << 20)), FLOW);
          }
          assertThat(Sql.numbers(connection, "SELECT COUNT(*) FROM " + prefix + "outbox"))
              .containsExactly(18L);
          connection.rollback(savepoint);
          publish("a2");
        });

    assertThat(drain()).containsExactly("a1", "a2");
  }

  @Test
  void aNestedTransactionThatFailsUndoesOnlyItself() throws Exception {
    database.inTransaction(
        connection -> {
          note(connection, "outer");
          commit("a1");
          Throwable duplicate =
              catchThrowable(
                  () ->
                      database.inTransaction(
                          inner -> {
                            note(inner, "inner");
                            publish("a2");
                            note(inner, "outer");
                          }));
          assertThat(duplicate).isInstanceOf(SQLException.class);
          publish("a3");
        });

    assertThat(notes()).containsExactly("outer");
    assertThat(drain()).containsExactly("a1", "a3");
  }

  @Test
  void theWorkCannotEndItsTransactionBehindOurBack() throws Exception {
    List<EventDatabase.Work<RuntimeException>> endings =
        List.of(
            Connection::commit,
            Connection::rollback,
            connection -> connection.setAutoCommit(true),
            connection -> connection.createStatement().getConnection().commit());

    for (EventDatabase.Work<RuntimeException> ending : endings) {
      assertThatThrownBy(
              () ->
                  database.inTransaction(
                      connection -> {
                        note(connection, "lost");
                        publish("a1");
                        ending.run(connection);
                      }))
          .hasMessageContaining("The transaction commits when your code returns");
    }
    database.inTransaction(
        connection -> {
          try (Connection closedByHabit = database.connection()) {
            note(closedByHabit, "kept");
          }
          publish("a2");
        });

    assertThat(notes()).containsExactly("kept");
    assertThat(drain()).containsExactly("a2");
  }

  /** MariaDB and H2 commit for each of these statements, and PostgreSQL for the first. */
  @Test
  void workThatItsOwnSqlCommitsKeepsItsEventsThoughItThenFails() throws Exception {
    sql("CREATE TABLE @scratch (n INTEGER)");
    List<String> statements =
        List.of(
            "COMMIT",
            "CREATE TABLE @more (n INTEGER)",
            "/* again */ alter table @scratch ADD m INTEGER",
            "-- empty it\n  TRUNCATE TABLE @scratch",
            "DROP TABLE @scratch");

    for (int i = 0; i < statements.size(); i++) {
      String id = "a" + i;
      String statement = statements.get(i);
      assertThatThrownBy(
              () ->
                  database.inTransaction(
                      connection -> {
                        note(connection, id);
                        publish(id);
                        sql(connection, statement);
                        throw new IllegalStateException("declined");
                      }))
          .hasMessage("declined");
    }

    List<String> saved =
        server == Server.POSTGRESQL ? List.of("a0") : List.of("a0", "a1", "a2", "a3", "a4");
    assertThat(notes()).isEqualTo(saved);
    assertThat(drain()).isEqualTo(saved);
  }

  /** The guard cannot see into a procedure, nor a statement on the driver's own connection. */
  @Test
  void aCommitThatNobodySawKeepsItsEventsAndNoLaterOnes() throws Exception {
    assertThatThrownBy(
            () ->
                database.inTransaction(
                    connection -> {
                      note(connection, "a1");
                      publish("a1");
                      sql(connection.unwrap(Connection.class), "CREATE TABLE @more (n INTEGER)");
                      note(connection, "a2");
                      publish("a2");
                      throw new IllegalStateException("declined");
                    }))
        .hasMessage("declined");

    List<String> saved = server == Server.POSTGRESQL ? List.of() : List.of("a1");
    assertThat(notes()).isEqualTo(saved);
    assertThat(drain()).isEqualTo(saved);
  }

  @Test
  void aFailureToWriteTheEventsUndoesTheWork() throws Exception {
    sql("DROP TABLE @outbox");

    assertThatThrownBy(
            () ->
                database.inTransaction(
                    connection -> {
                      note(connection, "lost");
                      publish("a1");
                    }))
        .isInstanceOf(SQLException.class);
    assertThat(notes()).isEmpty();
  }

  @Test
  void aFrameworkThatForgetsToWriteTheEventsIsTold() throws Exception {
    try (Connection connection = begin()) {
      OutboxTransaction events = outbox.join(connection).writeAtCommit();
      publish(publisher.withOutbox(events), "a1");
      connection.commit();

      assertThatThrownBy(events::afterCommit)
          .hasMessageStartingWith("The transaction committed without its 1 event(s).");
      assertThatThrownBy(() -> publish(publisher.withOutbox(events), "a2"))
          .hasMessageStartingWith("The transaction has ended");
    }
  }
}
