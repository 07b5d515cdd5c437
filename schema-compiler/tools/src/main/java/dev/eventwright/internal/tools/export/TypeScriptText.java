package dev.eventwright.internal.tools.export;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Regex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes names, strings and comments as TypeScript source, escaped so that they cannot become code.
 */
final class TypeScriptText {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_$][\\w$]*");

  /** Line separators, and the invisible characters that can make code read as other code. */
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  private TypeScriptText() {}

  static String string(String text) {
    return visible(new JsonString(text).toString());
  }

  /** Returns a property's name in a type. */
  static String name(String name) {
    return IDENTIFIER.matcher(name).matches() ? name : string(name);
  }

  /** Returns a property's name in an object, where a plain {@code __proto__} sets the prototype. */
  static String key(String name) {
    return name.equals("__proto__") ? "[\"__proto__\"]" : name(name);
  }

  static String value(JsonValue value) {
    if (value instanceof JsonObject object) {
      return object.members().entrySet().stream()
          .map(member -> key(member.getKey()) + ": " + value(member.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return value instanceof JsonArray array
        ? list(array.items(), TypeScriptText::value)
        : visible(value.toString());
  }

  static <T> String list(Collection<T> items, Function<T, String> write) {
    return items.stream().map(write).collect(Collectors.joining(", ", "[", "]"));
  }

  /** Returns the lines between braces, each indented. */
  static String block(List<String> lines) {
    return lines.isEmpty() ? "{}" : "{\n" + String.join("\n", lines).indent(2) + "}";
  }

  static String regExp(Regex regex) {
    return "new RegExp(" + string(UnicodePatterns.strict(regex.source())) + ", \"u\")";
  }

  /**
   * Returns a documentation comment and its line end, or nothing.
   *
   * @param deprecated the reason, which may be empty, or null when not deprecated
   */
  static String comment(@Nullable String description, @Nullable String deprecated) {
    List<String> lines = new ArrayList<>();
    if (description != null) {
      description.strip().lines().map(TypeScriptText::prose).forEach(lines::add);
    }
    if (deprecated != null) {
      lines.add(("@deprecated " + prose(deprecated.replaceAll("\\s+", " "))).strip());
    }
    if (lines.size() < 2) {
      return lines.isEmpty() ? "" : "/** " + lines.get(0) + " */\n";
    }
    return lines.stream()
        .map(line -> (" * " + line).stripTrailing())
        .collect(Collectors.joining("\n", "/**\n", "\n */\n"));
  }

  /** An at sign that starts a word would be a tag, or a directive to the compiler. */
  private static String prose(String line) {
    return visible(line.replace('\t', ' ')).replace("*/", "*\\/").replaceAll("(?<!\\w)@", "\\\\@");
  }

  private static String visible(String text) {
    return UNSEEN
        .matcher(text)
        .replaceAll(found -> "\\\\u{" + Integer.toHexString(found.group().codePointAt(0)) + "}");
  }
}
