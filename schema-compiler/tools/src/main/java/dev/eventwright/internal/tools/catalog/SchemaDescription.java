package dev.eventwright.internal.tools.catalog;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.ConstraintText;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.json.JsonBuilder;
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
 * Describes one schema for the catalog's table of fields. Every value goes to the page as text,
 * since a browser would round a number to a double.
 */
final class SchemaDescription implements Constraint.Visitor<SchemaDescription> {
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
  static JsonValue of(
      Schema schema, List<JsonValue> examples, Function<Schema, JsonValue> numbers) {
    SchemaDescription description = new SchemaDescription(numbers);
    schema.constraints().forEach(constraint -> constraint.accept(description));
    return description.row(schema.annotations(), examples);
  }

  private JsonValue row(SchemaAnnotations notes, List<JsonValue> examples) {
    boolean anyType = types.size() == JsonType.values().length;
    return new JsonBuilder()
        .put("types", anyType ? null : types.stream().map(PageData::word).toList())
        .putUnlessEmpty("formats", formats)
        .put("sharedName", sharedName)
        .put("title", notes.title())
        .put("description", notes.description())
        .put("default", Objects.toString(notes.defaultValue(), null))
        .putUnlessEmpty("examples", asText(examples))
        .putIfTrue("deprecated", notes.deprecated())
        .putIfTrue("sensitive", notes.sensitive())
        .putIfTrue("keepsNull", notes.keepNull())
        .putUnlessEmpty("required", required)
        .putUnlessEmpty("rules", rules)
        .putUnlessEmpty("fields", fields)
        .putUnlessEmpty("parts", parts)
        .putUnlessEmpty("includes", includes)
        .putUnlessEmpty("choices", choices)
        .build();
  }

  @Override
  public SchemaDescription visitTypes(Constraint.Types allowed) {
    types.retainAll(allowed.types());
    return this;
  }

  @Override
  public SchemaDescription visitValues(Constraint.Values allowed) {
    types.retainAll(allowed.values().stream().map(JsonType::of).toList());
    return rule(allowed.values().size() == 1 ? "always" : "one of", allowed.values());
  }

  @Override
  public SchemaDescription visitBound(Constraint.Bound bound) {
    return rule(ConstraintText.of(bound));
  }

  @Override
  public SchemaDescription visitMultipleOf(Constraint.MultipleOf multiple) {
    return rule(ConstraintText.of(multiple));
  }

  @Override
  public SchemaDescription visitNumberFormat(Constraint.NumberFormat format) {
    formats.add(format.width().keyword());
    return this;
  }

  @Override
  public SchemaDescription visitSize(Constraint.Size size) {
    return rule(ConstraintText.of(size));
  }

  @Override
  public SchemaDescription visitPattern(Constraint.Pattern pattern) {
    return rule("matches", List.of(pattern.regex()));
  }

  @Override
  public SchemaDescription visitFormat(Constraint.Format format) {
    formats.add(format.format().keyword());
    return this;
  }

  @Override
  public SchemaDescription visitKnownValues(Constraint.KnownValues known) {
    return rule(
        "may gain values; known so far", known.values().stream().map(JsonString::new).toList());
  }

  @Override
  public SchemaDescription visitItems(Constraint.Items items) {
    for (int i = 0; i < items.prefix().size(); i++) {
      part("item " + (i + 1), items.prefix().get(i));
    }
    return part(items.prefix().isEmpty() ? "each item" : "each further item", items.rest());
  }

  @Override
  public SchemaDescription visitContains(Constraint.Contains contains) {
    return part(ConstraintText.of(contains), contains.schema());
  }

  @Override
  public SchemaDescription visitUniqueItems(Constraint.UniqueItems unique) {
    return rule(ConstraintText.of(unique));
  }

  @Override
  public SchemaDescription visitProperties(Constraint.Properties members) {
    members.named().forEach((name, schema) -> fields.add(named(name, schema)));
    members.patterns().forEach((regex, schema) -> part("fields matching " + regex, schema));
    Schema others = members.additional();
    return others != null && others.isFalse()
        ? rule("no other fields")
        : part("any other field", others);
  }

  @Override
  public SchemaDescription visitRequired(Constraint.Required names) {
    required.addAll(names.names());
    return this;
  }

  @Override
  public SchemaDescription visitPropertyNames(Constraint.PropertyNames names) {
    return part("each name", names.schema());
  }

  @Override
  public SchemaDescription visitDependent(Constraint.Dependent dependent) {
    return part("if " + dependent.name() + " is present", dependent.schema());
  }

  @Override
  public SchemaDescription visitRef(Constraint.Ref ref) {
    sharedName = SchemaDefinitions.nameOf(ref.target().origin());
    return include(ref.inPlace());
  }

  @Override
  public SchemaDescription visitAllOf(Constraint.AllOf all) {
    return include(all.inPlace());
  }

  @Override
  public SchemaDescription visitChoice(Constraint.Choice choice) {
    List<Schema> branches = choice.branches();
    for (int i = 0; i < branches.size(); i++) {
      part("option " + (i + 1), branches.get(i));
    }
    choices.add(new JsonArray(branches.stream().map(numbers).toList()));
    return rule(
        "matches %s of its options".formatted(choice.exclusive() ? "exactly one" : "at least one"));
  }

  @Override
  public SchemaDescription visitNot(Constraint.Not not) {
    return part("must not match", not.schema());
  }

  @Override
  public SchemaDescription visitConditional(Constraint.Conditional rule) {
    return part("if", rule.condition()).part("then", rule.then()).part("else", rule.otherwise());
  }

  private SchemaDescription include(List<Schema> schemas) {
    schemas.forEach(schema -> includes.add(numbers.apply(schema)));
    return this;
  }

  private SchemaDescription rule(String text) {
    return rule(text, List.of());
  }

  private SchemaDescription rule(String text, Collection<?> values) {
    rules.add(new JsonBuilder().put("text", text).putUnlessEmpty("values", asText(values)).build());
    return this;
  }

  private SchemaDescription part(String label, @Nullable Schema schema) {
    if (schema != null) {
      parts.add(named(label, schema));
    }
    return this;
  }

  private JsonValue named(String name, Schema schema) {
    return JsonBuilder.object("name", name, "schema", numbers.apply(schema));
  }

  private static List<String> asText(Collection<?> values) {
    return values.stream().map(Object::toString).toList();
  }
}
