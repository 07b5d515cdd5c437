package dev.eventwright.internal.model.write;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells whether two schemas are written alike, with all that they reach. Each is written once, with
 * numbers in place of its subschemas, however many others reach it. Not thread-safe.
 */
public final class SchemaNumbers {
  /** Keeps the stack short. */
  private static final int MAX_DEPTH = 40;

  private record Spelling(SchemaAnnotations notes, Map<String, JsonValue> keywords) {}

  private final Map<Schema, Integer> bySchema = new HashMap<>();
  private final Map<Spelling, Integer> bySpelling = new HashMap<>();
  private int depth;

  /** Returns whether they are. Two schemas that recur or are very deep count as different. */
  public boolean areAlike(Schema one, Schema other) {
    return numberOf(one) == numberOf(other);
  }

  private int numberOf(Schema schema) {
    int fresh = bySchema.size();
    Integer known = bySchema.putIfAbsent(schema, fresh);
    if (known != null || depth == MAX_DEPTH) {
      return known != null ? known : fresh;
    }
    depth++;
    KeywordWriter writer =
        new KeywordWriter(
            SchemaWriter.Target.LOCK,
            inner -> new JsonString(Integer.toString(numberOf(inner))),
            target ->
                new JsonString(numberOf(target) + " " + SchemaDefinitions.nameOf(target.origin())));
    Spelling spelling =
        new Spelling(schema.annotations(), writer.write(schema.constraints(), true));
    depth--;
    int number = bySpelling.computeIfAbsent(spelling, unused -> fresh);
    bySchema.put(schema, number);
    return number;
  }
}
