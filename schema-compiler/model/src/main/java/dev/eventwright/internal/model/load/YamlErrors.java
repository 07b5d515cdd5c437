package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Location;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;

/** Turns the YAML parser's complaints into a cause and a fix. */
final class YamlErrors {
  private static final Pattern TAB_IN_INDENT = Pattern.compile("[ -]*\t");

  /** What looks like the start of a list item, and is not. */
  private static final Pattern FALSE_DASH = Pattern.compile(" *(?:[–—•]|-[^-\\s])");

  /** An invisible character in the indentation, or after a dash or a key's colon. */
  private static final Pattern FALSE_SPACE =
      Pattern.compile("[ -]*+(?:[^:#]++:)??(" + UnquotedTextChecks.INVISIBLE.pattern() + ")");

  private YamlErrors() {}

  static Location locate(String file, Mark mark) {
    return new Location(file, mark.getLine() + 1, mark.getColumn() + 1);
  }

  /** Explains a failure. If it has no position, the place that the parser had reached is used. */
  static LoadException explain(RuntimeException failure, String text, Location reached) {
    String file = reached.file();
    if (failure instanceof ReaderException unprintable) {
      int codePoint = unprintable.getCodePoint();
      return new LoadException(
          LoadRule.SYNTAX_ERROR,
          ParsedFile.locate(file, text, Math.max(0, text.indexOf(codePoint))),
          "YAML does not allow the character U+%04X.".formatted(codePoint),
          "Remove it, or write it as an escape between double quotes.");
    }
    if (!(failure instanceof MarkedYamlEngineException marked)) {
      return invalid(reached, String.valueOf(failure.getMessage()), "Correct it here.");
    }
    Location at = marked.getProblemMark().map(mark -> locate(file, mark)).orElse(reached);
    Location start = marked.getContextMark().map(mark -> locate(file, mark)).orElse(at);
    List<String> lines = text.lines().limit(at.line()).toList();
    String line = lineOf(lines, at.line());
    String problem = marked.getProblem();
    String context = String.valueOf(marked.getContext());
    if (context.contains("quoted scalar") && problem.contains("found unexpected")) {
      return invalid(start, "this quote is never closed", "Add the closing quote.");
    }
    if (context.contains("double-quoted scalar")) {
      return invalid(at, problem, "Use single quotes, in which a backslash is itself.");
    }
    if (TAB_IN_INDENT.matcher(line).lookingAt()) {
      Location tab = new Location(file, at.line(), line.indexOf('\t') + 1);
      return invalid(tab, "this line is indented with a tab", "Indent with spaces.");
    }
    if (problem.contains("TAB")) {
      return invalid(at, "a tab cannot stand here", "Use a space.");
    }
    // A line with no key runs on into the next, and the parser may only notice there.
    for (int number : List.of(at.line(), start.line(), at.line() - 1)) {
      Matcher space = FALSE_SPACE.matcher(lineOf(lines, number));
      if (space.lookingAt()) {
        return UnquotedTextChecks.notASpace(
            new Location(file, number, space.start(1) + 1), space.group(1).charAt(0));
      }
    }
    if (context.contains("simple key")
        && FALSE_DASH.matcher(lineOf(lines, start.line())).lookingAt()) {
      return invalid(start, "this line is no list item", "Start it with a plain - and a space.");
    }
    if (problem.contains("cannot start any token")) {
      return invalid(
          at,
          "unquoted text cannot start with this character",
          "Remove it, or put the text in straight quotes.");
    }
    if (context.contains("simple key")) {
      return invalid(start, "this line has no key", "Put a colon and a space after the key.");
    }
    if (context.contains("flow")) {
      return invalid(
          at,
          problem,
          "Close the bracket or brace on line %s, and quote any text in it that has , : # [ ] { or }."
              .formatted(start.line()));
    }
    return invalid(
        at,
        problem,
        "Check the indentation and the space after each colon, and quote text that holds \": \" or"
            + " starts with punctuation.");
  }

  private static String lineOf(List<String> lines, int number) {
    return number >= 1 && number <= lines.size() ? lines.get(number - 1) : "";
  }

  private static LoadException invalid(Location location, String problem, String fix) {
    String oneLine = problem.replaceAll("\\p{Cntrl}", " ").strip();
    return new LoadException(
        LoadRule.SYNTAX_ERROR, location, "The file is not valid YAML: " + oneLine + ".", fix);
  }
}
