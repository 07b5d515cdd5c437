package dev.eventwright.internal.tools.export;

import static dev.eventwright.internal.tools.export.TypeScriptText.block;
import static dev.eventwright.internal.tools.export.TypeScriptText.list;
import static dev.eventwright.internal.tools.export.TypeScriptText.string;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.StringFormat;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.Slot;
import dev.eventwright.internal.model.shape.UnionShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the Zod schema of a shape: it accepts what the generated Java reader does. */
final class ZodSchemas {
  /** What every JavaScript object inherits. Zod would take one of these for a property's value. */
  private static final Set<String> INHERITED =
      Set.of(
          "constructor",
          "hasOwnProperty",
          "isPrototypeOf",
          "propertyIsEnumerable",
          "toLocaleString",
          "toString",
          "valueOf",
          "__proto__",
          "__defineGetter__",
          "__defineSetter__",
          "__lookupGetter__",
          "__lookupSetter__");

  private final TypeScriptHelpers helpers;
  private final TypeScriptPredicates predicates;
  private final Function<NamedShape, String> reference;

  ZodSchemas(
      TypeScriptHelpers helpers,
      TypeScriptPredicates predicates,
      Function<NamedShape, String> reference) {
    this.helpers = helpers;
    this.predicates = predicates;
    this.reference = reference;
  }

  String definition(NamedShape shape) {
    if (shape instanceof RecordShape record) {
      return checked(object(record), record);
    } else if (shape instanceof UnionShape union) {
      return union(union);
    }
    EnumShape listed = (EnumShape) shape;
    if (listed.isExtensible()) {
      return checked("z.string()", listed);
    }
    // z.enum makes its values the keys of an object.
    boolean keys = !listed.isNumeric() && !listed.values().contains(new JsonString("__proto__"));
    return (keys ? "z.enum(" : "z.literal(") + list(listed.values(), TypeScriptText::value) + ")";
  }

  private String of(Slot slot) {
    if (slot.shape() instanceof Shape.Never) {
      return slot.nullable() ? "z.null()" : "z.never()";
    }
    return of(slot.shape()) + (slot.nullable() ? ".nullable()" : "");
  }

  private String of(Shape shape) {
    return shape instanceof NamedShape named ? reference.apply(named) : checked(base(shape), shape);
  }

  private String base(Shape shape) {
    if (shape instanceof Shape.Numeric number) {
      return switch (number.kind()) {
        case INT -> "z.int32()";
        case LONG, BIG_INTEGER -> "z.int()";
        case DECIMAL, DOUBLE -> "z.number()";
      };
    } else if (shape instanceof Shape.Text text) {
      return "z.string()"
          + switch (text.kind()) {
            case STRING -> "";
            case UUID -> format(StringFormat.UUID);
            case DATE_TIME -> format(StringFormat.DATE_TIME);
            case DATE -> format(StringFormat.DATE);
            case BYTES -> format(StringFormat.BASE64);
          };
    } else if (shape instanceof Shape.ListOf list) {
      return "z.array(" + of(list.items()) + ")";
    } else if (shape instanceof Shape.MapOf map) {
      return "z.record(z.string(), " + of(map.values()) + ")";
    }
    return shape instanceof Shape.Bool ? "z.boolean()" : helpers.call("anyJson");
  }

  /** Adds the constraints. On an object or list they run first, before Zod drops or adds values. */
  private String checked(String base, Shape shape) {
    boolean changes = shape instanceof RecordShape || !shape.slots().isEmpty();
    StringBuilder schema = new StringBuilder(base);
    List<String> first = new ArrayList<>();
    for (Constraint rule :
        Stream.concat(shape.rules().stream(), shape.residual().stream()).toList()) {
      String method = method(rule, shape);
      if (method != null) {
        schema.append(method);
      } else {
        String arguments = predicates.of(rule) + ", " + string(TypeScriptPredicates.message(rule));
        if (changes) {
          first.add("[" + arguments + "]");
        } else {
          schema.append(".refine(").append(arguments).append(')');
        }
      }
    }
    return first.isEmpty()
        ? schema.toString()
        : helpers.call("checkedFirst", list(first, Function.identity()), schema.toString());
  }

  /** Returns Zod's own check, where it means what the keyword does. */
  private @Nullable String method(Constraint rule, Shape shape) {
    if (shape instanceof Shape.Any) {
      return null;
    } else if (rule instanceof Constraint.Bound bound) {
      return (bound.upper() ? ".lt" : ".gt")
          + (bound.exclusive() ? "(" : "e(")
          + bound.limit()
          + ")";
    } else if (rule instanceof Constraint.Pattern pattern) {
      return ".regex(" + TypeScriptText.regExp(pattern.regex()) + ")";
    } else if (rule instanceof Constraint.Format format) {
      return format(format.format());
    } else if (rule instanceof Constraint.Size size) {
      // Contracts count code points, which only agrees with UTF-16 on what is empty.
      boolean same =
          size.of() == JsonType.ARRAY
              || (size.of() == JsonType.STRING && !size.upper() && size.limit() == 1);
      return same ? (size.upper() ? ".max(" : ".min(") + size.limit() + ")" : null;
    }
    return null;
  }

  private String format(StringFormat format) {
    return ".refine("
        + predicates.check(format)
        + ", "
        + string("Invalid " + format.keyword())
        + ")";
  }

  private String object(RecordShape record) {
    List<String> lines =
        record.properties().stream()
            .map(property -> TypeScriptText.key(property.name()) + ": " + valueOf(property) + ",")
            .toList();
    Slot extras = record.extras();
    String object =
        (record.isClosed() ? "z.strictObject(" : "z.object(")
            + block(lines)
            + (extras == null ? ")" : ").catchall(" + of(extras) + ")");
    boolean inherits =
        record.properties().stream().map(Property::name).anyMatch(INHERITED::contains);
    return inherits ? "z.preprocess(" + helpers.use("ownMembers") + ", " + object + ")" : object;
  }

  /** A value that does not fit a property which only a branch declares is left out, as in Java. */
  private String valueOf(Property property) {
    String schema = of(property.slot()) + whenAbsent(property);
    return property.onlyIf().isEmpty()
        ? schema
        : helpers.call("ifFitting", predicates.allOf(property.onlyIf()), schema) + ".optional()";
  }

  /** A default with parts is parsed, which fills in the defaults inside it. */
  private static String whenAbsent(Property property) {
    JsonValue value = property.defaultValue();
    if (property.required() || value == null) {
      return property.required() ? "" : ".optional()";
    }
    boolean hasParts = value instanceof JsonObject || value instanceof JsonArray;
    return (hasParts ? ".prefault(" : ".default(") + TypeScriptText.value(value) + ")";
  }

  private String union(UnionShape union) {
    List<String> options = new ArrayList<>();
    List<String> objects = new ArrayList<>();
    for (UnionShape.Variant variant : union.variants()) {
      String schema = of(variant.slot());
      if (variant.isChosenByType()) {
        options.add(schema);
      } else if (variant.tests().isEmpty()) {
        objects.add("[" + list(variant.tags(), TypeScriptText::string) + ", " + schema + "],");
      } else {
        List<Constraint> rules = new ArrayList<>();
        variant.tests().forEach(test -> rules.addAll(test.constraints()));
        objects.add("[" + predicates.allOf(rules) + ", " + schema + "],");
      }
    }
    String variants = "[\n" + String.join("\n", objects).indent(2) + "]";
    String tag = union.tag();
    if (!union.objectRules().isEmpty()) {
      options.add(helpers.call("byRule", predicates.allOf(union.objectRules()), variants));
    } else if (tag != null) {
      options.add(helpers.call("byTag", string(tag), variants));
    }
    return options.size() == 1
        ? options.get(0)
        : "z.union(" + list(options, Function.identity()) + ")";
  }
}
