package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/**
 * One YAML or JSON file, parsed into its documents.
 *
 * @param documents those that could be read, without the empty ones
 * @param complete false when an error ended the reading
 */
record ParsedFile(List<Root> documents, boolean complete) {
  /** What bytes of another encoding become when they are read as UTF-8. */
  private static final Pattern NOT_TEXT = Pattern.compile("[\\x00\\x{FFFD}]");

  /** Git's conflict marker, or a Markdown fence, at the start of a line. */
  private static final Pattern LEFTOVER = Pattern.compile("(?m)^(?:(<{7} )|```)");

  /** One document, and whether it has an error. */
  record Root(ParsedNode node, boolean failed) {}

  /** Reads a file as JSON or YAML, by the end of its name. */
  static ParsedFile parse(String file, byte[] bytes, Diagnostics diagnostics) {
    return parse(file, bytes, false, diagnostics);
  }

  /** Does the same, and with {@code intrinsics} takes CloudFormation's tags in YAML. */
  static ParsedFile parse(String file, byte[] bytes, boolean intrinsics, Diagnostics diagnostics) {
    List<Root> documents = new ArrayList<>();
    try {
      String text = decode(file, bytes);
      refuseLeftovers(file, text);
      if (file.toLowerCase(Locale.ROOT).endsWith(".json")) {
        JsonReader.read(file, text, diagnostics, documents::add);
      } else {
        YamlReader.read(file, text, intrinsics, diagnostics, documents::add);
      }
      return new ParsedFile(documents, true);
    } catch (LoadException refusal) {
      diagnostics.add(refusal.diagnostic());
      return new ParsedFile(documents, false);
    }
  }

  /**
   * Reports a merge marker or a Markdown fence. A parser would blame a nearby line, or read it as
   * text.
   */
  private static void refuseLeftovers(String file, String text) throws LoadException {
    Matcher leftover = LEFTOVER.matcher(text);
    // The pattern is slow, and nearly every file has neither.
    if ((text.contains("<<<<<<<") || text.contains("```")) && leftover.find()) {
      boolean conflict = leftover.group(1) != null;
      throw new LoadException(
          LoadRule.SYNTAX_ERROR,
          locate(file, text, leftover.start()),
          conflict ? "A merge conflict starts here." : "This line is a Markdown code fence.",
          conflict ? "Resolve it, and remove its markers." : "Remove the lines of backticks.");
    }
  }

  private static String decode(String file, byte[] bytes) throws LoadException {
    if (bytes.length > LoaderLimits.FILE_BYTES) {
      throw new LoadException(
          LoadRule.LIMIT_EXCEEDED,
          Location.startOf(file),
          "The file is larger than " + LoaderLimits.FILE_MEBIBYTES + " MiB.",
          "Split it into files that refer to each other with $ref.");
    }
    StringWriter decoded = new StringWriter(bytes.length);
    try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
      reader.transferTo(decoded);
    } catch (IOException malformed) {
      throw notUtf8(file, new String(bytes, StandardCharsets.UTF_8));
    }
    String text = decoded.toString();
    if (text.indexOf(0) >= 0) {
      throw notUtf8(file, text);
    }
    return text;
  }

  private static LoadException notUtf8(String file, String text) {
    Matcher bad = NOT_TEXT.matcher(text);
    Location location = locate(file, text, bad.find() ? bad.start() : 0);
    return new LoadException(
        LoadRule.FILE_UNREADABLE, location, "The file is not UTF-8 text.", "Save it as UTF-8.");
  }

  /** Returns the line and column of a character. */
  static Location locate(String file, String text, int index) {
    List<String> lines = (text.substring(0, index) + "^").lines().toList();
    String last = lines.get(lines.size() - 1);
    return new Location(file, lines.size(), last.codePointCount(0, last.length()));
  }
}
