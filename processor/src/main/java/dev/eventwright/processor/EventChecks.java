package dev.eventwright.processor;

import dev.eventwright.processor.ConsumerModel.Handler;
import dev.eventwright.processor.ConsumerModel.Upcaster;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.element.TypeElement;

/** Checks that a consumer takes every major of its events, and that its trigger can bring them. */
final class EventChecks {
  private static final String IGNORE = "ignoreMajors";

  /** A stream's route may read a table's items under any contract, so it is not listed. */
  private static final Map<String, List<String>> TRIGGERS_BY_TRANSPORT =
      Map.of(
          "SQS", List.of("SQS"),
          "SNS", List.of("SQS", "SNS"),
          "EVENTBRIDGE", List.of("SQS", "EVENTBRIDGE", "EVENT_BUS_V2"),
          "DYNAMODB", List.of("DYNAMODB_STREAM"));

  private final ErrorReporter errors;
  private final TypeElement type;

  /** The majors that have a handler or an upcaster. */
  private final List<Handler> taken;

  /** The others of the same events, each under a name such as {@code Order.Created 2.x}. */
  private final Map<String, Handler> left = new LinkedHashMap<>();

  EventChecks(
      ErrorReporter errors, TypeElement type, List<Handler> handlers, List<Upcaster> upcasters) {
    this.errors = errors;
    this.type = type;
    this.taken = new ArrayList<>(handlers);
    for (Handler handler : handlers) {
      handler.otherMajors().forEach(other -> left.putIfAbsent(other.label(), other));
    }
    left.values().stream()
        .filter(other -> upcasters.stream().anyMatch(u -> u.from().equals(other.event())))
        .forEach(taken::add);
    taken.forEach(major -> left.remove(major.label()));
  }

  void checkMajors(List<TypeElement> ignored) {
    for (TypeElement event : ignored) {
      if (taken.stream().anyMatch(major -> major.event().equals(event))) {
        errors.settingError(
            IGNORE,
            "%s both takes and ignores %s. Remove it from %s."
                .formatted(type.getSimpleName(), event.getSimpleName(), IGNORE));
      } else if (left.values().stream().noneMatch(major -> major.event().equals(event))) {
        errors.settingError(
            IGNORE,
            "%s is not another major of an event that %s handles. Remove it from %s."
                .formatted(event.getSimpleName(), type.getSimpleName(), IGNORE));
      }
    }
    left.values().stream().filter(major -> !ignored.contains(major.event())).forEach(this::missing);
  }

  private void missing(Handler major) {
    // An upcaster leads to a later major, so it helps only where one is taken.
    boolean canUpcast =
        taken.stream()
            .anyMatch(
                other ->
                    other.eventType().equals(major.eventType()) && other.major() > major.major());
    String event = major.event().getSimpleName().toString();
    errors.report(
        type,
        ("%s has neither a handler nor an upcaster for %s, so those events would be dead-lettered."
                + " Implement %s%s, or add %s = %s.class to the annotation.")
            .formatted(
                type.getSimpleName(),
                major.label(),
                major.declaration().getSimpleName(),
                canUpcast ? " or " + event + "Upcaster" : "",
                IGNORE,
                event));
  }

  void checkTrigger(String trigger) {
    for (Handler major : taken) {
      List<String> fitting = TRIGGERS_BY_TRANSPORT.getOrDefault(major.transport(), List.of());
      if (!trigger.equals("DYNAMODB_STREAM") && !fitting.contains(trigger)) {
        errors.settingError(
            "trigger",
            "Trigger.%s cannot carry %s, whose transport is %s. %s."
                .formatted(
                    trigger,
                    major.label(),
                    major.transport().toLowerCase(Locale.ROOT),
                    fitting.isEmpty()
                        ? "Leave the trigger out, and run the consumer as a service"
                        : "Use Trigger." + String.join(" or Trigger.", fitting)));
      }
    }
  }
}
