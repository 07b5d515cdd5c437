package dev.eventwright.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A producer packs its contracts, and a consumer generates from the jar. */
class ProducersTest extends CommandLineFixture {
  private static final String PACK = "pack --contracts ~/events --out ~/dist/orders.jar";
  private static final String TAKE = "generate --out ~/out --package shop --producer ";

  @BeforeEach
  void createProducer() throws IOException {
    put("events/order.yaml", ORDER.replace("{ type: number }", "{ $ref: types/money.yaml }"));
    put("events/paid.yaml", ORDER.replace("Created", "Paid"));
    put("events/types/money.yaml", "{ type: object, properties: { cents: { type: integer } } }");
  }

  @Test
  void theJarHoldsTheContractsAndTheLockAndNothingElse() throws IOException {
    put("events/notes.md", "Not for consumers.");
    put("events/.draft.yaml", ORDER);
    run(LOCK);

    assertThat(run(PACK))
        .isEqualTo(new Call(0, "", "Packed the contracts into ~/dist/orders.jar.\n"));

    try (ZipFile jar = new ZipFile(project.resolve("dist/orders.jar").toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .containsExactly(
              "META-INF/eventwright/events.lock/Order.Created-1.0.0.lock",
              "META-INF/eventwright/events.lock/Order.Paid-1.0.0.lock",
              "META-INF/eventwright/order.yaml",
              "META-INF/eventwright/paid.yaml",
              "META-INF/eventwright/types/money.yaml");
    }
    assertThat(run("check --contracts ~/events --against ~/dist/orders.jar").exit()).isZero();
  }

  @Test
  void equalContractsGiveAnEqualJar() throws IOException {
    run(PACK);
    Files.setLastModifiedTime(project.resolve("events/order.yaml"), FileTime.fromMillis(0));
    run(PACK.replace("orders.jar", "again.jar"));

    assertThat(project.resolve("dist/again.jar"))
        .hasSameBinaryContentAs(project.resolve("dist/orders.jar"));
  }

  @Test
  void aBreakingChangeOrAFrozenDraftIsNotPacked() throws IOException {
    assertThat(run(PACK + " --frozen").out()).contains("error VERSION_NOT_LOCKED");
    run(LOCK);
    put("events/paid.yaml", ORDER.replace("Created", "Paid").replace("number", "string"));

    assertThat(run(PACK).exit()).isEqualTo(1);
    assertThat(project.resolve("dist")).doesNotExist();
  }

  @Test
  void aConsumerGetsTheProducersOwnCodeAndNoneOfItsWarnings() {
    run(PACK);
    run(GENERATE.replace("~/out", "~/own"));

    assertThat(run(TAKE + "~/dist/orders.jar --frozen"))
        .isEqualTo(
            new Call(0, "", "Generated 14 sources from 2 contracts: 14 written, 0 removed.\n"));

    for (String name : List.of("OrderCreated", "OrderPaidCodec", "Money")) {
      assertThat(project.resolve("out/shop/" + name + ".java"))
          .hasSameBinaryContentAs(project.resolve("own/shop/" + name + ".java"));
    }
  }

  @Test
  void exportTakesSeveralServicesWhoseSharedSchemasHaveOneName() throws IOException {
    run(PACK);
    put(
        "own/refund.yaml",
        ORDER
            .replace("Created", "Refunded")
            .replace("{ type: number }", "{ $ref: types/money.yaml }"));
    put("own/types/money.yaml", "{ type: object, properties: { amount: { type: number } } }");
    String both = " --out ~/out --contracts ~/own --contracts ~/dist/orders.jar";

    assertThat(run("export typescript" + both).err())
        .isEqualTo("Exported 3 events to ~/out/events.ts.\n");
    assertThat(run("export asyncapi" + both).exit()).isZero();
    assertThat(project.resolve("out/events.ts"))
        .content()
        .contains("cents?: number", "amount?: number");
    assertThat(project.resolve("out/asyncapi.yaml")).content().contains("cents:", "amount:");
  }

  @Test
  void aProducerTakesNoBaseline() {
    assertThat(run(TAKE + "~/events --against ~/events").err())
        .contains("Leave out --contracts and --against.");
  }

  @Test
  void whatIsNoLongerPickedIsRemovedWhateverTheJarIsCalled() {
    run(PACK);
    run(TAKE + "~/dist/orders.jar --event Order.Created");
    assertThat(project.resolve("out/shop/Money.java")).exists();
    assertThat(run(TAKE + "~/dist/orders.jar --event Order.Created").err()).contains("up to date");

    run(PACK.replace("orders.jar", "orders-2.jar"));
    run(TAKE + "~/dist/orders-2.jar --event Order.Paid");

    assertThat(project.resolve("out/shop").toFile().list())
        .hasSize(6)
        .allMatch(name -> name.startsWith("OrderPaid"));
  }

  @Test
  void ownContractsNeverReplaceAProducersFiles() throws IOException {
    run(TAKE + "~/events");
    put("own/order.yaml", ORDER);

    Call call = run(GENERATE.replace("~/events", "~/own"));

    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err()).contains("is also generated from a producer's contracts");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --producer ~/events --event order.created | events has no event "order.created". Did you mean "Order.Created"?
          --producer ~/events --event Refund        | It has Order.Created, Order.Paid.
          --producer ~/none.jar                     | ~/none.jar does not exist.
          --producer ~/events/paid.yaml             | ~/events/paid.yaml is not a jar
          --producer ~/classes.jar                  | Name the jar whose classifier is "events".
          --contracts ~/events --event Order.Paid   | --event picks among a producer's contracts.
          """)
  void aWrongCallNamesItsCause(String options, String message) throws IOException {
    new ZipOutputStream(Files.newOutputStream(project.resolve("classes.jar"))).close();

    Call call = run("generate --out ~/out --package shop " + options);

    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err()).contains(message);
    assertThat(project.resolve("out")).doesNotExist();
  }
}
