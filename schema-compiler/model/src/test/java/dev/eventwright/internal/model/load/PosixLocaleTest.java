package dev.eventwright.internal.model.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Containers and CI servers often have no locale, and Java then reads file names as ASCII. */
class PosixLocaleTest {
  @Test
  void aReferenceFindsAFileWhoseNameIsNotAscii(@TempDir Path folder) throws Exception {
    Files.writeString(Path.of(URI.create(folder.toUri() + "gr%C3%B6%C3%9Fe.yaml")), "type: string");
    Files.writeString(
        folder.resolve("c.yaml"),
        Loaded.HEAD + "payload: {properties: {size: {$ref: größe.yaml}}}");
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            PosixLocaleTest.class.getName(),
            folder.toString());
    java.environment().put("LC_ALL", "POSIX");

    String output =
        new String(java.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);

    assertThat(output).endsWith("[Order.Created 1.0.0] []");
  }

  public static void main(String[] arguments) {
    Diagnostics diagnostics = new Diagnostics();
    System.out.print(
        ContractLoader.load(Path.of(arguments[0]), diagnostics) + " " + diagnostics.sorted());
  }
}
