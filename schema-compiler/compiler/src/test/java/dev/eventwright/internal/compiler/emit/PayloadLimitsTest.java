package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.Sources.withProperties;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.InvalidEventException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What generated readers do with payloads that are malformed or out of all measure. */
class PayloadLimitsTest {
  private static final Compiled CODE =
      Compiled.of(
          withProperties(
              "Tree.Grown",
              """
              child: {$ref: '#'}
              any: {}
              twice: {oneOf: [{properties: {twice: {$ref: '#/properties/twice'}}}, {not: {properties: {twice: {$ref: '#/properties/twice'}}}}]}
              amount: {type: number, multipleOf: 0.01}
              count: {type: integer}
              ids: {type: array, uniqueItems: true, items: {type: integer}}
              word: {type: string, pattern: '^(a+)+\\1$'}
              pairs: {type: string, pattern: '^(ab|c)*$'}
              names: {type: object, additionalProperties: {type: integer}}
              """));

  @ParameterizedTest
  @ValueSource(strings = {"child", "any", "twice", "unknown"})
  void aPayloadMayNest128Deep(String name) {
    assertThat(CODE.violations("TreeGrown", nested(name, 128))).isEmpty();
    assertThat(CODE.violations("TreeGrown", nested(name, 129)))
        .singleElement()
        .asString()
        .endsWith(" limit");
    assertThat(CODE.violations("TreeGrown", nested(name, 100_000)))
        .singleElement()
        .asString()
        .endsWith(" limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"amount", "count", "any"})
  void aNumberMayHave1000DigitsEachSideOfItsPoint(String name) {
    for (String number : new String[] {"1e999999999", "1e-999999999", "9".repeat(100_000)}) {
      assertThat(CODE.violations("TreeGrown", "{'" + name + "':" + number + "}"))
          .singleElement()
          .asString()
          .endsWith(" limit");
    }
    assertThat(CODE.violations("TreeGrown", "{'amount':" + "9".repeat(1000) + "}")).isEmpty();
  }

  @Test
  void validationStopsAt100Violations() {
    assertThat(CODE.violations("TreeGrown", "{'ids':[" + "true,".repeat(5000) + "1]}"))
        .hasSize(100);
  }

  @Test
  void aLongListIsCheckedForDuplicates() {
    String ids = IntStream.range(0, 200_000).mapToObj(String::valueOf).collect(joining(","));

    assertThat(CODE.violations("TreeGrown", "{'ids':[" + ids + "]}")).isEmpty();
    assertThat(CODE.violations("TreeGrown", "{'ids':[" + ids + ",7.0]}"))
        .containsExactly("/ids uniqueItems");
  }

  @Test
  void aPatternThatRunsAwayIsAViolation() {
    assertThat(CODE.violations("TreeGrown", "{'word':'" + "a".repeat(60) + "!'}"))
        .containsExactly("/word pattern");
    assertThat(CODE.violations("TreeGrown", "{'pairs':'" + "abc".repeat(90_000) + "'}"))
        .containsExactly("/pairs pattern");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{'count':", "{'count':s3cret}", "{} s3cret", "{'any':'s3cret}"})
  void malformedTextIsAViolationThatDoesNotQuoteIt(String text) {
    assertThat(CODE.violations("TreeGrown", text)).containsExactly(" json");
    assertThatThrownBy(() -> CODE.read("TreeGrown", text))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  @Test
  void aPointerEscapesItsNames() {
    assertThat(CODE.violations("TreeGrown", "{'names':{'a/b~c':true}}"))
        .containsExactly("/names/a~1b~0c type");
  }

  private static String nested(String name, int depth) {
    return ("{'" + name + "':").repeat(depth - 1) + "{}" + "}".repeat(depth - 1);
  }
}
