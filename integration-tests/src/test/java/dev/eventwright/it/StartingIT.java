package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes the README's way from nothing to a caught breaking change. */
class StartingIT {
  private static final String CONTRACT = "src/main/events/order-created.yaml";

  @Test
  void initPassesItsTestsScaffoldsFailUntilWrittenAndABreakingChangeFails(@TempDir Path folder)
      throws Exception {
    String jar = Checkout.COMMAND_LINE_JAR.toString();
    Command.java(folder, Map.of(), "-jar", jar, "init", "billing").passed();
    UserProject project = new UserProject(folder.resolve("billing"));
    for (String transport : List.of("Sqs", "Sns", "Eventbridge", "Dynamodb", "Rabbitmq")) {
      scaffoldTwoMajors(project, transport);
    }

    // Frozen, as on a CI server.
    String unwritten =
        project
            .mvn(Map.of("CI", "true"), "eventwright:scaffold", "-Devent=Order.Created", "test")
            .failed();
    assertThat(unwritten)
        .contains(
            "Tests run: 19, Failures: 16, Errors: 0",
            "OrderCreatedConsumer.onOrderCreated is not written yet.",
            "DynamodbSentConsumer.onDynamodbSentV2 failed, or is not written yet.");

    removeThePlaceholders(project.file("src/main/java"));
    String output = project.mvn("test").passed();

    // init's 3, the goal's 1, 4 for each of three triggers, the table's 1 and RabbitMQ's 2.
    assertThat(output).contains("Tests run: 19, Failures: 0, Errors: 0, Skipped: 0");
    assertThat(output).doesNotContain("[WARNING]");

    project.edit(CONTRACT, "[orderId, total]", "[orderId]");
    String log = project.mvn("test").failed();
    String shown = log.replace(project.file("").toRealPath() + File.separator, "");
    assertThat(Markdown.blocks(Checkout.ROOT.resolve("README.md"), "console"))
        .singleElement()
        .satisfies(block -> assertThat(shown.replace('\\', '/')).contains(block));
  }

  private static void removeThePlaceholders(Path sources) throws IOException {
    try (Stream<Path> files = Files.walk(sources)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.writeString(
            file, Checkout.read(file).replaceAll("throw new UnsupportedOperationException.*", ""));
      }
    }
  }

  private static void scaffoldTwoMajors(UserProject project, String transport) throws Exception {
    String first =
        Checkout.read(project.file(CONTRACT))
            .replace("Order.Created", transport + ".Sent")
            .replace("sqs", transport.toLowerCase());
    project.write(
        "src/main/events/" + transport + ".yaml",
        first + "---\n" + first.replace("1.0.0", "2.0.0"));
    String contracts = "--contracts=" + project.file("src/main/events");
    Tools.eventwright("lock", contracts);
    Tools.eventwright(
        "scaffold",
        contracts,
        "--event=" + transport + ".Sent",
        "--package=com.example.billing.events",
        "--out=" + project.file("src/main/java"),
        "--test-out=" + project.file("src/test/java"),
        transport.equals("Rabbitmq") ? "--class=org.other.Listener" : "--lambda");
  }
}
