package dev.eventwright.jdbc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions that publish at the same time. */
class WritersTest extends DatabaseFixture {
  @Test
  void theWriterThatPublishesFirstAndCommitsLastIsSentLast() throws Exception {
    database.inTransaction(
        connection -> {
          publish("a1");
          threads.submit(committing("a2")).get(60, SECONDS);
        });

    assertThat(drain()).containsExactly("a2", "a1");
  }

  @Test
  void aWriterThatHasDrawnItsIdCommitsBeforeTheNextOfItsKey() throws Exception {
    try (Connection first = begin()) {
      publish(publisher.withOutbox(outbox.join(first)), "a1");
      Future<?> second = threads.submit(committing("a2"));

      commit("b1", "1");
      assertThatThrownBy(() -> second.get(300, MILLISECONDS)).isInstanceOf(TimeoutException.class);
      first.commit();
      second.get(60, SECONDS);
    }

    drain();
    assertThat(broker.idsOf("a")).containsExactly("a1", "a2");
  }

  @Test
  void aLowIdThatCommitsLateIsStillSent() throws Exception {
    startRelay();
    try (Connection slow = begin()) {
      publish(publisher.withOutbox(outbox.join(slow)), "a1");
      commit(IntStream.range(0, 50).mapToObj(Integer::toString).toArray(String[]::new));
      awaitEmpty();
      slow.commit();
    }

    awaitEmpty();
    assertThat(broker.ids()).hasSize(51).endsWith("a1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"READ_COMMITTED", "REPEATABLE_READ", "SERIALIZABLE"})
  void writersOfSeveralKeysNeverFailEachOther(String isolation) throws Exception {
    try (HikariDataSource pool = Server.pool(server.url(), 8)) {
      pool.setTransactionIsolation("TRANSACTION_" + isolation);
      pool.setAutoCommit(false);
      database = EventDatabase.builder(pool, "ledger").tablePrefix(prefix).build();
      outbox = database.outbox();
      publisher = publisherTo(broker).build();
      OutboxRelay relay = startRelay();
      CyclicBarrier allHavePublished = new CyclicBarrier(4);
      List<Callable<Object>> writers = new ArrayList<>();
      for (int writer = 0; writer < 4; writer++) {
        int number = writer;
        writers.add(() -> writeRounds(number, allHavePublished));
      }

      for (Future<Object> writer : threads.invokeAll(writers)) {
        writer.get();
      }

      awaitEmpty();
      relay.close();
    }
    assertThat(broker.ids()).hasSize(240).doesNotHaveDuplicates();
    List<String> writersOfA = broker.idsOf("a").stream().map(id -> id.substring(1)).toList();
    assertThat(broker.idsOf("b").stream().map(id -> id.substring(1)))
        .as("one commit order holds for every key")
        .containsExactlyElementsOf(writersOfA);
  }

  @Test
  void oneTransactionMayHaveMoreKeysThanThereAreLocks() throws Exception {
    List<Entry> entries = IntStream.range(0, 5000).mapToObj(i -> new Entry("k" + i, "")).toList();

    database.inTransaction(connection -> publisher.publishAll(Entry.BOOKED, entries, FLOW));

    assertThat(drain()).hasSize(5000).doesNotHaveDuplicates();
  }

  @Test
  void theVictimOfADeadlockPublishesNothingEvenIfItCarriesOn() throws Exception {
    sql("INSERT INTO @notes (note) VALUES ('a'), ('b')");
    CyclicBarrier bothHaveOneRow = new CyclicBarrier(2);
    List<Callable<Boolean>> writers =
        List.of(
            () -> crossOver("a", "b", bothHaveOneRow), () -> crossOver("b", "a", bothHaveOneRow));

    List<Future<Boolean>> committed = threads.invokeAll(writers);

    assertThat(committed.get(0).get()).isNotEqualTo(committed.get(1).get());
    assertThat(drain()).containsExactly(committed.get(0).get() ? "a1" : "b1");
    assertThat(column("SELECT n FROM @notes")).containsExactly("1", "1");
  }

  private boolean crossOver(String first, String second, CyclicBarrier barrier) throws Exception {
    List<SQLException> ignored = new ArrayList<>();
    try {
      database.inTransaction(
          connection -> {
            publish(first + "1");
            sql(connection, "UPDATE @notes SET n = n + 1 WHERE note = '" + first + "'");
            barrier.await(60, SECONDS);
            try {
              sql(connection, "UPDATE @notes SET n = n + 1 WHERE note = '" + second + "'");
            } catch (SQLException deadlock) {
              ignored.add(deadlock);
            }
          });
      return true;
    } catch (SQLException refused) {
      assertThat(refused.getCause()).isSameAs(ignored.get(0));
      return false;
    }
  }

  private Object writeRounds(int writer, CyclicBarrier allHavePublished) throws Exception {
    Random random = new Random(writer);
    List<String> keys = new ArrayList<>(List.of("a", "b", "c"));
    for (int round = 10; round < 30; round++) {
      String suffix = "" + writer + round;
      Collections.shuffle(keys, random);
      database.inTransaction(
          connection -> {
            note(connection, suffix);
            keys.forEach(key -> publish(key + suffix));
            allHavePublished.await(60, SECONDS);
          });
    }
    return writer;
  }

  private Callable<Object> committing(String id) {
    return () -> {
      commit(id);
      return id;
    };
  }
}
