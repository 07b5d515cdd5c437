package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.compiler.examples.IndependentValidator;
import dev.eventwright.internal.compiler.examples.Verdict;
import dev.eventwright.internal.model.contract.Compatibility;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.payload.WireSchemas;
import dev.eventwright.internal.model.solver.InclusionProver;
import dev.eventwright.internal.model.solver.Rejection;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares two payload schemas by the values that they accept, however each is written. */
final class PayloadChanges {
  private final Schema payload;
  private final WireSchemas before;
  private final WireSchemas after;
  private final PropertyChanges declared;
  private final InclusionProver inclusion;
  private final Map<Schema, IndependentValidator> judges = new HashMap<>();

  private PayloadChanges(Schema old, Schema payload) {
    this.payload = payload;
    this.before = WireSchemas.of(old);
    this.after = WireSchemas.of(payload);
    this.declared = PropertyChanges.compare(before.shape(), after.shape());
    this.inclusion =
        new InclusionProver(
            List.of(before.writer(), before.reader(), after.writer(), after.reader()));
  }

  /** Returns the changes in both directions. With none, the two are proved to mean the same. */
  static List<Change> between(Schema old, Schema payload) {
    return areSpelledAlike(old, payload) ? List.of() : new PayloadChanges(old, payload).find();
  }

  /** Returns the changes that can break a promise, and perhaps some that cannot. */
  static List<Change> breaking(Schema old, Schema payload, Compatibility promise) {
    return promise == Compatibility.NONE || areSpelledAlike(old, payload)
        ? List.of()
        : new PayloadChanges(old, payload).declaredAndBroken(promise);
  }

  static boolean areSpelledAlike(Schema one, Schema other) {
    return one.equals(other)
        || SchemaWriter.writeForLock(one).equals(SchemaWriter.writeForLock(other));
  }

  private List<Change> declaredAndBroken(Compatibility promise) {
    List<Change> breaks = new ArrayList<>();
    if (promise.checks(BreakDirection.BACKWARD)) {
      breaks.addAll(breaks(BreakDirection.BACKWARD, before, after));
    }
    if (promise.checks(BreakDirection.FORWARD)) {
      breaks.addAll(breaks(BreakDirection.FORWARD, after, before));
    }
    List<Change> changes = new ArrayList<>();
    for (Change change : declared.changes()) {
      changes.add(change.rule() == GateRule.PROPERTY_REMOVED ? absorb(change, breaks) : change);
    }
    changes.addAll(breaks);
    return changes;
  }

  private List<Change> find() {
    List<Change> changes = declaredAndBroken(Compatibility.FULL);
    if (changes.isEmpty() && holds(before, after) && holds(after, before)) {
      return changes;
    }
    changes.addAll(declared.closures());
    if (changes.isEmpty()) {
      String text = "readers accept other payloads, though none that a producer writes";
      changes.add(Change.safe("", text, payload.location()));
    }
    return changes;
  }

  private boolean holds(WireSchemas outer, WireSchemas inner) {
    return inclusion.isProved(inner.reader(), outer.reader());
  }

  /** Merges a removed property with the breaks that it causes, and keeps their counter-example. */
  private static Change absorb(Change removal, List<Change> breaks) {
    List<Change> effects =
        breaks.stream()
            .filter(effect -> effect.direction() == BreakDirection.FORWARD)
            .filter(effect -> effect.path().equals(removal.path()))
            .filter(effect -> effect.rule() == GateRule.REQUIRED_CHANGED)
            .toList();
    breaks.removeAll(effects);
    return effects.isEmpty()
        ? removal
        : removal.withCounterexample(effects.get(0).counterexample());
  }

  private List<Change> breaks(BreakDirection direction, WireSchemas writing, WireSchemas reading) {
    List<Change> breaks = new ArrayList<>();
    for (Rejection rejection : inclusion.rejections(writing.writer(), reading.reader())) {
      String path = JsonPaths.pointer(rejection.path());
      String text =
          "at %s, %s consumers %s"
              .formatted(
                  path.isEmpty() ? "the top of the payload" : path,
                  direction == BreakDirection.BACKWARD ? "new" : "old",
                  rejection.demand());
      JsonValue witness = rejection.witness();
      boolean confirmed =
          witness != null
              && verdict(writing.writer(), witness).accepted()
              && verdict(reading.reader(), witness).rejected();
      breaks.add(
          new Change(
              witness == null ? GateRule.CANNOT_PROVE : ruleFor(rejection.kind()),
              path,
              direction,
              text,
              RejectionLocator.of(rejection, payload),
              confirmed ? witness : null));
    }
    return breaks;
  }

  private Verdict verdict(Schema schema, JsonValue value) {
    return judges.computeIfAbsent(schema, IndependentValidator::of).verdict(value);
  }

  private static GateRule ruleFor(Rejection.Kind kind) {
    return switch (kind) {
      case TYPE -> GateRule.TYPE_CHANGED;
      case ENUM -> GateRule.ENUM_CHANGED;
      case RANGE -> GateRule.RANGE_CHANGED;
      case SIZE -> GateRule.SIZE_CHANGED;
      case PATTERN -> GateRule.PATTERN_CHANGED;
      case FORMAT -> GateRule.FORMAT_CHANGED;
      case REQUIRED -> GateRule.REQUIRED_CHANGED;
      case NOT_ALLOWED -> GateRule.PROPERTY_NOT_ALLOWED;
      case ITEMS -> GateRule.ITEMS_CHANGED;
      case VARIANT -> GateRule.VARIANT_CHANGED;
      case CONDITION -> GateRule.CONDITION_CHANGED;
      case UNEXAMINED -> GateRule.CANNOT_PROVE;
    };
  }
}
