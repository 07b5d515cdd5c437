package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;

/** Those resources of a translated template that moto can run, as a stack on moto. */
final class MotoStack {
  private static final String SERVED =
      "AWS::(SQS::Queue|Events::(EventBus|Rule)|DynamoDB::Table|Logs::LogGroup)";
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");

  final String name = "shop-" + UUID.randomUUID().toString().substring(0, 8);
  private final TemplateFile template;
  private final Map<String, String> values = new HashMap<>();

  MotoStack(TemplateFile template) {
    this.template = template;
    Map<String, JsonNode> resources = template.resources(SERVED);
    ObjectNode body = TemplateFile.JSON.createObjectNode();
    body.putObject("Resources").setAll(resources);
    ObjectNode outputs = body.putObject("Outputs");
    JsonNode declared = TemplateFile.yaml(template.file()).get("Outputs");
    for (Map.Entry<String, JsonNode> output : declared.properties()) {
      if (output.getKey().matches(".*QueueUrl|EventBusName")) {
        outputs.set(output.getKey(), output.getValue());
      }
    }
    resources.forEach(
        (id, resource) -> {
          ((ObjectNode) resource).remove("DependsOn");
          if (resource.get("Type").asText().endsWith("LogGroup")) {
            // moto does not make a name up.
            resource.withObject("/Properties").put("LogGroupName", name + "-" + id);
          }
          outputs.putObject(id).putObject("Value").put("Ref", id);
        });
    try (CloudFormationClient stacks = client(CloudFormationClient.builder())) {
      stacks.createStack(request -> request.stackName(name).templateBody(body.toString()));
      stacks
          .describeStacks(request -> request.stackName(name))
          .stacks()
          .get(0)
          .outputs()
          .forEach(output -> values.put(output.outputKey(), output.outputValue()));
    }
    resources.forEach((id, resource) -> addArn(id, resource.get("Type").asText()));
    values.put("AWS::Partition", "aws");
    values.put("AWS::Region", "us-east-1");
    values.put("AWS::AccountId", "123456789012");
  }

  private void addArn(String id, String type) {
    String ref = values.get(id);
    values.put(
        id + ".Arn",
        switch (type) {
          case "AWS::SQS::Queue" -> queueArn(ref);
          case "AWS::DynamoDB::Table" -> tableArn(ref);
          default -> "arn:" + ref;
        });
  }

  static String queueArn(String url) {
    return "arn:aws:sqs:us-east-1:123456789012:" + url.substring(url.lastIndexOf('/') + 1);
  }

  static String tableArn(String name) {
    return "arn:aws:dynamodb:us-east-1:123456789012:table/" + name;
  }

  /** Returns what a Ref to the resource gives, such as a queue's URL. */
  String ref(String id) {
    assertThat(values).containsKey(id);
    return values.get(id);
  }

  /** Returns a resource's property, with this stack's values in place of the references. */
  JsonNode property(String id, String name) throws IOException {
    JsonNode resource = template.resources(".*").get(id);
    JsonNode written = Intrinsics.flatten(resource.get("Properties").get(name));
    return TemplateFile.JSON.readTree(
        REFERENCE
            .matcher(written.toString())
            .replaceAll(it -> Matcher.quoteReplacement(ref(it.group(1)))));
  }

  static <B extends AwsClientBuilder<B, C>, C> C client(B builder) {
    return Servers.client(builder, Servers.motoEndpoint());
  }
}
