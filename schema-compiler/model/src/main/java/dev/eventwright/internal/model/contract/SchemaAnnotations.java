package dev.eventwright.internal.model.contract;

import dev.eventwright.JsonValue;
import java.util.List;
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
    boolean keepNull) {

  /** A schema that says nothing. */
  public static final SchemaAnnotations NONE =
      new SchemaAnnotations(null, null, null, List.of(), false, null, false, false, false);

  /** Copies the list. */
  public SchemaAnnotations {
    examples = List.copyOf(examples);
  }
}
