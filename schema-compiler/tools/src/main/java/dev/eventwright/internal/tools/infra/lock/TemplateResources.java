package dev.eventwright.internal.tools.infra.lock;

import static java.util.stream.Collectors.joining;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.compiler.output.ContentHash;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the resources that the lock guards in a template for SAM or the Serverless Framework. */
final class TemplateResources {
  private static final String KEY = "AWS::KMS::Key";

  private final Map<String, JsonValue> resources = new HashMap<>();

  private TemplateResources() {}

  /** Returns them by logical id. */
  static Map<String, Resource> in(SettingsSection template) {
    SettingsSection body = template.has("resources") ? template.section("resources", "") : template;
    if (!body.has("Resources")) {
      template.invalid(
          "Resources",
          "The previous template has no resources to compare with.",
          "Name a template that this command wrote, or delete the file.");
    }
    SettingsSection listed = body.section("Resources", "list of resources");
    TemplateResources all = new TemplateResources();
    all.resources.putAll(listed.toJson().members());
    template.object("functions").members().forEach(all::addServerlessFunction);

    Map<String, Resource> guarded = new TreeMap<>();
    for (String id : listed.keys()) {
      if (ResourceKind.of(all.typeOf(id)) != null) {
        boolean keepsAll =
            ResourceKind.of(all.typeOf(id)) == ResourceKind.BUCKET
                && all.property(id, "LifecycleConfiguration") == null;
        guarded.put(
            id,
            new Resource(
                all.typeOf(id), all.createOnly(id, true), keepsAll, listed.locationOf(id)));
      }
      String key = all.existingKeyOf(id);
      if (key != null) {
        guarded.putIfAbsent(key, new Resource(KEY, Map.of(), false, listed.locationOf(id)));
      }
    }
    return guarded;
  }

  private void addServerlessFunction(String key, JsonValue function) {
    JsonObject named = JsonBuilder.object("FunctionName", JsonPaths.at(function, "name"));
    resources.put(key + "LambdaFunction", JsonBuilder.object("Properties", named));
  }

  /** Names a key from outside the stack that encrypts a queue or a bucket, or returns null. */
  private @Nullable String existingKeyOf(String id) {
    JsonValue key = property(id, "KmsMasterKeyId");
    for (JsonValue rule :
        JsonPaths.items(property(id, "BucketEncryption.ServerSideEncryptionConfiguration"))) {
      key = JsonPaths.at(rule, "ServerSideEncryptionByDefault", "KMSMasterKeyID");
    }
    if (key == null || ResourceKind.of(typeOf(id)) == ResourceKind.TOPIC) {
      return null;
    }
    String target = Objects.toString(referenceIn(key), "").replaceFirst("\\..*", "");
    return resources.containsKey(target)
        ? null
        : "ExistingKey" + ContentHash.ofText(text(key)).substring(0, 8);
  }

  private String typeOf(String id) {
    return Objects.toString(JsonPaths.text(JsonPaths.at(resources.get(id), "Type")), "");
  }

  /**
   * A resource gets a new ARN when it is replaced, which replaces those that name it. So with
   * {@code follow}, a reference comes with what identifies its target.
   */
  private Map<String, String> createOnly(String id, boolean follow) {
    List<String> paths = ResourceKind.createOnly(typeOf(id));
    Map<String, String> found = new LinkedHashMap<>();
    // The only other target of a subscriber is a function.
    for (String path : paths.isEmpty() ? List.of("FunctionName") : paths) {
      JsonValue value = property(id, path);
      if (value != null) {
        String target = follow ? referenceIn(value) : null;
        Map<String, String> behind =
            target == null ? Map.of() : createOnly(target.replaceFirst("\\..*", ""), false);
        String types = path.equals("KeySchema") ? keyTypes(id) : "";
        found.put(path, text(value) + types + (behind.isEmpty() ? "" : " " + behind));
      }
    }
    return found;
  }

  /** The type of a key cannot change either, but is declared apart from the key. */
  private String keyTypes(String table) {
    StringBuilder types = new StringBuilder();
    for (JsonValue key : JsonPaths.items(property(table, "KeySchema"))) {
      for (JsonValue declared : JsonPaths.items(property(table, "AttributeDefinitions"))) {
        JsonValue name = JsonPaths.at(declared, "AttributeName");
        if (Objects.equals(name, JsonPaths.at(key, "AttributeName"))) {
          types.append(' ').append(JsonPaths.text(JsonPaths.at(declared, "AttributeType")));
        }
      }
    }
    return types.toString();
  }

  private @Nullable JsonValue property(String id, String path) {
    return JsonPaths.at(resources.get(id), ("Properties." + path).split("\\."));
  }

  /** Returns {@code Queue} for a Ref, {@code Queue.Arn} for an attribute, and otherwise null. */
  private static @Nullable String referenceIn(JsonValue value) {
    JsonValue attribute = JsonPaths.at(value, "Fn::GetAtt");
    if (attribute instanceof JsonArray parts) {
      return parts.items().stream().map(TemplateResources::text).collect(joining("."));
    }
    return JsonPaths.text(attribute == null ? JsonPaths.at(value, "Ref") : attribute);
  }

  /** Gives one text for all spellings of a value, with references written as in Fn::Sub. */
  static String text(JsonValue value) {
    String reference = referenceIn(value);
    if (reference != null) {
      return "${" + reference + "}";
    } else if (JsonPaths.at(value, "Fn::Sub") instanceof JsonString pattern) {
      return pattern.value();
    } else if (value instanceof JsonObject object) {
      Map<String, String> sorted = new TreeMap<>();
      object.members().forEach((name, member) -> sorted.put(name, text(member)));
      return sorted.toString();
    } else if (value instanceof JsonArray array) {
      return array.items().stream().map(TemplateResources::text).toList().toString();
    }
    return value instanceof JsonString string ? string.value() : value.toString();
  }
}
