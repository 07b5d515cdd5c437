package dev.eventwright.testkit;

import dev.eventwright.InMemoryBus;
import dev.eventwright.InMemoryBus.Attempt;
import dev.eventwright.Transport;
import dev.eventwright.internal.publish.BrokerRules;
import dev.eventwright.internal.publish.DestinationPerTransport;
import dev.eventwright.internal.publish.LargeEventDestination;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.OutgoingEvent;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Records what a test publishes, applies its {@link Faults}, and passes it to the in-memory bus.
 */
final class FaultInjectingDestination implements Destination, DestinationPerTransport {
  private volatile InMemoryBus bus;
  private Faults faults;
  private final List<OutgoingEvent> published = new ArrayList<>();
  private final List<OutgoingEvent> waiting = new ArrayList<>();
  private final Map<Transport, TransportLimits> limits = new EnumMap<>(Transport.class);
  private boolean draining;

  /** Zero if the service has no bucket. */
  private int largestEvent;

  FaultInjectingDestination(InMemoryBus bus, Faults faults) {
    this.bus = bus;
    this.faults = faults;
  }

  /** Forgets every event and limit, and goes on with another bus. */
  synchronized void reset(InMemoryBus bus, Faults faults) {
    this.bus = bus;
    this.faults = faults;
    published.clear();
    waiting.clear();
    limits.clear();
    largestEvent = 0;
  }

  @Override
  public synchronized Destination forTransport(Transport transport) {
    return largestEvent == 0
        ? limitsOf(transport)
        : LargeEventDestination.around(limitsOf(transport), largestEvent, null);
  }

  synchronized void allowLargeEvents(int maxBytes) {
    largestEvent = maxBytes;
  }

  synchronized TransportLimits limitsOf(Transport transport) {
    return limits.computeIfAbsent(transport, any -> new TransportLimits(transport, this));
  }

  synchronized List<OutgoingEvent> published() {
    return List.copyOf(published);
  }

  /** Holds an event until the next drain. During one, it is held only if it is to be shuffled. */
  synchronized void enqueue(OutgoingEvent event) {
    waiting.add(event);
    if (draining && !faults.reorders()) {
      release();
    }
  }

  synchronized int waitingCount() {
    return waiting.size();
  }

  /** Runs rounds of delivery, until one leaves no event waiting. */
  List<Attempt> drain(Supplier<List<Attempt>> round) {
    List<Attempt> attempts = new ArrayList<>();
    try {
      setDraining(true);
      do {
        release();
        attempts.addAll(round.get());
      } while (waitingCount() > 0);
    } finally {
      setDraining(false);
    }
    return List.copyOf(attempts);
  }

  private synchronized void setDraining(boolean draining) {
    this.draining = draining;
  }

  private synchronized void release() {
    for (OutgoingEvent event : faults.duplicateAndShuffle(waiting)) {
      if (!event.delay().isZero()) {
        bus.destination().send(List.of(event));
      } else if (faults.keepsGroups()) {
        bus.redeliver(event);
      } else {
        bus.sendRaw(event.eventType(), event.body(), event.extraAttributes());
      }
    }
    waiting.clear();
  }

  @Override
  public synchronized List<Rejection> send(List<OutgoingEvent> batch) {
    OutgoingEvent event = batch.get(0);
    if (faults.takeFailure(Faults.Stage.PUBLISHING, contract -> Envelopes.isOf(contract, event))) {
      return List.of(new Rejection(0, "InjectedFailure", false));
    }
    published.add(event);
    enqueue(event);
    return List.of();
  }

  @Override
  public int maxBatchSize() {
    return 1;
  }

  @Override
  public long maxBatchBytes() {
    return bus.destination().maxBatchBytes();
  }

  @Override
  public long sizeOf(OutgoingEvent event) {
    return bus.destination().sizeOf(event);
  }

  /** So that an event that is refused holds back the rest of its ordering key. */
  @Override
  public boolean ordered() {
    return true;
  }

  @Override
  public String groupOf(OutgoingEvent event) {
    return BrokerRules.groupByKeyOrAlone(event);
  }
}
