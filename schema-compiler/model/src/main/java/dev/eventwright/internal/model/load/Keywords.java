package dev.eventwright.internal.model.load;

import static java.util.Map.entry;

import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keywords of draft-04 to 2020-12, and Eventwright's own. */
final class Keywords {
  /** Keywords whose value is a schema, or a list of schemas. */
  static final Set<String> HOLD_SCHEMAS =
      NameWords.setOf(
          """
          items prefixItems additionalItems contains unevaluatedItems additionalProperties
          propertyNames unevaluatedProperties allOf anyOf oneOf not if then else contentSchema
          """);

  /** Keywords whose value maps names to schemas. */
  static final Set<String> HOLD_NAMED_SCHEMAS =
      NameWords.setOf(
          "properties patternProperties dependencies dependentSchemas $defs definitions");

  /** Keywords that say which values are valid. */
  static final Set<String> CONSTRAIN =
      NameWords.setOf(
          """
          type nullable enum const x-extensible-enum format contentEncoding pattern minLength
          maxLength minimum maximum exclusiveMinimum exclusiveMaximum multipleOf items prefixItems
          additionalItems contains minContains maxContains minItems maxItems uniqueItems properties
          patternProperties additionalProperties required propertyNames minProperties maxProperties
          dependencies dependentRequired dependentSchemas $ref allOf anyOf oneOf not if then else
          $dynamicRef $recursiveRef unevaluatedItems unevaluatedProperties
          """);

  /** Keywords that reject nothing, and yet change the generated code or what can be referred to. */
  private static final Set<String> DESCRIBE =
      NameWords.setOf(
          """
          title description default examples deprecated x-sensitive x-keep-null x-java-name $defs
          definitions $anchor x-enum-varnames
          """);

  /** Keywords that are not worth a warning when they are misspelt. */
  private static final Set<String> OTHER =
      NameWords.setOf(
          """
          $schema $id id $comment $vocabulary $dynamicAnchor $recursiveAnchor readOnly writeOnly
          contentMediaType contentSchema discriminator x-enumNames
          """);

  /** Other tools' keywords, and ordinary words, that happen to be near a real keyword. */
  private static final Set<String> FOREIGN =
      NameWords.setOf(
          "example tsAdditionalProperties note defs cost anchor x-examples x-nullable x-enum-names");

  /** Other validators' names for our keywords, which people write from habit. */
  private static final Map<String, String> HABITS =
      Map.ofEntries(
          entry("gte", "minimum"),
          entry("lte", "maximum"),
          entry("gt", "exclusiveMinimum"),
          entry("lt", "exclusiveMaximum"),
          entry("minValue", "minimum"),
          entry("maxValue", "maximum"),
          entry("minLen", "minLength"),
          entry("maxLen", "maxLength"),
          entry("regex", "pattern"),
          entry("regexp", "pattern"),
          entry("matches", "pattern"),
          entry("unique", "uniqueItems"),
          entry("values", "enum"),
          entry("choices", "enum"),
          entry("allowedValues", "enum"),
          entry("mandatory", "required"));

  private static final List<String> WORTH_SUGGESTING =
      Stream.concat(CONSTRAIN.stream(), DESCRIBE.stream()).sorted().toList();

  private Keywords() {}

  static boolean isKnown(String key) {
    return CONSTRAIN.contains(key) || DESCRIBE.contains(key) || OTHER.contains(key);
  }

  /** Returns whether a document with this key at its root is evidently a schema. */
  static boolean marksSchema(String key) {
    return CONSTRAIN.contains(key) || HOLD_NAMED_SCHEMAS.contains(key) || key.equals("components");
  }

  /** Returns the one type of value that a keyword constrains, or null if there is no such type. */
  static @Nullable String subjectOf(String keyword) {
    return switch (keyword) {
      case "minLength", "maxLength", "pattern" -> "string";
      case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf" -> "number";
      case "items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems" -> "array";
      case "properties",
          "patternProperties",
          "additionalProperties",
          "required",
          "propertyNames",
          "minProperties",
          "maxProperties" ->
          "object";
      default -> null;
    };
  }

  /** Returns the keyword that an unknown key is probably a typo of, in a schema of this type. */
  static Optional<String> meantBy(String key, @Nullable String type) {
    if (key.matches("(min|max)(Size)?")) {
      return Optional.of(key.substring(0, 3) + boundOf(type));
    }
    if (HABITS.containsKey(key)) {
      return Optional.of(HABITS.get(key));
    }
    if (FOREIGN.contains(key)) {
      return Optional.empty();
    }
    // x-required and the like are vendors' keywords, however near they are to the standard's.
    return Suggestions.nearest(key, WORTH_SUGGESTING)
        .filter(meant -> meant.startsWith("x-") || !key.startsWith("x-"));
  }

  /** Returns what follows "min" and "max" in the keywords that bound a type. */
  private static String boundOf(@Nullable String type) {
    return switch (Objects.toString(type, "")) {
      case "string" -> "Length";
      case "array" -> "Items";
      case "object" -> "Properties";
      default -> "imum";
    };
  }
}
