package dev.eventwright.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventContractsProcessorTest extends ContractsFixture {
  private static final JavaFileObject CONSUMER =
      shop(
          "@EventConsumer(operation = \"shop\")",
          "class Shop implements OrderCreatedHandler { OrderCreatedPublisher orders;",
          "ShopPipeline generatedLater;",
          "public void onOrderCreated(OrderCreated e, EventContext c) {} }");

  @BeforeEach
  void writeAContract() throws IOException {
    put("events/order.yaml", ORDER);
  }

  @Test
  void generatesTheTypesAndThenTheirConsumerWithoutAWarning() {
    run().lock();

    Compilation compilation = compile(OWN, CONSUMER);

    assertThat(compilation).succeededWithoutWarnings();
    assertThat(compilation)
        .generatedSourceFile("shop.ShopPipeline")
        .contentsAsUtf8String()
        .contains("consumer.onOrderCreated(event, context);");
  }

  @Test
  void recordsAGeneratedPublisherOfAConsumerWhoseHandlerComesFromALibrary() {
    Compilation compilation =
        compile(
            OWN,
            shop(
                "@EventConsumer(operation = \"shop\")",
                "class Shop implements com.example.OrderCreatedHandler {",
                "OrderCreatedPublisher orders;",
                "public void onOrderCreated(com.example.OrderCreated e, EventContext c) {} }"));

    assertThat(compilation)
        .generatedFile(
            StandardLocation.CLASS_OUTPUT, "META-INF/eventwright-consumers/shop.Shop.json")
        .contentsAsUtf8String()
        .containsMatch("\"publishes\" : \\[ \\{\\s+\"eventType\" : \"Order.Created\"");
  }

  @Test
  void aBreakingChangeIsTheOnlyErrorAndNamesItsPlaceInTheContract() throws IOException {
    run().lock();
    put("events/order.yaml", ORDER.replace("1.0.0", "1.1.0").replace("string", "integer"));

    Compilation compilation = compile(OWN, CONSUMER);

    assertThat(compilation)
        .hadErrorContainingMatch("(?s)order.yaml:10:\\d+: error TYPE_CHANGED.*counter-example")
        .inFile(OWN)
        .onLine(1);
    Assertions.assertThat(compilation.errors())
        .allMatch(error -> error.getMessage(null).startsWith("[EventContracts]"));
  }

  @Test
  void aContractThatDoesNotLoadIsNotBlamedOnItsConsumer() throws IOException {
    put("events/order.yaml", ORDER.replace("sqs", "pigeon"));

    Compilation compilation = compile(OWN, CONSUMER);

    assertThat(compilation).hadErrorContaining("order.yaml:4:12: error INVALID_VALUE");
    Assertions.assertThat(compilation.errors())
        .noneMatch(error -> error.getMessage(null).startsWith("[EventConsumer]"));
  }

  @Test
  void aWrongSetUpIsAllThatIsReportedBesideASoundConsumer() {
    options.removeIf(option -> option.startsWith("-A"));

    Compilation compilation =
        compile(
            OWN,
            EventConsumerProcessorTest.source(
                "@EventConsumer(operation = \"shop\") class Shop implements OrderCreatedHandler {",
                EventConsumerProcessorTest.HANDLES + "}"));

    Assertions.assertThat(compilation.diagnostics())
        .singleElement()
        .matches(error -> error.getMessage(null).contains("no option -Aeventwright.contracts"));
  }

  @Test
  void aDraftIsAWarningUnlessFrozen() {
    Compilation draft = compile(OWN);
    assertThat(draft).succeeded();
    assertThat(draft).hadWarningContaining("warning VERSION_NOT_LOCKED");

    options.set(1, "-Aeventwright.frozen");
    assertThat(compile(OWN)).hadErrorContaining("error VERSION_NOT_LOCKED");
  }

  @Test
  void comparesWithAnotherBaseline() throws IOException {
    put("released/order.yaml", ORDER.replace("string", "integer"));
    options.add("-Aeventwright.against=" + project.resolve("released"));

    assertThat(compile(OWN)).hadErrorContaining("TYPE_CHANGED");
  }

  @Test
  void takesOnlyThePickedEventsOfAProducerAndNoneOfItsWarnings() throws IOException {
    put("events/paid.yaml", ORDER.replace("Created", "Paid"));
    run().pack(project.resolve("orders.jar"));
    options.add("-Aeventwright.producer.orders=" + project.resolve("orders.jar"));

    Compilation compilation =
        compile(annotated("shop.events", "producer = \"orders\", events = \"Order.Paid\""));

    assertThat(compilation).succeededWithoutWarnings();
    Assertions.assertThat(compilation.generatedSourceFiles())
        .hasSize(6)
        .allMatch(file -> file.getName().contains("shop/events/OrderPaid"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                    | eventwright.contracts=     | javac has no option -Aeventwright.contracts. Set it to the folder of contracts
          ``                    | eventwright.contracts=none | none does not exist. Name the folder
          ``                    | eventwright.frozen=maybe   | -Aeventwright.frozen is maybe. Set it to true or false.
          events = "A"          | eventwright.frozen=FALSE   | Name that service with
          producer = "orders"   | eventwright.producer.x=x   | javac has no option -Aeventwright.producer.orders.
          producer = "my-shop"  | eventwright.frozen=false   | "my-shop" cannot be part of an option of javac.
          """)
  void reportsAWrongSetUpAtTheAnnotation(String members, String option, String message) {
    options.add("-A" + option);
    JavaFileObject annotated = annotated("shop.events", members);

    assertThat(compile(annotated)).hadErrorContaining(message).inFile(annotated).onLine(1);
  }

  @ParameterizedTest
  @CsvSource({"shop.events, false", "shop.other, true"})
  void refusesContractsThatThePluginHasGeneratedToo(String pluginPackage, boolean hasOption)
      throws IOException {
    run().generate(project.resolve("out"), pluginPackage, 0);
    String handler =
        Files.readString(
            project.resolve(
                "out/" + pluginPackage.replace('.', '/') + "/OrderCreatedHandler.java"));
    options.removeIf(option -> !hasOption && option.startsWith("-A"));

    assertThat(
            compile(
                OWN,
                JavaFileObjects.forSourceString(pluginPackage + ".OrderCreatedHandler", handler)))
        .hadErrorContaining(
            pluginPackage
                + ".OrderCreatedHandler is already among the sources, so these contracts are"
                + " generated twice. Use one route")
        .inFile(OWN);
  }

  @Test
  void namesAClassOfTheUsersThatIsInTheWay() {
    JavaFileObject own =
        JavaFileObjects.forSourceLines(
            "shop.events.OrderCreated", List.of("package shop.events;", "class OrderCreated {}"));

    assertThat(compile(OWN, own)).hadErrorContaining("Cannot write shop.events.OrderCreated (");
  }

  @Test
  void failsUnderMavenWhichWouldNotRunItAgain() {
    System.setProperty("maven.multiModuleProjectDirectory", project.toString());
    try {
      assertThat(compile(OWN, CONSUMER)).hadErrorContaining("Use eventwright-maven-plugin");
    } finally {
      System.clearProperty("maven.multiModuleProjectDirectory");
    }
  }

  private CompilerRun run() {
    return new CompilerRun(project.resolve("events"), BaselineSource.LOCK, false);
  }
}
