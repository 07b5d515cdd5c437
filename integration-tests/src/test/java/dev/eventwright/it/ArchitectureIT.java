package dev.eventwright.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dependencies point one way, and users see only our own public types. */
class ArchitectureIT {
  private static final String CORE_API = "dev.eventwright dev.eventwright.transport";
  private static final String CORE = CORE_API + " dev.eventwright.spi dev.eventwright.internal..";
  private static final String COMPILER_FACADE =
      "dev.eventwright.internal.compiler dev.eventwright.internal.model.diagnostic"
          + " dev.eventwright.internal.compiler.report";
  private static final String TOOLS = " dev.eventwright.internal.tools..";

  @ParameterizedTest
  @CsvSource({
    "runtime/core, "
        + CORE
        + " com.fasterxml.jackson.core.. com.fasterxml.jackson.annotation org.slf4j..",
    "runtime/jackson-common, " + CORE + " com.fasterxml.jackson.core",
    "runtime/jackson2, dev.eventwright.jackson2 " + CORE + " com.fasterxml.jackson..",
    "runtime/jackson3, dev.eventwright.jackson3 "
        + CORE
        + " tools.jackson.. com.fasterxml.jackson.annotation",
    "runtime/lambda, dev.eventwright.lambda.. "
        + CORE
        + " com.fasterxml.jackson.core.. org.slf4j.. com.amazonaws.services.lambda.runtime.."
        + " org.joda.time",
    "runtime/aws, " + CORE + " org.slf4j.. software.amazon.awssdk..",
    "runtime/sqs, dev.eventwright.sqs.. " + CORE + " org.slf4j.. software.amazon.awssdk..",
    "runtime/sns, dev.eventwright.sns.. " + CORE + " org.slf4j.. software.amazon.awssdk..",
    "runtime/s3, dev.eventwright.s3 " + CORE + " software.amazon.awssdk..",
    "runtime/eventbridge, dev.eventwright.eventbridge.. "
        + CORE
        + " org.slf4j.. software.amazon.awssdk.. com.fasterxml.jackson.core.."
        + " com.fasterxml.jackson.dataformat.cbor",
    "runtime/dynamodb, dev.eventwright.dynamodb.. dev.eventwright.sqs dev.eventwright.sns"
        + " dev.eventwright.eventbridge "
        + CORE
        + " org.slf4j.. software.amazon.awssdk.. com.fasterxml.jackson.core"
        + " com.amazonaws.services.lambda.runtime",
    "runtime/rabbitmq, dev.eventwright.rabbitmq "
        + CORE
        + " org.slf4j.. com.rabbitmq.client com.rabbitmq.client.impl javax.net.ssl javax.crypto..",
    "runtime/opentelemetry, dev.eventwright.opentelemetry "
        + CORE
        + " io.opentelemetry.api.. io.opentelemetry.context..",
    "runtime/jdbc, dev.eventwright.jdbc " + CORE + " org.slf4j.. javax.sql",
    "runtime/testkit, dev.eventwright.testkit.. dev.eventwright.eventbridge"
        + " dev.eventwright.lambda org.junit.jupiter.api.. org.opentest4j "
        + CORE
        + " com.fasterxml.jackson.core.. com.amazonaws.services.lambda.runtime software.amazon..",
    "runtime/spring-boot, dev.eventwright.spring dev.eventwright.rabbitmq dev.eventwright.sqs"
        + " dev.eventwright.sns dev.eventwright.s3 dev.eventwright.eventbridge dev.eventwright.dynamodb"
        + " dev.eventwright.jdbc javax.sql io.opentelemetry.api"
        + " dev.eventwright.jackson2 dev.eventwright.jackson3 dev.eventwright.testkit"
        + " org.junit.jupiter.api.extension "
        + CORE
        + " org.springframework.. io.micrometer.. jakarta.servlet.. software.amazon.awssdk.."
        + " reactor.. org.reactivestreams",
    "schema-compiler/model, "
        + CORE
        + " com.fasterxml.jackson.core.. org.snakeyaml.. javax.lang.model",
    "schema-compiler/compiler, "
        + CORE
        + " com.fasterxml.jackson.core.. org.everit.. org.json.. com.palantir.javapoet javax.lang.model..",
    "schema-compiler/tools, "
        + CORE
        + " com.fasterxml.jackson.core.. com.palantir.javapoet javax.lang.model.. com.dashjoin.jsonata"
        + " picocli org.objectweb.asm",
    "processor, dev.eventwright dev.eventwright.processor.. com.palantir.javapoet"
        + " com.google.auto.service "
        + COMPILER_FACADE
        + " javax.annotation.processing javax.lang.model.. javax.tools"
        + " com.fasterxml.jackson.core..",
    "cli, dev.eventwright.internal.cli.. dev.eventwright.jdbc javax.sql "
        + CORE
        + " dev.eventwright.sqs dev.eventwright.sns dev.eventwright.eventbridge dev.eventwright.s3"
        + " dev.eventwright.rabbitmq dev.eventwright.testkit com.fasterxml.jackson.core.."
        + " org.snakeyaml.engine.v2.api software.amazon.awssdk.. com.rabbitmq.client.. "
        + COMPILER_FACADE
        + " picocli",
    "maven-plugin, dev.eventwright.internal.maven "
        + COMPILER_FACADE
        + TOOLS
        + " org.apache.maven.. org.eclipse.aether.. org.sonatype.plexus.. org.codehaus.plexus.."
        + " javax.inject"
  })
  void aModuleDependsOnlyOnWhatIsBelowIt(String module, String packages) {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(withTheJdk(packages))
        .check(classesOf(module));
  }

  @ParameterizedTest
  @CsvSource({
    "schema-compiler/model, dev.eventwright.internal.compiler.. dev.eventwright.internal.tools..",
    "runtime/testkit, dev.eventwright.internal.compiler.. dev.eventwright.internal.tools..",
    "schema-compiler/compiler, dev.eventwright.internal.tools..",
    "processor, dev.eventwright.internal.tools.."
  })
  void aModuleDoesNotReachTheCompilerLayersAboveIt(String module, String packages) {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages.split(" "))
        .check(classesOf(module));
  }

  @Test
  void generatedCodeCallsOnlyThePublicApiOfCoreAndUsesNoReflection() {
    JavaClasses example = classesOf("schemas-example");
    classes()
        .that()
        .resideInAPackage("com.example.shop.events..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            withTheJdk("com.example.shop.events.. dev.eventwright dev.eventwright.spi"))
        .check(example);
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.lang.reflect", "dev.eventwright..internal..")
        .check(example);
  }

  @Test
  void noTwoLibrariesShareAPackage() {
    assertThat(Checkout.libraries())
        .flatExtracting(library -> Checkout.javaModuleOf(library).packages())
        .contains("dev.eventwright", "dev.eventwright.internal.compiler")
        .doesNotHaveDuplicates();
  }

  @Test
  void theBomHasEachLibrary() {
    String bom = Checkout.read(Checkout.ROOT.resolve("runtime/bom/pom.xml"));

    assertThat(Checkout.libraries())
        .isNotEmpty()
        .allMatch(library -> bom.contains(">eventwright-" + Checkout.nameOf(library) + "<"));
  }

  /** Each package is a slice of its own, so a cycle through a module's root package shows too. */
  @ParameterizedTest
  @CsvSource({"schema-compiler/model", "schema-compiler/compiler", "schema-compiler/tools", "cli"})
  void packagesFormNoCycle(String module) {
    slices().matching("dev.eventwright.(**)").should().beFreeOfCycles().check(classesOf(module));
  }

  @ParameterizedTest
  @CsvSource({
    "runtime/core",
    "runtime/lambda",
    "runtime/sqs",
    "runtime/rabbitmq",
    "runtime/sns",
    "runtime/s3",
    "runtime/eventbridge",
    "runtime/dynamodb",
    "runtime/jdbc",
    "runtime/opentelemetry",
    "runtime/testkit",
    "runtime/spring-boot",
    "schemas-example"
  })
  void noPublicSignatureHasAJacksonOrInternalType(String module) {
    List<JavaClass> api =
        classesOf(module).stream()
            .filter(type -> !isHidden(type) && isVisible(type))
            .filter(type -> type.getEnclosingClass().map(ArchitectureIT::isVisible).orElse(true))
            .toList();

    assertThat(api)
        .isNotEmpty()
        .allSatisfy(
            type ->
                assertThat(typesInSignaturesOf(type).filter(ArchitectureIT::isHidden))
                    .as(type.getName())
                    .isEmpty());
  }

  private static Stream<JavaClass> typesInSignaturesOf(JavaClass type) {
    Stream<JavaClass> supertypes =
        Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
            .flatMap(supertype -> supertype.getAllInvolvedRawTypes().stream());
    Stream<JavaClass> members =
        type.getMembers().stream()
            .filter(ArchitectureIT::isVisible)
            .flatMap(member -> member.getAllInvolvedRawTypes().stream());
    Stream<JavaClass> thrown =
        type.getCodeUnits().stream()
            .filter(ArchitectureIT::isVisible)
            .flatMap(unit -> unit.getExceptionTypes().stream());
    return Stream.of(supertypes, members, thrown).flatMap(types -> types);
  }

  private static boolean isVisible(HasModifiers element) {
    Set<JavaModifier> modifiers = element.getModifiers();
    return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
  }

  private static boolean isHidden(JavaClass type) {
    return type.getName().contains(".internal.") || type.getName().startsWith("com.fasterxml.");
  }

  private static String[] withTheJdk(String packages) {
    return (packages + " java.. org.jspecify.annotations").split(" ");
  }

  private static JavaClasses classesOf(String module) {
    Path classes = Checkout.ROOT.resolve(module).resolve("target/classes");
    return new ClassFileImporter().importPath(classes);
  }
}
