package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * Reads a parsed node as a string, a number, a boolean or a list. For a node of the wrong kind it
 * reports an error and returns null.
 */
final class ValueReader {
  private static final Set<String> OLD_BOOLEANS =
      Set.of("true", "false", "yes", "no", "on", "off", "y", "n");

  private final LoadReporter reporter;

  ValueReader(LoadReporter reporter) {
    this.reporter = reporter;
  }

  /** Returns whether YAML 1.1, or a reader who overlooks the quotes, sees a boolean. */
  static boolean looksBoolean(String text) {
    return OLD_BOOLEANS.contains(text.toLowerCase(Locale.ROOT));
  }

  static boolean isNull(ParsedNode node) {
    return node instanceof ParsedNode.Scalar scalar && scalar.isNull();
  }

  /** Returns a string. Where only text makes sense, unquoted YAML is taken as it is written. */
  @Nullable String text(String key, ParsedNode node) {
    if (node instanceof ParsedNode.Scalar scalar
        && (scalar.toJson() instanceof JsonString || (scalar.plain() && !scalar.isAbsent()))) {
      return scalar.text();
    }
    boolean absent = node instanceof ParsedNode.Scalar scalar && scalar.isAbsent();
    mismatch(
        key,
        "text",
        node,
        absent ? "Give it a value, in quotes if it starts with #." : "Put the text in quotes.");
    return null;
  }

  /** Returns text that only people read, and so may be left empty. */
  @Nullable String prose(String key, @Nullable ParsedNode node) {
    return node == null || isNull(node) ? null : text(key, node);
  }

  @Nullable String nonBlank(String key, ParsedNode node) {
    String text = isNull(node) ? "" : text(key, node);
    if (text != null && text.isBlank()) {
      invalid(node, Suggestions.quote(key) + " is empty.", "Give it a value.");
      return null;
    }
    return text;
  }

  /** Returns text that is compared letter by letter, where spacing around it would go unseen. */
  @Nullable String exact(String key, ParsedNode node) {
    String text = nonBlank(key, node);
    if (text != null
        && (!text.equals(text.strip()) || text.chars().anyMatch(Character::isISOControl))) {
      invalid(
          node,
          "%s has a line break, a tab or outer spaces: %s."
              .formatted(Suggestions.quote(key), Suggestions.quote(text)),
          "Write the value on the key's line, with nothing around it.");
      return null;
    }
    return text;
  }

  /** Returns a boolean. One that is left out or wrong is false. */
  boolean flag(String key, @Nullable ParsedNode node) {
    if (node instanceof ParsedNode.Scalar scalar && scalar.toJson() instanceof JsonBoolean flag) {
      return flag.value();
    }
    if (node != null) {
      mismatch(key, "true or false", node, "Write true or false, without quotes.");
    }
    return false;
  }

  @Nullable BigDecimal number(String key, ParsedNode node) {
    if (node instanceof ParsedNode.Scalar scalar && scalar.toJson() instanceof JsonNumber number) {
      return number.value();
    }
    mismatch(key, "a number", node, "Write it as in 1000 or 0.5, without quotes or separators.");
    return null;
  }

  /**
   * Returns a size. A larger one than {@code Integer.MAX_VALUE} reads as that, since no value can
   * be longer.
   */
  @Nullable Integer count(String key, ParsedNode node) {
    BigDecimal number = number(key, node);
    if (number == null) {
      return null;
    }
    if (number.signum() < 0 || !new JsonNumber(number).isInteger()) {
      mismatch(key, "a whole number, 0 or more", node, "Correct the number.");
      return null;
    }
    return number.min(BigDecimal.valueOf(Integer.MAX_VALUE)).intValue();
  }

  @Nullable List<ParsedNode> list(String key, ParsedNode node) {
    if (node instanceof ParsedNode.Sequence sequence) {
      return sequence.items();
    }
    mismatch(key, "a list", node, "Write [a, b], or start each item's line with \"- \".");
    return null;
  }

  /** Returns a list of names, each once. What is wrong is left out. */
  List<String> names(String key, ParsedNode node) {
    Set<String> names = new LinkedHashSet<>();
    for (ParsedNode item : Objects.requireNonNullElse(list(key, node), List.<ParsedNode>of())) {
      if (item instanceof ParsedNode.Scalar scalar
          && !scalar.isAbsent()
          && (scalar.plain() || scalar.toJson() instanceof JsonString)) {
        names.add(scalar.text());
      } else {
        invalid(
            item,
            "%s lists names, but this item is %s."
                .formatted(Suggestions.quote(key), describe(item)),
            "Write a property's name, or remove the item.");
      }
    }
    return List.copyOf(names);
  }

  ParsedNode.@Nullable Mapping mapping(String key, ParsedNode node) {
    if (node instanceof ParsedNode.Mapping mapping) {
      return mapping;
    }
    String fix = "Indent \"name: value\" lines below it, or write {}.";
    mismatch(key, "a mapping", node, UnquotedTextChecks.fixForMapping(node, fix));
    return null;
  }

  /** Returns the constant that the value names, in any letter case. */
  <E extends Enum<E>> @Nullable E choice(String key, ParsedNode node, Class<E> type) {
    String text = exact(key, node);
    if (text == null) {
      return null;
    }
    List<String> names = new ArrayList<>();
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(text)) {
        return constant;
      }
      names.add(NameWords.word(constant));
    }
    invalid(
        node,
        "%s cannot be %s.".formatted(Suggestions.quote(key), Suggestions.quote(text)),
        Suggestions.didYouMean(text, names, "Use one of: " + String.join(", ", names) + "."));
    return null;
  }

  @Nullable String javaName(String key, @Nullable ParsedNode node) {
    String name = node == null ? null : nonBlank(key, node);
    if (node == null || name == null) {
      return null;
    }
    if (!SourceVersion.isIdentifier(name)
        || SourceVersion.isKeyword(name)
        || name.codePoints().anyMatch(Character::isIdentifierIgnorable)) {
      invalid(
          node,
          Suggestions.quote(name) + " is not a Java identifier.",
          "Use letters and digits, start with a letter, and avoid Java's keywords.");
      return null;
    }
    return name;
  }

  /** Reports each unknown key, and each missing required key that no unknown key is a typo of. */
  void checkKeys(
      String what, ParsedNode.Mapping mapping, List<String> known, List<String> required) {
    Set<String> present = new HashSet<>(mapping.members().keySet());
    for (ParsedNode.Member member : mapping.members().values()) {
      if (!known.contains(member.key())) {
        Suggestions.nearest(member.key(), known).ifPresent(present::add);
        String otherwise =
            Keywords.isKnown(member.key()) && known.contains("payload")
                ? "If it belongs to the schema, indent it below \"payload\"."
                : known.isEmpty()
                    ? "Remove it: nothing can be listed here."
                    : "Use only these keys: " + String.join(", ", known) + ".";
        reporter.report(
            LoadRule.UNKNOWN_KEY,
            member.location(),
            "%s is not a key of a %s.".formatted(Suggestions.quote(member.key()), what),
            Suggestions.didYouMean(member.key(), known, otherwise));
      }
    }
    for (String key : required) {
      if (!present.contains(key)) {
        reporter.report(
            LoadRule.MISSING_KEY,
            mapping.location(),
            "The %s has no \"%s\".".formatted(what, key),
            "Add it. Every %s needs: %s.".formatted(what, String.join(", ", required)));
      }
    }
  }

  void mismatch(String key, String expected, ParsedNode node, String fix) {
    invalid(
        node,
        "%s must be %s, but is %s.".formatted(Suggestions.quote(key), expected, describe(node)),
        fix);
  }

  void invalid(ParsedNode node, String message, String fix) {
    reporter.report(LoadRule.INVALID_VALUE, node.location(), message, fix);
  }

  static String describe(ParsedNode node) {
    if (!(node instanceof ParsedNode.Scalar scalar)) {
      return node instanceof ParsedNode.Sequence ? "a list" : "a mapping";
    }
    if (scalar.toJson() instanceof JsonString) {
      return "the text " + Suggestions.quote(scalar.text());
    }
    return scalar.isAbsent() ? "empty" : scalar.text();
  }
}
