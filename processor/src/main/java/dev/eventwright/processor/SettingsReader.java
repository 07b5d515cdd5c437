package dev.eventwright.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import org.jspecify.annotations.Nullable;

/** Checks the annotation's delivery settings, and turns those that are set into builder calls. */
final class SettingsReader {
  private static final List<String> ASYNCHRONOUS = List.of("SNS", "EVENTBRIDGE");
  private static final int ASYNCHRONOUS_ATTEMPTS = 3;

  private final ErrorReporter errors;
  private final Accessibility accessibility;
  private final AnnotationMirror annotation;
  private final List<CodeBlock> calls = new ArrayList<>();

  SettingsReader(ErrorReporter errors, Accessibility accessibility, AnnotationMirror annotation) {
    this.errors = errors;
    this.accessibility = accessibility;
    this.annotation = annotation;
  }

  /**
   * Returns calls such as {@code maxAttempts(5)}.
   *
   * @param configured whether the class has a method that may supply what the annotation does not
   */
  List<CodeBlock> read(@Nullable String trigger, boolean configured) {
    number("maxAttempts", 0);
    backoff(trigger, configured);
    number("batchConcurrency", 1);
    if (!value("idempotency").equals("DOMAIN")) {
      calls.add(CodeBlock.of("idempotency($T.$L)", RuntimeTypes.IDEMPOTENCY, value("idempotency")));
    }
    flag("visibilityHeartbeat");
    flag("requireDeadLetterQueue");
    if (trigger != null) {
      checkAgainst(trigger);
      if (!configured) {
        needs("idempotency", "STORE", RuntimeTypes.DYNAMODB_ADAPTER, "dynamodb");
        needs("visibilityHeartbeat", true, RuntimeTypes.SQS_ADAPTER, "sqs");
        needs("requireDeadLetterQueue", true, RuntimeTypes.SQS_ADAPTER, "sqs");
      }
    }
    return calls;
  }

  private void backoff(@Nullable String trigger, boolean configured) {
    List<Object> given = AnnotationValues.items(annotation, "backoff");
    if (given.isEmpty()
        || !(given.get(0) instanceof AnnotationMirror backoff)
        || !(AnnotationValues.plain(backoff, "firstSeconds") instanceof Integer first)
        || !(AnnotationValues.plain(backoff, "longestSeconds") instanceof Integer longest)) {
      return;
    }
    if (given.size() > 1) {
      errors.settingError("backoff", "A consumer has one backoff. Keep one @Backoff.");
    } else if (first < 0) {
      errors.settingError("backoff", "firstSeconds must not be negative. Use 0 or more.");
    } else if (longest < first) {
      errors.settingError(
          "backoff", "longestSeconds is less than firstSeconds. Make it at least " + first + ".");
    } else if ("SQS".equals(trigger)
        && !configured
        && !accessibility.isOnClassPath(RuntimeTypes.SQS_ADAPTER)) {
      errors.settingError("backoff", missingModule("backoff", "sqs"));
    }
    calls.add(
        CodeBlock.of(
            "backoff($1T.ofSeconds($2L), $1T.ofSeconds($3L))", Duration.class, first, longest));
  }

  private void checkAgainst(String trigger) {
    if (value("visibilityHeartbeat").equals(true) && !trigger.equals("SQS")) {
      errors.settingError(
          "visibilityHeartbeat",
          "Only SQS has a visibility timeout, and the trigger is "
              + trigger
              + ". Remove visibilityHeartbeat.");
    }
    if (!ASYNCHRONOUS.contains(trigger)) {
      return;
    }
    if (value("batchConcurrency") instanceof Integer threads && threads > 1) {
      errors.settingError(
          "batchConcurrency",
          trigger
              + " brings one event at a time, so there is no batch. Remove batchConcurrency, or"
              + " use Trigger.SQS.");
    }
    if (value("maxAttempts") instanceof Integer attempts && attempts > ASYNCHRONOUS_ATTEMPTS) {
      errors.settingError(
          "maxAttempts",
          "Lambda tries an event from %s at most %s times. Lower maxAttempts, or use Trigger.SQS."
              .formatted(trigger, ASYNCHRONOUS_ATTEMPTS));
    }
  }

  /** Reports a setting whose adapter is missing, since the function would fail when it starts. */
  private void needs(String setting, Object chosen, ClassName adapter, String module) {
    if (value(setting).equals(chosen) && !accessibility.isOnClassPath(adapter)) {
      errors.settingError(setting, missingModule(setting + " = " + chosen, module));
    }
  }

  private static String missingModule(String setting, String module) {
    return "%s needs the dependency dev.eventwright:eventwright-%s at compile time. Add it, or remove the setting."
        .formatted(setting, module);
  }

  private void number(String name, int unset) {
    if (!(value(name) instanceof Integer number) || number == unset) {
      return;
    }
    if (number < 1) {
      errors.settingError(name, name + " must be at least 1. Leave it out for the default.");
    }
    calls.add(CodeBlock.of("$L($L)", name, number));
  }

  private void flag(String name) {
    if (value(name).equals(true)) {
      calls.add(CodeBlock.of("$L()", name));
    }
  }

  private Object value(String name) {
    return AnnotationValues.plain(annotation, name);
  }
}
