package dev.eventwright.internal.model.payload;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.contract.SchemaOrigin;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.Shapes;
import dev.eventwright.internal.model.shape.Slot;
import dev.eventwright.internal.model.shape.UnionShape;
import dev.eventwright.internal.model.solver.InclusionProver;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Two schemas for one contract version: the payloads that its code can write, and those that it can
 * read.
 *
 * <p>Both are the contract's schema, narrowed to the ranges of the Java types. The writer's also
 * allows only the properties that its records declare. Within that it allows all that the contract
 * does, such as a null that generated Java would leave out, because producers in other languages
 * send it.
 */
public record WireSchemas(NamedShape shape, Schema writer, Schema reader) {
  public static WireSchemas of(Schema payload) {
    NamedShape shape = new Shapes(new Diagnostics()).of(payload);
    return new WireSchemas(
        shape,
        new Narrowing(payload.location(), true).of(payload, shape),
        new Narrowing(payload.location(), false).of(payload, shape));
  }

  /** Puts what a shape adds to its schema into constraints. */
  private static final class Narrowing {
    private final Location at;
    private final boolean writes;
    private final Map<NamedShape, Schema> declared = new HashMap<>();
    private final Deque<NamedShape> undefined = new ArrayDeque<>();

    Narrowing(Location at, boolean writes) {
      this.at = at;
      this.writes = writes;
    }

    Schema of(Schema payload, NamedShape root) {
      Schema limits = of(root);
      while (!undefined.isEmpty()) {
        NamedShape next = undefined.remove();
        of(next).define(constraints(next));
      }
      Constraint object = new Constraint.Types(at, Set.of(JsonType.OBJECT));
      return schema(object, new Constraint.AllOf(at, List.of(payload, limits)));
    }

    private Schema of(Shape shape) {
      if (!(shape instanceof NamedShape named)) {
        return Schema.of(at, constraints(shape));
      }
      return declared.computeIfAbsent(
          named,
          unused -> {
            undefined.add(named);
            return new Schema(at, SchemaOrigin.NONE, SchemaAnnotations.NONE);
          });
    }

    private List<? extends Constraint> constraints(Shape shape) {
      if (shape instanceof Shape.Numeric number) {
        return range(number);
      } else if (shape instanceof Shape.ListOf list) {
        return List.of(new Constraint.Items(at, List.of(), of(list.items().shape())));
      } else if (shape instanceof Shape.MapOf map) {
        return List.of(members(Map.of(), of(map.values().shape())));
      } else if (shape instanceof RecordShape record) {
        return List.of(members(record));
      } else if (shape instanceof UnionShape union) {
        List<Constraint> limits = new ArrayList<>();
        union.variants().stream()
            .filter(variant -> variant.tests().isEmpty())
            .forEach(variant -> limits.add(variant(union, variant)));
        if (!union.objectRules().isEmpty()) {
          limits.add(
              tested(union.variants().stream().filter(one -> !one.tests().isEmpty()).toList()));
        }
        return limits;
      }
      return List.of();
    }

    private Constraint members(RecordShape record) {
      Map<String, Schema> named = new LinkedHashMap<>();
      record.properties().forEach(one -> named.put(one.name(), limitsOf(one)));
      Slot extras = record.extras();
      if (extras != null && !record.isExtrasReadOnly()) {
        return members(named, of(extras.shape()));
      }
      return members(named, writes ? schema(new Constraint.Types(at, Set.of())) : null);
    }

    /** A writer emits only what fits a branch's property, and a reader skips what does not. */
    private Schema limitsOf(Property property) {
      Schema limits = of(property.slot().shape());
      if (property.onlyIf().isEmpty()) {
        return limits;
      }
      Schema fits = Schema.of(at, property.onlyIf());
      return schema(
          writes
              ? new Constraint.AllOf(at, List.of(fits, limits))
              : new Constraint.Conditional(at, fits, limits, null));
    }

    /** A writer emits any of the variants, and a reader takes the first that matches. */
    private Constraint tested(List<UnionShape.Variant> variants) {
      List<Schema> written = new ArrayList<>();
      Schema read = schema();
      for (int i = variants.size() - 1; i >= 0; i--) {
        Schema matches = schema(new Constraint.AllOf(at, variants.get(i).tests()));
        Schema limits = of(variants.get(i).slot().shape());
        written.add(0, schema(new Constraint.AllOf(at, List.of(matches, limits))));
        read = schema(new Constraint.Conditional(at, matches, limits, read));
      }
      Schema isObject = schema(new Constraint.Types(at, Set.of(JsonType.OBJECT)));
      return new Constraint.Conditional(
          at, isObject, writes ? schema(new Constraint.Choice(at, written, false)) : read, null);
    }

    private Constraint members(Map<String, Schema> named, @Nullable Schema others) {
      return new Constraint.Properties(at, named, Map.of(), others);
    }

    /** Without a tag, a variant's limits concern its own JSON type alone. */
    private Constraint variant(UnionShape union, UnionShape.Variant variant) {
      Schema limits = of(variant.slot().shape());
      String tag = union.tag();
      if (tag == null || variant.tags().isEmpty()) {
        return new Constraint.Ref(at, limits);
      }
      Set<JsonValue> tags = new LinkedHashSet<>();
      variant.tags().forEach(value -> tags.add(new JsonString(value)));
      Schema chosen =
          schema(
              new Constraint.Required(at, List.of(tag)),
              members(Map.of(tag, schema(new Constraint.Values(at, tags))), null));
      return new Constraint.Conditional(at, chosen, limits, null);
    }

    private List<? extends Constraint> range(Shape.Numeric number) {
      return switch (number.kind()) {
        case INT -> new Constraint.NumberFormat(at, Constraint.NumberFormat.Width.INT32).bounds();
        case LONG -> new Constraint.NumberFormat(at, Constraint.NumberFormat.Width.INT64).bounds();
        case DOUBLE -> doubles(number);
        case BIG_INTEGER, DECIMAL -> List.of();
      };
    }

    private List<Constraint> doubles(Shape.Numeric number) {
      List<Constraint> limits = new ArrayList<>();
      limits.add(new Constraint.Bound(at, true, InclusionProver.DOUBLE_OVERFLOW, true));
      limits.add(new Constraint.Bound(at, false, InclusionProver.DOUBLE_OVERFLOW.negate(), true));
      // A reader rounds before it checks, which keeps a number within an inclusive bound alone.
      boolean roundingMatters =
          number.rules().stream().anyMatch(r -> r instanceof Constraint.Bound b && b.exclusive());
      if (writes || roundingMatters || !number.residual().isEmpty()) {
        limits.add(InclusionProver.EXACT_DOUBLE);
      }
      return limits;
    }

    private Schema schema(Constraint... constraints) {
      return Schema.of(at, List.of(constraints));
    }
  }
}
