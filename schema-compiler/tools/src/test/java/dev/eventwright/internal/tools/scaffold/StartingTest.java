package dev.eventwright.internal.tools.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.tools.ProjectFixture;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What init and scaffold refuse, and how they name things. StartingIT builds their output. */
class StartingTest extends ProjectFixture {
  private static final String SCAFFOLD =
      "scaffold --contracts ~/events --package com.shop.events --out ~/main --test-out ~/test ";
  private static final String CONSUMER = "main/com/shop/OrderCreatedConsumer.java";
  private static final String TEST = "test/com/shop/OrderCreatedConsumerTest.java";

  @Test
  void initWritesALockedProjectAndKeepsARepositorysOwnFiles() throws IOException {
    put("My-Shop/README.md", "mine");

    assertThat(run("init ~/My-Shop --group-id org.int"))
        .isEqualTo(
            new Call(0, "", "Wrote the project org.int:My-Shop. Run `mvn test` in ~/My-Shop.\n"));

    assertThat(project.resolve("My-Shop/README.md")).hasContent("mine");
    assertThat(project.resolve("My-Shop/.gitignore")).hasContent("target/");
    assertThat(project.resolve("My-Shop/src/main/java/org/int_/my_shop/Billing.java")).exists();
    assertThat(project.resolve("My-Shop/pom.xml"))
        .content()
        .contains("<packageName>org.int_.my_shop.events</packageName>")
        .doesNotContain("{{");
    RunResult frozen =
        new CompilerRun(project.resolve("My-Shop/src/main/events"), BaselineSource.LOCK, true)
            .check();
    assertThat(frozen.findings()).isEmpty();
    assertThat(frozen.summary()).isEqualTo("Checked 1 contract.");
  }

  @ParameterizedTest
  @CsvSource({
    "pom.xml, ~/shop/pom.xml exists",
    "src/main/events/draft.yaml, ~/shop/src/main/events exists",
    "src/test/java/com/example/shop/BillingTest.java, BillingTest.java exists"
  })
  void initWritesNothingIntoAProject(String file, String message) throws IOException {
    put("shop/" + file, "mine");

    Call call = run("init ~/shop");

    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err().replace('\\', '/')).contains(message + ", so nothing was written.");
    try (var paths = Files.walk(project)) {
      assertThat(paths.filter(Files::isRegularFile)).singleElement().matches(p -> p.endsWith(file));
    }
  }

  @ParameterizedTest
  @CsvSource({"init ~/a&b, --artifact-id", "init ~/a --group-id <x>, --group-id"})
  void initRefusesWhatIsNoMavenId(String command, String option) {
    assertThat(run(command).err()).contains("is not a Maven id. Give " + option + " one of");
    assertThat(project).isEmptyDirectory();
  }

  @Test
  void scaffoldWritesAConsumerOfEveryMajor() throws IOException {
    put("events/order.yaml", ORDER + "---\n" + ORDER.replace("1.0.0", "2.0.0"));

    assertThat(run(SCAFFOLD + "--event Order.Created").exit()).isZero();

    assertThat(project.resolve(CONSUMER))
        .content()
        .contains(
            "operation = \"shop.order-created\"",
            "throw new UnsupportedOperationException(\"OrderCreatedConsumer.onOrderCreatedV2 is not written yet.\");",
            "class OrderCreatedConsumer implements OrderCreatedHandler, OrderCreatedV2Handler")
        .doesNotContain("trigger");
    assertThat(project.resolve(TEST)).content().contains("void handlesOrderCreatedV2()");
  }

  @ParameterizedTest
  @CsvSource({CONSUMER + "," + TEST, TEST + "," + CONSUMER})
  void scaffoldWritesNeitherFileIfOneExists(String taken, String other) throws IOException {
    put("events/order.yaml", ORDER);
    put(taken, "mine");

    Call call = run(SCAFFOLD + "--event Order.Created");

    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err()).endsWith("exists, so nothing was written. Choose another class name.\n");
    assertThat(project.resolve(taken)).hasContent("mine");
    assertThat(project.resolve(other)).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--lambda | Name the event to handle. The events are Order.Created.",
        "--event order.created | There is no event \"order.created\". Did you mean",
        "--event Refund | There is no event \"Refund\". The events are Order.Created.",
        "--event Order.Created --class Billing.java | is not a usable class name",
        "--event Order.Created --class ../Billing | is not a usable class name",
        "--event Order.Created --class= | is not a usable class name",
        "--event Order.Created --lambda | No one Lambda trigger carries Order.Created."
      })
  void scaffoldNamesAWrongCall(String options, String message) throws IOException {
    put("events/order.yaml", ORDER.replace("sqs", "rabbitmq"));

    Call call = run(SCAFFOLD + options);

    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err()).contains(message);
    assertThat(project.resolve("main")).doesNotExist();
  }

  @Test
  void scaffoldReportsABrokenContract() throws IOException {
    put("events/order.yaml", ORDER.replace("sqs", "pigeon"));

    Call call = run(SCAFFOLD + "--event Order.Created");

    assertThat(call.exit()).isEqualTo(1);
    assertThat(call.out()).contains("order.yaml:4:");
  }
}
