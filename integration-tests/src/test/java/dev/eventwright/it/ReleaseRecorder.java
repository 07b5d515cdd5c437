package dev.eventwright.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Has this build write a release's fixtures. It is no test: only {@code record-release} runs it,
 * through JUnit for the class path's sake.
 */
class ReleaseRecorder {
  private static final Release RELEASE = new Release(System.getProperty("release.version"));

  @TempDir private Path folder;

  @BeforeAll
  static void lock() throws IOException {
    String contracts = "--contracts=" + RELEASE.file("events");
    Tools.eventwright("lock", contracts);
    Files.createDirectories(RELEASE.file("stored"));
    Tools.eventwright("pack", contracts, "--out=" + RELEASE.file("stored/events.jar"));
  }

  @Test
  void apiAndNames() throws Exception {
    for (Path module : Checkout.libraries()) {
      if (module.getParent().endsWith("runtime")) {
        PublicApi.record(
            module.resolve("target/classes"), RELEASE.file("api/" + module.getFileName() + ".jar"));
      }
    }
    RELEASE.write("names.txt", String.join("\n", PublicNames.ofThisBuild()));
  }

  @Test
  void generatedCodeAndInfrastructure() throws IOException {
    Path classes = RELEASE.compileAfresh(folder.resolve("classes"));
    for (Path file : Checkout.filesIn(classes)) {
      String name = classes.relativize(file).toString();
      if (name.endsWith(".java") || name.startsWith("META-INF")) {
        Checkout.copy(file, RELEASE.file("generated/" + name));
      }
    }

    Path out = folder.resolve("infra");
    String previous = "--previous=" + RELEASE.file("previous-template.yaml");
    RELEASE
        .infra(RELEASE.file("infrastructure.yaml"), classes, out, previous, "--accept=Audit")
        .passed();
    for (String name : List.of("infrastructure.lock", "manifest.json")) {
      Checkout.copy(out.resolve(name), RELEASE.file("stored/" + name));
    }
  }

  @Test
  void aNewProjectAndItsConsumersJar() throws Exception {
    Command.java(folder, Map.of(), "-jar", Checkout.COMMAND_LINE_JAR.toString(), "init", "billing")
        .passed();
    UserProject project = new UserProject(folder.resolve("billing"));
    Checkout.copyFolder(project.file(""), RELEASE.file("init"));

    project.mvn("compile", "eventwright:pack").passed();
    Checkout.copy(
        project.file("target/billing-1.0.0-SNAPSHOT-consumers.jar"),
        RELEASE.file("stored/consumers.jar"));
  }

  @Test
  void messages() throws Exception {
    new MessageRecorder(RELEASE).record();
  }

  @Test
  void failedMessages() throws Exception {
    new FailureRecorder(RELEASE, folder).record();
  }

  @Test
  void tables() throws Exception {
    new TableRecorder(RELEASE).record();
  }
}
