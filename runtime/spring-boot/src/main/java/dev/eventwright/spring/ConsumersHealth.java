package dev.eventwright.spring;

import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Status;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * How all consumers stand, apart from the health types of any one Spring Boot version.
 *
 * @param status the code of one of Spring Boot's statuses
 * @param details each consumer's health, by operation
 */
record ConsumersHealth(String status, Map<String, Object> details) {
  /** A consumer that was stopped on purpose is no fault. */
  static ConsumersHealth of(EventConsumers consumers) {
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
      return new ConsumersHealth("DOWN", details);
    }
    return new ConsumersHealth(seen.contains(Status.STARTING) ? "OUT_OF_SERVICE" : "UP", details);
  }
}
