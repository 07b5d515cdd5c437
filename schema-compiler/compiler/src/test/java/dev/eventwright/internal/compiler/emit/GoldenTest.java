package dev.eventwright.internal.compiler.emit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps real output in the repository, so that a change to the generator shows in its review. */
class GoldenTest {
  private static final Path GOLDEN = Path.of("src/test/golden");
  private static final Path ACTUAL = Path.of("target/golden");

  @Test
  void theOutputIsTheCheckedInOne() throws IOException {
    Sources sources = new Compiled(Sources.of(read(GOLDEN.resolve("contracts")))).sources;
    Files.createDirectories(ACTUAL);
    Map<String, String> generated = new TreeMap<>();
    for (String type : sources.types()) {
      generated.put(type + ".java", sources.source(type));
      Files.writeString(ACTUAL.resolve(type + ".java"), sources.source(type));
    }

    Map<String, String> expected = read(GOLDEN.resolve("events"));

    String remedy = "If the change is meant, copy " + ACTUAL + "/* to " + GOLDEN + "/events";
    assertThat(generated.keySet()).as(remedy).isEqualTo(expected.keySet());
    expected.forEach((file, text) -> assertThat(generated.get(file)).as(remedy).isEqualTo(text));
  }

  private static Map<String, String> read(Path folder) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        texts.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return texts;
  }
}
