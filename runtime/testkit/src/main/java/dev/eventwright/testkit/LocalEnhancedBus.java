package dev.eventwright.testkit;

import dev.eventwright.EventPublisher;
import dev.eventwright.Timing;
import dev.eventwright.Transport;
import dev.eventwright.eventbridge.EnhancedBusClient;
import dev.eventwright.eventbridge.EnhancedBusClient.Entry;
import dev.eventwright.eventbridge.EnhancedBusClient.Result;
import dev.eventwright.eventbridge.EventBridgeAdapter;
import dev.eventwright.internal.memory.SkippingClock;
import dev.eventwright.transport.Destination;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A model of the enhanced EventBridge bus, written from its documentation. It has never been
 * compared with the real one. It needs {@code eventwright-eventbridge} on the class path.
 *
 * <p>Nothing is delivered until {@link #drain()}, and the bus has its own clock, so retries and
 * retention take no real time. Any thread may publish; only one may drain at a time.
 *
 * <pre>{@code
 * LocalEnhancedBus bus = new LocalEnhancedBus();
 * bus.subscriber("ledger").fifo().withMetadata().invoke(new OrderLedgerLambda(ledger));
 * new OrderStatusChangedPublisher(bus.publisher()).publish(change, options);
 * bus.drain();
 * }</pre>
 */
public final class LocalEnhancedBus {
  private final SkippingClock clock = new SkippingClock();
  private final RetainedEvents log;
  private final List<LocalSubscriber> subscribers = new CopyOnWriteArrayList<>();
  private Function<Entry, @Nullable String> faults;

  /** Creates a bus that keeps events for one day, as AWS does by default. */
  public LocalEnhancedBus() {
    this(1);
  }

  /** Creates a bus that keeps events for 1 to 365 days. */
  public LocalEnhancedBus(int retentionDays) {
    OptionalDependency.require(
        "LocalEnhancedBus",
        "dev.eventwright.eventbridge.EnhancedBusClient",
        "dev.eventwright:eventwright-eventbridge");
    faults = entry -> null;
    RangeCheck.require("retentionDays", retentionDays, 1, 365);
    log = new RetainedEvents(clock, Duration.ofDays(retentionDays));
  }

  /** Returns the made-up ARN that this bus answers to. */
  public String arn() {
    return LocalArns.BUS;
  }

  /** Returns a publisher that sends the events of {@code transport: eventbridge} to this bus. */
  public EventPublisher publisher() {
    return EventPublisher.builder()
        .route(Transport.EVENTBRIDGE, destination())
        .timing(clock)
        .build();
  }

  /** Returns this bus behind the real adapter, for a publisher that you build yourself. */
  public Destination destination() {
    return new EventBridgeAdapter(client()).bus(arn());
  }

  /** Returns the bus's clock. It moves only when someone sleeps on it, or a retry is due. */
  public Timing timing() {
    return clock;
  }

  /** Lets time pass, and delivers nothing. */
  public void advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("The clock cannot go back.");
    }
    clock.sleep(time);
  }

  /**
   * From now on, refuses each entry for which {@code errorCodeOf} returns a code, such as {@code
   * ThrottlingException}, and takes the others of its call.
   */
  public synchronized void failEntries(Function<Entry, @Nullable String> errorCodeOf) {
    faults = Objects.requireNonNull(errorCodeOf);
  }

  /** From now on, throttles each entry with a probability from 0 to 1. A seed repeats exactly. */
  public void failEntriesAtRandom(double probability, long seed) {
    if (!(probability >= 0 && probability <= 1)) {
      throw new IllegalArgumentException("probability must be from 0 to 1.");
    }
    Random random = new Random(seed);
    failEntries(entry -> random.nextDouble() < probability ? "ThrottlingException" : null);
  }

  /** Starts a subscriber with AWS's defaults. {@link LocalSubscriber.Builder#invoke} adds it. */
  public LocalSubscriber.Builder subscriber(String name) {
    return new LocalSubscriber.Builder(name, log, subscribers::add);
  }

  /**
   * Delivers on this thread until each event is delivered, dead-lettered or dropped, or the thread
   * is interrupted. The events that handlers publish are delivered too.
   */
  public void drain() {
    while (!Thread.currentThread().isInterrupted()) {
      boolean invoked = false;
      for (LocalSubscriber subscriber : subscribers) {
        invoked |= subscriber.deliverNext(clock.now());
      }
      if (!invoked) {
        Optional<Instant> retry =
            subscribers.stream()
                .flatMap(subscriber -> subscriber.nextRetry().stream())
                .min(Comparator.naturalOrder());
        if (retry.isEmpty()) {
          return;
        }
        clock.skipTo(retry.get());
      }
    }
  }

  /** Returns the entries that were accepted and are still within retention, in the bus's order. */
  public List<Entry> retained() {
    return log.retained();
  }

  /**
   * Returns a client that calls this bus. It accepts or refuses each entry by itself. A call that
   * breaks a documented limit throws the SDK's {@code AwsServiceException}, and publishes nothing.
   */
  public EnhancedBusClient client() {
    return this::putEvents;
  }

  private synchronized List<Result> putEvents(String busArn, List<Entry> entries) {
    EnhancedBusLimits.checkCall(busArn, entries);
    List<Result> results = new ArrayList<>(entries.size());
    for (Entry entry : entries) {
      String errorCode =
          EnhancedBusLimits.isJson(entry.detail()) ? faults.apply(entry) : "MalformedDetail";
      if (errorCode != null) {
        results.add(new Result(null, errorCode));
      } else {
        results.add(new Result(log.add(entry) ? "PUBLISHED" : "DEDUPLICATED", null));
      }
    }
    return results;
  }
}
