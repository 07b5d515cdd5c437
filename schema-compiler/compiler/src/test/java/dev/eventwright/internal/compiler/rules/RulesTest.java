package dev.eventwright.internal.compiler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.diagnostic.Rule;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RulesTest {
  private static final Pattern ENTRY = Pattern.compile("(?m)^#+ `?([A-Z]+(?:_[A-Z0-9]+)*)`?$");

  private static List<Path> filesIn(Path folder, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }

  /** Searches the compiled classes, so that a new enum of rules cannot be overlooked. */
  private static List<String> declaredIds() throws Exception {
    List<String> ids = new ArrayList<>();
    for (String module : List.of("model", "compiler")) {
      Path classes = Path.of("..", module, "target", "classes");
      for (Path file : filesIn(classes, ".class")) {
        String name =
            classes.relativize(file).toString().replace(".class", "").replace(File.separator, ".");
        Class<?> type = Class.forName(name, false, Rule.class.getClassLoader());
        if (type.isEnum() && Rule.class.isAssignableFrom(type)) {
          Stream.of(type.getEnumConstants()).forEach(rule -> ids.add(((Rule) rule).name()));
        }
      }
    }
    assertThat(ids).contains("SYNTAX_ERROR", "CLOSED_OBJECT", "KEY_UNUSABLE");
    return ids;
  }

  @Test
  void eachRuleHasOneEntryInTheDocsAndEachEntryARule() throws Exception {
    List<String> entries = new ArrayList<>();
    for (Path page : filesIn(Path.of("..", "..", "docs"), "-rules.md")) {
      ENTRY.matcher(Files.readString(page)).results().forEach(it -> entries.add(it.group(1)));
    }

    assertThat(entries)
        .as("headings such as ### RULE_ID in docs/*-rules.md")
        .containsExactlyInAnyOrderElementsOf(declaredIds());
  }

  @Test
  void theSettingsKnowEachRuleByAnIdOfItsOwn() throws Exception {
    assertThat(RuleRegistry.ALL)
        .map(Rule::name)
        .doesNotHaveDuplicates()
        .containsExactlyInAnyOrderElementsOf(declaredIds());
  }
}
