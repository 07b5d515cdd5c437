package dev.eventwright;

import dev.eventwright.SimulatedQueue.Kind;
import dev.eventwright.SimulatedQueue.Stored;
import dev.eventwright.transport.DeadLetter;
import dev.eventwright.transport.Disposition;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Sends numbered events, five a second, through three instances of the real pipeline with its
 * default settings, among seeded faults. Whatever the pipeline calls is synchronized.
 *
 * <p>Each hour has a ten-minute outage, a rolling deployment and a time of slow handlers. Faults by
 * chance strike only a message's first three deliveries: an event that fails every attempt is not a
 * healthy one, whatever the cause.
 */
final class Simulation implements IdempotencyStore, EventHooks {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final int MILLIS_BETWEEN_EVENTS = 200;

  /** A queue with its redrive policy, and what reads it. */
  enum SetUp {
    LAMBDA_ON_STANDARD_QUEUE(Kind.STANDARD, 5, 10, true, false),
    LAMBDA_ON_FIFO_QUEUE(Kind.FIFO, 10, 10, true, false),
    POLLER_ON_STANDARD_QUEUE(Kind.STANDARD, 5, 1, false, true),
    POLLER_ON_FIFO_QUEUE(Kind.FIFO, 10, 1, false, true),
    TEMPLATES_STANDARD_QUEUE(Kind.STANDARD, 16, 10, true, true),
    TEMPLATES_FIFO_QUEUE(Kind.FIFO, 7, 1, true, true),
    STREAM(Kind.STREAM, Integer.MAX_VALUE, 10, true, false);

    final Kind kind;
    final int maxReceiveCount;
    final int batchSize;
    final boolean onLambda;
    final boolean hasKillers;

    SetUp(Kind kind, int maxReceiveCount, int batchSize, boolean onLambda, boolean hasKillers) {
      this.kind = kind;
      this.maxReceiveCount = maxReceiveCount;
      this.batchSize = batchSize;
      this.onLambda = onLambda;
      this.hasKillers = hasKillers;
    }

    Map<String, String> variables() {
      return name().startsWith("TEMPLATES")
          ? Map.of("SQS_MAX_RECEIVE_COUNT", Integer.toString(maxReceiveCount))
          : Map.of();
    }
  }

  /** A rule of the policy to break, from outside the pipeline. */
  enum Sabotage {
    NONE,
    ACKNOWLEDGE_A_REFUSED_DEAD_LETTER,
    ACKNOWLEDGE_WHAT_IS_HELD_BACK,
    ACKNOWLEDGE_AT_THE_DEADLINE,
    TAKE_A_LIVE_CLAIM_FOR_A_DUPLICATE,
    TAKE_A_STORE_ERROR_FOR_A_DUPLICATE,
    COMPLETE_A_FAILED_CLAIM,
    FORGET_COMPLETED_KEYS,
    RUN_PAST_A_FAILURE,
    RETRY_QUICKLY,
    NEVER_REQUEUE,
    GIVE_UP_ON_A_NEW_TYPE
  }

  /** How often each fault and each outcome occurred. */
  final Map<String, Integer> tally = new TreeMap<>();

  final SimulatedEvents events;

  private final BitSet recorded = new BitSet();
  private final FakeTiming timing = new FakeTiming();
  private final Instant start = timing.now;
  private final InMemoryIdempotencyStore store = new InMemoryIdempotencyStore();
  private final ConsumerPipeline[] instances = new ConsumerPipeline[3];
  private final boolean[] isOld = new boolean[3];
  private final SimulatedQueue queue;
  private final SetUp setUp;
  private final Random random;
  private final Sabotage sabotage;
  private boolean usesStore;
  private int concurrency = 1;
  private Instant lastHandled = start;
  private Instant deadline;
  private boolean chanceMayStrike;

  /** Once a process has died, nothing that its threads go on to do has any effect. */
  private boolean dead;

  Simulation(long seed, SetUp setUp, Sabotage sabotage) {
    this.random = new Random(seed);
    timing.randomJitter = random;
    this.setUp = setUp;
    this.sabotage = sabotage;
    events = new SimulatedEvents(setUp);
    queue = new SimulatedQueue(setUp.kind, setUp.maxReceiveCount, timing);
    queue.sharedByVersions = !setUp.onLambda && sabotage != Sabotage.GIVE_UP_ON_A_NEW_TYPE;
    queue.beforeCall = this::mayDie;
  }

  Simulation withStore(boolean on) {
    usesStore = on;
    return this;
  }

  Simulation withConcurrency(int threads) {
    concurrency = threads;
    return this;
  }

  Simulation run(int count) {
    int published = 0;
    while (published < count || queue.nextDue() != null) {
      Instant arrival = start.plusMillis((long) published * MILLIS_BETWEEN_EVENTS);
      Instant due = queue.nextDue();
      // Events arrive ten at a time, so that batches fill.
      if (published < count && (due == null || !arrival.isAfter(later(due, timing.now)))) {
        timing.now = later(arrival, timing.now);
        for (int last = Math.min(count, published + 10); published < last; published++) {
          publish(published);
        }
      } else if (timing.now.isAfter(lastHandled.plus(Duration.ofDays(1)))) {
        events.broken.add("never drained");
        return this;
      } else {
        List<Stored> batch = queue.receive(setUp.batchSize);
        queue.settle(batch.isEmpty() ? List.of() : invoke(batch));
      }
    }
    for (String body : queue.redriven) {
      count("moved by the redrive policy");
      events.noteDeadLetter(SimulatedEvents.numberIn(body));
    }
    events.checkThatNoneIsLost(count);
    return this;
  }

  private void publish(int event) {
    queue.send(SimulatedEvents.groupOf(event), events.body(event));
    if (chance(0.05, "duplicate")) {
      int again = random.nextBoolean() ? event : random.nextInt(event + 1);
      // A bad event's duplicate could stop a group twice within one batch.
      if (!events.alwaysFails(again)) {
        queue.send(SimulatedEvents.groupOf(again), events.body(again));
      }
    }
  }

  private List<Outcome> invoke(List<Stored> batch) {
    int index = random.nextInt(instances.length);
    ConsumerPipeline pipeline = instance(index);
    dead = false;
    deadline = setUp.onLambda ? timing.now.plus(TIMEOUT) : Instant.MAX;
    chanceMayStrike = batch.stream().allMatch(message -> message.receives <= 3);
    List<Outcome> outcomes = new ArrayList<>();
    if (sabotage == Sabotage.RUN_PAST_A_FAILURE) {
      batch.forEach(one -> outcomes.addAll(pipeline.process(List.of(one), TIMEOUT)));
    } else {
      outcomes.addAll(setUp.onLambda ? pipeline.process(batch, TIMEOUT) : pipeline.process(batch));
    }
    if (hasDied()) {
      instances[index] = null;
      return List.of();
    }
    return outcomes.stream().map(this::sabotaged).toList();
  }

  /** A poller's deployment replaces one instance every three minutes, from minute 40. */
  private ConsumerPipeline instance(int index) {
    boolean old = !setUp.onLambda && minute() >= 40 && minute() < 43 + 3 * index;
    if (instances[index] == null || isOld[index] != old || chance(0.001, "cold start")) {
      isOld[index] = old;
      PipelineBuilder builder =
          ConsumerPipeline.builder("simulation")
              .on(Order.CONTRACT, this::handle)
              .environment(setUp.variables())
              .timing(timing)
              .batchConcurrency(concurrency)
              .deadLetterQueue(this::deadLetter)
              .visibility(sabotage == Sabotage.NEVER_REQUEUE ? queue::change : queue)
              .hooks(this);
      if (!old) {
        builder.on(Order.SHIPPED, this::handle);
      }
      if (usesStore) {
        builder.idempotencyStore(this);
      }
      if (sabotage == Sabotage.RETRY_QUICKLY) {
        builder.backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));
      }
      instances[index] = builder.build();
    }
    return instances[index];
  }

  private Outcome sabotaged(Outcome outcome) {
    Reason wronglyAcknowledged =
        switch (sabotage) {
          case ACKNOWLEDGE_WHAT_IS_HELD_BACK -> Reason.HELD_BACK;
          case ACKNOWLEDGE_AT_THE_DEADLINE -> Reason.OUT_OF_TIME;
          case TAKE_A_LIVE_CLAIM_FOR_A_DUPLICATE -> Reason.IN_PROGRESS;
          case TAKE_A_STORE_ERROR_FOR_A_DUPLICATE -> Reason.STORE_ERROR;
          default -> null;
        };
    if (outcome.disposition() == Disposition.REQUEUED) {
      count("requeued");
    }
    return outcome.reason() == wronglyAcknowledged
        ? new Outcome(Disposition.ACKNOWLEDGE, outcome.reason(), Duration.ZERO)
        : outcome;
  }

  private synchronized void handle(Order order, EventContext context) throws IOException {
    mayDie();
    int event = Integer.parseInt(order.id());
    if (recorded.get(event)) {
      events.broken.add("ran again though recorded");
    }
    passHandlersTime();
    if (events.killsTheProcess(event)) {
      count("killer");
      dead = true;
    }
    mayDie();
    if (events.isRefused(event)) {
      throw new NonRetryableException("refused");
    }
    if (events.alwaysFails(event) || strikes(0.05, "handler exception")) {
      throw new Fault();
    }
    if (strikes(0.01, "handler Error")) {
      throw new Death();
    }
    if (strikes(0.01, "handler interrupt")) {
      Thread.currentThread().interrupt();
      throw new Fault();
    }
    lastHandled = events.handled.get(event) ? lastHandled : timing.now;
    events.noteHandled(event);
    mayDie();
  }

  /** The outages take turns: the database refuses, the store refuses, the database hangs. */
  private void passHandlersTime() throws Fault {
    int outage = outage();
    if (outage == 2 && setUp.onLambda) {
      timing.now = deadline;
    } else if (outage == 0 || outage == 2 || (outage == 1 && !usesStore)) {
      count("database outage");
      timing.pass(5);
      throw new Fault();
    } else {
      // On a standard queue only one in a batch fits. A FIFO queue cannot take a copy, so three do.
      long slow = setUp.kind == Kind.STANDARD ? 10_000 : 5_500;
      timing.pass(minute() >= 50 && minute() < 55 && concurrency == 1 ? slow : 5);
    }
  }

  private synchronized void deadLetter(DeadLetter letter) throws IOException {
    mayDie();
    if (strikes(0.2, "dead letter refused")) {
      if (sabotage == Sabotage.ACKNOWLEDGE_A_REFUSED_DEAD_LETTER) {
        return;
      }
      throw new Fault();
    }
    events.noteDeadLetter(SimulatedEvents.numberIn(letter.delivery().body()));
    mayFail(0.05, "dead letter unconfirmed");
  }

  @Override
  public synchronized Claim claim(Key key, Lease lease) throws IOException {
    if (outage() == 1) {
      count("store outage");
      throw new Fault();
    }
    mayFail(0.01, "store refused");
    Claim claim = store.claim(key, lease);
    mayFail(0.005, "store unconfirmed");
    return claim;
  }

  @Override
  public synchronized void complete(Key key, Lease lease) throws IOException {
    mayFail(0.01, "store refused");
    if (sabotage != Sabotage.FORGET_COMPLETED_KEYS) {
      store.complete(key, lease);
    }
    recorded.set(Integer.parseInt(key.value()));
    mayFail(0.005, "store unconfirmed");
  }

  @Override
  public synchronized void release(Key key, Lease lease) throws IOException {
    mayFail(0.05, "store refused");
    if (sabotage == Sabotage.COMPLETE_A_FAILED_CLAIM) {
      store.complete(key, lease);
    }
    store.release(key, lease);
  }

  @Override
  public synchronized void onDelivery(DeliveryReport report) {
    if (!dead) {
      count(report.outcome().disposition() + " " + report.outcome().reason());
    }
  }

  /** Returns which of the three outages is on, or -1. */
  private int outage() {
    return minute() >= 5 && minute() < 15
        ? (int) (Duration.between(start, timing.now).toHours() % 3)
        : -1;
  }

  private int minute() {
    return Duration.between(start, timing.now).toMinutesPart();
  }

  private void mayFail(double probability, String fault) throws IOException {
    mayDie();
    if (strikes(probability, fault)) {
      throw new Fault();
    }
  }

  private void mayDie() {
    if (hasDied()) {
      throw new Death();
    }
  }

  private synchronized boolean hasDied() {
    if (!dead && !timing.now.isBefore(deadline)) {
      dead = true;
      count("timeout");
    }
    dead = dead || strikes(0.0005, "process death");
    return dead;
  }

  private boolean strikes(double probability, String fault) {
    return chanceMayStrike && chance(probability, fault);
  }

  private boolean chance(double probability, String fault) {
    boolean happens = random.nextDouble() < probability;
    if (happens) {
      count(fault);
    }
    return happens;
  }

  private void count(String what) {
    tally.merge(what, 1, Integer::sum);
  }

  private static Instant later(Instant one, Instant other) {
    return one.isAfter(other) ? one : other;
  }

  /** It has no stack trace, which would take most of the run to log. */
  private static final class Fault extends IOException {
    @Override
    public Throwable fillInStackTrace() {
      return this;
    }
  }

  private static final class Death extends Error {
    Death() {
      super(null, null, false, false);
    }
  }
}
