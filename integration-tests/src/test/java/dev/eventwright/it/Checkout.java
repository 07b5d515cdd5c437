package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of this project. */
final class Checkout {
  static final String VERSION = System.getProperty("eventwright.version");
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final Path EXAMPLE_CONTRACTS = ROOT.resolve("schemas-example/src/main/events");
  static final Path EXAMPLE_SOURCES =
      ROOT.resolve("schemas-example/target/generated-sources/eventwright");
  static final Path COMMAND_LINE_JAR = ROOT.resolve("cli/target/eventwright.jar");

  private Checkout() {}

  static List<Path> modules() {
    return Pattern.compile("<module>(.*)</module>")
        .matcher(read(ROOT.resolve("pom.xml")))
        .results()
        .map(module -> ROOT.resolve(module.group(1)))
        .toList();
  }

  /** Returns the folder of each POM that a release deploys. */
  static List<Path> published() {
    return Stream.concat(Stream.of(ROOT), modules().stream())
        .filter(module -> !read(module.resolve("pom.xml")).contains("<unpublished>true<"))
        .toList();
  }

  /** Returns the modules that users depend on. */
  static List<Path> libraries() {
    return modules().stream()
        .filter(module -> read(module.resolve("pom.xml")).contains("<java.module>"))
        .toList();
  }

  static ModuleDescriptor javaModuleOf(Path library) {
    return ModuleFinder.of(jarOf(library)).findAll().iterator().next().descriptor();
  }

  /** Returns the module's artifact id, without {@code eventwright-}. */
  static String nameOf(Path module) {
    return artifactIdOf(module).replaceFirst("^eventwright-", "");
  }

  static String artifactIdOf(Path module) {
    String pom = read(module.resolve("pom.xml")).replaceFirst("(?s)<parent>.*?</parent>", "");
    return Pattern.compile("<artifactId>(.*?)<")
        .matcher(pom)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  static Path jarOf(Path module) {
    return module.resolve("target/eventwright-%s-%s.jar".formatted(nameOf(module), VERSION));
  }

  static List<Path> filesIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Fails unless a source root has each file that the plugin wrote for the example, unchanged. */
  static void assertHoldsTheExamplesSources(Path root) {
    assertThat(filesIn(EXAMPLE_SOURCES.resolve("com")))
        .isNotEmpty()
        .allSatisfy(
            file ->
                assertThat(root.resolve(EXAMPLE_SOURCES.relativize(file)))
                    .hasSameBinaryContentAs(file));
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void copy(Path from, Path to) throws IOException {
    Files.createDirectories(to.getParent());
    Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING);
  }

  static void copyFolder(Path from, Path to) throws IOException {
    for (Path file : filesIn(from)) {
      copy(file, to.resolve(from.relativize(file)));
    }
  }
}
