package dev.eventwright.internal.compiler.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.diagnostic.BreakDirection;
import org.junit.jupiter.api.Test;

/** A break points at the keyword that causes it, which these tests mark with a caret. */
class RejectionLocatorTest {
  @Test
  void pointsAtTheKeywordOfTheBreaksKind() {
    assertMarked("{const: 0}", "{minimum: 0, ^type: string}");
    assertMarked("{const: 0}", "{minimum: 0, ^const: 1}");
    assertMarked("{const: 0}", "{type: integer, ^minimum: 1}");
    assertMarked("{const: a}", "{type: string, ^minLength: 2}");
    assertMarked("{const: a}", "{type: string, ^pattern: b}");
    assertMarked("{const: a}", "{type: string, ^format: date}");
    assertMarked("{const: 0}", "{type: integer, ^anyOf: [{minimum: 1}, {maximum: -1}]}");
    assertMarked("{const: [1, 1]}", "{type: array, ^uniqueItems: true}");
    assertMarked("{const: [1]}", "{type: array, ^contains: {const: 2}}");
    assertMarked("{const: 0}", "{type: integer, ^not: {const: 0}}");
    assertMarked("{const: 0}", "{type: integer, ^if: {const: 0}, then: {not: {minimum: 0}}}");
  }

  @Test
  void followsThePathThroughItems() {
    assertMarked("{const: [0]}", "{type: array, items: {type: integer, ^minimum: 1}}");
    assertMarked("{const: [1, 0]}", "{prefixItems: [{minimum: 1}, {^minimum: 1}]}");
    assertMarked("{const: [1, 0]}", "{prefixItems: [{minimum: 1}], items: {^minimum: 1}}");
  }

  @Test
  void followsThePathIntoTheVariantThatTheCounterexampleHas() {
    String union =
        "{oneOf: [{required: [k], properties: {k: {const: a}, n: {minimum: 1}}},"
            + " {required: [k], properties: {k: {const: b}, n: {^minimum: 1}}}]}";

    assertMarked("{const: [{k: b, n: 0}]}", "{prefixItems: [" + union + "]}");
    assertMarked("{const: [{k: a}, {k: b, n: 0}]}", "{items: " + union + "}");
  }

  private static void assertMarked(String before, String marked) {
    assertThat(
            PayloadChanges.between(
                PayloadChangesTest.payload(before),
                PayloadChangesTest.payload(marked.replace("^", ""))))
        .filteredOn(change -> change.direction() == BreakDirection.BACKWARD)
        .map(change -> change.location().toString())
        .as(marked)
        .containsOnly("v.yaml:1:" + (marked.indexOf('^') + 1));
  }
}
