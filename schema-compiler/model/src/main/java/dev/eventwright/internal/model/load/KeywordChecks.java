package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Warns of keywords that have no effect, such as misspelt or misplaced ones. */
final class KeywordChecks {
  /** The keywords that draft-04 dropped, and what took their place. */
  private static final Map<String, String> DRAFT_3 =
      Map.of("divisibleBy", "multipleOf", "extends", "allOf", "disallow", "not");

  private KeywordChecks() {}

  /** Checks a key that gives no constraint: an annotation, a vendor's keyword or a mistake. */
  static void checkOther(
      ParsedNode.Member member, ParsedNode.Mapping schema, LoadReporter reporter) {
    String key = member.key();
    switch (key) {
      case "$schema", "$id", "$anchor" -> checkIdentifier(member, reporter);
      case "contentMediaType", "contentSchema" ->
          withoutEffect(
              member,
              "is not enforced: the content of a string is never parsed.",
              "Check the content in the handler, and say so in the description.",
              reporter);
      default -> {
        if (!Keywords.isKnown(key)) {
          checkUnknown(member, schema, reporter);
        }
      }
    }
  }

  private static void checkIdentifier(ParsedNode.Member member, LoadReporter reporter) {
    ParsedNode value = member.value();
    if (!(value instanceof ParsedNode.Scalar scalar
        && scalar.toJson() instanceof JsonString text)) {
      new ValueReader(reporter).mismatch(member.key(), "text", value, "Put the text in quotes.");
    } else if (member.key().equals("$schema")
        && SchemaDialect.of(text.value()) == SchemaDialect.UNSUPPORTED) {
      reporter.report(
          LoadRule.UNSUPPORTED_KEYWORD,
          value.location(),
          "Drafts before draft-04 are not supported.",
          "Convert the schema to a draft from draft-04 to 2020-12.");
    }
  }

  private static void checkUnknown(
      ParsedNode.Member member, ParsedNode.Mapping schema, LoadReporter reporter) {
    String key = member.key();
    boolean bare = member.value() instanceof ParsedNode.Scalar scalar && scalar.isAbsent();
    int colon = key.indexOf(':');
    if (colon > 0 && Keywords.isKnown(key.substring(0, colon)) && (bare || key.contains(" "))) {
      reporter.report(
          LoadRule.SYNTAX_ERROR,
          member.location(),
          Suggestions.quote(key) + " is read as one key, since no space follows its colon.",
          "Put a plain space after the colon.");
      return;
    }
    if (bare && key.matches("[0-9][0-9.]*+")) {
      reporter.report(
          LoadRule.SYNTAX_ERROR,
          member.location(),
          "The comma before %s ends the value before it.".formatted(Suggestions.quote(key)),
          "Write a number as in 1000 or 0.5, and put text that has a comma in quotes.");
      return;
    }
    String type = schema.get("type") instanceof ParsedNode.Scalar named ? named.text() : null;
    Optional<String> meant = Keywords.meantBy(key, type);
    if (DRAFT_3.containsKey(key)) {
      withoutEffect(
          member,
          "is from draft-03, and is not enforced.",
          "Use " + DRAFT_3.get(key) + ".",
          reporter);
    } else if (meant.isPresent()) {
      reporter.report(
          LoadRule.MISSPELT_KEYWORD,
          member.location(),
          Suggestions.quote(key) + " is not a keyword, so it has no effect.",
          "Did you mean \"" + meant.get() + "\"?");
    } else if (bare) {
      withoutEffect(
          member,
          "is not a keyword, and has no value.",
          "If it is the rest of a text with a comma between { and }, put that text in quotes.",
          reporter);
    } else if (!key.startsWith("x-") && holdsSchemas(member.value())) {
      reporter.report(
          LoadRule.MISPLACED_PROPERTY,
          member.location(),
          Suggestions.quote(key) + " is not a keyword, so the schema below it has no effect.",
          "Put a property directly below \"properties\", and a definition below \"$defs\".");
    }
  }

  /** Returns whether this is evidently a schema, or a mapping of names to such. */
  private static boolean holdsSchemas(ParsedNode node) {
    return isSchema(node)
        || (node instanceof ParsedNode.Mapping names
            && names.members().values().stream()
                .map(ParsedNode.Member::value)
                .anyMatch(KeywordChecks::isSchema));
  }

  private static boolean isSchema(ParsedNode node) {
    return node instanceof ParsedNode.Mapping schema
        && (schema.string("$ref") != null || !typeNames(schema).isEmpty());
  }

  /**
   * Warns of a keyword that has no effect without another, such as {@code then} without {@code if}.
   */
  static void checkCompany(
      ParsedNode.Member member, ParsedNode.Mapping schema, LoadReporter reporter) {
    String missing =
        switch (member.key()) {
          case "then", "else" -> schema.has("if") ? null : "\"if\"";
          case "if" -> schema.has("then") || schema.has("else") ? null : "\"then\" or \"else\"";
          case "minContains", "maxContains" -> schema.has("contains") ? null : "\"contains\"";
          case "additionalItems" ->
              schema.get("items") instanceof ParsedNode.Sequence ? null : "a list under \"items\"";
          default -> null;
        };
    if (missing != null) {
      withoutEffect(
          member,
          "has no effect without " + missing + " beside it.",
          "Add what is missing, or remove it.",
          reporter);
    }
  }

  /** Checks that the schema's {@code type} allows the kind of value that a keyword is about. */
  static void checkType(
      ParsedNode.Member member, ParsedNode.Mapping schema, LoadReporter reporter) {
    String subject = Keywords.subjectOf(member.key());
    if (subject == null) {
      return;
    }
    List<String> types = typeNames(schema);
    boolean applies =
        types.isEmpty()
            || types.contains(subject)
            || (subject.equals("number") && types.contains("integer"));
    if (!applies) {
      withoutEffect(
          member,
          "is only for %ss, but the type here is %s."
              .formatted(subject, String.join(" or ", types)),
          "Check its indentation, use the keyword for this type, or remove it.",
          reporter);
    }
  }

  private static List<String> typeNames(ParsedNode.Mapping schema) {
    ParsedNode type = schema.get("type");
    return (type instanceof ParsedNode.Sequence list
            ? list.items().stream()
            : Stream.ofNullable(type))
        .map(node -> node instanceof ParsedNode.Scalar name ? name.text() : "")
        .filter(ValueKeywordReader::isTypeName)
        .toList();
  }

  static void withoutEffect(
      ParsedNode.Member member, String problem, String fix, LoadReporter reporter) {
    reporter.report(
        LoadRule.KEYWORD_WITHOUT_EFFECT,
        member.location(),
        Suggestions.quote(member.key()) + " " + problem,
        fix);
  }
}
