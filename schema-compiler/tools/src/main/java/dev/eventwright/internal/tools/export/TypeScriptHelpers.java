package dev.eventwright.internal.tools.export;

import dev.eventwright.internal.BundledFiles;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The functions that exported TypeScript calls. A file gets only those that it needs, so that it
 * passes {@code noUnusedLocals}. In the resource files, blank lines separate the functions.
 */
final class TypeScriptHelpers {
  private static final Pattern DECLARED =
      Pattern.compile("(?m)^(?:export )?(?:function|type|const) (\\w+)");
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final Pattern COMMENT = Pattern.compile("(?m)^\\s*(?:/\\*\\*|//).*");

  private final Map<String, String> sources = new LinkedHashMap<>();
  private final Set<String> used = new HashSet<>();

  TypeScriptHelpers() {
    for (String resource : List.of("rules.ts", "formats.ts")) {
      for (String source : resource(resource).split("\n\n", -1)) {
        DECLARED.matcher(source).results().forEach(name -> sources.put(name.group(1), source));
      }
    }
  }

  static String resource(String name) {
    return BundledFiles.text(TypeScriptHelpers.class, name).replace("\r", "").strip();
  }

  /** Returns the name, and notes that the file needs it and all that it mentions. */
  String use(String name) {
    if (used.add(name)) {
      String code = COMMENT.matcher(Objects.requireNonNull(sources.get(name), name)).replaceAll("");
      WORD.matcher(code)
          .results()
          .map(MatchResult::group)
          .filter(sources::containsKey)
          .forEach(this::use);
    }
    return name;
  }

  String call(String name, String... arguments) {
    return use(name) + "(" + String.join(", ", arguments) + ")";
  }

  List<String> declarations() {
    return sources.keySet().stream().filter(used::contains).map(sources::get).toList();
  }
}
