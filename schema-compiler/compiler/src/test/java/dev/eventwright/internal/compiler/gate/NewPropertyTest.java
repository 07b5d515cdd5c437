package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.contract.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** A new optional property is a minor, wherever it stands. For a longer run, set -Dschemas. */
class NewPropertyTest {
  /** In a template, {@code @} stands for a nested schema, and {@code +} for a new property. */
  private static final List<String> OBJECTS =
      List.of(
          "{type: object, properties: {+a: @}}",
          "{type: object, required: [a], properties: {+a: @, b: @}}",
          "{type: [object, 'null'], properties: {+a: @}}",
          "{properties: {+a: @}}",
          "{type: object, properties: {+a: @}, additionalProperties: true}",
          "{type: object, properties: {+a: @}, minProperties: 1}",
          "{type: object, properties: {+a: @, b: {}}, maxProperties: 1}",
          "{type: object, properties: {+a: @}, patternProperties: {'^x-': @}}",
          "{type: object, properties: {+a: @}, propertyNames: {maxLength: 9}}",
          "{type: object, properties: {+a: @, b: {}}, not: {required: [a, b]}}",
          "{type: object, properties: {+a: @, b: {}}, dependentRequired: {a: [b]}}",
          "{type: object, properties: {+a: {}}, dependentSchemas: {a: {properties: {+b: @}}}}",
          "{type: object, properties: {+k: {type: boolean}}, if: {properties: {k: {const: true}}},"
              + " then: {required: [a], properties: {+a: @}}, else: {properties: {+b: @}}}",
          "{allOf: [{type: object, properties: {+a: @}}, {properties: {+b: @}}]}",
          "{oneOf: [{type: object, required: [k], properties: {+k: {const: x}, a: @}},"
              + " {type: object, required: [k], properties: {+k: {const: y}, a: @}}]}",
          "{oneOf: [{type: object, required: [a], properties: {+a: @}},"
              + " {type: object, required: [b], properties: {+b: @}}]}",
          "{anyOf: [{type: object, required: [a], properties: {+a: @}},"
              + " {type: object, required: [b], properties: {+b: @}}]}",
          "{type: object, properties: {+a: @, b: {}}, oneOf: [{required: [a]}, {required: [b]}]}",
          "{type: object, properties: {+a: @, self: {$ref: '#'}}}");

  private static final List<String> CONTAINERS =
      List.of(
          "{type: array, items: @}",
          "{type: array, items: @, uniqueItems: true, minItems: 1}",
          "{type: array, prefixItems: [{type: string}, @]}",
          "{type: array, contains: @}",
          "{type: object, additionalProperties: @}",
          "{type: object, patternProperties: {'^[a-z]{2}$': @}, additionalProperties: false}",
          "{anyOf: [{type: 'null'}, @]}",
          "{anyOf: [{type: boolean}, @]}");

  private static final List<String> NEW =
      List.of(
          "{type: string}",
          "{type: integer, minimum: 1, default: 1}",
          "{type: [string, 'null']}",
          "{enum: [x, y]}",
          "{type: array, items: {type: object, properties: {n: {type: number}}}}",
          "{type: object, required: [n], properties: {n: {type: number}}}");

  private final Random random = new Random(Long.getLong("seed", 1));

  @Test
  void isAMinorAtEveryPositionOfVariedSchemas() {
    List<String> alarms = new ArrayList<>();
    int tried = 0;
    for (int i = 0; i < Integer.getInteger("schemas", 3 * OBJECTS.size()); i++) {
      String template = fill(OBJECTS.get(i % OBJECTS.size()), 1);
      Schema old = PayloadChangesTest.payload(template.replace("+", ""));
      for (int at = template.indexOf('+'); at >= 0; at = template.indexOf('+', at + 1), tried++) {
        String edited = template.substring(0, at) + "added: " + pick(NEW) + ", ";
        edited = (edited + template.substring(at)).replace("+", "");
        List<Change> changes = PayloadChanges.between(old, PayloadChangesTest.payload(edited));
        if (changes.stream().anyMatch(change -> change.rule() != null)
            || changes.stream().noneMatch(change -> change.text().endsWith("/added is added"))) {
          alarms.add(edited + "\n  " + changes.stream().map(Change::text).toList() + "\n");
        }
      }
    }

    alarms.sort(Comparator.comparing(String::length));
    assertThat(alarms).isEmpty();
    assertThat(tried).isGreaterThan(150);
  }

  @Test
  void isAMinorAsTheFirstPropertyOfAPayload(@TempDir Path folder) throws IOException {
    Events events = new Events(folder).release("1.0.0", object(""));

    assertThat(rules(events.edit("1.1.0", object("id: {type: string}")).lock())).isEmpty();
  }

  @ParameterizedTest
  @FieldSource("OBJECTS")
  void canBeLockedAsAMinorInEachKindOfObject(String template, @TempDir Path folder)
      throws IOException {
    String payload = object("v: " + template.replace("@", "{type: string}"));
    Events events = new Events(folder).release("1.0.0", payload.replace("+", ""));
    events.edit("1.1.0", payload.replace("+", "added: {type: string}, "));

    assertThat(events.printed(events.lock())).isEmpty();
  }

  private String fill(String template, int depth) {
    return Pattern.compile("@")
        .matcher(template)
        .replaceAll(slot -> Matcher.quoteReplacement(nested(depth)));
  }

  private String nested(int depth) {
    if (depth == 0) {
      return pick(List.of("{type: string}", "{type: object, properties: {+n: {type: integer}}}"));
    }
    String object = fill(pick(OBJECTS), depth - 1);
    return random.nextBoolean() ? object : pick(CONTAINERS).replace("@", object);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
