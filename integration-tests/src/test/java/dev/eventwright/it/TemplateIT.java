package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The generated templates are valid CloudFormation. */
class TemplateIT {
  private static final String PYTHON = "EVENTWRIGHT_TEST_CFN_LINT_PYTHON";
  private static final String ENHANCED = "AWS::EventsV2::.*";
  private static final JsonNode PROPERTIES =
      TemplateFile.yaml(Path.of("src/test/resources/eventsv2-properties.yaml"));

  @Test
  @EnabledIfEnvironmentVariable(
      named = PYTHON,
      matches = ".+",
      disabledReason = "It needs cfn-lint. Run it with .ci/with-servers.")
  void cfnLintFindsOnlyTheTypesThatItDoesNotKnow(@TempDir Path folder) throws Exception {
    String example = Checkout.read(TemplateFile.EXAMPLE.file());
    Files.writeString(folder.resolve("example.yaml"), example);
    Files.copy(TemplateFile.warehouse().file(), folder.resolve("warehouse.yaml"));
    Files.writeString(
        folder.resolve("spoilt.yaml"), example.replaceFirst("VisibilityTimeout", "Visibility"));

    Command lint =
        Command.run(
            folder,
            Map.of(
                "AWS_DEFAULT_REGION", "us-east-1",
                "AWS_ENDPOINT_URL", "http://127.0.0.1:1",
                "AWS_ACCESS_KEY_ID", "dummy",
                "AWS_SECRET_ACCESS_KEY", "dummy"),
            List.of(
                System.getenv(PYTHON),
                "-c",
                "from cfnlint.runner import main; main()",
                "--format=parseable",
                "example.yaml",
                "warehouse.yaml",
                "spoilt.yaml"));

    assertThat(lint.output().lines())
        .filteredOn(line -> !line.isBlank() && !line.matches(".*:E3006:.*'" + ENHANCED))
        .singleElement()
        .asString()
        .startsWith("spoilt.yaml:")
        .contains(":E3002:");
  }

  @Test
  void theEnhancedBusAndItsSubscribersHaveOnlyDocumentedProperties() throws IOException {
    for (TemplateFile template : List.of(TemplateFile.EXAMPLE, TemplateFile.warehouse())) {
      assertThat(template.resources(ENHANCED).values())
          .hasSizeGreaterThan(1)
          .allSatisfy(resource -> assertThat(mistakesIn(resource)).isEmpty());
    }
  }

  @Test
  void thatCheckSeesEachKindOfMistake() throws IOException {
    JsonNode subscriber = TemplateFile.warehouse().resources(ENHANCED).get("TrackingSubscriber");
    ObjectNode properties = (ObjectNode) subscriber.get("Properties");
    properties.put("Type", "STANDARD").remove("Name");
    properties.withObject("/RetryPolicy").put("MaxRetryAttempts", 186).put("MaximumAge", 60);
    properties
        .withObject("/InvokeConfiguration/LambdaParameters")
        .put("InvocationTimeoutSeconds", 9);

    assertThat(mistakesIn(subscriber))
        .containsExactlyInAnyOrder(
            "/Name",
            "/Type",
            "/RetryPolicy/MaxRetryAttempts",
            "/RetryPolicy/MaximumAge",
            "/InvokeConfiguration/LambdaParameters/InvocationTimeoutSeconds");
  }

  @Test
  void theExamplesJarHoldsItsHandlersAndTheRuntime() throws IOException {
    assertThat(TemplateFile.EXAMPLE.resources("AWS::Serverless::Function").values())
        .isNotEmpty()
        .allSatisfy(
            function -> {
              String code = function.at("/Properties/CodeUri").asText();
              String handler = function.at("/Properties/Handler").asText();
              try (JarFile jar =
                  new JarFile(TemplateFile.EXAMPLE.file().resolveSibling(code).toFile())) {
                assertThat(jar.getEntry(handler.replace('.', '/') + ".class")).isNotNull();
                assertThat(jar.getEntry("dev/eventwright/lambda/SqsTrigger.class")).isNotNull();
              }
            });
  }

  @Test
  void noRoleHasAWildcardActionOrResource() throws IOException {
    for (TemplateFile template : List.of(TemplateFile.EXAMPLE, TemplateFile.warehouse())) {
      assertThat(template.resources("AWS::IAM::Role").values())
          .isNotEmpty()
          .map(role -> role.at("/Properties/Policies").toString())
          .allMatch(policies -> policies.contains("Action"))
          .noneMatch(policies -> policies.replace("FailureBucket.Arn}/*", "").contains("*"));
    }
  }

  @Test
  void aStackOfRelease010KeepsEveryResourceAndChangesOnlyWhatUpdatesInPlace() throws IOException {
    Map<String, JsonNode> now = TemplateFile.warehouse().resources(".*");
    Set<String> changed = new TreeSet<>();

    new TemplateFile(Path.of("src/test/resources/warehouse-0.1.0.yaml"))
        .resources(".*")
        .forEach(
            (id, before) -> {
              assertThat(now).containsKey(id);
              assertThat(now.get(id).get("Type")).isEqualTo(before.get("Type"));
              JsonNode old = before.path("Properties");
              JsonNode current = now.get(id).path("Properties");
              Stream.concat(old.propertyStream(), current.propertyStream())
                  .map(Map.Entry::getKey)
                  .filter(key -> !old.path(key).equals(current.path(key)))
                  .forEach(key -> changed.add(before.get("Type").asText() + " " + key));
            });

    // The runtime follows the JDK that compiled the consumers.
    changed.remove("AWS::Serverless::Function Runtime");
    assertThat(changed)
        .isNotEmpty()
        .isSubsetOf(
            "AWS::EventsV2::Subscriber BatchConfiguration",
            "AWS::EventsV2::Subscriber RetryPolicy",
            "AWS::IAM::Role Policies",
            "AWS::Lambda::EventSourceMapping BatchSize",
            "AWS::Lambda::EventSourceMapping MaximumRetryAttempts",
            "AWS::SQS::Queue RedrivePolicy",
            "AWS::Serverless::Function Environment");
  }

  private static List<String> mistakesIn(JsonNode resource) {
    List<String> mistakes = new ArrayList<>();
    check("", resource.get("Properties"), PROPERTIES.get(resource.get("Type").asText()), mistakes);
    return mistakes;
  }

  private static void check(String path, JsonNode value, JsonNode rule, List<String> mistakes) {
    if (rule.isObject() && value.isObject()) {
      for (Map.Entry<String, JsonNode> member : value.properties()) {
        String key = member.getKey();
        JsonNode below = rule.has(key) ? rule.get(key) : rule.path(key + "!");
        check(path + "/" + key, member.getValue(), below, mistakes);
      }
      rule.properties().stream()
          .map(Map.Entry::getKey)
          .filter(key -> key.endsWith("!") && !value.has(key.replace("!", "")))
          .forEach(key -> mistakes.add(path + "/" + key.replace("!", "")));
    } else if (rule.isArray() && value.isArray() && !value.isEmpty()) {
      value.forEach(item -> check(path, item, rule.get(0), mistakes));
    } else if (!rule.isTextual() || !fits(value, rule.asText())) {
      mistakes.add(path);
    }
  }

  private static boolean fits(JsonNode value, String rule) {
    if (rule.equals("text")) {
      return value.isTextual()
          || value.has("Ref")
          || value.has("Fn::GetAtt")
          || value.has("Fn::Sub");
    }
    String[] range = rule.split("\\.\\.");
    return range.length == 2
        ? value.isIntegralNumber()
            && value.asLong() >= Long.parseLong(range[0])
            && value.asLong() <= Long.parseLong(range[1])
        : value.isTextual() && value.asText().matches(rule);
  }
}
