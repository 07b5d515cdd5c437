package dev.eventwright.it;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the code blocks, links and headings of a page. */
final class Markdown {
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)[^)]*\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#{1,6} +(.*\\S) *$");

  private Markdown() {}

  static List<String> blocks(Path page, String language) {
    return Pattern.compile("(?ms)^ *```" + language + " *\n(.*?)^ *```")
        .matcher(Checkout.read(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** Returns the targets of the links and images that stay within the repository. */
  static List<String> links(Path page) {
    String prose = withoutBlocks(page).replaceAll("`[^`]*`", "code");
    return LINK.matcher(prose).results().map(link -> link.group(1)).toList();
  }

  /**
   * Returns each heading's anchor, by <a
   * href="https://docs.github.com/en/get-started/writing-on-github/getting-started-with-writing-and-formatting-on-github/basic-writing-and-formatting-syntax#section-links">GitHub's
   * rules</a>.
   */
  static List<String> anchors(Path page) {
    Map<String, Integer> seen = new HashMap<>();
    return HEADING
        .matcher(withoutBlocks(page))
        .results()
        .map(heading -> heading.group(1).replaceAll("]\\([^)]*\\)", "").toLowerCase(Locale.ROOT))
        .map(text -> text.replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-'))
        .map(
            anchor -> {
              int repeats = seen.merge(anchor, 1, Integer::sum) - 1;
              return repeats == 0 ? anchor : anchor + "-" + repeats;
            })
        .toList();
  }

  private static String withoutBlocks(Path page) {
    return Checkout.read(page).replaceAll("(?ms)^ *```.*?^ *```", "");
  }
}
