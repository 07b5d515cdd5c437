package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Compatibility;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.diagnostic.BreakDirection;

/**
 * Writes the fix for a breaking change. It offers a way round the new major only together with what
 * makes that safe, since a consumer dead-letters the events that it rejects.
 */
record Advice(Change change, MajorVersion major, Compatibility promise) {
  String fix() {
    String orMajor =
        ", or release the change as %s in a file beside %s."
            .formatted(major.nextMajor(), major.label());
    GateRule rule = change.brokenRule();
    if (rule == GateRule.CANNOT_PROVE) {
      return "Undo it" + orMajor + " If you know that it is safe, add " + waiver() + ".";
    }
    return change.direction() == BreakDirection.FORWARD
        ? forward(rule, orMajor)
        : whatToKeep(rule) + orMajor;
  }

  private static String whatToKeep(GateRule rule) {
    return switch (rule) {
      case REQUIRED_CHANGED -> "Make the property optional";
      case PROPERTY_NOT_ALLOWED -> "Go on allowing the property";
      case TYPE_CHANGED -> "Go on accepting the old type";
      case ENUM_CHANGED -> "Keep the old values, which queues and archives may hold";
      case VARIANT_CHANGED -> "Keep the old alternatives, which queues and archives may hold";
      case RANGE_CHANGED,
          SIZE_CHANGED,
          PATTERN_CHANGED,
          FORMAT_CHANGED,
          ITEMS_CHANGED,
          CONDITION_CHANGED ->
          "Check the stricter rule in the producer's own code";
      case MEMBERS_DROPPED ->
          "Keep the other members with additionalProperties, set to their schema or to true";
      case NULL_LOST -> "Give the property x-keep-null: true";
      case DEFAULT_CHANGED -> "Leave the default as it was, and have the producer set the value";
      case SOURCE_CHANGED, TRANSPORT_CHANGED, ENVELOPE_CHANGED ->
          "Restore the old value, which routing depends on";
      case ORDERING_KEY_CHANGED, IDEMPOTENCY_KEY_CHANGED -> "Restore the old key";
      default -> "Undo it";
    };
  }

  private String forward(GateRule rule, String orMajor) {
    return switch (rule) {
      case PROPERTY_REMOVED -> "Keep it, marked deprecated: true" + orMajor;
      case REQUIRED_CHANGED -> "Keep the property required" + orMajor;
      case TYPE_CHANGED -> "Keep the type, and add an optional property for the new one" + orMajor;
      case ENUM_CHANGED ->
          "Keep to the old values"
              + orMajor
              + " There, x-extensible-enum lets a list of strings grow in minor versions."
              + consumersFirst();
      case PROPERTY_NOT_ALLOWED ->
          "Leave the property out"
              + orMajor
              + " Under additionalProperties: false, even an optional property is a break."
              + consumersFirst();
      case VARIANT_CHANGED ->
          "Give the alternative an event of its own" + orMajor + consumersFirst();
      default -> "Keep the stricter rule" + orMajor + consumersFirst();
    };
  }

  private String consumersFirst() {
    return " If you deploy every consumer before the producer, you can instead "
        + (promise == Compatibility.FULL ? "set compatibility: backward, or add " : "add ")
        + waiver()
        + ".";
  }

  private String waiver() {
    BreakDirection direction = change.direction();
    return "the waiver {rule: %s%s%s, reason: ...}"
        .formatted(
            change.rule(),
            change.path().isEmpty() ? "" : ", path: " + new JsonString(change.path()),
            direction == null ? "" : ", direction: " + NameWords.word(direction));
  }
}
