package dev.eventwright.spring;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.eventwright.DeliveryReport;
import dev.eventwright.EventHooks;
import dev.eventwright.PublishResult;
import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Status;
import dev.eventwright.internal.observe.Metrics;
import dev.eventwright.transport.Disposition;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Counts and times events in Micrometer. No tag takes its value from a message's sender. Tags are
 * passed as {@code Iterable}, since older Micrometer versions lack the overloads for {@code Tags}.
 */
final class EventMeters implements EventHooks {
  private static final String ERRORS = "eventwright.errors";
  private static final String RETRIES = "eventwright.retries";
  private static final String DEAD_LETTERS = "eventwright.dead.letters";
  private static final String OPERATION = "operation";
  private static final String EVENT_TYPE = "event.type";

  private final MeterRegistry registry;
  private final Map<Kind, KindTags> tags = new ConcurrentHashMap<>();

  /** What decides the tags of a delivery's meters. */
  private record Kind(
      String operation, String eventType, int major, Disposition disposition, Reason reason) {}

  /** Kept, since putting tags in order costs more than counting does. */
  private record KindTags(
      Iterable<Tag> operation, Iterable<Tag> event, Iterable<Tag> ending, Iterable<Tag> major) {
    static KindTags of(Kind kind) {
      Iterable<Tag> operation = Tags.of(OPERATION, kind.operation());
      Iterable<Tag> event = Tags.concat(operation, EVENT_TYPE, kind.eventType());
      return new KindTags(
          operation,
          event,
          Tags.concat(event, "disposition", tag(kind.disposition()), "reason", tag(kind.reason())),
          Tags.concat(event, "major.version", Integer.toString(kind.major())));
    }
  }

  EventMeters(MeterRegistry registry) {
    this.registry = registry;
  }

  void watch(RunningConsumer consumer) {
    Iterable<Tag> operation = Tags.of(OPERATION, consumer.operation());
    Gauge.builder("eventwright.up", () -> consumer.health().status() == Status.UP ? 1 : 0)
        .tags(operation)
        .register(registry);
    Gauge.builder("eventwright.in.flight", () -> consumer.health().inFlight())
        .tags(operation)
        .register(registry);
    // These start at zero, so that an alert on their increase sees the first event.
    List.of(ERRORS, RETRIES, DEAD_LETTERS).forEach(name -> registry.counter(name, operation));
  }

  void watchOutbox(OutboxMonitor outbox) {
    Gauge.builder("eventwright.outbox.backlog", outbox::waiting).register(registry);
    Gauge.builder("eventwright.outbox.parked", outbox::parked).register(registry);
    Gauge.builder("eventwright.outbox.delayed", outbox::delayed).register(registry);
    TimeGauge.builder("eventwright.outbox.oldest.age", outbox::oldestAgeMillis, MILLISECONDS)
        .register(registry);
  }

  @Override
  public void onPublish(String eventType, PublishResult result) {
    String outcome = result.published() ? "success" : "failure";
    registry.counter("eventwright.publishes", EVENT_TYPE, eventType, "result", outcome).increment();
  }

  @Override
  public void onDelivery(DeliveryReport report) {
    Outcome outcome = report.outcome();
    int major = report.majorVersion();
    KindTags kind =
        tags.computeIfAbsent(
            new Kind(
                report.operation(),
                report.eventType(),
                major,
                outcome.disposition(),
                outcome.reason()),
            KindTags::of);
    Iterable<Tag> operation = kind.operation();
    Iterable<Tag> event = kind.event();
    registry.counter("eventwright.deliveries", kind.ending()).increment();
    if (major >= 0) {
      // A meter of its own: one more tag on the others would end their series.
      registry.counter("eventwright.versions", kind.major()).increment();
    }
    if (Metrics.isFailure(outcome)) {
      registry.counter(ERRORS, operation).increment();
    }
    if (!outcome.settled()) {
      registry.counter(RETRIES, operation).increment();
    } else if (outcome.disposition() == Disposition.DEAD_LETTER) {
      registry.counter(DEAD_LETTERS, operation).increment();
    }
    Duration handlerTime = report.handlerTime();
    if (handlerTime != null) {
      registry.timer("eventwright.handler", event).record(handlerTime);
    }
    Duration lag = report.lag();
    if (lag != null) {
      registry.timer("eventwright.lag", event).record(lag);
    }
  }

  private static String tag(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
