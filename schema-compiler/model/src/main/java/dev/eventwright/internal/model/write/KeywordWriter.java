package dev.eventwright.internal.model.write;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.contract.Regex;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.StringFormat;
import dev.eventwright.internal.model.json.JsonBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the constraints of one schema as JSON Schema keywords. Use one writer for each schema. */
final class KeywordWriter implements Constraint.Visitor<List<KeywordWriter.Group>> {
  static final Map<String, JsonValue> NOTHING_ALLOWED = Map.of("not", new JsonBoolean(true));

  /** Keywords that belong together. Two groups of the same kind cannot share a JSON object. */
  record Group(String kind, Map<String, JsonValue> keywords) {}

  private final boolean draft7;
  private final boolean forValidator;
  private final Function<Schema, JsonValue> subschema;
  private final Function<Schema, JsonValue> reference;
  private final List<Group> groups = new ArrayList<>();

  /** Each dependent schema is a constraint of its own, but one keyword holds them all. */
  private final Map<String, JsonValue> dependents = new LinkedHashMap<>();

  private int dependentsAt;

  KeywordWriter(
      SchemaWriter.Target target,
      Function<Schema, JsonValue> subschema,
      Function<Schema, JsonValue> reference) {
    this.draft7 = target.isDraft7();
    this.forValidator = target == SchemaWriter.Target.VALIDATOR;
    this.subschema = subschema;
    this.reference = reference;
  }

  /**
   * Returns the keywords side by side, or in an {@code allOf} where they would disturb each other.
   *
   * @param hasNeighbours whether the caller writes more keywords beside these
   */
  Map<String, JsonValue> write(List<Constraint> constraints, boolean hasNeighbours) {
    for (Constraint constraint : constraints) {
      groups.addAll(constraint.accept(this));
    }
    if (!dependents.isEmpty()) {
      groups.addAll(dependentsAt, keyword(dependentsKeyword(), dependents));
    }
    Set<String> kinds = new HashSet<>();
    Map<String, JsonValue> keywords = new LinkedHashMap<>();
    for (Group group : groups) {
      kinds.add(group.kind());
      keywords.putAll(group.keywords());
    }
    // Draft-07 ignores whatever stands beside a $ref.
    boolean hidden = draft7 && kinds.contains("$ref") && (hasNeighbours || groups.size() > 1);
    return hidden || kinds.size() < groups.size()
        ? JsonBuilder.object("allOf", groups.stream().map(Group::keywords).toList()).members()
        : keywords;
  }

  @Override
  public List<Group> visitTypes(Constraint.Types types) {
    Set<JsonType> allowed = types.types();
    List<String> names = new ArrayList<>();
    for (JsonType type : allowed) {
      if (type == JsonType.FRACTION) {
        names.remove("integer");
        names.add("number");
      } else if (type != JsonType.NULL) {
        names.add(NameWords.word(type));
      }
    }
    if (allowed.contains(JsonType.NULL)) {
      names.add("null");
    }
    if (names.isEmpty()) {
      return nothingAllowed();
    }
    List<Group> written =
        new ArrayList<>(keyword("type", names.size() == 1 ? names.get(0) : names));
    if (allowed.contains(JsonType.FRACTION) && !allowed.contains(JsonType.INTEGER)) {
      written.addAll(keyword("not", JsonBuilder.object("type", "integer")));
    }
    return written;
  }

  @Override
  public List<Group> visitValues(Constraint.Values values) {
    List<JsonValue> listed = List.copyOf(values.values());
    if (forValidator && listed.stream().anyMatch(ConstantAsSchema::isMisread)) {
      return keyword("anyOf", listed.stream().map(ConstantAsSchema::schemaOf).toList());
    } else if (draft7 && listed.isEmpty()) {
      return nothingAllowed();
    }
    return listed.size() == 1 ? keyword("const", listed.get(0)) : keyword("enum", listed);
  }

  @Override
  public List<Group> visitBound(Constraint.Bound bound) {
    return keyword(bound.keyword(), bound.limit());
  }

  @Override
  public List<Group> visitMultipleOf(Constraint.MultipleOf multiple) {
    return keyword("multipleOf", multiple.divisor());
  }

  @Override
  public List<Group> visitNumberFormat(Constraint.NumberFormat format) {
    return forValidator
        ? format.bounds().stream().flatMap(bound -> visitBound(bound).stream()).toList()
        : keyword("format", format.width().keyword());
  }

  @Override
  public List<Group> visitSize(Constraint.Size size) {
    return keyword(size.keyword(), size.limit());
  }

  @Override
  public List<Group> visitPattern(Constraint.Pattern pattern) {
    return keyword("pattern", pattern.regex().source());
  }

  @Override
  public List<Group> visitFormat(Constraint.Format format) {
    boolean encoding = !forValidator && format.format() == StringFormat.BASE64;
    return keyword(encoding ? "contentEncoding" : "format", format.format().keyword());
  }

  @Override
  public List<Group> visitKnownValues(Constraint.KnownValues known) {
    return forValidator ? List.of() : keyword("x-extensible-enum", known.values());
  }

  @Override
  public List<Group> visitItems(Constraint.Items items) {
    boolean tuple = !items.prefix().isEmpty();
    return group(
        "items",
        new JsonBuilder()
            .putUnlessEmpty(draft7 ? "items" : "prefixItems", each(items.prefix()))
            .put(draft7 && tuple ? "additionalItems" : "items", optional(items.rest())));
  }

  @Override
  public List<Group> visitContains(Constraint.Contains contains) {
    boolean capped = contains.max() != Integer.MAX_VALUE;
    if (forValidator && (capped || contains.min() > 1)) {
      return group(
          "if",
          new JsonBuilder()
              .put("if", JsonBuilder.object("type", "array"))
              .put("then", JsonBuilder.object("title", SchemaWriter.NOT_IN_DRAFT_7)));
    } else if (draft7 && contains.min() == 0) {
      return List.of();
    }
    return group(
        "contains",
        new JsonBuilder()
            .put("contains", subschema.apply(contains.schema()))
            .put("minContains", contains.min() == 1 ? null : contains.min())
            .put("maxContains", capped ? contains.max() : null));
  }

  @Override
  public List<Group> visitUniqueItems(Constraint.UniqueItems unique) {
    return keyword("uniqueItems", true);
  }

  @Override
  public List<Group> visitProperties(Constraint.Properties properties) {
    Constraint.Properties written =
        draft7 && !forValidator ? withOddNamesAsPatterns(properties) : properties;
    JsonBuilder keywords = new JsonBuilder();
    boolean saysMore = !written.patterns().isEmpty() || written.additional() != null;
    if (!written.named().isEmpty() || !saysMore) {
      keywords.put("properties", byName(written.named()));
    }
    if (!written.patterns().isEmpty()) {
      keywords.put("patternProperties", byName(written.patterns()));
    }
    return group(
        "properties", keywords.put("additionalProperties", optional(written.additional())));
  }

  @Override
  public List<Group> visitRequired(Constraint.Required required) {
    return keyword("required", required.names());
  }

  @Override
  public List<Group> visitPropertyNames(Constraint.PropertyNames names) {
    return keyword("propertyNames", subschema.apply(names.schema()));
  }

  @Override
  public List<Group> visitDependent(Constraint.Dependent dependent) {
    JsonValue schema = subschema.apply(dependent.schema());
    dependentsAt = dependents.isEmpty() ? groups.size() : dependentsAt;
    return dependents.putIfAbsent(dependent.name(), schema) == null
        ? List.of()
        : keyword(dependentsKeyword(), JsonBuilder.object(dependent.name(), schema));
  }

  @Override
  public List<Group> visitRef(Constraint.Ref ref) {
    return keyword("$ref", reference.apply(ref.target()));
  }

  @Override
  public List<Group> visitAllOf(Constraint.AllOf all) {
    return all.schemas().isEmpty() ? List.of() : keyword("allOf", each(all.schemas()));
  }

  @Override
  public List<Group> visitChoice(Constraint.Choice choice) {
    return choice.branches().isEmpty()
        ? nothingAllowed()
        : keyword(choice.keyword(), each(choice.branches()));
  }

  @Override
  public List<Group> visitNot(Constraint.Not not) {
    return keyword("not", subschema.apply(not.schema()));
  }

  @Override
  public List<Group> visitConditional(Constraint.Conditional rule) {
    return group(
        "if",
        new JsonBuilder()
            .put("if", subschema.apply(rule.condition()))
            .put("then", optional(rule.then()))
            .put("else", optional(rule.otherwise())));
  }

  /** AsyncAPI's parser fails on a property with either of these names. */
  private static Constraint.Properties withOddNamesAsPatterns(Constraint.Properties properties) {
    Map<String, Schema> named = new LinkedHashMap<>(properties.named());
    Map<Regex, Schema> patterns = new LinkedHashMap<>(properties.patterns());
    for (String name : List.of("$ref", "__proto__")) {
      Regex only = new Regex("^" + name.replace("$", "\\$") + "$");
      if (named.containsKey(name) && !patterns.containsKey(only)) {
        patterns.put(only, named.remove(name));
      }
    }
    return new Constraint.Properties(
        properties.location(), named, patterns, properties.additional());
  }

  private String dependentsKeyword() {
    return draft7 ? "dependencies" : "dependentSchemas";
  }

  private @Nullable JsonValue optional(@Nullable Schema schema) {
    return schema == null ? null : subschema.apply(schema);
  }

  private List<JsonValue> each(List<Schema> schemas) {
    return schemas.stream().map(subschema).toList();
  }

  private JsonBuilder byName(Map<?, Schema> schemas) {
    JsonBuilder written = new JsonBuilder();
    schemas.forEach((name, schema) -> written.put(name.toString(), subschema.apply(schema)));
    return written;
  }

  private static List<Group> nothingAllowed() {
    return List.of(new Group("not", NOTHING_ALLOWED));
  }

  private static List<Group> keyword(String keyword, Object value) {
    return List.of(new Group(keyword, Map.of(keyword, JsonBuilder.toJson(value))));
  }

  private static List<Group> group(String kind, JsonBuilder keywords) {
    return List.of(new Group(kind, keywords.build().members()));
  }
}
