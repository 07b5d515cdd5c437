package com.example.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.annotation.Propagation.NESTED;
import static org.springframework.transaction.annotation.Propagation.NOT_SUPPORTED;
import static org.springframework.transaction.annotation.Propagation.REQUIRES_NEW;
import static org.springframework.transaction.annotation.Propagation.SUPPORTS;

import com.zaxxer.hikari.HikariDataSource;
import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.jdbc.EventDatabase;
import dev.eventwright.jdbc.JdbcOutbox;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.context.Lifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.event.TransactionPhase;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.transaction.support.TransactionTemplate;

/** Publishing beside plain JDBC transactions, on H2. */
class OutboxTest extends DatabaseFixture {
  /** With auto-commit off, a row that is written after the commit would be lost. */
  @EnableTransactionManagement
  static class Shop {
    @Bean
    HikariDataSource shop() {
      HikariDataSource pool = new HikariDataSource();
      pool.setDataSource(newDatabase());
      pool.setAutoCommit(false);
      pool.setMinimumIdle(0);
      return pool;
    }

    @Bean
    PlatformTransactionManager shopTransactions(HikariDataSource shop) {
      return new DataSourceTransactionManager(shop);
    }
  }

  static class Archive {
    @Bean
    TransactionAwareDataSourceProxy archive() {
      return new TransactionAwareDataSourceProxy(newDatabase());
    }

    @Bean
    PlatformTransactionManager archiveTransactions(TransactionAwareDataSourceProxy archive) {
      return new DataSourceTransactionManager(archive);
    }
  }

  /** A transaction manager, and no DataSource bean. */
  @EnableTransactionManagement
  static class NoOutbox {
    @Bean
    PlatformTransactionManager transactions() {
      return new DataSourceTransactionManager(newDatabase());
    }
  }

  static class OwnPublisher {
    @Bean
    EventPublisher own(InMemoryBus bus) {
      return bus.publisher();
    }
  }

  static class SecondPublisher {
    @Bean
    @Primary
    EventPublisher second(EventPublisher.Builder builder) {
      return builder.build();
    }
  }

  record Saved(String name) {}

  record Listeners(EventPublisher publisher) {
    @TransactionalEventListener(phase = TransactionPhase.BEFORE_COMMIT)
    void before(Saved saved) {
      if (!saved.name.equals("unguarded")) {
        publisher.publish(NOTE, "before " + saved.name, FLOW);
      }
    }

    @TransactionalEventListener
    void after(Saved saved) {
      publisher.publish(NOTE, "after " + saved.name, FLOW);
    }

    @TransactionalEventListener(phase = TransactionPhase.AFTER_ROLLBACK)
    void undone(Saved saved) {
      publisher.publish(NOTE, "undone " + saved.name, FLOW);
    }
  }

  @Test
  void anEventLeavesOnlyAfterItsTransactionCommits() {
    start(WITH_TABLES, Shop.class, bus);

    rollBack(transaction(), () -> publish("rolled back"));
    commit(
        transaction(),
        () -> {
          publish("committed");
          assertThat(sent()).isEmpty();
        });

    assertThat(sent()).containsExactly("committed");
  }

  @Test
  void aNewTransactionAndASavepointEachDecideForTheirOwnEvents() {
    start(WITH_TABLES, Shop.class, bus);

    rollBack(
        transaction(),
        () -> {
          publish("outer 1");
          commit(transaction(REQUIRES_NEW), () -> publish("new 1"));
          commit(transaction(NESTED), () -> publish("nested 1"));
          publish("outer 1 again");
        });
    commit(
        transaction(),
        () -> {
          rollBack(transaction(NESTED), () -> publish("nested and first"));
          publish("outer 2");
          rollBack(transaction(REQUIRES_NEW), () -> publish("new 2"));
          rollBack(transaction(NESTED), () -> commit(transaction(NESTED), () -> publish("deep")));
          commit(transaction(NESTED), () -> publish("nested 2"));
        });

    assertThat(sent()).containsExactlyInAnyOrder("new 1", "outer 2", "nested 2");
  }

  @Test
  void aRollbackThatSpringDoesNotSeeTakesItsEventsWithIt() {
    start(WITH_TABLES, Shop.class, bus);
    JdbcTemplate jdbc = new JdbcTemplate(bean(DataSource.class));

    commit(
        transaction(),
        () -> {
          publish("kept");
          jdbc.execute("SAVEPOINT by_hand");
          publish("after the savepoint");
          jdbc.execute("ROLLBACK TO SAVEPOINT by_hand");
        });
    commit(
        transaction(),
        () -> {
          publish("undone, as for the victim of a deadlock");
          jdbc.execute("ROLLBACK");
        });

    assertThat(sent()).containsExactly("kept");
  }

  @Test
  void aListenerThatJoinsAFinishedTransactionSendsAtOnce() {
    start("outbox: {create-tables: true, relay: false}", Shop.class, bus);
    Runnable listener =
        () -> {
          rollBack(transaction(REQUIRES_NEW), () -> publish("rolled back"));
          commit(transaction(), () -> publish("joined"));
        };

    commit(transaction(), () -> afterCompletion(listener));
    rollBack(transaction(), () -> afterCompletion(listener));
    rollBack(transaction(), () -> publish("the next transaction"));

    assertThat(sent()).containsExactly("joined", "joined");
    assertThat(outbox().backlog().waiting()).isZero();
  }

  @Test
  void callbacksBeforeTheCommitJoinItAndLaterOnesSendAtOnce() {
    start("outbox: {create-tables: true, relay: false}", Shop.class, Listeners.class, bus);

    commit(
        transaction(),
        () -> {
          afterCommit(() -> publish("callback"));
          context.publishEvent(new Saved("a"));
        });
    rollBack(transaction(), () -> context.publishEvent(new Saved("b")));

    assertThat(sent()).containsExactly("callback", "after a", "undone b");
    assertThat(outbox().backlog().waiting()).isEqualTo(1);
    context.getBean("eventwrightRelay", Lifecycle.class).start();
    await().until(() -> sent().contains("before a"));
  }

  @Test
  void outsideATransactionAnEventIsSentAtOnce() {
    start("outbox: {create-tables: true, relay: false}", Shop.class, bus);

    publish("none");
    commit(transaction(SUPPORTS), () -> publish("supports"));
    rollBack(transaction(), () -> commit(transaction(NOT_SUPPORTED), () -> publish("suspended")));

    assertThat(sent()).containsExactly("none", "supports", "suspended");
  }

  @Test
  void aReadOnlyTransactionRefusesEvents() {
    start(WITH_TABLES, Shop.class, bus);
    TransactionTemplate reading = transaction();
    reading.setReadOnly(true);

    assertThatIllegalStateException()
        .isThrownBy(() -> commit(reading, () -> publish("a")))
        .withMessageContaining("inside a read-only transaction");
    commit(transaction(), () -> commit(reading, () -> publish("joins a writing one")));

    assertThat(sent()).containsExactly("joins a writing one");
  }

  @Test
  void writersThatPublishKeysInOppositeOrdersDoNotDeadlock() {
    start(WITH_TABLES, Shop.class, bus);
    Phaser halfway = new Phaser(2);

    List<CompletableFuture<Void>> writers =
        List.of(List.of("a", "b"), List.of("b", "a")).stream()
            .map(
                keys ->
                    CompletableFuture.runAsync(
                        () ->
                            commit(
                                transaction(),
                                () -> {
                                  publish(keys.get(0));
                                  halfway.arriveAndAwaitAdvance();
                                  publish(keys.get(1));
                                }),
                        work -> new Thread(work).start()))
            .toList();

    writers.forEach(writer -> assertThat(writer).succeedsWithin(Duration.ofMinutes(1)));
    await().untilAsserted(() -> assertThat(sent()).containsExactlyInAnyOrder("a", "a", "b", "b"));
  }

  @Test
  void aFailedWriteToTheOutboxRollsTheTransactionBack() {
    start("outbox: {create-tables: true, relay: false}", Shop.class, bus);
    JdbcTemplate jdbc = new JdbcTemplate(bean(DataSource.class));
    jdbc.execute("CREATE TABLE orders (id INT); DROP TABLE eventwright_outbox");

    assertThatThrownBy(
            () ->
                commit(
                    transaction(),
                    () -> {
                      jdbc.update("INSERT INTO orders VALUES (1)");
                      publish("a");
                    }))
        .hasMessageContaining("write to the outbox");

    assertThat(jdbc.queryForList("SELECT id FROM orders")).isEmpty();
  }

  @Test
  void aManagerThatIsNotABeanWorksToo() {
    start(WITH_TABLES, Shop.class, bus);
    TransactionTemplate own =
        new TransactionTemplate(new DataSourceTransactionManager(bean(DataSource.class)));

    rollBack(own, () -> publish("rolled back"));
    commit(own, () -> publish("committed"));
    commit(own, () -> afterCommit(() -> publish("callback")));

    assertThat(sent()).containsExactly("committed", "callback");
  }

  @Test
  void aPublisherThatTheApplicationBuiltFromNothingUsesTheOutboxToo() {
    start(WITH_TABLES, Shop.class, OwnPublisher.class, bus);

    rollBack(transaction(), () -> publish("rolled back"));
    commit(transaction(), () -> publish("committed"));

    assertThat(sent()).containsExactly("committed");
  }

  @Test
  void twoPublishersAreRefusedSinceTheRelayCouldFollowTheWrongRoutes() {
    assertThat(refusal(WITH_TABLES, Shop.class, OwnPublisher.class, SecondPublisher.class, bus))
        .anySatisfy(message -> assertThat(message).contains("there are the beans [own, second]"));
  }

  @Test
  void ofSeveralDataSourcesOneMustBeChosen() {
    assertThat(refusal(WITH_TABLES, Shop.class, Archive.class, bus))
        .contains(
            "Set eventwright.outbox.data-source to the DataSource bean that holds the outbox: one of [shop, archive].");
  }

  @Test
  void anotherDataSourcesTransactionRefusesEventsEvenInsideOneOfOurs() throws Exception {
    start("outbox: {create-tables: true, data-source: archive}", Shop.class, Archive.class, bus);
    TransactionTemplate ours = template("archiveTransactions");
    TransactionTemplate other = template("shopTransactions");
    TransactionTemplate unknown =
        new TransactionTemplate(new DataSourceTransactionManager(newDatabase()));
    Runnable queryAndPublish =
        () -> {
          new JdbcTemplate(context.getBean("archive", DataSource.class)).execute("SELECT 1");
          publish("refused");
        };

    for (Runnable foreign :
        List.<Runnable>of(
            () -> commit(other, queryAndPublish),
            () -> commit(unknown, queryAndPublish),
            () -> commit(ours, () -> commit(other, queryAndPublish)))) {
      assertThatIllegalStateException()
          .isThrownBy(foreign::run)
          .withMessageContaining("not on the outbox's DataSource");
    }
    commit(other, () -> commit(ours, () -> publish("innermost")));
    bean(EventDatabase.class).inTransaction(connection -> publish("finds its manager"));

    assertThat(sent()).containsExactly("innermost", "finds its manager");
  }

  @Test
  void tablesAreCreatedOnlyOnRequest() {
    assertThat(refusal("", Shop.class, bus))
        .anySatisfy(
            message ->
                assertThat(message)
                    .startsWith("eventwright.outbox: The database lacks the tables")
                    .contains("eventwright.outbox.create-tables"));
  }

  @Test
  void healthAndMetricsShowTheBacklogAndWhatIsParked() throws Exception {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    start(
        "outbox: {create-tables: true, relay: false, table-prefix: ev_}", Shop.class, bus, meters);
    JdbcTemplate jdbc = new JdbcTemplate(bean(DataSource.class));
    commit(transaction(), () -> publish("damaged"));
    commit(transaction(), () -> jdbc.update("UPDATE ev_outbox SET event_data = X'00'"));
    commit(transaction(), () -> publish("damaged"));
    commit(transaction(), () -> publish("tomorrow", FLOW.withDelay(Duration.ofDays(1))));

    assertThat(health("eventwrightOutbox"))
        .startsWith("UP {relay=STOPPED, backlog=2, oldestAgeSeconds=")
        .endsWith("parked=0, delayed=1}");
    context.getBean("eventwrightRelay", Lifecycle.class).start();

    await().until(() -> meters.get("eventwright.outbox.parked").gauge().value() == 1);
    assertThat(health("eventwrightOutbox")).startsWith("DEGRADED {relay=RUNNING, backlog=1");
    assertThat(meters.get("eventwright.outbox.backlog").gauge().value()).isEqualTo(1);
    assertThat(meters.get("eventwright.outbox.delayed").gauge().value()).isEqualTo(1);
    assertThat(meters.get("eventwright.outbox.oldest.age").gauge().value()).isBetween(0.5, 120.0);

    jdbc.execute("DROP TABLE ev_outbox");
    await().until(() -> health("eventwrightOutbox").startsWith("DOWN"));
    assertThat(meters.get("eventwright.outbox.backlog").gauge().value()).isNaN();
  }

  @Test
  void theRelayStopsWithTheContext() {
    start(WITH_TABLES, Shop.class, bus);
    assertThat(threadNames()).contains("eventwright-outbox-relay");

    context.close();

    assertThat(threadNames()).doesNotContain("eventwright-outbox-relay");
  }

  @Test
  void withNoOutboxOnlyAnEventAfterTheCommitIsAllowed() {
    start("", NoOutbox.class, Listeners.class, bus);

    assertThatIllegalStateException()
        .isThrownBy(() -> commit(transaction(), () -> publish("inside")))
        .withMessageContainingAll(
            "dev.eventwright:eventwright-jdbc", "eventwright.publisher.allow-inside-transaction");
    commit(
        transaction(),
        () -> {
          afterCommit(() -> publish("callback"));
          context.publishEvent(new Saved("unguarded"));
        });

    assertThat(sent()).containsExactly("callback", "after unguarded");
  }

  @Test
  void anApplicationMayAskToSendAtOnce() {
    for (Class<?> application : List.of(NoOutbox.class, Shop.class)) {
      start(
          "{outbox: {create-tables: true}, publisher: {allow-inside-transaction: true}}",
          application,
          bus);
      rollBack(transaction(), () -> publish(application.getSimpleName()));
      context.close();
    }

    assertThat(sent()).containsExactly("NoOutbox", "Shop");
  }

  private static List<String> threadNames() {
    return Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList();
  }

  private TransactionTemplate template(String manager) {
    return new TransactionTemplate(context.getBean(manager, PlatformTransactionManager.class));
  }

  private JdbcOutbox outbox() {
    return bean(EventDatabase.class).outbox();
  }
}
