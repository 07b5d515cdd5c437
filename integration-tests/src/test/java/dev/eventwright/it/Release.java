package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.util.diff.Chunk;
import org.assertj.core.util.diff.Delta;
import org.assertj.core.util.diff.DiffUtils;

/** What one release left in {@code src/releases}. CONTRIBUTING.md lists its files. */
record Release(String version) {
  /** Names {@link #all} to a parameterized test. */
  static final String ALL = "dev.eventwright.it.Release#all";

  /** Names {@link #sinceSecond}, for what 0.1.0 did not store. */
  static final String SINCE_0_2 = "dev.eventwright.it.Release#sinceSecond";

  static final String PACKAGE = "--package=shop.events";
  private static final Path FOLDER = Path.of("src/releases").toAbsolutePath();

  static List<Release> all() throws IOException {
    try (Stream<Path> folders = Files.list(FOLDER)) {
      List<Release> releases =
          folders
              .filter(Files::isDirectory)
              .sorted()
              .map(folder -> new Release(folder.getFileName().toString()))
              .toList();
      assertThat(releases).isNotEmpty();
      return releases;
    }
  }

  static List<Release> sinceSecond() throws IOException {
    return all().stream().filter(release -> !release.isFirst()).toList();
  }

  boolean isFirst() {
    return version.equals("0.1.0");
  }

  Path file(String name) {
    return FOLDER.resolve(version).resolve(name);
  }

  String read(String name) {
    return Checkout.read(file(name));
  }

  StoredLetter letter(String name) throws IOException {
    return TemplateFile.JSON.readValue(read(name), StoredLetter.class);
  }

  /** Reads a table's rows or items. */
  List<Map<String, Object>> rows(String name) throws IOException {
    return TemplateFile.JSON.readValue(read(name), new TypeReference<>() {});
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    Files.writeString(file(name), text + "\n");
  }

  void writeJson(String name, Object value) throws IOException {
    write(name, TemplateFile.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(value));
  }

  GeneratedContracts contracts() throws IOException {
    return GeneratedContracts.of(file("events"));
  }

  /** Runs {@code infra} on its contracts, with the lock and the jar in the output folder. */
  Command infra(Path settings, Path classes, Path out, String... options) {
    return Tools.infra(file("events"), settings, classes, out.resolve("shop.jar"), options);
  }

  /** Fails unless each difference from this release is allowed, and each listed break is real. */
  void assertAllows(String kind, List<String> differences) {
    AllowedBreaks allowed =
        new AllowedBreaks(
            read("undocumented.txt"),
            read("breaks.txt"),
            Checkout.read(Checkout.ROOT.resolve("CHANGELOG.md")));
    assertThat(allowed.problems(kind, differences)).as("release %s", version).isEmpty();
  }

  /** Returns each lost line as {@code -NUMBER TEXT}, and each new line as {@code +NUMBER TEXT}. */
  static List<String> changedLines(String expected, String actual) {
    List<String> changes = new ArrayList<>();
    for (Delta<String> delta :
        DiffUtils.diff(expected.lines().toList(), actual.lines().toList()).getDeltas()) {
      changes.addAll(numbered("-", delta.getOriginal()));
      changes.addAll(numbered("+", delta.getRevised()));
    }
    return changes;
  }

  private static List<String> numbered(String sign, Chunk<String> chunk) {
    return IntStream.range(0, chunk.size())
        .mapToObj(i -> sign + (chunk.getPosition() + i + 1) + " " + chunk.getLines().get(i))
        .toList();
  }

  /** Compiles its program with the code that it generated. */
  Path compileAsReleased(Path classes) throws IOException {
    Tools.compile(List.of("-proc:none"), classes, file("program"), file("generated"));
    Checkout.copyFolder(file("generated/META-INF"), classes.resolve("META-INF"));
    return classes;
  }

  /** Compiles its program with code that this build generates, and leaves that code there too. */
  Path compileAfresh(Path classes) {
    Tools.eventwright(
        "generate", "--frozen", "--contracts=" + file("events"), "--out=" + classes, PACKAGE);
    Tools.compileConsumers(classes, file("program"), classes);
    return classes;
  }

  @Override
  public String toString() {
    return version;
  }
}
