package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.Sources.contract;
import static dev.eventwright.internal.compiler.emit.Sources.withProperties;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wide and deep contracts, against the limits of the JVM and of the generator. */
class SizeTest {
  @ParameterizedTest
  @CsvSource({
    "250, string, '''x''', true",
    "254, string, '''x''', false",
    "255, string, '''x''', false",
    "125, integer, 1, true",
    "128, integer, 1, false",
    "500, integer, 1, false"
  })
  void anObjectTooWideForARecordBecomesAClass(int width, String type, String value, boolean fits) {
    Compiled code =
        Compiled.of(
            contract(
                "Wide.Set",
                "type: object\nrequired: [%s]\nproperties: {%s}"
                    .formatted(each(width, "p%d"), each(width, "p%d: {type: " + type + "}"))));
    String json = "{" + each(width, "'p%d':" + value) + "}";

    assertThat(code.type("WideSet").isRecord()).isEqualTo(fits);
    assertThat(code.rewrite("WideSet", json)).isEqualTo(json);
    assertThat(code.read("WideSet", json))
        .isEqualTo(code.read("WideSet", json))
        .hasSameHashCodeAs(code.read("WideSet", json))
        .isNotEqualTo(code.read("WideSet", json.replace("x'}", "y'}").replace("1}", "2}")));
  }

  @Test
  void moreThan500PropertiesAreRefusedBeforeJavacRuns() {
    Sources sources = Sources.of(withProperties("Wide.Set", "{" + each(501, "p%d: {}") + "}"));

    assertThat(sources.reported())
        .containsExactly(
            "5 TOO_LARGE_FOR_JAVA: This object has 501 properties, and the limit is 500.");
  }

  @Test
  void moreThan1000ValuesAreAStringThatIsStillChecked() {
    Compiled code =
        Compiled.of(
            withProperties(
                "Zone.Set",
                "few: {enum: [%s]}\nmany: {enum: [%s]}"
                    .formatted(each(1000, "z%d"), each(1001, "z%d"))));

    assertThat(code.components("ZoneSet")).containsExactly("Few few", "String many");
    assertThat(code.violations("ZoneSet", "{'few':'z999','many':'z1000'}")).isEmpty();
    assertThat(code.violations("ZoneSet", "{'many':'z1001'}")).containsExactly("/many enum");
  }

  @Test
  void aTextTooLongForOneLiteralCompiles() {
    String text = "é".repeat(40_000);
    Compiled code =
        Compiled.of(withProperties("Long.Set", "text: {type: string, default: " + text + "}"));

    assertThat(code.rewrite("LongSet", "{}")).isEqualTo("{'text':'" + text + "'}");
  }

  @Test
  void definitionsThatEachUseTheNextTwiceDoNotMultiply() {
    String definitions =
        IntStream.range(0, 40)
            .mapToObj(
                i ->
                    "d%d: {anyOf: [{$ref: '#/$defs/d%2$d'}, {allOf: [{$ref: '#/$defs/d%2$d'}]}]}"
                        .formatted(i, i + 1))
            .collect(joining(","));
    Compiled code =
        Compiled.of(
            withProperties("Deep.Set", "v: {$ref: '#/$defs/d0'}")
                + "  $defs: {%s, d40: {type: string, minLength: 2}}".formatted(definitions));

    assertThat(code.violations("DeepSet", "{'v':'ok'}")).isEmpty();
    assertThat(code.violations("DeepSet", "{'v':'x'}")).containsExactly("/v anyOf");
  }

  private static String each(int count, String template) {
    return IntStream.range(0, count).mapToObj(template::formatted).collect(joining(","));
  }
}
