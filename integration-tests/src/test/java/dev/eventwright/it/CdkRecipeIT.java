package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The CDK recipe synthesises the resources that SAM makes of the template. */
@EnabledIfEnvironmentVariable(
    named = CdkRecipeIT.MODULES,
    matches = ".+",
    disabledReason = "It needs aws-cdk-lib. Run it with .ci/with-servers.")
@EnabledIfEnvironmentVariable(
    named = SamTools.PYTHON,
    matches = ".+",
    disabledReason = SamTools.MISSING)
class CdkRecipeIT {
  static final String MODULES = "EVENTWRIGHT_TEST_CDK_MODULES";
  private static final Path JAR = Checkout.ROOT.resolve("schemas-example/target/shop.jar");

  @TempDir static Path folder;
  private static Map<String, TemplateFile> templates;

  @BeforeAll
  static void synthesise() throws Exception {
    templates = TemplateFile.all();
    SamTools.translate(templates.values().toArray(TemplateFile[]::new));
    List<String> words = new ArrayList<>(List.of("node"));
    words.add(Path.of("src/test/resources/synthesise.js").toAbsolutePath().toString());
    words.add(Checkout.ROOT.resolve("recipes/cdk/eventwright.js").toString());
    for (Map.Entry<String, TemplateFile> template : templates.entrySet()) {
      words.add(app(template.getKey(), template.getValue(), manifest -> {}));
    }
    for (Release release : Release.sinceSecond()) {
      TemplateFile beside = new TemplateFile(release.file("stored/manifest.json"));
      words.add(app(release.version(), beside, manifest -> {}));
    }
    TemplateFile warehouse = templates.get("warehouse");
    words.add(app("changed", warehouse, it -> queue(it).put("name", "other.fifo")));
    words.add(app("format", warehouse, it -> it.put("format", 2)));
    words.add(app("kind", warehouse, it -> it.withObject("/pipes/A")));
    words.add(app("field", warehouse, it -> queue(it).put("delay", 0)));
    words.add(app("parameter", warehouse, it -> it.withObject("/parameters/Forgotten")));
    words.add(
        app(
            "property",
            warehouse,
            it -> it.withObject("/functions/PackingLambdaFunction/properties/Events")));
    // With no account in the stack's environment, the library cannot look anything up.
    Map<String, String> variables =
        Map.of("NODE_PATH", System.getenv(MODULES), "CDK_DISABLE_CLI_TELEMETRY", "true");
    Command.run(folder, SqsServer.variables("http://127.0.0.1:1", variables), words).passed();
  }

  private static ObjectNode queue(ObjectNode manifest) {
    return manifest.withObject("/queues/PackingQueue");
  }

  /** Lays out a manifest with a jar where it expects one, and returns its folder. */
  private static String app(String name, TemplateFile template, Consumer<ObjectNode> edit)
      throws IOException {
    ObjectNode manifest = template.manifest();
    edit.accept(manifest);
    Path out = Files.createDirectories(folder.resolve(name).resolve("eventwright"));
    Files.writeString(out.resolve("manifest.json"), manifest.toString());
    for (String jar : Set.copyOf(manifest.get("functions").findValuesAsText("code"))) {
      if (name.equals("example")) {
        Files.copy(JAR, out.resolve(jar));
      } else {
        Files.writeString(out.resolve(jar), "not a real jar");
      }
    }
    return out.toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"example", "warehouse", "estate", "existing"})
  void everyResourceIsAsSamWouldDeployIt(String name) throws Exception {
    TemplateFile written = templates.get(name);
    TemplateFile translated = SamTools.translate(written).get(0);
    Map<String, JsonNode> expected = translated.resources(".*");
    // The recipe leaves these to the same transform.
    expected.putAll(written.resources("AWS::Serverless::SimpleTable"));

    Map<String, JsonNode> actual = comparable(synthesised(name).resources(".*"));

    assertThat(actual.keySet()).containsExactlyElementsOf(comparable(expected).keySet());
    comparable(expected).forEach((id, it) -> assertThat(actual.get(id)).as(id).isEqualTo(it));
    assertThat(Intrinsics.flatten(TemplateFile.yaml(synthesised(name).file()).get("Outputs")))
        .isEqualTo(Intrinsics.flatten(TemplateFile.yaml(written.file()).get("Outputs")));
  }

  @Test
  void theExamplesFunctionRunsTheJarAsAnAssetAndReportsPartialFailures() throws IOException {
    TemplateFile example = synthesised("example");
    Map<String, JsonNode> resources = example.resources(".*");
    JsonNode function = resources.get("BillingOrdersLambdaFunction").get("Properties");
    String key = function.at("/Code/S3Key").asText();
    JsonNode asset =
        TemplateFile.yaml(example.file().resolveSibling("Service.assets.json"))
            .at("/files/" + key.replace(".jar", ""));

    assertThat(asset.findValuesAsText("objectKey")).containsExactly(key);
    assertThat(example.file().resolveSibling(asset.at("/source/path").asText()))
        .hasSameBinaryContentAs(JAR);
    assertThat(function.get("Handler").asText()).isEqualTo("com.example.shop.BillingLambda");
    assertThat(resources.get("BillingOrdersQueueMapping").at("/Properties/FunctionResponseTypes"))
        .hasToString("[\"ReportBatchItemFailures\"]");
    assertThat(TemplateFile.yaml(example.file()).path("Transform").toString())
        .contains("AWS::Serverless-2016-10-31");
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void aReleasesManifestIsStillDeployed(Release release) {
    assertThat(synthesised(release.version()).resources(".*"))
        .containsKeys("BillingOrdersQueue", "BillingOrdersLambdaFunction", "OutboxTable", "Audit");
  }

  @Test
  void aReplacedQueuePublishesAnotherSnapStartVersion() {
    assertThat(synthesised("changed").resources("AWS::Lambda::Version").keySet())
        .isNotEmpty()
        .doesNotContainAnyElementsOf(synthesised("warehouse").resources(".*").keySet());
  }

  @ParameterizedTest
  @CsvSource({
    "format, cannot deploy a manifest of format 2",
    "kind, cannot deploy pipes.A",
    "field, cannot deploy delay of PackingQueue",
    "property, cannot deploy the function property Events",
    "parameter, Give the parameter Forgotten a value"
  })
  void whatItCannotDeployStopsIt(String name, String message) {
    assertThat(folder.resolve(name + "/eventwright/cdk.error")).content().contains(message);
  }

  private static TemplateFile synthesised(String name) {
    Path error = folder.resolve(name + "/eventwright/cdk.error");
    assertThat(Files.exists(error) ? Checkout.read(error) : "").isEmpty();
    return new TemplateFile(error.resolveSibling("cdk.out/Service.template.json"));
  }

  /** The template lists parameters beside the mode, only so that SAM publishes a version. */
  private static JsonNode withSelectedTracing(JsonNode resource) {
    JsonNode copy = resource.deepCopy();
    JsonNode mode = copy.at("/Properties/TracingConfig/Mode/Fn::Select/1/0");
    if (mode.asText().equals("PassThrough")) {
      copy.withObject("/Properties").remove("TracingConfig");
    } else if (!mode.isMissingNode()) {
      copy.withObject("/Properties/TracingConfig").set("Mode", mode);
    }
    return copy;
  }

  /** Leaves out where the jar is, and how each tool names a version. */
  private static Map<String, JsonNode> comparable(Map<String, JsonNode> resources)
      throws IOException {
    Map<String, JsonNode> result = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry : resources.entrySet()) {
      String text = Intrinsics.flatten(withSelectedTracing(entry.getValue())).toString();
      ObjectNode resource =
          (ObjectNode) TemplateFile.JSON.readTree(text.replaceAll("Version\\p{XDigit}{10}", ""));
      ObjectNode properties = resource.withObject("/Properties");
      properties.remove("Code");
      if (properties.at("/Environment/Variables") instanceof ObjectNode variables
          && variables.has("EVENTWRIGHT_REVISION")) {
        variables.put("EVENTWRIGHT_REVISION", "");
      }
      if (properties.get("Tags") instanceof ArrayNode tags
          && tags.removeIf(tag -> tag.get("Key").asText().equals("lambda:createdBy")).isEmpty()) {
        properties.remove("Tags");
      }
      JsonNode awaited = resource.path("DependsOn");
      List<JsonNode> ids = awaited.isTextual() ? List.of(awaited) : awaited.valueStream().toList();
      resource.put("DependsOn", ids.stream().map(JsonNode::asText).sorted().toList().toString());
      if (!resource.get("Type").asText().equals("AWS::Lambda::Version")) {
        result.put(entry.getKey(), resource);
      }
    }
    return result;
  }
}
