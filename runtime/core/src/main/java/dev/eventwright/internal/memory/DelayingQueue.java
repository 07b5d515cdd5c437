package dev.eventwright.internal.memory;

import dev.eventwright.Transport;
import dev.eventwright.internal.publish.Limits;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.OutgoingEvent;
import java.time.Duration;
import java.util.List;

/** The in-memory bus as a contract on SQS finds it: only such an event may have a delay. */
record DelayingQueue(Destination bus) implements Destination {
  @Override
  public Duration maxDelay(OutgoingEvent event) {
    return Limits.usualMaxDelay(Transport.SQS, event);
  }

  @Override
  public int maxBatchSize() {
    return bus.maxBatchSize();
  }

  @Override
  public long maxBatchBytes() {
    return bus.maxBatchBytes();
  }

  @Override
  public long sizeOf(OutgoingEvent event) {
    return bus.sizeOf(event);
  }

  @Override
  public boolean ordered() {
    return bus.ordered();
  }

  @Override
  public List<Rejection> send(List<OutgoingEvent> batch) {
    return bus.send(batch);
  }
}
