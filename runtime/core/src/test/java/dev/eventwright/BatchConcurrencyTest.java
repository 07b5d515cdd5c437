package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.transport.Delivery.Capabilities;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.MDC;

@Timeout(60)
class BatchConcurrencyTest extends ConsumerFixture {
  private static final String HANDLED = "ACKNOWLEDGE HANDLED";

  private final ExecutorService pool = Executors.newFixedThreadPool(8);

  @AfterEach
  void tidy() {
    pool.shutdownNow();
    MDC.clear();
  }

  @Test
  void runsAsManyAtOnceAsItIsAllowedAndNoMore() {
    CyclicBarrier three = new CyclicBarrier(3);
    AtomicInteger active = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    handler =
        (order, context) -> {
          most.accumulateAndGet(active.incrementAndGet(), Math::max);
          three.await();
          active.decrementAndGet();
        };
    List<Received> batch = IntStream.range(0, 30).mapToObj(i -> Received.of("o" + i)).toList();

    assertThat(run(3, batch)).hasSize(30).containsOnly(HANDLED);
    assertThat(most).hasValue(3);
  }

  @Test
  void groupsRunSideBySideAndAFailureHoldsBackOnlyItsOwn() {
    CyclicBarrier bothGroups = new CyclicBarrier(2);
    handler =
        (order, context) -> {
          if (order.id().endsWith("1")) {
            bothGroups.await();
          } else if (order.id().equals("a2")) {
            throw new IOException();
          }
        };

    assertThat(run(8, grouped("a1", "a2", "a3", "b1", "b2", "b3")))
        .containsExactly(
            HANDLED,
            "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR",
            "NEEDS_TRANSPORT_RETRY HELD_BACK",
            HANDLED,
            HANDLED,
            HANDLED);
    assertThat(seenIds()).containsSubsequence("b1", "b2", "b3").doesNotContain("a3").hasSize(5);
  }

  @Test
  void aStreamStartsNothingBehindAFailureAndFinishesWhatIsBeforeIt() {
    CountDownLatch lastDeclined = new CountDownLatch(1);
    consumer.hooks(
        new EventHooks() {
          @Override
          public void onDelivery(DeliveryReport report) {
            if (report.delivery().messageId().equals("c1")) {
              lastDeclined.countDown();
            }
          }
        });
    handler =
        (order, context) -> {
          if (order.id().equals("b1")) {
            throw new IOException();
          }
          lastDeclined.await();
        };
    List<Received> batch =
        grouped("a1", "a2", "b1", "c1", "a3").stream().map(r -> r.on(Capabilities.STREAM)).toList();

    assertThat(run(2, batch))
        .containsExactly(
            HANDLED,
            HANDLED,
            "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR",
            "NEEDS_TRANSPORT_RETRY HELD_BACK",
            "NEEDS_TRANSPORT_RETRY HELD_BACK");
    assertThat(seenIds()).containsExactlyInAnyOrder("a1", "a2", "b1");
  }

  @Test
  void everyThreadKeepsTheDeadline() {
    CyclicBarrier both = new CyclicBarrier(2, () -> timing.pass(6000));
    handler = (order, context) -> both.await();
    List<Received> batch = Stream.of("a", "b", "c", "d").map(Received::of).toList();

    assertThat(
            describe(consumer.batchConcurrency(2).build().process(batch, Duration.ofSeconds(10))))
        .containsExactly(
            HANDLED,
            HANDLED,
            "NEEDS_TRANSPORT_RETRY OUT_OF_TIME",
            "NEEDS_TRANSPORT_RETRY OUT_OF_TIME");
  }

  @Test
  void anErrorOnAWorkerFailsItsOwnMessageAlone() {
    Thread caller = Thread.currentThread();
    CyclicBarrier all = new CyclicBarrier(3);
    AtomicBoolean first = new AtomicBoolean(true);
    AtomicBoolean slowReturned = new AtomicBoolean();
    handler =
        (order, context) -> {
          all.await();
          if (Thread.currentThread() != caller) {
            if (first.getAndSet(false)) {
              throw new NoClassDefFoundError("gone");
            }
            Thread.sleep(100);
            slowReturned.set(true);
          }
        };

    assertThat(run(3, grouped("a1", "b1", "c1")))
        .containsExactlyInAnyOrder(HANDLED, HANDLED, "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR");
    assertThat(slowReturned).isTrue();
  }

  @Test
  void interruptingTheCallerInterruptsItsWorkers() {
    Thread caller = Thread.currentThread();
    CyclicBarrier both = new CyclicBarrier(2);
    CountDownLatch workerWaits = new CountDownLatch(1);
    handler =
        (order, context) -> {
          both.await();
          if (Thread.currentThread() == caller) {
            workerWaits.await();
            caller.interrupt();
            Thread.sleep(60_000);
          }
          workerWaits.countDown();
          new CountDownLatch(1).await();
        };

    List<String> outcomes = run(2, grouped("a1", "b1", "c1"));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(outcomes).hasSize(3).containsOnly("NEEDS_TRANSPORT_RETRY INTERRUPTED");
  }

  @Test
  void eachRecordHasItsOwnIdsAndTheCallersMdcOnEveryThread() {
    CyclicBarrier both = new CyclicBarrier(2);
    Map<String, Map<String, String>> mdc = new ConcurrentHashMap<>();
    handler =
        (order, context) -> {
          both.await();
          mdc.put(order.id(), MDC.getCopyOfContextMap());
        };
    Map<String, String> callers = Map.of("request", "r-1", "correlationId", "x", "tenantId", "t");
    MDC.setContextMap(callers);

    run(2, Stream.of("a", "b", "c", "d").map(Received::of).toList());

    assertThat(mdc)
        .hasSize(4)
        .allSatisfy(
            (id, entries) ->
                assertThat(entries)
                    .isEqualTo(
                        Map.of(
                            "request",
                            "r-1",
                            "operation",
                            "billing",
                            "messageId",
                            id,
                            "eventType",
                            "Order.Created",
                            "eventId",
                            id,
                            "correlationId",
                            "flow-" + id)));
    assertThat(MDC.getCopyOfContextMap()).isEqualTo(callers);
  }

  @Test
  void carriesTheCorrelationAndTheMdcIntoAHandlersOwnThreadsAndNoFurther() throws Exception {
    // Started first, so that they inherit nothing.
    pool.invokeAll(Stream.<Callable<Integer>>generate(() -> () -> 0).limit(8).toList());
    Executor carrying = Correlation.carriedInto(pool);
    Map<String, String> found = new ConcurrentHashMap<>();
    handler =
        (order, context) ->
            found.put(order.id(), CompletableFuture.supplyAsync(() -> ids(), carrying).get());

    run(1, grouped("a1", "b1"));

    assertThat(found).isEqualTo(Map.of("a1", "flow-a1 a1", "b1", "flow-b1 b1"));
    for (int i = 0; i < 16; i++) {
      assertThat(pool.submit(() -> ids()).get()).isEqualTo("none null");
    }
  }

  @Test
  @Tag("slow")
  void onePipelineServesManyInvocationsAndRunsEachEventOnce() throws Exception {
    handler =
        (order, context) -> assertThat(ids()).isEqualTo("flow-" + order.id() + " " + order.id());
    ConsumerPipeline pipeline =
        consumer.batchConcurrency(3).idempotencyStore(new InMemoryIdempotencyStore()).build();
    List<Received> batch = IntStream.range(0, 300).mapToObj(i -> Received.of("o" + i)).toList();
    Callable<List<String>> invocation = () -> describe(pipeline.process(batch));

    int handled = 0;
    for (Future<List<String>> done :
        pool.invokeAll(Stream.generate(() -> invocation).limit(8).toList())) {
      handled += done.get().stream().filter(HANDLED::equals).count();
    }

    assertThat(handled).isEqualTo(300);
    assertThat(seenIds()).hasSize(300).doesNotHaveDuplicates();
  }

  @Test
  void workersHaveTheCallersClassLoaderAndNeverKeepTheProcessAlive() {
    CyclicBarrier both = new CyclicBarrier(2);
    Thread caller = Thread.currentThread();
    ClassLoader original = caller.getContextClassLoader();
    List<Object> ofWorker = new CopyOnWriteArrayList<>();
    handler =
        (order, context) -> {
          Thread thread = Thread.currentThread();
          if (thread != caller) {
            ofWorker.addAll(List.of(thread.getContextClassLoader(), thread.isDaemon()));
          }
          both.await();
        };
    run(2, grouped("a1", "b1"));
    ofWorker.clear();
    ClassLoader application = new ClassLoader(original) {};

    caller.setContextClassLoader(application);
    try {
      run(2, grouped("a1", "b1"));
    } finally {
      caller.setContextClassLoader(original);
    }

    assertThat(ofWorker).containsExactly(application, true);
  }

  private static String ids() {
    return Correlation.current().map(Correlation::correlationId).orElse("none")
        + " "
        + MDC.get("eventId");
  }

  private List<String> run(int threads, List<Received> batch) {
    return describe(consumer.batchConcurrency(threads).build().process(batch));
  }

  private static List<Received> grouped(String... ids) {
    return Stream.of(ids).map(Received::grouped).toList();
  }
}
