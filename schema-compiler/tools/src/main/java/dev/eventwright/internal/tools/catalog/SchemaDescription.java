package dev.eventwright.internal.tools.catalog;

import static dev.eventwright.internal.tools.catalog.PageData.flag;
import static dev.eventwright.internal.tools.catalog.PageData.texts;
import static dev.eventwright.internal.tools.catalog.PageData.word;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.json.Fields;
import dev.eventwright.internal.model.write.SchemaDefinitions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts one schema into words. Every value goes to the page as text, since a browser would round a
 * number to a double.
 */
final class SchemaDescription {
  private final Function<Schema, JsonValue> numbers;
  private final Set<JsonType> types = EnumSet.allOf(JsonType.class);
  private final List<String> formats = new ArrayList<>();
  private final List<String> required = new ArrayList<>();
  private final List<JsonValue> rules = new ArrayList<>();
  private final List<JsonValue> fields = new ArrayList<>();
  private final List<JsonValue> parts = new ArrayList<>();
  private final List<JsonValue> includes = new ArrayList<>();
  private final List<JsonValue> choices = new ArrayList<>();
  private @Nullable String sharedName;

  private SchemaDescription(Function<Schema, JsonValue> numbers) {
    this.numbers = numbers;
  }

  /** Returns the schema's row, in which other schemas are their numbers. */
  static JsonValue of(Schema schema, Function<Schema, JsonValue> numbers) {
    SchemaDescription words = new SchemaDescription(numbers);
    schema.constraints().forEach(words::add);
    return words.row(schema.annotations());
  }

  private JsonValue row(SchemaAnnotations notes) {
    boolean anyType = types.size() == JsonType.values().length;
    return new Fields()
        .put("types", anyType ? null : new JsonArray(texts(types, PageData::word)))
        .put("formats", texts(formats, format -> format))
        .put("sharedName", sharedName)
        .put("title", notes.title())
        .put("description", notes.description())
        .put("default", Objects.toString(notes.defaultValue(), null))
        .put("examples", texts(notes.examples(), JsonValue::toString))
        .put("deprecated", flag(notes.deprecated()))
        .put("sensitive", flag(notes.sensitive()))
        .put("keepsNull", flag(notes.keepNull()))
        .put("required", texts(required, name -> name))
        .put("rules", rules)
        .put("fields", fields)
        .put("parts", parts)
        .put("includes", includes)
        .put("choices", choices)
        .toJson();
  }

  private void add(Constraint constraint) {
    if (constraint instanceof Constraint.OnNumber rule) {
      addOnNumber(rule);
    } else if (constraint instanceof Constraint.OnString rule) {
      addOnString(rule);
    } else if (constraint instanceof Constraint.OnArray rule) {
      addOnArray(rule);
    } else if (constraint instanceof Constraint.OnObject rule) {
      addOnObject(rule);
    } else if (constraint instanceof Constraint.Size size) {
      rule((size.upper() ? "at most " : "at least ") + count(size.limit(), size.of()));
    } else if (constraint instanceof Constraint.Types allowed) {
      types.retainAll(allowed.types());
    } else if (constraint instanceof Constraint.Values allowed) {
      types.retainAll(allowed.values().stream().map(JsonType::of).toList());
      rule(allowed.values().size() == 1 ? "always" : "one of", allowed.values());
    } else if (constraint instanceof Constraint.Not not) {
      part("must not match", not.schema());
    } else if (constraint instanceof Constraint.Conditional rule) {
      part("if", rule.condition());
      part("then", rule.then());
      part("else", rule.otherwise());
    } else if (constraint instanceof Constraint.Choice choice) {
      addChoice(choice);
    } else {
      if (constraint instanceof Constraint.Ref ref) {
        sharedName = SchemaDefinitions.nameOf(ref.target().origin());
      }
      constraint.inPlace().forEach(schema -> includes.add(numbers.apply(schema)));
    }
  }

  private void addChoice(Constraint.Choice choice) {
    List<Schema> branches = choice.branches();
    String many = choice.exclusive() ? "exactly one" : "at least one";
    rule("matches %s of its options".formatted(many));
    for (int i = 0; i < branches.size(); i++) {
      part("option " + (i + 1), branches.get(i));
    }
    choices.add(new JsonArray(branches.stream().map(numbers).toList()));
  }

  private void addOnNumber(Constraint.OnNumber rule) {
    if (rule instanceof Constraint.Bound bound) {
      String inclusive = bound.upper() ? "at most " : "at least ";
      String exclusive = bound.upper() ? "less than " : "more than ";
      rule((bound.exclusive() ? exclusive : inclusive) + bound.limit());
    } else if (rule instanceof Constraint.NumberFormat format) {
      formats.add(word(format.width()));
    } else {
      rule("a multiple of " + ((Constraint.MultipleOf) rule).divisor());
    }
  }

  private void addOnString(Constraint.OnString rule) {
    if (rule instanceof Constraint.Pattern pattern) {
      rule("matches", List.of(pattern.regex()));
    } else if (rule instanceof Constraint.Format format) {
      formats.add(format.format().keyword());
    } else {
      List<String> known = ((Constraint.KnownValues) rule).values();
      rule("may gain values; known so far", texts(known, value -> value));
    }
  }

  private void addOnArray(Constraint.OnArray rule) {
    if (rule instanceof Constraint.Items items) {
      for (int i = 0; i < items.prefix().size(); i++) {
        part("item " + (i + 1), items.prefix().get(i));
      }
      part(items.prefix().isEmpty() ? "each item" : "each further item", items.rest());
    } else if (rule instanceof Constraint.Contains contains) {
      part(
          contains.max() == Integer.MAX_VALUE
              ? "at least " + count(contains.min(), JsonType.ARRAY)
              : contains.min() + " to " + count(contains.max(), JsonType.ARRAY),
          contains.schema());
    } else {
      rule("no duplicates");
    }
  }

  private void addOnObject(Constraint.OnObject rule) {
    if (rule instanceof Constraint.Required names) {
      required.addAll(names.names());
    } else if (rule instanceof Constraint.PropertyNames names) {
      part("each name", names.schema());
    } else if (rule instanceof Constraint.Dependent dependent) {
      part("if " + dependent.name() + " is present", dependent.schema());
    } else {
      Constraint.Properties members = (Constraint.Properties) rule;
      members.named().forEach((name, schema) -> fields.add(named(name, schema)));
      members.patterns().forEach((regex, schema) -> part("fields matching " + regex, schema));
      Schema others = members.additional();
      if (others != null && allowsNothing(others)) {
        rule("no other fields");
      } else {
        part("any other field", others);
      }
    }
  }

  private static boolean allowsNothing(Schema schema) {
    return schema.constraints().stream()
        .anyMatch(rule -> rule instanceof Constraint.Types allowed && allowed.types().isEmpty());
  }

  private static String count(int number, JsonType of) {
    String unit = of == JsonType.STRING ? "character" : of == JsonType.ARRAY ? "item" : "field";
    return number + " " + unit + (number == 1 ? "" : "s");
  }

  private void rule(String text) {
    rule(text, List.of());
  }

  private void rule(String text, Collection<?> values) {
    rules.add(
        new Fields().put("text", text).put("values", texts(values, Object::toString)).toJson());
  }

  private void part(String label, @Nullable Schema schema) {
    if (schema != null) {
      parts.add(named(label, schema));
    }
  }

  private JsonValue named(String name, Schema schema) {
    return new Fields().put("name", name).put("schema", numbers.apply(schema)).toJson();
  }
}
