package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The template that is being built, and the findings about it. */
final class Template {
  /** The attributes of a resource that holds events, and so must outlive its stack. */
  static final JsonObject RETAINED =
      object("DeletionPolicy", "RetainExceptOnCreate", "UpdateReplacePolicy", "Retain");

  private final DeployTool tool;
  private final Diagnostics diagnostics;
  private final Map<String, JsonValue> parameters = new TreeMap<>();
  private final Map<String, JsonValue> functions = new LinkedHashMap<>();
  private final Map<String, JsonValue> resources = new LinkedHashMap<>();
  private final Map<String, JsonValue> outputs = new TreeMap<>();
  private final Map<String, Location> origins = new HashMap<>();
  private final Set<Location> clashed = new HashSet<>();
  private final UpdateOrder updateOrder = new UpdateOrder();
  private Location origin;

  Template(DeployTool tool, Location origin, Diagnostics diagnostics) {
    this.tool = tool;
    this.origin = origin;
    this.diagnostics = diagnostics;
  }

  DeployTool tool() {
    return tool;
  }

  /** Sets the source position that findings about the following resources point to. */
  void addingFor(Location location) {
    origin = location;
  }

  Location originOf(String id) {
    return origins.getOrDefault(id, origin);
  }

  void report(InfraRule rule, Location location, String message, String fix) {
    diagnostics.report(rule, location, message, fix);
  }

  /** Returns the start of the logical ids for something that the user has named. */
  String idFor(String name, Location location) {
    String id = CloudFormation.logicalId(name);
    if (!id.matches("[A-Z].{0,99}")) {
      report(
          InfraRule.RESOURCE_NAME,
          location,
          "No CloudFormation name can be made from " + Suggestions.quote(name) + ".",
          "Start it with a Latin letter, and keep it to 100 letters and digits.");
    }
    return id;
  }

  void add(String id, String type, JsonObject properties) {
    add(id, type, object(), properties);
  }

  void add(String id, String type, JsonObject attributes, JsonObject properties) {
    JsonObject body = object("Properties", properties.members().isEmpty() ? null : properties);
    add(id, CloudFormation.merge(CloudFormation.merge(object("Type", type), attributes), body));
  }

  void add(String id, JsonValue resource) {
    claim(id);
    resources.put(id, resource);
  }

  /** Adds a Serverless Framework function, and reserves the logical ids that it will generate. */
  void addServerlessFunction(String key, JsonObject function, String... madeIds) {
    Stream.of(madeIds).forEach(this::claim);
    functions.put(key, function);
    Stream.of(madeIds).forEach(id -> updateOrder.define(id, function));
  }

  private void claim(String id) {
    Location first = origins.putIfAbsent(id, origin);
    if (first != null && clashed.add(origin)) {
      report(
          InfraRule.RESOURCE_NAME,
          origin,
          "The resource name %s is taken by what stands at %s.".formatted(id, first),
          "Rename one of the two. Only letters and digits count.");
    }
  }

  /**
   * Makes a rule, subscription or subscriber wait for the function behind its queue. Otherwise a
   * new event type could reach the old code, which has no handler for it.
   */
  void updateAfterFunction(String id, DeployedConsumer consumer) {
    if (consumer.isFunction()) {
      updateOrder.request(id, consumer.invokedId(), consumer.functionId());
    }
  }

  /** Writes the requested waits as {@code DependsOn}. Call it after the last resource is added. */
  void applyUpdateOrder() {
    updateOrder.applyTo(resources);
  }

  boolean has(String id) {
    return origins.containsKey(id);
  }

  Map<String, JsonValue> resources() {
    return resources;
  }

  /** Declares a stack parameter, and returns a reference to it. */
  JsonValue parameter(String id, String description) {
    parameters.putIfAbsent(id, object("Type", "String", "Description", tool.literal(description)));
    return ref(id);
  }

  void output(String id, JsonValue value) {
    outputs.put(id, object("Value", value));
  }

  JsonObject toJson() {
    JsonObject body =
        object(
            "Parameters", parameters.isEmpty() ? null : new JsonObject(parameters),
            "Resources", new JsonObject(resources),
            "Outputs", outputs.isEmpty() ? null : new JsonObject(outputs));
    if (tool == DeployTool.SAM) {
      return CloudFormation.merge(
          object(
              "AWSTemplateFormatVersion", "2010-09-09", "Transform", "AWS::Serverless-2016-10-31"),
          body);
    }
    List<JsonObject> values =
        parameters.keySet().stream()
            .map(id -> object("ParameterKey", id, "ParameterValue", "${param:" + id + "}"))
            .toList();
    return object(
        "stackParameters", values, "functions", new JsonObject(functions), "resources", body);
  }
}
