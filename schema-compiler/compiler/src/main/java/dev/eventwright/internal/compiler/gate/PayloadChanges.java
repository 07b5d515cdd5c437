package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.compiler.examples.IndependentValidator;
import dev.eventwright.internal.compiler.examples.Verdict;
import dev.eventwright.internal.model.contract.Compatibility;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.payload.WireSchemas;
import dev.eventwright.internal.model.solver.InclusionProver;
import dev.eventwright.internal.model.solver.Rejection;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compares two payload schemas by the values that they accept and keep, however each is written.
 */
final class PayloadChanges {
  private final Schema old;
  private final Schema payload;
  private final WireSchemas before;
  private final WireSchemas after;
  private final PropertyChanges declared;
  private final InclusionProver inclusion;
  private final Map<Schema, IndependentValidator> judges = new HashMap<>();
  private @Nullable NewProperties newProperties;

  private PayloadChanges(Schema old, Schema payload) {
    this.old = old;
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
    // A break is described from the whole payloads, so that its counter-example is a valid event.
    return promise == Compatibility.NONE || editKeeps(old, payload, promise)
        ? List.of()
        : breakingAsAWhole(old, payload, promise);
  }

  /** Returns whether the changed members alone prove that the promise is kept. */
  static boolean editKeeps(Schema old, Schema payload, Compatibility promise) {
    return ChangedMembers.of(old, payload)
        .map(part -> breakingAsAWhole(part.before(), part.after(), promise))
        .filter(changes -> changes.stream().noneMatch(change -> change.breaks(promise)))
        .isPresent();
  }

  static List<Change> breakingAsAWhole(Schema old, Schema payload, Compatibility promise) {
    return areSpelledAlike(old, payload)
        ? List.of()
        : new PayloadChanges(old, payload).breaking(promise);
  }

  static boolean areSpelledAlike(Schema one, Schema other) {
    return one.equals(other)
        || SchemaWriter.writeForLock(one).equals(SchemaWriter.writeForLock(other));
  }

  private List<Change> breaking(Compatibility promise) {
    List<Change> changes = declaredAndRejected(promise);
    if (promise.checks(BreakDirection.BACKWARD)) {
      changes.addAll(losses(changes));
    }
    return changes;
  }

  private List<Change> declaredAndRejected(Compatibility promise) {
    List<Change> breaks = new ArrayList<>();
    if (promise.checks(BreakDirection.BACKWARD)) {
      breaks.addAll(breaks(BreakDirection.BACKWARD, before, after));
    }
    if (promise.checks(BreakDirection.FORWARD)) {
      breaks.addAll(breaks(BreakDirection.FORWARD, after, before));
    }
    List<Change> changes = new ArrayList<>();
    for (Change change : declared.changes()) {
      if (change.rule() == GateRule.PROPERTY_REMOVED) {
        changes.add(absorb(change, breaks));
      } else if (!declared.addsProperty(change) || !explain(change, breaks)) {
        changes.add(change);
      }
    }
    changes.addAll(breaks);
    return changes;
  }

  private List<Change> find() {
    List<Change> changes = declaredAndRejected(Compatibility.FULL);
    List<Change> losses = losses(changes);
    if (changes.isEmpty() && holds(before, after) && holds(after, before)) {
      return losses;
    }
    Set<String> named = changes.stream().map(Change::path).collect(Collectors.toSet());
    newProperties().changes().stream()
        .filter(addition -> !named.contains(addition.path()))
        .forEach(changes::add);
    List<Change> closures =
        declared.closures().stream()
            .filter(one -> !hasBrokenMember(one, changes))
            .filter(one -> losses.stream().noneMatch(loss -> loss.path().equals(one.path())))
            .toList();
    changes.addAll(closures);
    changes.addAll(losses);
    if (changes.isEmpty()) {
      String text = "readers accept other payloads, though none that a producer writes";
      changes.add(Change.safe("", text, payload.location()));
    }
    return changes;
  }

  /** Closing an object is not safe if that is why one of its members is rejected. */
  private static boolean hasBrokenMember(Change closure, List<Change> changes) {
    return changes.stream()
        .filter(change -> change.rule() == GateRule.PROPERTY_NOT_ALLOWED)
        .anyMatch(change -> change.path().replaceFirst("/[^/]*$", "").equals(closure.path()));
  }

  /** Returns whether a new property breaks something, and if so names it in those breaks. */
  private static boolean explain(Change addition, List<Change> breaks) {
    breaks.replaceAll(
        effect ->
            effect.path().equals(addition.path()) && !effect.text().startsWith(addition.text())
                ? effect.withText(addition.text() + consequence(effect))
                : effect);
    return breaks.stream().anyMatch(effect -> effect.path().equals(addition.path()));
  }

  private static String consequence(Change effect) {
    return switch (effect.brokenRule()) {
      case REQUIRED_CHANGED -> ", and old events lack it";
      case PROPERTY_NOT_ALLOWED -> ", and old consumers do not allow it";
      default -> ", and " + effect.text();
    };
  }

  /** Returns the losses that the breaks so far do not already show. */
  private List<Change> losses(List<Change> found) {
    Map<ValueLosses.Candidate, Schema> questions = new LinkedHashMap<>();
    Schema sent = null;
    for (ValueLosses.Candidate loss : ValueLosses.between(before.shape(), after.shape())) {
      if (loss.closed() && hasBrokenMember(loss.change(), found)) {
        continue;
      }
      if (sent == null && !loss.declared()) {
        sent = newProperties().absentFrom(before.writer());
      }
      Schema source = loss.declared() || sent == null ? before.reader() : sent;
      List<Schema> all = List.of(loss.payloads(), source, loss.closed() ? source : after.reader());
      Location at = payload.location();
      questions.put(loss, Schema.of(at, List.of(new Constraint.AllOf(at, all))));
    }
    InclusionProver prover = new InclusionProver(List.copyOf(questions.values()));
    Map<List<?>, Change> losses = new LinkedHashMap<>();
    questions.forEach(
        (loss, question) -> {
          InclusionProver.Example example = prover.exampleOf(question);
          if (!example.isImpossible()) {
            JsonValue witness = example.value();
            boolean confirmed = witness != null && verdict(question, witness).accepted();
            Change change = loss.change().withCounterexample(confirmed ? witness : null);
            losses.putIfAbsent(change.identity(), change);
          }
        });
    return List.copyOf(losses.values());
  }

  private NewProperties newProperties() {
    if (newProperties == null) {
      newProperties = new NewProperties(old, payload);
    }
    return newProperties;
  }

  private List<Rejection> rejections(BreakDirection direction, Schema writer, Schema reader) {
    List<Rejection> rejections = inclusion.rejections(writer, reader);
    if (!rejections.isEmpty() && !newProperties().isEmpty()) {
      Schema sent =
          direction == BreakDirection.BACKWARD
              ? newProperties().absentFrom(writer)
              : newProperties().asDeclaredIn(writer);
      rejections = new InclusionProver(List.of(sent, reader)).rejections(sent, reader);
    }
    // Between an integer and a number, the range of the integer's Java type is no news.
    Set<List<String>> fractions =
        rejections.stream()
            .filter(Rejection::isOfFraction)
            .map(Rejection::path)
            .collect(Collectors.toSet());
    return rejections.stream()
        .filter(one -> !one.isOfIntegerWidth() || !fractions.contains(one.path()))
        .toList();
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
    for (Rejection rejection : rejections(direction, writing.writer(), reading.reader())) {
      String path = JsonPaths.pointer(rejection.path());
      String text = Change.whatConsumersDo(path, direction, rejection.demand());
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
