package dev.eventwright.internal.model.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private static String nested(int levels) {
    return "{\"items\":".repeat(levels) + "true" + "}".repeat(levels);
  }

  private static String chain(int links, String link) {
    StringBuilder yaml = new StringBuilder("$defs:\n");
    for (int i = 0; i < links; i++) {
      yaml.append("  d" + i + ": " + link.formatted("{$ref: '#/$defs/d" + (i + 1) + "'}") + "\n");
    }
    return yaml + "  d" + links + ": {type: string}\nitems: {$ref: '#/$defs/d0'}";
  }

  @Test
  void fileSize() {
    String atLimit = "title: " + "a".repeat(8 * 1024 * 1024 - 7);

    assertThat(Loaded.schema(atLimit).findings()).isEmpty();
    assertThat(Loaded.schema(atLimit + "a").findings())
        .containsExactly(
            "s.yaml:1:1 LIMIT_EXCEEDED The file is larger than 8 MiB. Split it into files that refer to each other with $ref.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"n.yaml", "n.json"})
  void nesting(String file) {
    assertThat(Loaded.schema("$ref: " + file, file, nested(128)).findings()).isEmpty();
    for (int levels : List.of(129, 100_000)) {
      assertThat(Loaded.schema("$ref: " + file, file, nested(levels)).findings())
          .containsExactly(
              file
                  + ":1:1153 LIMIT_EXCEEDED The file nests more than 128 levels deep. Move inner schemas to $defs, and refer to them with $ref.");
    }
  }

  @Test
  void nestingThroughAliases() {
    assertThat(Loaded.schema("a: &a " + nested(127) + "\nb: *a\nc: [*a]").rules())
        .containsExactly("s.yaml:3:5 LIMIT_EXCEEDED");
  }

  @Test
  void aliasExpansion() {
    String thousandValues = "a: &a [" + "1,".repeat(999) + "]\nb:\n";

    assertThat(Loaded.schema(thousandValues + "- *a\n".repeat(100)).findings()).isEmpty();
    assertThat(Loaded.schema(thousandValues + "- *a\n".repeat(101)).findings())
        .containsExactly(
            "s.yaml:103:3 LIMIT_EXCEEDED The file's aliases expand to more than 100000 values or 8 MiB of text. Share schemas with $ref, which copies nothing.");
    assertThat(
            Loaded.schema("a: &a " + "x".repeat(100_000) + "\nb:\n" + "- *a\n".repeat(99)).rules())
        .containsExactly("s.yaml:86:3 LIMIT_EXCEEDED");
  }

  @ParameterizedTest
  @ValueSource(strings = {"n.yaml", "n.json"})
  void numberLength(String file) {
    assertThat(Loaded.schema("$ref: " + file, file, "{\"maximum\": 1e999}").findings()).isEmpty();
    for (String number : List.of("1e1000", "1e-1001", "1e99999999999", "9".repeat(500_000))) {
      assertThat(Loaded.schema("$ref: " + file, file, "{\"maximum\": " + number + "}").findings())
          .containsExactly(
              file
                  + ":1:13 LIMIT_EXCEEDED The number has more than 1000 digits on one side of its point. Shorten it, or put it in quotes if it is text.");
    }
  }

  @Test
  void chainOnOneValue() {
    assertThat(Loaded.schema(chain(199, "%s")).findings()).isEmpty();
    assertThat(Loaded.schema(chain(200, "%s")).findings())
        .containsExactly(
            "s.yaml:203:1 LIMIT_EXCEEDED A chain of more than 200 references and combinators starts here. Refer to the last schema directly, or list the parts in one allOf.");
    assertThat(Loaded.schema(chain(10_000, "%s")).rules())
        .containsExactly("s.yaml:9801:3 LIMIT_EXCEEDED");
  }

  @Test
  void aChainThroughPropertiesMayBeLong() {
    Loaded loaded = Loaded.schema(chain(10_000, "{type: object, properties: {next: %s}}"));

    assertThat(SchemaGraph.reachableFrom(List.of(loaded.value()))).hasSize(20_003);
    assertThat(((JsonObject) SchemaWriter.write(loaded.value()).members().get("$defs")).members())
        .hasSize(10_001);
  }
}
