package dev.eventwright.internal.model.contract;

import dev.eventwright.JsonValue;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keywords of a schema that do not affect validation, such as its description and default.
 *
 * @param title its {@code title}
 * @param description its {@code description}
 * @param defaultValue its {@code default}, which nothing has checked yet
 * @param examples its {@code examples}, which nothing has checked
 * @param deprecated its {@code deprecated}
 * @param javaName its {@code x-java-name}: a Java identifier
 * @param sensitive whether it says {@code x-sensitive: true}
 * @param notSensitive whether it says {@code x-sensitive: false}
 * @param keepNull its {@code x-keep-null}
 * @param enumNames its {@code x-enum-varnames}, by the value that each one names
 */
public record SchemaAnnotations(
    @Nullable String title,
    @Nullable String description,
    @Nullable JsonValue defaultValue,
    List<JsonValue> examples,
    boolean deprecated,
    @Nullable String javaName,
    boolean sensitive,
    boolean notSensitive,
    boolean keepNull,
    Map<JsonValue, String> enumNames) {

  /** A schema that says nothing. */
  public static final SchemaAnnotations NONE = titled(null);

  /** Copies the collections. */
  public SchemaAnnotations {
    examples = List.copyOf(examples);
    enumNames = Collections.unmodifiableMap(new LinkedHashMap<>(enumNames));
  }

  /** Returns the annotations of a schema that has nothing but a title. */
  public static SchemaAnnotations titled(@Nullable String title) {
    return new SchemaAnnotations(
        title, null, null, List.of(), false, null, false, false, false, Map.of());
  }

  /** Returns these annotations with another default and other examples. */
  public SchemaAnnotations with(@Nullable JsonValue otherDefault, List<JsonValue> otherExamples) {
    return new SchemaAnnotations(
        title,
        description,
        otherDefault,
        otherExamples,
        deprecated,
        javaName,
        sensitive,
        notSensitive,
        keepNull,
        enumNames);
  }
}
