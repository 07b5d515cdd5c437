package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.StringFormat;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads the keywords that have no subschema, such as {@code type}, {@code enum} and {@code
 * minimum}.
 */
final class ValueKeywordReader {
  private static final Map<String, Set<JsonType>> TYPES =
      Map.of(
          "string", Set.of(JsonType.STRING),
          "integer", Set.of(JsonType.INTEGER),
          "number", Set.of(JsonType.INTEGER, JsonType.FRACTION),
          "boolean", Set.of(JsonType.BOOLEAN),
          "object", Set.of(JsonType.OBJECT),
          "array", Set.of(JsonType.ARRAY),
          "null", Set.of(JsonType.NULL));

  private static final List<String> FORMATS =
      Stream.concat(
              Arrays.stream(StringFormat.values()).map(StringFormat::keyword),
              Stream.of("int32", "int64", "double"))
          .toList();

  /** Formats that other tools define, and that happen to be near one of ours. */
  private static final Set<String> FOREIGN_FORMATS =
      Set.of("uint32", "uint64", "sint32", "sint64", "ulid", "cuid", "urn", "base32", "base62");

  private final ParsedNode.Mapping schema;
  private final LoadReporter reporter;
  private final ValueReader values;
  private final Consumer<Constraint> constraints;
  private boolean base64Read;

  ValueKeywordReader(
      ParsedNode.Mapping schema, LoadReporter reporter, Consumer<Constraint> constraints) {
    this.schema = schema;
    this.reporter = reporter;
    this.values = new ValueReader(reporter);
    this.constraints = constraints;
  }

  static boolean isTypeName(String name) {
    return TYPES.containsKey(name);
  }

  void read(ParsedNode.Member member) {
    Location at = member.location();
    switch (member.key()) {
      case "type" -> constraints.accept(new Constraint.Types(at, types()));
      case "nullable" -> nullable(member);
      case "enum" -> allowed(at, listed(member));
      case "const" -> allowed(at, List.of(member.value()));
      case "x-extensible-enum" -> knownValues(member);
      case "minimum" -> bound(member, false, schema.isTrue("exclusiveMinimum"));
      case "maximum" -> bound(member, true, schema.isTrue("exclusiveMaximum"));
      case "exclusiveMinimum" -> exclusiveBound(member, false, "minimum");
      case "exclusiveMaximum" -> exclusiveBound(member, true, "maximum");
      case "multipleOf" -> multipleOf(member);
      case "minLength", "maxLength" -> size(member, JsonType.STRING);
      case "minItems", "maxItems" -> size(member, JsonType.ARRAY);
      case "minProperties", "maxProperties" -> size(member, JsonType.OBJECT);
      case "format" -> format(member);
      case "contentEncoding" -> encoding(member);
      case "required" -> required(member);
      case "uniqueItems" -> {
        if (values.flag(member.key(), member.value())) {
          constraints.accept(new Constraint.UniqueItems(at));
        }
      }
      default -> throw new IllegalArgumentException("No reader for " + member.key());
    }
  }

  /** Returns what {@code type} allows. OpenAPI's {@code nullable: true} adds null to it. */
  private Set<JsonType> types() {
    ParsedNode type = schema.get("type");
    if (type == null) {
      return EnumSet.allOf(JsonType.class);
    }
    List<ParsedNode> names =
        type instanceof ParsedNode.Sequence list ? list.items() : List.of(type);
    if (names.isEmpty()) {
      values.invalid(type, "\"type\" lists no type.", "Add one, or remove it.");
    }
    Set<JsonType> types = EnumSet.noneOf(JsonType.class);
    for (ParsedNode node : names) {
      String name = values.text("type", node);
      if (name != null && !isTypeName(name)) {
        values.invalid(
            node,
            Suggestions.quote(name) + " is not a type.",
            Suggestions.didYouMean(name, TYPES.keySet(), insteadOfType(name)));
      }
      // A type that is wrong allows anything, so that no second error follows from it.
      types.addAll(TYPES.getOrDefault(Objects.toString(name, ""), EnumSet.allOf(JsonType.class)));
    }
    if (schema.isTrue("nullable")) {
      types.add(JsonType.NULL);
    }
    return types;
  }

  private void nullable(ParsedNode.Member member) {
    if (!values.flag(member.key(), member.value())) {
      return;
    }
    if (!schema.has("type") && !schema.has("enum") && !OpenApiKeywords.refersToOthers(schema)) {
      KeywordChecks.withoutEffect(
          member,
          "has no \"type\" or other schema beside it to add null to.",
          "Add the type, or remove it.",
          reporter);
    } else if (!OpenApiKeywords.refersToOthers(schema)
        && schema.get("enum") instanceof ParsedNode.Sequence list
        && list.items().stream().noneMatch(ValueReader::isNull)) {
      KeywordChecks.withoutEffect(
          member, "has no effect while \"enum\" lacks null.", "Add null to the enum.", reporter);
    }
  }

  private List<ParsedNode> listed(ParsedNode.Member member) {
    return Objects.requireNonNullElse(values.list(member.key(), member.value()), List.of());
  }

  private void allowed(Location at, List<ParsedNode> nodes) {
    Set<JsonType> types = types();
    Set<JsonValue> allowed = new LinkedHashSet<>();
    for (ParsedNode node : nodes) {
      JsonValue value = node.toJson();
      if (types.contains(JsonType.STRING)
          && !types.contains(JsonType.of(value))
          && node instanceof ParsedNode.Scalar scalar
          && scalar.plain()
          && !scalar.text().equals("null")) {
        unquoted(scalar);
      } else if (!types.contains(JsonType.of(value))) {
        reporter.report(
            LoadRule.KEYWORD_WITHOUT_EFFECT,
            node.location(),
            "This value is %s, which \"type\" does not allow."
                .formatted(ValueReader.describe(node)),
            "Add its type to \"type\", or change the value.");
      }
      allowed.add(value);
    }
    constraints.accept(new Constraint.Values(at, allowed));
  }

  private void unquoted(ParsedNode.Scalar scalar) {
    String kind =
        scalar.isNull() ? "null" : scalar.toJson() instanceof JsonNumber ? "a number" : "a boolean";
    reporter.report(
        LoadRule.UNQUOTED_TEXT,
        scalar.location(),
        "YAML reads %s as %s, but this schema needs a string."
            .formatted(scalar.isAbsent() ? "an empty value" : scalar.text(), kind),
        scalar.isAbsent()
            ? "Put it in quotes. Without them, # starts a comment."
            : "Put it in quotes: \"" + scalar.text() + "\".");
  }

  private void knownValues(ParsedNode.Member member) {
    if (!types().contains(JsonType.STRING)) {
      reporter.report(
          LoadRule.INVALID_VALUE,
          member.location(),
          "\"x-extensible-enum\" is only for strings.",
          "Write type: string, or use \"enum\".");
      return;
    }
    if (schema.has("enum") || schema.has("const")) {
      KeywordChecks.withoutEffect(
          member,
          "cannot open the closed list of values beside it.",
          "Remove one of the two.",
          reporter);
    }
    Set<String> known = new LinkedHashSet<>();
    for (ParsedNode node : listed(member)) {
      if (node.toJson() instanceof JsonString string) {
        known.add(string.value());
      } else if (node instanceof ParsedNode.Scalar scalar && scalar.plain()) {
        unquoted(scalar);
      } else {
        values.invalid(
            node,
            "\"x-extensible-enum\" lists strings, but this is " + ValueReader.describe(node) + ".",
            "Write the value as a string.");
      }
    }
    constraints.accept(new Constraint.KnownValues(member.location(), List.copyOf(known)));
  }

  private void bound(ParsedNode.Member member, boolean upper, boolean exclusive) {
    BigDecimal limit = values.number(member.key(), member.value());
    if (limit != null) {
      constraints.accept(new Constraint.Bound(member.location(), upper, limit, exclusive));
    }
  }

  /** In draft-04 the keyword is a boolean, which changes the inclusive one. */
  private void exclusiveBound(ParsedNode.Member member, boolean upper, String inclusive) {
    if (!(member.value().toJson() instanceof JsonBoolean flag)) {
      bound(member, upper, true);
    } else if (flag.value() && !schema.has(inclusive)) {
      values.invalid(
          member.value(),
          "\"%s: true\" needs \"%s\" beside it.".formatted(member.key(), inclusive),
          "Write the limit itself in place of true.");
    }
  }

  private void multipleOf(ParsedNode.Member member) {
    BigDecimal divisor = values.number(member.key(), member.value());
    if (divisor != null && divisor.signum() <= 0) {
      values.mismatch(member.key(), "more than 0", member.value(), "Correct the number.");
    } else if (divisor != null) {
      constraints.accept(new Constraint.MultipleOf(member.location(), divisor));
    }
  }

  private void size(ParsedNode.Member member, JsonType of) {
    Integer limit = values.count(member.key(), member.value());
    if (limit != null) {
      boolean upper = member.key().startsWith("max");
      constraints.accept(new Constraint.Size(member.location(), of, upper, limit));
    }
  }

  private void required(ParsedNode.Member member) {
    if (member.value().toJson() instanceof JsonBoolean) {
      values.mismatch(
          member.key(),
          "a list of names",
          member.value(),
          "List the required properties on the object that has them, beside \"properties\".");
    } else {
      List<String> names = values.names(member.key(), member.value());
      constraints.accept(new Constraint.Required(member.location(), names));
    }
  }

  private static String insteadOfType(String name) {
    return Suggestions.nearest(name, FORMATS)
        .map(format -> "Write type: %s, with format: %s.".formatted(typeWith(format), format))
        .orElse("Use string, integer, number, boolean, object, array or null, or a list of them.");
  }

  private static String typeWith(String format) {
    return switch (format) {
      case "int32", "int64" -> "integer";
      case "double" -> "number";
      default -> "string";
    };
  }

  private void format(ParsedNode.Member member) {
    String name = values.text(member.key(), member.value());
    if (name == null) {
      return;
    }
    Location at = member.location();
    switch (name) {
      case "byte", "base64" -> base64(at);
      case "int32", "int64", "double" ->
          constraints.accept(
              new Constraint.NumberFormat(
                  at, Constraint.NumberFormat.Width.valueOf(name.toUpperCase(Locale.ROOT))));
      default ->
          StringFormat.named(name)
              .ifPresentOrElse(
                  format -> constraints.accept(new Constraint.Format(at, format)),
                  () -> unknownFormat(name, member.value()));
    }
  }

  private void unknownFormat(String name, ParsedNode node) {
    Optional<String> meant = Suggestions.nearest(name, FORMATS);
    if (meant.isPresent() && !FOREIGN_FORMATS.contains(name)) {
      reporter.report(
          LoadRule.MISSPELT_FORMAT,
          node.location(),
          Suggestions.quote(name) + " is not a known format, so it is not enforced.",
          "Did you mean \"" + meant.get() + "\"?");
    }
  }

  private void encoding(ParsedNode.Member member) {
    String name = values.text(member.key(), member.value());
    if ("base64".equalsIgnoreCase(name)) {
      base64(member.location());
    } else if (name != null) {
      KeywordChecks.withoutEffect(
          member,
          "is enforced only for base64.",
          "Use base64, or describe the encoding with a pattern.",
          reporter);
    }
  }

  private void base64(Location at) {
    if (!base64Read) {
      base64Read = true;
      constraints.accept(new Constraint.Format(at, StringFormat.BASE64));
    }
  }
}
