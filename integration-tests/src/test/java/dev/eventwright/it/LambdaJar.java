package dev.eventwright.it;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The example and a consumer for each other trigger, packaged as the docs say. The first test JVM
 * of a build to need it builds it for all.
 */
final class LambdaJar {
  private static final Path JAR =
      Path.of("target/billing-" + System.getProperty("build.time").replace(":", "") + ".jar")
          .toAbsolutePath();

  private LambdaJar() {}

  static synchronized Path path() throws IOException, InterruptedException {
    try (FileChannel turn = FileChannel.open(Path.of("target/billing.lock"), CREATE, WRITE)) {
      turn.lock();
      if (!Files.exists(JAR)) {
        Path folder = Files.createTempDirectory(Path.of("target"), "billing").toAbsolutePath();
        UserProject billing = new UserProject("billing", folder);
        Checkout.copyFolder(
            Checkout.ROOT.resolve("schemas-example/src/main"), billing.file("src/main"));
        // The demo needs a database, and no function does.
        Files.delete(billing.file("src/main/java/com/example/shop/Demo.java"));
        Files.delete(billing.file("src/main/java/com/example/shop/OutboxDemo.java"));
        billing.mvn("package").passed();
        Files.move(billing.file("target/billing-1.0.0.jar"), JAR);
      }
    }
    return JAR;
  }
}
