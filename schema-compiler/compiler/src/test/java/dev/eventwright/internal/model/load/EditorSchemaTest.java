package dev.eventwright.internal.model.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.examples.ExampleChecks;
import dev.eventwright.internal.compiler.examples.IndependentValidator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditorSchemaTest {
  private static final String CONTRACT =
      """
      {"eventType": "A.B", "source": "s", "eventVersion": "1.0.0", "transport": "sqs", "payload": {}}""";

  private static final String VALUES =
      """
      [null, true, false, 0, 1, -1, 1.5, "", " ", "a", "a-b", "a..b", "yes", "1.2", "string",
       [], ["a"], [1], [null], [{}], {}, {"a": {}}, {"a": ["b"]}, {"a": 1}, {"type": "text"}]""";

  private static String text;
  private static IndependentValidator editor;

  @BeforeAll
  static void load() throws IOException {
    try (InputStream in =
        ContractLoader.class.getResourceAsStream("/dev/eventwright/contract.schema.json")) {
      text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    Loaded loaded = Loaded.schema("$ref: editor.json", "editor.json", text);
    assertThat(loaded.findings()).isEmpty();
    editor = IndependentValidator.of(loaded.value());
  }

  private static Set<String> keysAt(String... path) {
    JsonValue value = JsonValue.parse(text);
    for (String step : path) {
      value = ((JsonObject) value).members().get(step);
    }
    return ((JsonObject) value).members().keySet();
  }

  @Test
  void knowsTheKeysAndKeywordsThatTheLoaderKnows() {
    assertThat(keysAt("properties")).containsExactlyInAnyOrderElementsOf(ContractReader.KEYS);
    assertThat(keysAt("definitions", "schema", "properties"))
        .containsAll(Keywords.CONSTRAIN)
        .allMatch(Keywords::isKnown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"transport": "RabbitMQ", "compatibility": "none", "eventVersion": 1.10} | true
          {"deprecated": "Use C.D.", "idempotencyKey": ["a"], "examples": [{}]} | true
          {"waivers": [{"rule": "A", "reason": "b"}], "$schema": "contract.schema.json"} | true
          {"payload": {"properties": {"a": {"type": ["string", "null"], "vendor": 1}}}} | true
          {"eventType": "Café.Ouvert", "javaName": "Café_$1"} | true
          {"eventType": "Order,Created"} | false
          {"transport": "kafka"} | false
          {"version": "1.0.0"} | false
          {"eventVersion": "1.0.0-beta"} | false
          {"transport": "dynamodb", "idempotencyKey": "a"} | false
          {"waivers": [{"rule": "A"}]} | false
          {"other": 1} | false
          {"payload": {"properties": {"a": {"type": "text"}}}} | false
          {"payload": {"unevaluatedProperties": false}} | false
          """)
  void agreesWithTheLoader(String changes, boolean valid) {
    JsonValue contract = contractWith(changes);

    assertThat(editor.verdict(contract).accepted()).isEqualTo(valid);
    assertThat(loads(contract)).isEqualTo(valid);
  }

  @Test
  void agreesWithTheLoaderOnEachKeyWithEachKindOfValue() {
    assertThat(disagreements(keysAt("properties"), member -> "{" + member + "}"))
        .as("only the build compares two versions")
        .containsExactly("wireVersion: 0 fails");
  }

  @Test
  void agreesWithTheLoaderOnEachKeywordWithEachKindOfValue() {
    Set<String> keywords = new TreeSet<>(keysAt("definitions", "schema", "properties"));
    // Only the build follows a reference, and it reads only the definitions that one reaches.
    keywords.removeAll(Set.of("$ref", "$defs", "definitions"));

    assertThat(
            disagreements(
                keywords, members -> "{\"payload\": {\"properties\": {\"a\": {" + members + "}}}}"))
        .as("the editor allows the unquoted null of YAML, which the loader takes as a name")
        .containsExactly("type: null fails", "type: [null] fails");
  }

  /** Returns the keyword that another one is not read without. */
  private static String companyOf(String key) {
    return switch (key) {
      case "if" -> "\"then\": {},";
      case "then", "else" -> "\"if\": {},";
      case "minContains", "maxContains" -> "\"contains\": {},";
      case "additionalItems" -> "\"items\": [{}],";
      case "exclusiveMinimum", "exclusiveMaximum" -> "\"minimum\": 0, \"maximum\": 9,";
      default -> "";
    };
  }

  private static List<String> disagreements(Set<String> keys, UnaryOperator<String> place) {
    List<String> found = new ArrayList<>();
    for (String key : keys) {
      for (JsonValue value : ((JsonArray) JsonValue.parse(VALUES)).items()) {
        JsonValue contract = contractWith(place.apply(companyOf(key) + '"' + key + "\": " + value));
        boolean loads = loads(contract);
        if (editor.verdict(contract).accepted() != loads) {
          found.add(key + ": " + value + (loads ? " loads" : " fails"));
        }
      }
    }
    return found;
  }

  private static JsonValue contractWith(String changes) {
    Map<String, JsonValue> keys =
        new LinkedHashMap<>(((JsonObject) JsonValue.parse(CONTRACT)).members());
    keys.putAll(((JsonObject) JsonValue.parse(changes)).members());
    return new JsonObject(keys);
  }

  private static boolean loads(JsonValue contract) {
    Loaded loaded = Loaded.files("c.json", contract.toString());
    ExampleChecks.check(loaded.contracts(), loaded.diagnostics());
    return !loaded.diagnostics().hasErrors();
  }
}
