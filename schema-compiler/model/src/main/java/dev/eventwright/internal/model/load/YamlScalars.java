package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNull;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** Gives scalars their types by the core schema of YAML 1.2, and keeps their text. */
final class YamlScalars {
  static final String TAG_PREFIX = "tag:yaml.org,2002:";

  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:\\.[0-9]++|[0-9]++(?:\\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?");
  private static final Pattern OTHER_BASE = Pattern.compile("0o[0-7]++|0x[0-9a-fA-F]++");
  private static final Pattern LEADING_ZERO = Pattern.compile("[-+]?0[0-9]++");
  private static final Pattern NOT_FINITE =
      Pattern.compile("[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN)");

  private YamlScalars() {}

  /** A key is always text, so {@code on}, {@code null} and {@code 200} are all names. */
  static ParsedNode.Scalar key(ScalarEvent event, Location location, LoadReporter reporter)
      throws LoadException {
    String text = event.getValue();
    if (event.isPlain()) {
      UnquotedTextChecks.check(text, location, reporter);
    }
    return new ParsedNode.Scalar(location, new JsonString(text), text, event.isPlain());
  }

  static ParsedNode.Scalar value(ScalarEvent event, Location location, LoadReporter reporter)
      throws LoadException {
    String text = event.getValue();
    String tag = event.getTag().orElse(event.isPlain() ? "" : "!");
    if (tag.equals("!") || tag.equals(TAG_PREFIX + "str")) {
      return new ParsedNode.Scalar(location, new JsonString(text), text, false);
    }
    UnquotedTextChecks.check(text, location, reporter);
    JsonValue value = infer(text, location, reporter);
    if (!tag.isEmpty() && !fits(tag, value)) {
      throw unsupportedTag(tag, location);
    }
    return new ParsedNode.Scalar(location, value, text, tag.isEmpty());
  }

  static LoadException unsupportedTag(String tag, Location location) {
    return new LoadException(
        LoadRule.SYNTAX_ERROR,
        location,
        "The tag %s does not give a JSON value here."
            .formatted(Suggestions.quote(tag.replace(TAG_PREFIX, "!!"))),
        "Remove it, or quote text that starts with !.");
  }

  private static boolean fits(String tag, JsonValue value) {
    return switch (tag) {
      case TAG_PREFIX + "null" -> value instanceof JsonNull;
      case TAG_PREFIX + "bool" -> value instanceof JsonBoolean;
      case TAG_PREFIX + "int" -> JsonType.of(value) == JsonType.INTEGER;
      case TAG_PREFIX + "float" -> value instanceof JsonNumber;
      default -> false;
    };
  }

  private static JsonValue infer(String text, Location location, LoadReporter reporter)
      throws LoadException {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> new JsonNull();
      case "true", "True", "TRUE" -> new JsonBoolean(true);
      case "false", "False", "FALSE" -> new JsonBoolean(false);
      default ->
          text.charAt(0) > '9' ? new JsonString(text) : numberOrText(text, location, reporter);
    };
  }

  private static JsonValue numberOrText(String text, Location location, LoadReporter reporter)
      throws LoadException {
    if (DECIMAL.matcher(text).matches()) {
      JsonNumber number = LoaderLimits.number(text, location);
      if (LEADING_ZERO.matcher(text).matches()) {
        reporter.report(
            LoadRule.LEADING_ZERO,
            location,
            "%s is the number %s, but older YAML readers may take it as octal."
                .formatted(text, number),
            "Write %s, or \"%s\" for text.".formatted(number, text));
      }
      return number;
    }
    if (OTHER_BASE.matcher(text).matches()) {
      if (text.length() > 2 * Json.MAX_DIGITS) {
        throw LoaderLimits.numberTooLong(location);
      }
      BigInteger number = new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 8);
      return LoaderLimits.number(number.toString(), location);
    }
    if (NOT_FINITE.matcher(text).matches()) {
      throw new LoadException(
          LoadRule.INVALID_VALUE,
          location,
          "JSON has no number " + text + ".",
          "Leave the key out, or put the value in quotes if it is text.");
    }
    return new JsonString(text);
  }
}
