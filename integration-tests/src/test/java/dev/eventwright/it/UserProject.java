package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.condition.OS;

/**
 * A copy of a project under {@code src/it}, built by a Maven of its own. That Maven's local
 * repository is under {@code target}, and holds the jars of this build. It can fetch only what this
 * build has downloaded, so make whatever else a project needs a dependency of this module.
 */
final class UserProject {
  /** One for each JVM, since Maven does not lock its local repository. */
  static final Path REPOSITORY = Path.of(System.getProperty("inner.repository")).toAbsolutePath();

  private static final Path TEMPLATES = Path.of("src/it").toAbsolutePath();
  private static boolean installed;

  private final Path folder;

  /** Copies {@code src/it/<template>} to {@code folder}. */
  UserProject(String template, Path folder) throws IOException {
    this(folder);
    Checkout.copyFolder(TEMPLATES.resolve(template), folder);
  }

  /** Takes a project that is in {@code folder} already. */
  UserProject(Path folder) throws IOException {
    this.folder = folder;
    installEventwright();
  }

  /** Returns the smallest set-up, with the example's contracts and one more. */
  static UserProject shop(Path folder) throws IOException {
    UserProject shop = new UserProject("shop", folder);
    Checkout.copyFolder(Checkout.EXAMPLE_CONTRACTS, shop.file("src/main/events"));
    return shop;
  }

  /** Puts the contracts of a project under {@code src/it} in the repository, as a release would. */
  static void release(String template, String version) throws IOException {
    Path folder = REPOSITORY.resolve("com/example/%1$s/%1$s/%2$s".formatted(template, version));
    String name = template + "-" + version;
    Tools.eventwright(
        "pack",
        "--no-frozen",
        "--contracts=" + TEMPLATES.resolve(template).resolve("src/main/events"),
        "--out=" + folder.resolve(name + "-events.jar"));
    Files.writeString(
        folder.resolve(name + ".pom"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>com.example.%1$s</groupId><artifactId>%1$s</artifactId><version>%2$s</version>
          <packaging>pom</packaging>
        </project>
        """
            .formatted(template, version));
  }

  static List<Path> templates() {
    return Checkout.filesIn(TEMPLATES).stream()
        .filter(file -> file.endsWith("pom.xml") || file.endsWith("build.gradle"))
        .map(Path::getParent)
        .toList();
  }

  /** Puts what a release publishes in the repository. */
  static synchronized void installEventwright() throws IOException {
    if (installed) {
      return;
    }
    for (Path module : Checkout.published()) {
      String name = Checkout.artifactIdOf(module);
      Checkout.copy(module.resolve("pom.xml"), artifact(name, "pom"));
      Path jar = Checkout.jarOf(module);
      if (Files.exists(jar)) {
        Checkout.copy(jar, artifact(name, "jar"));
      }
    }
    installed = true;
  }

  private static Path artifact(String name, String extension) {
    return REPOSITORY.resolve(
        "dev/eventwright/%1$s/%2$s/%1$s-%2$s.%3$s".formatted(name, Checkout.VERSION, extension));
  }

  Command mvn(String... arguments) throws IOException, InterruptedException {
    return mvn(Map.of(), arguments);
  }

  Command mvn(Map<String, String> variables, String... arguments)
      throws IOException, InterruptedException {
    return Command.run(folder, mavenVariables(variables), mavenWords(arguments));
  }

  static List<String> mavenWords(String... arguments) {
    String program = OS.WINDOWS.isCurrentOs() ? "mvn.cmd" : "mvn";
    String settings = TEMPLATES.resolve("settings.xml").toString();
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("maven.home"), "bin", program).toString());
    words.addAll(
        List.of(
            "--batch-mode",
            "--no-transfer-progress",
            "--settings",
            settings,
            "--global-settings",
            settings));
    words.add("-Dmaven.repo.local=" + REPOSITORY);
    words.addAll(List.of(arguments));
    return words;
  }

  /** Returns the variables that Maven needs, and {@code variables}. */
  static Map<String, String> mavenVariables(Map<String, String> variables) {
    Map<String, String> environment = new TreeMap<>(variables);
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    environment.put(
        "OUTER_REPOSITORY", Path.of(System.getProperty("outer.repository")).toUri().toString());
    return environment;
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    Files.writeString(file(name), text);
  }

  void edit(String name, String from, String to) throws IOException {
    String text = Files.readString(file(name));
    assertThat(text).contains(from);
    write(name, text.replace(from, to));
  }

  /** Returns when each file was written, by its path from the project. */
  Map<String, FileTime> times(String... folders) throws IOException {
    Map<String, FileTime> times = new TreeMap<>();
    for (String name : folders) {
      for (Path file : Checkout.filesIn(file(name))) {
        String path = folder.relativize(file).toString().replace('\\', '/');
        times.put(path, Files.getLastModifiedTime(file));
      }
    }
    return times;
  }
}
