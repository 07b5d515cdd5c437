package dev.eventwright.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static com.google.testing.compile.Compiler.javac;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventConsumerProcessorTest {
  private static final String HEADER =
      "package shop; import com.example.*; import dev.eventwright.*; import dev.eventwright.spi.*;";
  static final String HANDLES = "public void onOrderCreated(OrderCreated e, EventContext c) {}";
  static final String OTHER_HANDLER =
      """
      @HandlerOf(event = OrderCreated.class, eventType = "Order.Created", major = %d, transport = Transport.SQS)
      interface Other { void onOther(OrderCreated e, EventContext c) throws Exception; }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"BillingLambda", "BillingPipeline"})
  void writesTheGoldenFilesWithoutAWarning(String name) throws IOException {
    String billing = Files.readString(Path.of("src/test/java/com/example/Billing.java"));

    Compilation compilation =
        compiler().compile(JavaFileObjects.forSourceString("com.example.Billing", billing));

    assertThat(compilation).succeededWithoutWarnings();
    Assertions.assertEquals(
        Files.readString(Path.of("src/test/resources/golden", name + ".java.txt")),
        generated(compilation, "com.example." + name));
  }

  @Test
  void withoutATriggerWritesOnlyTheRoutingAndNeedsNoAdapter() throws IOException {
    Compilation compilation =
        withCoreOnly()
            .compile(
                source(
                    "@EventConsumer(operation = \"a \\\"$L\\\" */\", maxAttempts = 5)",
                    "class Shop implements OrderCreatedHandler { " + HANDLES + " }"));

    assertThat(compilation).succeededWithoutWarnings();
    Assertions.assertEquals(1, compilation.generatedSourceFiles().size());
    assertThat(compilation)
        .generatedSourceFile("shop.ShopPipeline")
        .contentsAsUtf8String()
        .contains("builder.maxAttempts(5);");
  }

  @Test
  void findsInheritedHandlersOfANestedRecordThatNeedsArguments() throws IOException {
    Compilation compilation =
        compile(
            "@Deprecated " + OTHER_HANDLER.formatted(2),
            "@SuppressWarnings(\"deprecation\") interface All extends OrderCreatedHandler, Other {}",
            "class Shop {",
            "@EventConsumer(operation = \"shop\", trigger = Trigger.SQS)",
            "record Inner(String name) implements All { " + HANDLES,
            "public void onOther(OrderCreated e, EventContext c) {}",
            "static void configure(PipelineBuilder builder) {} } }");

    assertThat(compilation).succeededWithoutWarnings();
    org.assertj.core.api.Assertions.assertThat(generated(compilation, "shop.Shop_InnerPipeline"))
        .contains(
            "consumer.onOrderCreated(", "consumer.onOther(", "Shop.Inner.configure(builder);");
    Assertions.assertFalse(
        generated(compilation, "shop.Shop_InnerLambda").contains("Shop_InnerLambda()"));
  }

  @Test
  void passesOnWhatTheConstructorThrows() {
    assertThat(
            compile(
                "@EventConsumer(operation = \"shop\", trigger = Trigger.SQS)",
                "class Shop implements OrderCreatedHandler { " + HANDLES,
                "Shop() throws java.io.IOException {} }"))
        .generatedSourceFile("shop.ShopLambda")
        .contentsAsUtf8String()
        .contains("public ShopLambda() throws IOException {");
  }

  @Test
  void waitsForAHandlerInterfaceThatIsStillBeingGenerated() {
    Compilation compilation =
        javac()
            .withProcessors(new WritesOther(), new EventConsumerProcessor())
            .compile(
                source(
                    "@EventConsumer(operation = \"shop\")",
                    "class Shop implements Other { public void onOther(OrderCreated e, EventContext c) {} }"));

    assertThat(compilation)
        .generatedSourceFile("shop.ShopPipeline")
        .contentsAsUtf8String()
        .contains("consumer.onOther(event, context);");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          operation = " "                                       | The operation is blank.
          operation = "s", maxAttempts = -1                     | maxAttempts must be at least 1.
          operation = "s", trigger = {Trigger.SQS, Trigger.SNS} | A consumer has one trigger.
          """)
  void reportsAWrongSettingAtTheAnnotation(String settings, String message) {
    assertError(
        2,
        message,
        "@EventConsumer(" + settings + ")",
        "class Shop implements OrderCreatedHandler { " + HANDLES + " }");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class Shop                                         | Shop handles no event. Implement
          abstract class Shop implements OrderCreatedHandler | Shop is abstract.
          class Shop<T> implements OrderCreatedHandler       | Shop has type parameters.
          class Shop implements OrderPaidHandler             | Shop needs OrderPaidHandler, which does not exist.
          class Shop implements OrderCreatedHandler, Other   | Shop handles Order.Created 1.x twice, through com.example.OrderCreatedHandler and shop.Other.
          """)
  void reportsAWrongClassAtTheClass(String declaration, String message) {
    assertError(
        3,
        message,
        "@EventConsumer(operation = \"shop\")",
        declaration + " { " + HANDLES + " }",
        OTHER_HANDLER.formatted(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          private void configure(PipelineBuilder b) {}          | Generated code cannot call configure on Shop.
          void configure(PipelineBuilder b) throws Exception {} | configure on Shop throws a checked exception.
          @EventConsumer(operation = "i") private class In extends Shop {} | Generated code cannot reach In.
          """)
  void reportsAWrongMemberAtTheMember(String member, String message) {
    assertError(
        4,
        message,
        "@EventConsumer(operation = \"shop\")",
        "class Shop implements OrderCreatedHandler { " + HANDLES,
        member + " }");
  }

  @Test
  void namesTheDependencyThatATriggerNeeds() {
    assertThat(
            withCoreOnly()
                .compile(
                    source(
                        "@EventConsumer(operation = \"shop\", trigger = Trigger.SQS)",
                        "class Shop implements OrderCreatedHandler { " + HANDLES + " }")))
        .hadErrorContaining("needs the dependency dev.eventwright:eventwright-lambda");
  }

  @Test
  void waitsForAConstantThatAnotherProcessorGenerates() throws IOException {
    Compilation compilation =
        javac()
            .withProcessors(new WritesOther(), new EventConsumerProcessor())
            .compile(
                source(
                    "@EventConsumer(operation = Names.OPERATION)",
                    "class Shop implements OrderCreatedHandler { " + HANDLES + " }"));

    org.assertj.core.api.Assertions.assertThat(generated(compilation, "shop.ShopPipeline"))
        .contains("builder(\"shop.orders\")");
  }

  @Test
  void aClassOfTheUsersDoesNotHideOneOfJavaLang() {
    assertThat(
            compile(
                "@EventConsumer(operation = \"s\")",
                "class Shop implements OrderCreatedHandler { " + HANDLES + " }",
                "class Exception {} class Override {}"))
        .succeeded();
  }

  static void assertError(int line, String message, String... lines) {
    JavaFileObject source = source(lines);
    assertThat(compiler().compile(source))
        .hadErrorContaining("[EventConsumer] " + message)
        .inFile(source)
        .onLine(line);
  }

  static Compilation compile(String... lines) {
    return compiler().compile(source(lines));
  }

  static JavaFileObject source(String... lines) {
    return JavaFileObjects.forSourceString("shop.Shop", HEADER + "\n" + String.join("\n", lines));
  }

  /** These one-file services hold several classes, and nothing claims an annotation. */
  static Compiler compiler() {
    return javac()
        .withProcessors(new EventConsumerProcessor())
        .withOptions("-Xlint:all,-processing,-auxiliaryclass,-path");
  }

  private static Compiler withCoreOnly() {
    return without("lambda|sqs");
  }

  static Compiler without(String modules) {
    return compiler()
        .withClasspath(
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(path -> !path.matches(".*(runtime|eventwright).(" + modules + ").*"))
                .map(File::new)
                .toList());
  }

  static String generated(Compilation compilation, String name) throws IOException {
    return compilation.generatedSourceFile(name).orElseThrow().getCharContent(true).toString();
  }

  @SupportedAnnotationTypes("*")
  private static final class WritesOther extends AbstractProcessor {
    private boolean written;

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!written) {
        written = true;
        try (Writer file = processingEnv.getFiler().createSourceFile("shop.Other").openWriter()) {
          file.write(HEADER + OTHER_HANDLER.formatted(1));
          file.write("interface Names { String OPERATION = \"shop.orders\"; }");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
