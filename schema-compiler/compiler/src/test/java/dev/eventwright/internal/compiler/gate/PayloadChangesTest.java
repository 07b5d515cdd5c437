package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PayloadChangesTest {
  private static final String TEXT = "{type: string}";

  static Stream<Arguments> cases() throws IOException {
    try (InputStream in = PayloadChangesTest.class.getResourceAsStream("/gate/changes.txt")) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).split("\n\n"))
          .skip(1)
          .map(block -> block.lines().map(line -> line.replaceFirst("^[<>=] ", "")).toList())
          .map(l -> Arguments.of(l.get(0), l.get(1), l.get(2), l.subList(3, l.size())));
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void findsExactly(String name, String before, String after, List<String> expected) {
    assertThat(verdict(before, after)).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void provesASafeChangeThatIsReachedOnMorePathsThanCouldBeListed() {
    String before = "{type: object, properties: {x: " + TEXT + "}}";
    String after = "{type: object, properties: {x: " + TEXT + ", y: {type: integer}}}";

    assertThat(verdict(chain(40, "a b", before), chain(40, "a b", after))).containsExactly("minor");
  }

  @Test
  @Tag("slow")
  void stopsListingABreakThatIsReachedOnMorePathsThanCouldBeListed() {
    List<String> found = verdict(chain(40, "a b", TEXT), chain(40, "a b", "{type: boolean}"));

    assertThat(found).hasSizeLessThan(210).anyMatch(line -> line.startsWith("TYPE_CHANGED"));
    assertThat(found).contains("CANNOT_PROVE backward", "CANNOT_PROVE forward");
  }

  @Test
  @Tag("slow")
  void neverPassesABreakThatLiesTooDeepToShow() {
    assertThat(verdict(chain(1500, "a", TEXT), chain(1500, "a", "{type: boolean}")))
        .isNotEmpty()
        .allMatch(line -> line.startsWith("CANNOT_PROVE"));
  }

  @Test
  @Tag("slow")
  void givesUpOnAPatternWhoseAutomatonExplodes() {
    String pattern = "{type: string, pattern: '^[ab]*a%s$'}";

    assertThat(verdict(pattern.formatted("[ab]{40}"), pattern.formatted("(a|b){40}")))
        .containsExactly("CANNOT_PROVE backward /v", "CANNOT_PROVE forward /v");
  }

  @Test
  @Tag("slow")
  void findsTheOneBreakAmongHundredsOfPropertiesAndVariants() {
    String wide =
        IntStream.range(0, 400)
            .mapToObj(i -> "p" + i + ": {type: integer, minimum: " + i + "}")
            .collect(Collectors.joining(", ", "{type: object, properties: {", "}}"));
    String variant =
        "{type: object, required: [k], properties: {k: {const: k%d}, n: {type: integer, minimum: %1$d}}}";
    String union =
        IntStream.range(0, 200)
            .mapToObj(variant::formatted)
            .collect(Collectors.joining(", ", "{oneOf: [", "]}"));

    assertThat(verdict(wide, wide.replace("minimum: 399", "minimum: 400")))
        .containsExactly("RANGE_CHANGED backward /v/p399 {\"v\":{\"p399\":399}}");
    assertThat(verdict(union, union.replace("minimum: 199", "minimum: 200")))
        .containsExactly("RANGE_CHANGED backward /v/n {\"v\":{\"n\":199,\"k\":\"k199\"}}");
  }

  @Test
  void putsAChangeInWords() {
    String known = "{type: string, x-extensible-enum: [%s]}";
    String map = "{type: object, additionalProperties: %s}";
    String withExtras = "{type: object, properties: {a: {}}, additionalProperties: %s}";

    assertThat(texts(known.formatted("a, b"), known.formatted("b, c")))
        .containsExactly("/v gains the known value \"c\"", "/v loses the known value \"a\"");
    assertThat(texts(object("a: {}"), object("a: {default: 1}")))
        .containsExactly("the default of /v/a changes from none to 1");
    assertThat(texts(object("a: {}, b: false"), object("a: {}")))
        .containsExactly("readers accept other payloads, though none that a producer writes");
    assertThat(texts("{type: number}", "{type: number, format: double}"))
        .containsExactly("at /v, new consumers need a number that fits a double");
    for (String holder : List.of(map, withExtras)) {
      assertThat(texts(holder.formatted(object("a: {}, b: {}")), holder.formatted(object("a: {}"))))
          .containsExactly("the property /v/*/b is removed");
    }
  }

  /** Returns objects nested this deep, each of which has the next under all the names. */
  private static String chain(int depth, String names, String last) {
    StringBuilder schema = new StringBuilder("{$ref: '#/$defs/d0', $defs: {");
    for (int i = 0; i < depth; i++) {
      String next = ": {$ref: '#/$defs/d" + (i + 1) + "'}, ";
      schema.append("d" + i + ": " + object(names.replace(" ", next) + next) + ", ");
    }
    return schema + "d" + depth + ": " + last + "}}";
  }

  private static List<String> verdict(String before, String after) {
    List<Change> changes = PayloadChanges.between(payload(before), payload(after));
    List<String> breaks =
        changes.stream().filter(change -> change.rule() != null).map(c -> line(c)).toList();
    return breaks.isEmpty() ? List.of(changes.isEmpty() ? "same" : "minor") : breaks;
  }

  private static List<String> texts(String before, String after) {
    return PayloadChanges.between(payload(before), payload(after)).stream()
        .map(Change::text)
        .toList();
  }

  private static String line(Change change) {
    String direction = Objects.toString(change.direction(), "").toLowerCase(Locale.ROOT);
    return Stream.of(change.rule(), direction, change.path(), change.counterexample())
        .filter(part -> part != null && !part.equals(""))
        .map(Object::toString)
        .collect(Collectors.joining(" "));
  }

  static Schema payload(String schema) {
    String contract =
        Events.order("1.0.0", "{type: object, required: [v], properties: {v: {$ref: v.yaml}}}");
    Diagnostics diagnostics = new Diagnostics();
    List<Contract> loaded =
        ContractLoader.load(
            Map.of("order.yaml", contract.getBytes(UTF_8), "v.yaml", schema.getBytes(UTF_8)),
            "",
            diagnostics);
    assertThat(loaded).as("%s", diagnostics.sorted()).hasSize(1);
    return loaded.get(0).payload();
  }
}
