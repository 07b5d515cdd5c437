package dev.eventwright.internal.model.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.examples.ExampleChecks;
import dev.eventwright.internal.compiler.lint.Lint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ContractDocsTest {
  private static String page(String name) throws IOException {
    return Files.readString(Path.of("..", "..", "docs", name));
  }

  @Test
  void theReferenceNamesEachKeyAndKeyword() throws IOException {
    assertThat(page("contracts.md"))
        .contains(ContractReader.KEYS.stream().map(key -> "`" + key + "`").toList())
        .contains(Keywords.CONSTRAIN.stream().map(key -> "`" + key).toList());
  }

  @Test
  void theReferencesExampleHasNoFinding() throws IOException {
    String[] files =
        Pattern.compile("```yaml\\R# src/main/events/(\\S+)\\R([^`]+)```")
            .matcher(page("contracts.md"))
            .results()
            .flatMap(block -> Stream.of(block.group(1), block.group(2)))
            .toArray(String[]::new);
    Loaded loaded = Loaded.files(files);
    Lint.check(loaded.contracts(), loaded.diagnostics());
    ExampleChecks.check(loaded.contracts(), loaded.diagnostics());

    assertThat(loaded.contract().examples()).hasSize(1);
    assertThat(loaded.findings()).isEmpty();
  }
}
