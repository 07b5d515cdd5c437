package dev.eventwright.spring;

import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Status;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Sums up the health of all consumers, with each one's details under its operation. */
final class ConsumersHealth {
  private ConsumersHealth() {}

  /** A consumer that was stopped on purpose is no fault. */
  static HealthReport of(EventConsumers consumers) {
    Map<String, Object> details = new LinkedHashMap<>();
    Set<Status> seen = EnumSet.noneOf(Status.class);
    for (RunningConsumer consumer : consumers.all()) {
      RunningConsumer.Health health = consumer.health();
      seen.add(health.status());
      Map<String, Object> detail = new LinkedHashMap<>();
      detail.put("status", health.status().name());
      detail.put("inFlight", health.inFlight());
      if (!health.problem().isEmpty()) {
        detail.put("problem", health.problem());
      }
      details.put(consumer.operation(), detail);
    }
    if (seen.contains(Status.DOWN) || seen.contains(Status.DEGRADED)) {
      return new HealthReport("DOWN", details);
    }
    return new HealthReport(seen.contains(Status.STARTING) ? "OUT_OF_SERVICE" : "UP", details);
  }
}
