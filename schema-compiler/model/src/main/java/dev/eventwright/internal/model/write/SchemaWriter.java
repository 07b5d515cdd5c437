package dev.eventwright.internal.model.write;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.json.JsonBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a schema and all that it reaches as one JSON Schema document, which refers to nothing
 * outside itself. The same model always gives the same document.
 */
public final class SchemaWriter {
  /** The title of a {@code then} that stands in for a constraint which draft-07 cannot express. */
  public static final String NOT_IN_DRAFT_7 =
      "draft-07 cannot count the items that match \"contains\"";

  /** What the document is written for. */
  enum Target {
    LATEST("#/$defs/"),
    LOCK("#/$defs/"),
    SAMPLES("#/$defs/"),
    VALIDATOR("#/definitions/"),
    ASYNCAPI("#/components/schemas/");

    private final String definitions;

    Target(String definitions) {
      this.definitions = definitions;
    }

    boolean isDraft7() {
      return this == VALIDATOR || this == ASYNCAPI;
    }
  }

  private final @Nullable Schema root;
  private final Target target;
  private final Map<Schema, String> names;
  private final Function<Schema, SchemaAnnotations> notesOf;

  private SchemaWriter(
      @Nullable Schema root,
      Target target,
      Map<Schema, String> names,
      Function<Schema, SchemaAnnotations> notesOf) {
    this.notesOf = notesOf;
    this.root = root;
    this.target = target;
    this.names = names;
  }

  /**
   * Returns a 2020-12 document with the annotations and the {@code x-} keywords. Loaded again, as a
   * payload or as a file, it has the same meaning and the same order of properties.
   */
  public static JsonObject write(Schema schema) {
    return document(schema, Target.LATEST);
  }

  /** Returns what {@link #write(Schema)} does, with other annotations for each schema. */
  public static JsonObject write(Schema schema, Function<Schema, SchemaAnnotations> notesOf) {
    return document(schema, Target.LATEST, notesOf);
  }

  /**
   * Returns what {@link #write} does, but without {@code x-sensitive: false}. Lock format 1 never
   * had that, and the entry of an unedited contract must not change.
   */
  public static JsonObject writeForLock(Schema schema) {
    return document(schema, Target.LOCK);
  }

  /**
   * Returns a contract's payload as {@link #write} does, but without titles and descriptions, and
   * with the contract's examples among the schema's.
   */
  public static JsonObject writeForSamples(Contract contract) {
    Schema payload = contract.payload();
    List<JsonValue> examples = new ArrayList<>(payload.annotations().examples());
    contract.examples().forEach(example -> examples.add(example.value()));
    return new JsonBuilder()
        .putAll(document(payload, Target.SAMPLES).members())
        .putUnlessEmpty("examples", examples)
        .build();
  }

  /**
   * Returns a draft-07 document with the constraints alone, for the independent validator. Where
   * draft-07 has no way to say a constraint, a marker that rejects nothing stands in its place.
   */
  public static JsonObject writeDraft7(Schema schema) {
    return document(schema, Target.VALIDATOR);
  }

  /**
   * Returns AsyncAPI's {@code components.schemas}: draft-07, with the annotations.
   *
   * @param names the schemas to write, which include every target of a reference
   */
  public static JsonObject writeComponents(
      Map<Schema, String> names, Function<Schema, SchemaAnnotations> notesOf) {
    return new SchemaWriter(null, Target.ASYNCAPI, names, notesOf).definitions();
  }

  /** AsyncAPI's tools follow a {@code $ref} wherever it stands, even inside an example. */
  public static boolean isPlainData(JsonValue example) {
    return !example.toString().contains("\"$ref\":\"");
  }

  private static JsonObject document(Schema root, Target target) {
    return document(root, target, Schema::annotations);
  }

  private static JsonObject document(
      Schema root, Target target, Function<Schema, SchemaAnnotations> notesOf) {
    SchemaWriter writer = new SchemaWriter(root, target, SchemaDefinitions.of(root), notesOf);
    boolean draft7 = target == Target.VALIDATOR;
    String dialect =
        draft7
            ? "http://json-schema.org/draft-07/schema#"
            : "https://json-schema.org/draft/2020-12/schema";
    return new JsonBuilder()
        .put("$schema", dialect)
        .putAll(writer.keywords(root))
        .put(draft7 ? "definitions" : "$defs", writer.names.isEmpty() ? null : writer.definitions())
        .build();
  }

  private JsonObject definitions() {
    Map<String, JsonValue> definitions = new TreeMap<>();
    names.forEach((schema, name) -> definitions.put(name, definition(schema)));
    return new JsonObject(definitions);
  }

  /** AsyncAPI's parser refuses {@code true} and {@code false} as components. */
  private JsonValue definition(Schema schema) {
    return target == Target.ASYNCAPI ? new JsonObject(keywords(schema)) : inline(schema);
  }

  private JsonValue subschema(Schema schema) {
    return schema.equals(root) || names.containsKey(schema)
        ? JsonBuilder.object("$ref", reference(schema))
        : inline(schema);
  }

  private JsonValue reference(Schema schema) {
    return new JsonString(schema.equals(root) ? "#" : target.definitions + names.get(schema));
  }

  private JsonValue inline(Schema schema) {
    Map<String, JsonValue> keywords = keywords(schema);
    if (keywords.equals(KeywordWriter.NOTHING_ALLOWED)) {
      return new JsonBoolean(false);
    }
    return keywords.isEmpty() ? new JsonBoolean(true) : new JsonObject(keywords);
  }

  private Map<String, JsonValue> keywords(Schema schema) {
    KeywordWriter writer = new KeywordWriter(target, this::subschema, this::reference);
    if (target == Target.VALIDATOR) {
      return writer.write(schema.constraints(), schema.equals(root));
    }
    SchemaAnnotations notes = notesOf.apply(schema);
    if (notes.equals(SchemaAnnotations.NONE)) {
      return writer.write(schema.constraints(), false);
    }
    JsonBuilder keywords = new JsonBuilder();
    if (target != Target.SAMPLES) {
      keywords.put("title", notes.title()).put("description", notes.description());
    }
    List<JsonValue> examples =
        notes.examples().stream()
            .filter(example -> target != Target.ASYNCAPI || isPlainData(example))
            .toList();
    // The lock has the names of constants in its record of the Java API.
    boolean forPeople = target == Target.LATEST || target == Target.ASYNCAPI;
    return keywords
        .putAll(writer.write(schema.constraints(), true))
        .put("default", notes.defaultValue())
        .putUnlessEmpty("examples", examples)
        .putIfTrue("deprecated", notes.deprecated())
        .put("x-java-name", notes.javaName())
        .putUnlessEmpty(
            "x-enum-varnames", forPeople ? List.copyOf(notes.enumNames().values()) : List.of())
        .putIfTrue("x-sensitive", notes.sensitive())
        .put("x-sensitive", (notes.notSensitive() && target != Target.LOCK) ? false : null)
        .putIfTrue("x-keep-null", notes.keepNull())
        .build()
        .members();
  }
}
