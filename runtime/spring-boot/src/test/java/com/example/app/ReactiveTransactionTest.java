package com.example.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.ReactiveTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.reactive.AbstractReactiveTransactionManager;
import org.springframework.transaction.reactive.GenericReactiveTransaction;
import org.springframework.transaction.reactive.TransactionSynchronization;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import org.springframework.transaction.reactive.TransactionalOperator;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

class ReactiveTransactionTest extends DatabaseFixture {
  private static final Duration LONG = Duration.ofSeconds(60);

  /** Spring's own transaction logic, on a database that answers from a thread of its own. */
  static class Manager extends AbstractReactiveTransactionManager {
    @Override
    protected Object doGetTransaction(TransactionSynchronizationManager state) {
      return state.isActualTransactionActive();
    }

    @Override
    protected boolean isExistingTransaction(Object transaction) {
      return (Boolean) transaction;
    }

    @Override
    protected Mono<Void> doBegin(
        TransactionSynchronizationManager state, Object transaction, TransactionDefinition how) {
      return query().then();
    }

    @Override
    protected Mono<Object> doSuspend(TransactionSynchronizationManager state, Object transaction) {
      return Mono.just(transaction);
    }

    @Override
    protected Mono<Void> doResume(
        TransactionSynchronizationManager state, Object transaction, Object suspended) {
      return Mono.empty();
    }

    @Override
    protected Mono<Void> doCommit(
        TransactionSynchronizationManager state, GenericReactiveTransaction transaction) {
      return query().then();
    }

    @Override
    protected Mono<Void> doRollback(
        TransactionSynchronizationManager state, GenericReactiveTransaction transaction) {
      return query().then();
    }
  }

  @EnableTransactionManagement
  static class Orders {
    @Transactional
    public Mono<String> place(Runnable inBody) {
      inBody.run();
      return query();
    }
  }

  @Test
  void anEventIsRefusedWhereverTheTransactionsPipelinePublishesIt() {
    start("", Manager.class, Orders.class, bus);

    Map<String, Publisher<?>> pipelines =
        Map.of(
            "source", note("a"),
            "after a query", query().doOnNext(this::publish),
            "then", query().then(note("a")),
            "flatMap", Flux.range(1, 3).flatMap(n -> query().flatMap(this::note)),
            "subscribeOn", query().then(note("a").subscribeOn(Schedulers.boundedElastic())),
            "defer", Mono.defer(this::publishNow).subscribeOn(Schedulers.boundedElastic()),
            "fused", Flux.just("a", "b").doOnNext(this::publish).publishOn(Schedulers.parallel()),
            "delay", Mono.delay(Duration.ofMillis(1)).then(note("a")),
            "parallel",
                Flux.just("a", "b").parallel().runOn(Schedulers.parallel()).map(this::sendNow),
            "inner", query().as(operator(Propagation.REQUIRES_NEW)::transactional).then(note("a")));

    pipelines.forEach((name, work) -> assertRefused(name, inTransaction(work)));
    assertRefused("annotated", bean(Orders.class).place(() -> publish("a")));
    assertRefused("a Flux emits before its commit", inTransaction(query()).doOnNext(this::publish));
    assertThat(sent()).isEmpty();
  }

  @Test
  void aBranchThatOutlivesTheRollbackIsRefusedToo() {
    start("", Manager.class, bus);
    CompletableFuture<String> begun = new CompletableFuture<>();
    CompletableFuture<String> rolledBack = new CompletableFuture<>();
    CompletableFuture<Throwable> refusal = new CompletableFuture<>();
    Mono<String> slow =
        query()
            .doOnNext(
                row -> {
                  begun.complete(row);
                  rolledBack.join();
                  refusal.complete(catchThrowable(() -> publish("late")));
                });
    Mono<String> failing =
        Mono.fromFuture(begun).publishOn(Schedulers.parallel()).then(Mono.error(new Exception()));

    inTransaction(Flux.merge(slow, failing)).onErrorResume(e -> note("failed")).blockLast(LONG);
    rolledBack.complete("");

    assertThat(refusal.join()).hasMessageContaining("inside a reactive transaction");
    assertThat(sent()).containsExactly("failed");
  }

  @Test
  void anEventBeforeOrAfterTheTransactionIsSent() {
    start("", Manager.class, Orders.class, bus);

    note("before").then(bean(Orders.class).place(() -> {})).then(note("Mono")).block(LONG);
    query().as(operator()::transactional).doOnNext(row -> publish("value")).block(LONG);
    inTransaction(query()).then(note("Flux")).block(LONG);
    inTransaction(Mono.error(new Exception())).onErrorResume(e -> note("failed")).blockLast(LONG);
    inTransaction(operator(Propagation.NOT_SUPPORTED).transactional(note("apart"))).blockLast(LONG);

    assertThat(sent()).containsExactly("before", "Mono", "value", "Flux", "failed", "apart");
  }

  @Test
  void callbacksAfterTheCommitMayPublish() {
    start("", Manager.class, bus);
    TransactionSynchronization callbacks =
        new TransactionSynchronization() {
          @Override
          public Mono<Void> afterCommit() {
            return note("afterCommit").then();
          }

          @Override
          public Mono<Void> afterCompletion(int status) {
            return note("afterCompletion").then();
          }
        };

    inTransaction(
            TransactionSynchronizationManager.forCurrentTransaction()
                .doOnNext(state -> state.registerSynchronization(callbacks)))
        .blockLast(LONG);

    assertThat(sent()).containsExactly("afterCommit", "afterCompletion");
  }

  @Test
  void otherWorkOnTheSameThreadPublishesWhileATransactionIsOpen() throws Exception {
    start("", Manager.class, bus);
    CompletableFuture<String> begun = new CompletableFuture<>();
    Sinks.Empty<Void> end = Sinks.empty();
    CompletableFuture<Void> ended =
        inTransaction(
                query().publishOn(Schedulers.single()).doOnNext(begun::complete).then(end.asMono()))
            .then()
            .toFuture();
    begun.get(60, TimeUnit.SECONDS);

    note("another request").subscribeOn(Schedulers.single()).block(LONG);
    end.tryEmitEmpty().orThrow();
    ended.get(60, TimeUnit.SECONDS);

    assertThat(sent()).containsExactly("another request");
  }

  @Test
  void theOutboxTakesOnlyWhatHasAJdbcTransaction() {
    DataSource database = newDatabase();
    start(WITH_TABLES, Manager.class, database, new DataSourceTransactionManager(database), bus);

    assertRefused("no JDBC transaction", inTransaction(note("a")));
    inTransaction(Mono.fromRunnable(() -> commit(transaction(), () -> publish("stored"))))
        .blockLast(LONG);

    assertThat(sent()).containsExactly("stored");
  }

  @Test
  void anOperatorWhoseManagerIsNoBeanIsWatchedToo() {
    start("", OwnOperator.class, bus);

    assertRefused("own", bean(TransactionalOperator.class).transactional(note("a")));
  }

  static class OwnOperator {
    @Bean
    TransactionalOperator operator() {
      return TransactionalOperator.create(new Manager());
    }
  }

  @Test
  void anApplicationMayAskToSendAtOnce() {
    start("publisher: {allow-inside-transaction: true}", Manager.class, bus);

    assertThat(isHooked()).isFalse();
    inTransaction(note("at once")).blockLast(LONG);

    assertThat(sent()).containsExactly("at once");
  }

  @Test
  void reactorIsLeftAloneUnlessAnOpenContextHasReactiveTransactions() {
    start("", bus);
    assertThat(isHooked()).isFalse();
    close();

    start("", Manager.class, bus);
    ConfigurableApplicationContext first = context;
    start("", Manager.class, bus);
    close();
    assertThat(isHooked()).isTrue();

    context = first;
    close();
    assertThat(isHooked()).isFalse();
  }

  @Test
  void aTransactionsPipelineGivesTheSameValues() {
    start("", Manager.class, bus);

    Flux<Integer> sums =
        Flux.range(1, 1000)
            .publishOn(Schedulers.parallel(), 8)
            .filter(n -> n <= 100)
            .groupBy(n -> n % 2)
            .flatMap(group -> group.reduce(0, Integer::sum))
            .publish()
            .autoConnect()
            .sort();

    assertThat(inTransaction(sums).collectList().block(LONG)).isEqualTo(List.of(2500, 2550));
  }

  private static Mono<String> query() {
    return Mono.create(
        answer -> {
          Thread driver = new Thread(() -> answer.success("row"));
          answer.onRequest(count -> driver.start());
        });
  }

  private static boolean isHooked() {
    return Flux.range(1, 2).getClass().getSimpleName().contains("Lift");
  }

  private static void assertRefused(String name, Publisher<?> work) {
    assertThatThrownBy(() -> Flux.from(work).blockLast(LONG), "%s", name)
        .hasMessageContainingAll(
            "inside a reactive transaction",
            "Publish once its Mono or Flux has completed",
            "eventwright.publisher.allow-inside-transaction");
  }

  private Mono<String> note(String text) {
    return Mono.fromCallable(() -> sendNow(text));
  }

  private Mono<String> publishNow() {
    return Mono.just(sendNow("a"));
  }

  private String sendNow(String text) {
    publish(text);
    return text;
  }

  private <T> Flux<T> inTransaction(Publisher<T> work) {
    return operator().transactional(Flux.from(work));
  }

  private TransactionalOperator operator() {
    return operator(Propagation.REQUIRED);
  }

  private TransactionalOperator operator(Propagation propagation) {
    return TransactionalOperator.create(
        bean(ReactiveTransactionManager.class),
        new DefaultTransactionDefinition(propagation.value()));
  }
}
