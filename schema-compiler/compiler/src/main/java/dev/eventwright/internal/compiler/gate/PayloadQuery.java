package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.solver.Rejection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A place in a payload. It gives a schema for the payloads that have a value there. */
final class PayloadQuery {
  private static final String UNDECLARED_NAME = "other";

  private final Location at;
  private final @Nullable PayloadQuery parent;
  private final @Nullable String step;

  /** Turns a schema for the value here into one for the parent's value. */
  private final UnaryOperator<Schema> inParent;

  private PayloadQuery(
      Location at,
      @Nullable PayloadQuery parent,
      @Nullable String step,
      UnaryOperator<Schema> inParent) {
    this.at = at;
    this.parent = parent;
    this.step = step;
    this.inParent = inParent;
  }

  static PayloadQuery root(Location at) {
    return new PayloadQuery(at, null, null, value -> value);
  }

  PayloadQuery member(String name) {
    return new PayloadQuery(at, this, name, value -> withMember(name, value));
  }

  /** Returns the place of any member that has none of these names. */
  PayloadQuery otherMember(Set<String> names) {
    return new PayloadQuery(at, this, Rejection.ANY, value -> withOtherMember(names, value));
  }

  PayloadQuery item() {
    return new PayloadQuery(
        at,
        this,
        Rejection.ANY,
        value ->
            schema(type(JsonType.ARRAY), new Constraint.Contains(at, value, 1, Integer.MAX_VALUE)));
  }

  /** Returns this place, where it holds what tells this object from a union's other variants. */
  PayloadQuery in(Shape object) {
    return new PayloadQuery(at, this, null, value -> asVariant(object, value));
  }

  String path() {
    List<String> steps = new ArrayList<>();
    for (PayloadQuery place = this; place != null; place = place.parent) {
      if (place.step != null) {
        steps.add(0, place.step);
      }
    }
    return JsonPaths.pointer(steps);
  }

  Schema holding(JsonValue value) {
    return inPayload(schema(new Constraint.Values(at, Set.of(value))));
  }

  Schema holdingAnything() {
    return inPayload(schema());
  }

  private Schema inPayload(Schema value) {
    Schema whole = value;
    for (PayloadQuery place = this; place != null; place = place.parent) {
      whole = place.inParent.apply(whole);
    }
    return whole;
  }

  private Schema withMember(String name, Schema value) {
    return schema(
        type(JsonType.OBJECT),
        new Constraint.Required(at, List.of(name)),
        new Constraint.Properties(at, Map.of(name, value), Map.of(), null));
  }

  private Schema withOtherMember(Set<String> names, Schema value) {
    Map<String, Schema> named = new LinkedHashMap<>();
    new TreeSet<>(names).forEach(name -> named.put(name, schema()));
    Schema none = schema(new Constraint.Properties(at, named, Map.of(), not(value)));
    // The first branch only makes the example easier to read.
    return names.contains(UNDECLARED_NAME)
        ? not(none)
        : schema(
            new Constraint.Choice(
                at, List.of(withMember(UNDECLARED_NAME, value), not(none)), false));
  }

  private Schema asVariant(Shape object, Schema value) {
    List<String> required = new ArrayList<>();
    Map<String, Schema> tags = new LinkedHashMap<>();
    for (Property property : PropertyChanges.properties(object).values()) {
      if (property.required()) {
        required.add(property.name());
      }
      if (property.slot().shape() instanceof EnumShape listed
          && !listed.isExtensible()
          && !property.slot().nullable()) {
        Constraint values = new Constraint.Values(at, new LinkedHashSet<>(listed.values()));
        tags.put(property.name(), schema(values));
      }
    }
    return schema(
        new Constraint.Required(at, required),
        new Constraint.Properties(at, tags, Map.of(), null),
        new Constraint.Ref(at, value));
  }

  private Schema not(Schema schema) {
    return schema(new Constraint.Not(at, schema));
  }

  private Constraint type(JsonType type) {
    return new Constraint.Types(at, Set.of(type));
  }

  private Schema schema(Constraint... rules) {
    return Schema.of(at, List.of(rules));
  }
}
