package dev.eventwright.internal.model.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.contract.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A row gives each way in which a reader rejects a writer: its kind, place, words and witness. */
class InclusionTest {
  @Test
  void saysWhichTypeOrValuesTheReaderNeeds() {
    assertRejections(
        """
        {const: a} in {type: string} => proved
        {const: a} in {type: [boolean, "null", integer]} => TYPE [] need a boolean or an integer or null: "a"
        {const: a} in {type: [number, array, object]} => TYPE [] need a number or an array or an object: "a"
        {const: 1} in {type: string, enum: [a]} => TYPE [] need a string: 1
        {const: 1} in {not: {}} => TYPE [] accept no value here: 1
        {const: 0} in {enum: [1, 2, 3, 4, 5, 6, 7, 8]} => ENUM [] accept only 1, 2, 3, 4, 5, 6, 7, 8: 0
        {const: 0} in {enum: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]} => ENUM [] accept only 1, 2, 3, 4, 5, 6, 7, 8 and 2 more: 0
        {const: 0} in {not: {const: 0}} => CONDITION [] rule out some values here: 0
        """);
  }

  @Test
  void cutsAValueAfterEightyCharacters() {
    assertThat(rejections("{const: 0} in {const: " + "😀".repeat(78) + "}"))
        .isEqualTo("ENUM [] accept only \"" + "😀".repeat(78) + "\": 0");
    assertThat(rejections("{const: 0} in {const: " + "😀".repeat(79) + "}"))
        .isEqualTo("ENUM [] accept only \"" + "😀".repeat(79) + "...: 0");
  }

  @Test
  void quotesTheReadersLimit() {
    assertRejections(
        """
        {const: 0} in {minimum: 1e19} => RANGE [] need minimum 10000000000000000000: 0
        {const: 0} in {minimum: 1e20} => RANGE [] need minimum 1E+20: 0
        {const: 1} in {multipleOf: 0.30} => RANGE [] need a multiple of 0.3: 1
        {const: -3000000000} in {format: int32} => RANGE [] need minimum -2147483648, the limit of an int: -3000000000
        {const: 3000000000} in {exclusiveMaximum: 2147483647} => RANGE [] need exclusiveMaximum 2147483647: 3000000000
        {const: 10000000000000000000} in {format: int64} => RANGE [] need a number that fits a long: 10000000000000000000
        {const: ab} in {maxLength: 1} => SIZE [] need maxLength 1: "ab"
        {const: a} in {pattern: '^"'} => PATTERN [] need a match of "^\\"": "a"
        {const: a} in {format: uuid} => FORMAT [] need the format uuid: "a"
        """);
  }

  @Test
  void namesTheItem() {
    assertRejections(
        """
        {const: [1, 1]} in {uniqueItems: true} => ITEMS [] need unique items: [1,1]
        {const: [1]} in {contains: {const: 2}} => ITEMS [] need enough items that match "contains": [1]
        {const: [1]} in {contains: {const: 1}, minContains: 2} => ITEMS [] need enough items that match "contains": [1]
        {const: [1, 1]} in {contains: {const: 1}, maxContains: 1} => CONDITION [] rule out some values here: [1,1]
        {const: [1, 2]} in {prefixItems: [{}, {const: 1}]} => ENUM [1] accept only 1: [1,2]
        {const: [1, 2]} in {prefixItems: [{const: 1}], items: false} => SIZE [*] allow no item at index 1: [1,2]
        {type: array, items: {const: {x: 1}}} in {items: {additionalProperties: false}} => NOT_ALLOWED [*, *] do not allow this property: [{"x":1}]
        {type: array, items: {type: object, required: [x], maxProperties: 1}} in {items: {additionalProperties: false}} => NOT_ALLOWED [*, x] do not allow this property: [{"x":"a"}]
        """);
  }

  @Test
  void namesTheMemberWhereTheWriterDoes() {
    assertRejections(
        """
        {const: {}} in {required: [x, y]} => REQUIRED [x] require this property: {}; REQUIRED [y] require this property: {}
        {const: {x: 1}} in {properties: {x: false}} => NOT_ALLOWED [x] do not allow this property: {"x":1}
        {type: object, properties: {x: {const: 1}}} in {additionalProperties: {type: string}} => TYPE [x] need a string: {"x":1}; TYPE [*] need a string: {"a":0}
        {type: object, properties: {x: {}}, additionalProperties: false} in {maxProperties: 1, additionalProperties: false} => NOT_ALLOWED [x] do not allow this property: {"x":"a"}
        {type: object, properties: {x: {const: 1}, y: {const: 1}}, additionalProperties: false} in {patternProperties: {y: false}} => NOT_ALLOWED [y] do not allow this property: {"y":1}
        {type: object, additionalProperties: {type: object, required: [x], maxProperties: 1}} in {additionalProperties: {additionalProperties: false}} => NOT_ALLOWED [*, x] do not allow this property: {"a":{"x":"a"}}
        {type: object, additionalProperties: {type: object, required: [x], maxProperties: 1}} in {properties: {y: {additionalProperties: false}}} => NOT_ALLOWED [y, x] do not allow this property: {"y":{"x":"a"}}
        """);
  }

  @Test
  void blamesTheAlternativeThatAValueWasMeantFor() {
    assertRejections(
        """
        {const: true} in {anyOf: [{type: string}, {type: integer}]} => TYPE [] need an integer or a string: true
        {const: 0} in {anyOf: [{type: string}, {type: integer, minimum: 1}]} => RANGE [] need minimum 1: 0
        {const: 0} in {anyOf: [{maximum: -1}, {minimum: 1}]} => VARIANT [] accept only the alternatives that they list: 0
        {const: 0} in {oneOf: [{maximum: 0}, {minimum: 0}]} => VARIANT [] need just one alternative of a oneOf to match: 0
        {const: {k: b}} in {anyOf: [{required: [x], properties: {k: {const: a}}}, {required: [y], properties: {k: {const: b}}}]} => REQUIRED [y] require this property: {"k":"b"}
        {const: {k: b}} in {anyOf: [{required: [x], properties: {k: {enum: [a, b]}}}, {required: [y], properties: {k: {const: b}}}]} => VARIANT [] accept only the alternatives that they list: {"k":"b"}
        {const: {k: b}} in {anyOf: [{required: [x], properties: {k: {const: a}}}, {required: [y]}]} => VARIANT [] accept only the alternatives that they list: {"k":"b"}
        {enum: [1, 8]} in {if: {minimum: 5}, then: {multipleOf: 5}} => RANGE [] need a multiple of 5: 8
        """);
  }

  @Test
  void prefersABreakThatItCanShow() {
    assertRejections(
        """
        {type: array} in {maxItems: 200000} => SIZE [] need maxItems 200000: null
        {type: array} in {allOf: [{maxItems: 200000}, {maxItems: 1}, {maxItems: 0}]} => SIZE [] need maxItems 1: ["a","a"]
        {type: array} in {allOf: [{maxItems: 200000}, {maxItems: 300000}]} => SIZE [] need maxItems 200000: null
        """);
  }

  @Test
  void reportsABreakInARecursionOnceThoughOnlyADeeperRoundFails() {
    assertRejections(
        """
        {type: object, properties: {x: {$ref: '#'}}} in {minProperties: 1, properties: {x: {$ref: '#'}}} => SIZE [] need minProperties 1: {}
        {required: [x], $ref: '#/$defs/r', $defs: {r: {type: object, properties: {x: {$ref: '#/$defs/r'}}, if: {required: [x]}, then: {type: object}}}} \
        in {required: [x], properties: {x: {$ref: '#'}}} => CONDITION [] rule out some values here: {"x":{}}
        """);
  }

  @Test
  void aRecursionThatIsSpelledAnotherWayNeedsNoProofOfItsHardParts() {
    String hard =
        "not: {type: array, not: {uniqueItems: true}, prefixItems: [{const: 1}], items: {const: 2}}";
    String once = "{%s, properties: {x: {$ref: '#'}}}".formatted(hard);
    String twice = "{properties: {x: {%s, properties: {x: {$ref: '#'}}}}, %1$s}".formatted(hard);

    assertThat(areOneTerm(once, twice)).isTrue();
  }

  @Test
  void stopsListingAtAHundredAndSaysSo() {
    String names =
        IntStream.range(0, 120).mapToObj(i -> "p" + i).collect(Collectors.joining(", ", "[", "]"));

    assertThat(rejections("{const: {}} in {required: " + names + "}").split("; "))
        .hasSize(101)
        .endsWith("UNEXAMINED [] have more rules than it could examine: null");
  }

  /**
   * A proof that needs far more steps than it did could turn a passing change into CANNOT_PROVE.
   */
  @Test
  void eachKindOfProofStaysWithinItsBoundOfSteps() {
    String variant = "{required: [k], properties: {k: {%s}, n: {minimum: %d}}}";
    String union =
        "{type: object, oneOf: [%s, %s, %s]}"
            .formatted(
                variant.formatted("const: a", 1),
                variant.formatted("enum: [b, c, x], allOf: [{enum: [b, c]}]", 2),
                variant.formatted("const: d", 3));

    String bounds =
        """
        %s in %s => 1500
        {type: integer} in {oneOf: [{minimum: 1}, {minimum: 2}, {minimum: 3}, {maximum: 4}]} => 300
        {type: integer, not: {oneOf: [{minimum: 1}, {minimum: 2}, {minimum: 3}, {minimum: 4}]}, anyOf: [{minimum: 1}, {maximum: -9}]} in {not: {minimum: 0, maximum: 1}} => 500
        {type: string, pattern: '^[x-z]{2}\\s\\d+$', minLength: 5} in {pattern: '[w-z]+\\s'} => 4000
        {type: array, items: {enum: [1, 2, 3]}, uniqueItems: true, contains: {const: 3}} in {maxItems: 2, items: {minimum: 1}} => 500
        {type: object, properties: {x: {const: 1}}, additionalProperties: {type: string}} in {maxProperties: 2, additionalProperties: {type: string}} => 700
        {type: object, properties: {x: {$ref: '#'}, y: {$ref: '#/$defs/r'}}, $defs: {r: {minimum: 1, items: {$ref: '#/$defs/r'}}}} \
        in {properties: {x: {$ref: '#'}, y: {$ref: '#/$defs/r'}}, $defs: {r: {minimum: 1, items: {$ref: '#/$defs/r'}}}} => 50
        {type: object, not: {properties: {k: {not: {const: a}}}}, anyOf: [{required: [x]}, {required: [y]}]} \
        in {anyOf: [{properties: {k: {const: b}}}, {properties: {k: {const: c}}}, {not: {required: [y]}}]} => 300
        """
            .formatted(union, union.replace("minimum: 3", "minimum: 4"));

    for (String row : bounds.lines().toList()) {
      String[] cells = row.split(" => ");
      assertThat(steps(cells[0]))
          .as(row)
          .isBetween(1L, Long.parseLong(cells[1]))
          .isEqualTo(steps(cells[0]));
    }
  }

  /** Work that is not counted could run for ever. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{type: string, minLength: %d} in {pattern: '^a*$'}",
        "{type: string, pattern: '^[x-z]{%d}$'} in {pattern: '^[w-z]+$'}",
        "{type: array, minItems: %d, uniqueItems: true} in {maxItems: 1}",
        "{type: object, minProperties: %d} in {maxProperties: 1}"
      })
  void moreWorkTakesMoreSteps(String question) {
    assertThat(steps(question.formatted(40))).isGreaterThan(steps(question.formatted(4)) + 36);
  }

  private static long steps(String question) {
    List<Schema> pair = Stream.of(question.split(" in ")).map(Yaml::schema).toList();
    Solver solver = new Solver(new TermFactory());
    Map<Schema, Term> terms = TermTranslator.translate(pair, solver.terms);
    RejectionFinder.explain(terms.get(pair.get(0)), terms.get(pair.get(1)), solver);
    return solver.budget.spent();
  }

  @Test
  void theOrderOfAlternativesNeedsNoProofButThatOfAConditionAndItsConsequenceDoes() {
    for (String keyword : List.of("allOf", "anyOf", "oneOf")) {
      assertThat(
              areOneTerm(
                  "{" + keyword + ": [{minimum: 1}, {maximum: 2}]}",
                  "{" + keyword + ": [{maximum: 2}, {minimum: 1}]}"))
          .isTrue();
    }
    assertThat(
            areOneTerm(
                "{if: {minimum: 1}, then: {maximum: 2}}", "{if: {maximum: 2}, then: {minimum: 1}}"))
        .isFalse();
  }

  private static boolean areOneTerm(String one, String other) {
    List<Schema> pair = List.of(Yaml.schema(one), Yaml.schema(other));
    return Set.copyOf(TermTranslator.translate(pair, new TermFactory()).values()).size() == 1;
  }

  private static void assertRejections(String rows) {
    Yaml.assertTable(rows, InclusionTest::rejections);
  }

  private static String rejections(String question) {
    Schema writer = Yaml.schema(question.split(" in ")[0]);
    Schema reader = Yaml.schema(question.split(" in ")[1]);
    InclusionProver inclusion = new InclusionProver(List.of(writer, reader));
    List<Rejection> found = inclusion.rejections(writer, reader);

    assertThat(inclusion.isProved(writer, reader)).as(question).isEqualTo(found.isEmpty());
    return found.isEmpty()
        ? "proved"
        : found.stream()
            .map(one -> one.kind() + " " + one.path() + " " + one.demand() + ": " + one.witness())
            .collect(Collectors.joining("; "));
  }
}
