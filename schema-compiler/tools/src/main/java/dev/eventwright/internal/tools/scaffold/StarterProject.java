package dev.eventwright.internal.tools.scaffold;

import static dev.eventwright.internal.tools.scaffold.SourceParts.ASSERTIONS;
import static dev.eventwright.internal.tools.scaffold.SourceParts.LAMBDA_EVENT;
import static dev.eventwright.internal.tools.scaffold.SourceParts.withSuffix;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.eventwright.Trigger;
import dev.eventwright.internal.BundledFiles;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/**
 * The files that {@code init} writes: a Maven project with one contract, a handler and its test.
 *
 * @param groupId it and the artifact's id are Maven ids, which need no escaping anywhere
 * @param version the version of Eventwright to depend on
 */
public record StarterProject(
    String groupId, String artifactId, String packageName, String version) {
  /** Where the contracts are, below the project. */
  public static final String CONTRACTS = "src/main/events";

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  /** Returns the text of each file that the build needs, by its path below the project. */
  public Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>();
    files.put("pom.xml", template("pom.xml"));
    files.put(CONTRACTS + "/order-created.yaml", template("order-created.yaml"));
    files.put("src/main/java/" + SourceParts.path(billing()), handler());
    files.put("src/test/java/" + SourceParts.path(withSuffix(billing(), "Test")), test());
    return files;
  }

  /** Returns the files that a new repository may have already. */
  public Map<String, String> extras() {
    Map<String, String> files = new LinkedHashMap<>();
    files.put("README.md", template("README.md"));
    files.put(".gitignore", "target/\n");
    return files;
  }

  private String template(String name) {
    Map<String, String> values =
        Map.of(
            "groupId", groupId,
            "artifactId", artifactId,
            "package", packageName,
            "folder", packageName.replace('.', '/'),
            "version", version);
    return PLACEHOLDER
        .matcher(BundledFiles.text(StarterProject.class, name))
        .replaceAll(
            found -> Matcher.quoteReplacement(Objects.requireNonNull(values.get(found.group(1)))));
  }

  private ClassName billing() {
    return ClassName.get(packageName, "Billing");
  }

  private ClassName order() {
    return ClassName.get(packageName + ".events", "OrderCreated");
  }

  private String handler() {
    TypeName amounts = ParameterizedTypeName.get(Map.class, UUID.class, BigDecimal.class);
    TypeSpec.Builder type =
        TypeSpec.classBuilder(billing())
            .addJavadoc("Bills each order once. On AWS Lambda, its handler is BillingLambda.\n")
            .addAnnotation(SourceParts.consumerAnnotation("billing.orders", Trigger.SQS))
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addSuperinterface(withSuffix(order(), "Handler"))
            .addField(
                FieldSpec.builder(amounts, "amountsDue", Modifier.PRIVATE, Modifier.FINAL)
                    .addJavadoc("Stands for a table that has the order's id as its key.\n")
                    .initializer("new $T<>()", ConcurrentHashMap.class)
                    .build())
            .addMethod(
                SourceParts.handlerMethod(order(), "order")
                    .addComment("An event may arrive twice, so the write is conditional.")
                    .beginControlFlow(
                        "if (amountsDue.putIfAbsent(order.orderId(), order.total()) != null)")
                    .addStatement("context.markDuplicate()")
                    .endControlFlow()
                    .build())
            .addMethod(
                MethodSpec.methodBuilder("amountsDue")
                    .returns(amounts)
                    .addStatement("return $T.copyOf(amountsDue)", Map.class)
                    .build());
    return SourceParts.text(billing(), type, false);
  }

  private String test() {
    String subscribe = "bus.subscribe($T.builder(billing))";
    String sample = "$1T order = bus.sample($1T.CONTRACT)";
    ClassName pipeline = withSuffix(billing(), "Pipeline");
    TypeSpec.Builder type =
        SourceParts.testClass(billing(), "billing")
            .addMethod(
                SourceParts.testMethod("anOrderIsBilledForItsTotal")
                    .addStatement(subscribe, pipeline)
                    .addStatement(sample, order())
                    .addCode("\n")
                    .addStatement("bus.assertHandled($T.CONTRACT, order)", order())
                    .addCode("\n")
                    .addStatement(
                        "$T.assertEquals($T.of(order.orderId(), order.total()), billing.amountsDue())",
                        ASSERTIONS,
                        Map.class)
                    .build())
            .addMethod(
                SourceParts.testMethod("anOrderThatArrivesTwiceIsBilledOnce")
                    .addStatement(subscribe, pipeline)
                    .addCode("\n")
                    .addStatement(
                        "bus.assertSafeUnderRedelivery($T.CONTRACT, billing::amountsDue)", order())
                    .build())
            .addMethod(
                SourceParts.testMethod("theFunctionTakesABatchFromSqs")
                    .addStatement(sample, order())
                    .addStatement(
                        "$1T batch = $1T.sqs().add($2T.CONTRACT, order)", LAMBDA_EVENT, order())
                    .addCode("\n")
                    .addStatement(
                        "$T<Integer> comingAgain = batch.invoke(new $T(billing))",
                        List.class,
                        withSuffix(billing(), "Lambda"))
                    .addCode("\n")
                    .addStatement("$T.assertEquals($T.of(), comingAgain)", ASSERTIONS, List.class)
                    .addStatement("$T.assertEquals(1, billing.amountsDue().size())", ASSERTIONS)
                    .build());
    return SourceParts.text(billing(), type, true);
  }
}
