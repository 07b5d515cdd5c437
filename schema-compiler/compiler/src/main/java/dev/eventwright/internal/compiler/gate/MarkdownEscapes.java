package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.compiler.report.TerminalEscapes;
import dev.eventwright.internal.model.json.ShortJson;
import java.util.regex.Pattern;

/** Escapes users' text so that Markdown shows it as written. */
public final class MarkdownEscapes {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$]");

  /** What GitHub turns into a mention, an issue, an emoji or a link, even when escaped. */
  private static final Pattern LINKED = Pattern.compile("@|#|:(?=\\S)|(?<=(?i:www))\\.");

  private MarkdownEscapes() {}

  /** Returns the text on one line, such that it renders as written. */
  public static String text(String text) {
    String line = TerminalEscapes.line(text.strip().replaceAll("\\s+", " "));
    return LINKED.matcher(MARKUP.matcher(line).replaceAll("\\\\$0")).replaceAll("$0<!-- -->");
  }

  /** Returns a code span for a table. A backtick or a bar can stand only in a JSON string. */
  static String code(JsonValue json) {
    return "`"
        + TerminalEscapes.line(ShortJson.of(json)).replace("`", "\\u0060").replace("|", "\\u007c")
        + "`";
  }
}
