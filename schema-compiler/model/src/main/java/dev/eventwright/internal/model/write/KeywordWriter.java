package dev.eventwright.internal.model.write;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Regex;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.StringFormat;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the constraints of one schema as keywords. */
public final class KeywordWriter {
  static final Map<String, JsonValue> NOTHING_ALLOWED = Map.of("not", new JsonBoolean(true));

  /** The title of a {@code then} that stands for a constraint which draft-07 cannot say. */
  public static final String UNSAYABLE = "draft-07 cannot count the items that match \"contains\"";

  private final boolean draft7;
  private final boolean forJudge;
  private final Function<Schema, JsonValue> subschema;
  private final Function<Schema, JsonValue> reference;

  /** The keywords of each constraint. */
  private final List<Map<String, JsonValue>> groups = new ArrayList<>();

  private final Set<String> kinds = new HashSet<>();
  private final Map<String, JsonValue> dependents = new LinkedHashMap<>();
  private int dependentsAt;
  private boolean clash;

  KeywordWriter(
      SchemaWriter.Target target,
      Function<Schema, JsonValue> subschema,
      Function<Schema, JsonValue> reference) {
    this.draft7 = target.isDraft7();
    this.forJudge = target == SchemaWriter.Target.JUDGE;
    this.subschema = subschema;
    this.reference = reference;
  }

  /**
   * Returns the keywords side by side, or in an {@code allOf} where they would disturb each other.
   *
   * @param hasNeighbours whether the caller writes more keywords beside these
   */
  Map<String, JsonValue> keywords(boolean hasNeighbours) {
    List<Map<String, JsonValue>> all = new ArrayList<>(groups);
    if (!dependents.isEmpty()) {
      all.add(dependentsAt, Map.of(dependentsKeyword(), new JsonObject(dependents)));
    }
    if (clash || (draft7 && kinds.contains("$ref") && (hasNeighbours || all.size() > 1))) {
      return Map.of("allOf", array(all, JsonObject::new));
    }
    Map<String, JsonValue> keywords = new LinkedHashMap<>();
    all.forEach(keywords::putAll);
    return keywords;
  }

  void add(Constraint constraint) {
    if (constraint instanceof Constraint.OnNumber rule) {
      addOnNumber(rule);
    } else if (constraint instanceof Constraint.OnString rule) {
      addOnString(rule);
    } else if (constraint instanceof Constraint.OnArray rule) {
      addOnArray(rule);
    } else if (constraint instanceof Constraint.OnObject rule) {
      addOnObject(rule);
    } else if (constraint instanceof Constraint.Size size) {
      put(size.keyword(), number(size.limit()));
    } else if (constraint instanceof Constraint.Types types) {
      addTypes(types.types());
    } else if (constraint instanceof Constraint.Values allowed) {
      addValues(List.copyOf(allowed.values()));
    } else if (constraint instanceof Constraint.Ref ref) {
      put("$ref", reference.apply(ref.target()));
    } else if (constraint instanceof Constraint.Not not) {
      put("not", subschema.apply(not.schema()));
    } else if (constraint instanceof Constraint.Conditional rule) {
      Map<String, JsonValue> group = group("if");
      putSchema(group, "if", rule.condition());
      putSchema(group, "then", rule.then());
      putSchema(group, "else", rule.otherwise());
    } else if (constraint instanceof Constraint.Choice choice) {
      if (choice.branches().isEmpty()) {
        addTypes(Set.of());
      } else {
        put(choice.exclusive() ? "oneOf" : "anyOf", array(choice.branches(), subschema));
      }
    } else if (!((Constraint.AllOf) constraint).schemas().isEmpty()) {
      put("allOf", array(constraint.inPlace(), subschema));
    }
  }

  private void addValues(List<JsonValue> values) {
    if (forJudge && values.stream().anyMatch(ExactValues::isMisread)) {
      put("anyOf", array(values, ExactValues::schemaOf));
    } else if (draft7 && values.isEmpty()) {
      addTypes(Set.of());
    } else if (values.size() == 1) {
      put("const", values.get(0));
    } else {
      put("enum", new JsonArray(values));
    }
  }

  private void addTypes(Set<JsonType> types) {
    List<String> names = new ArrayList<>();
    for (JsonType type : types) {
      if (type == JsonType.FRACTION) {
        names.remove("integer");
        names.add("number");
      } else if (type != JsonType.NULL) {
        names.add(type.name().toLowerCase(Locale.ROOT));
      }
    }
    if (types.contains(JsonType.NULL)) {
      names.add("null");
    }
    if (names.isEmpty()) {
      group("not").putAll(NOTHING_ALLOWED);
      return;
    }
    put("type", names.size() == 1 ? new JsonString(names.get(0)) : array(names, JsonString::new));
    if (types.contains(JsonType.FRACTION) && !types.contains(JsonType.INTEGER)) {
      put("not", object("type", "integer"));
    }
  }

  private void addOnNumber(Constraint.OnNumber rule) {
    if (rule instanceof Constraint.Bound bound) {
      put(bound.keyword(), new JsonNumber(bound.limit()));
    } else if (rule instanceof Constraint.NumberFormat format) {
      if (forJudge) {
        format.bounds().forEach(this::add);
      } else {
        put("format", new JsonString(format.width().name().toLowerCase(Locale.ROOT)));
      }
    } else {
      put("multipleOf", new JsonNumber(((Constraint.MultipleOf) rule).divisor()));
    }
  }

  private void addOnString(Constraint.OnString rule) {
    if (rule instanceof Constraint.Pattern pattern) {
      put("pattern", new JsonString(pattern.regex().source()));
    } else if (rule instanceof Constraint.Format format) {
      boolean encoding = !forJudge && format.format() == StringFormat.BASE64;
      put(encoding ? "contentEncoding" : "format", new JsonString(format.format().keyword()));
    } else if (!forJudge) {
      put("x-extensible-enum", array(((Constraint.KnownValues) rule).values(), JsonString::new));
    }
  }

  private void addOnArray(Constraint.OnArray rule) {
    if (rule instanceof Constraint.Items items) {
      Map<String, JsonValue> group = group("items");
      boolean tuple = !items.prefix().isEmpty();
      if (tuple) {
        group.put(draft7 ? "items" : "prefixItems", array(items.prefix(), subschema));
      }
      putSchema(group, draft7 && tuple ? "additionalItems" : "items", items.rest());
    } else if (rule instanceof Constraint.Contains contains) {
      addContains(contains);
    } else {
      put("uniqueItems", new JsonBoolean(true));
    }
  }

  private void addContains(Constraint.Contains contains) {
    boolean capped = contains.max() != Integer.MAX_VALUE;
    if (forJudge && (capped || contains.min() > 1)) {
      Map<String, JsonValue> marker = group("if");
      marker.put("if", object("type", "array"));
      marker.put("then", object("title", UNSAYABLE));
    } else if (!draft7 || contains.min() >= 1) {
      Map<String, JsonValue> group = group("contains");
      putSchema(group, "contains", contains.schema());
      if (contains.min() != 1) {
        group.put("minContains", number(contains.min()));
      }
      if (capped) {
        group.put("maxContains", number(contains.max()));
      }
    }
  }

  private void addOnObject(Constraint.OnObject rule) {
    if (rule instanceof Constraint.Required required) {
      put("required", array(required.names(), JsonString::new));
    } else if (rule instanceof Constraint.PropertyNames names) {
      put("propertyNames", subschema.apply(names.schema()));
    } else if (rule instanceof Constraint.Dependent dependent) {
      JsonValue schema = subschema.apply(dependent.schema());
      dependentsAt = dependents.isEmpty() ? groups.size() : dependentsAt;
      if (dependents.putIfAbsent(dependent.name(), schema) != null) {
        clash = true;
        put(dependentsKeyword(), new JsonObject(Map.of(dependent.name(), schema)));
      }
    } else {
      Constraint.Properties properties = (Constraint.Properties) rule;
      if (draft7 && !forJudge) {
        properties = withOddNamesAsPatterns(properties);
      }
      Map<String, JsonValue> group = group("properties");
      boolean saysMore = !properties.patterns().isEmpty() || properties.additional() != null;
      if (!properties.named().isEmpty() || !saysMore) {
        group.put("properties", byName(properties.named()));
      }
      if (!properties.patterns().isEmpty()) {
        group.put("patternProperties", byName(properties.patterns()));
      }
      putSchema(group, "additionalProperties", properties.additional());
    }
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

  /** Starts the keywords of one constraint. Two of one kind cannot share an object. */
  private Map<String, JsonValue> group(String kind) {
    clash |= !kinds.add(kind);
    Map<String, JsonValue> group = new LinkedHashMap<>();
    groups.add(group);
    return group;
  }

  private void put(String keyword, JsonValue value) {
    group(keyword).put(keyword, value);
  }

  private void putSchema(Map<String, JsonValue> group, String keyword, @Nullable Schema schema) {
    if (schema != null) {
      group.put(keyword, subschema.apply(schema));
    }
  }

  private JsonValue byName(Map<?, Schema> schemas) {
    Map<String, JsonValue> written = new LinkedHashMap<>();
    schemas.forEach((name, schema) -> written.put(name.toString(), subschema.apply(schema)));
    return new JsonObject(written);
  }

  private static <T> JsonValue array(List<T> items, Function<T, JsonValue> write) {
    return new JsonArray(items.stream().map(write).toList());
  }

  private static JsonValue object(String key, String text) {
    return new JsonObject(Map.of(key, new JsonString(text)));
  }

  private static JsonValue number(int value) {
    return new JsonNumber(BigDecimal.valueOf(value));
  }
}
