package dev.eventwright.internal.model.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A row gives the plainest value that meets a schema. "none" is a proof that there is no value, on
 * which the gate passes a change. "unknown" is neither, and must never become "none".
 */
class SolverTest {
  @Test
  void triesThePlainestTypeFirst() {
    assertAnswers(
        """
        {} => "a"
        {not: {}} => none
        {type: [array, object, "null", boolean, number]} => 0
        {type: [array, object, "null", boolean]} => true
        {type: [array, object, "null", boolean], not: {const: true}} => false
        {type: [array, object, "null", boolean], not: {enum: [true, false]}} => null
        {type: [array, object]} => {}
        {type: [boolean, "null"], not: {enum: [true, false, null]}} => none
        {enum: [[1], 7, bb, a], minLength: 2} => "bb"
        {allOf: [{enum: [a, b]}, {enum: [c, d]}]} => none
        """);
  }

  @Test
  void findsTheIntegerNearestToZero() {
    assertAnswers(
        """
        {type: integer, minimum: 2.5} => 3
        {type: integer, maximum: -2.5} => -3
        {type: integer, exclusiveMinimum: 30} => 31
        {type: integer, exclusiveMaximum: -30} => -31
        {type: integer, minimum: 100} => 100
        {type: integer, exclusiveMinimum: 1, exclusiveMaximum: 2} => none
        {type: integer, not: {maximum: 500}} => 501
        {type: integer, not: {exclusiveMaximum: 500}} => 500
        {type: integer, not: {minimum: -500}} => -501
        {type: integer, not: {enum: [0, 1]}} => -1
        {type: integer, minimum: 0, maximum: 1, not: {enum: [0, 1]}} => none
        {type: integer, minimum: 1, allOf: [{multipleOf: 4}, {multipleOf: 6}]} => 12
        {type: integer, minimum: 1, multipleOf: 0.4} => 2
        {type: integer, multipleOf: 2, not: {multipleOf: 4}} => 2
        {type: integer, multipleOf: 4, not: {multipleOf: 2}} => none
        """);
  }

  @Test
  void prefersAPowerOfTenToMoreThanThirtyDigits() {
    assertAnswers(
        """
        {type: integer, minimum: 1.5e29} => 150000000000000000000000000000
        {type: integer, minimum: 1.5e30} => 1E+31
        {type: number, minimum: 1.5e30, multipleOf: 0.5} => 1E+31
        {type: integer, maximum: -1.5e30} => -1E+31
        {type: integer, minimum: 1.5e30, maximum: 2e30} => 1500000000000000000000000000000
        {type: integer, minimum: 1.5e30, multipleOf: 3} => 1500000000000000000000000000000
        """);
  }

  @Test
  void findsTheShortestFraction() {
    assertAnswers(
        """
        {type: number, not: {type: integer}} => 0.5
        {type: number, not: {multipleOf: 0.5}} => 0.1
        {type: number, not: {multipleOf: 0.001}} => 0.0001
        {type: number, exclusiveMinimum: 0, exclusiveMaximum: 0.001} => 0.0001
        {type: number, minimum: 0.25, maximum: 0.25} => 0.25
        {type: number, minimum: 1, maximum: 1, not: {type: integer}} => none
        {type: number, minimum: 0.25, not: {minimum: 0.25}} => none
        {type: number, multipleOf: 0.25, not: {multipleOf: 0.5}} => 0.25
        {type: number, multipleOf: 2, not: {type: integer}} => none
        """);
  }

  @Test
  void looksPastEveryNumberThatIsRuledOutByNameAndNeverCallsARangeEmpty() {
    String between = "{type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, not: {enum: %s}}";

    assertThat(solve("{type: integer, minimum: 0, not: {enum: " + below(300, 0) + "}}"))
        .isEqualTo("300");
    assertThat(solve(between.formatted(below(100, 2)))).isEqualTo("0.001");
    assertThat(solve(between.formatted(below(1000, 3)))).isEqualTo("unknown");
  }

  @Test
  void findsAReadableString() {
    assertAnswers(
        """
        {type: string, maxLength: 0} => ""
        {type: string, minLength: 3, maxLength: 3} => "aaa"
        {type: string, not: {maxLength: 3}} => "aaaa"
        {type: string, not: {minLength: 1}} => ""
        {type: string, minLength: 3, not: {minLength: 3}} => none
        {type: string, not: {const: a}} => "b"
        {type: string, minLength: 2, not: {enum: [aa, ba]}} => "ca"
        {type: string, minLength: 1, not: {pattern: a}} => "A"
        {type: string, format: email, minLength: 15} => "aaa@example.com"
        {type: string, format: uri, maxLength: 5} => "urn:a"
        """);
  }

  @Test
  void knowsWhatFormatsImply() {
    assertAnswers(
        """
        {type: string, format: uri, not: {format: iri-reference}} => none
        {type: string, format: iri, not: {format: iri-reference}} => none
        {type: string, format: email, not: {format: idn-email}} => none
        {type: string, format: iri, not: {format: uri}} => "https://example.com/é"
        {type: string, format: date, maxLength: 9} => none
        {type: string, format: date, pattern: '^1850-02-2'} => "1850-02-20"
        {type: string, format: date, pattern: '^1850-02-30'} => none
        {type: string, pattern: '^1850-02-3[01]$', not: {format: date}} => "1850-02-30"
        {type: string, pattern: '^10\\.0\\.\\d\\.\\d$', not: {format: ipv4}} => none
        {type: string, pattern: '^10\\.0\\.0\\.[1-9]\\d\\d$', not: {format: ipv4}} => "10.0.0.256"
        {type: string, pattern: '^2020-01-1\\d$', not: {format: date}} => none
        {type: string, pattern: '^202\\d-01-1\\d$', not: {format: date}} => unknown
        """);
  }

  @Test
  void findsTheShortestWordOfSeveralPatterns() {
    assertAnswers(
        """
        {type: string, pattern: 'xy'} => "xy"
        {type: string, allOf: [{pattern: '^x'}, {pattern: 'y$'}, {pattern: z}]} => "xzy"
        {type: string, allOf: [{pattern: '^x|y'}, {pattern: '^z'}]} => "zy"
        {type: string, allOf: [{pattern: '^x|^y'}, {pattern: '^z'}]} => none
        {type: string, allOf: [{pattern: '()x'}, {pattern: '^z'}]} => "zx"
        {type: string, pattern: '^x+$', minLength: 3} => "xxx"
        {type: string, pattern: '^(xy)+$', minLength: 5} => "xyxyxy"
        {type: string, pattern: '^(xy)+$', minLength: 3, maxLength: 3} => none
        {type: string, pattern: '^x{2,4}$', not: {pattern: '^x{2,3}$'}} => "xxxx"
        {type: string, pattern: '^x{2,4}$', not: {pattern: '^x{3,}$'}} => "xx"
        {type: string, pattern: '^x{2,4}$', not: {pattern: '^xxx*$'}} => none
        {type: string, pattern: '^x?$', not: {pattern: '$^'}} => "x"
        {type: string, pattern: '^[x-z]$', not: {enum: [x, y]}} => "z"
        {type: string, pattern: '^[x-z]$', not: {enum: [x, y, z]}} => none
        {type: string, pattern: '^x+$', not: {enum: [x, xx]}} => "xxx"
        {type: string, pattern: '^[^a-z0-9]x$'} => "Ax"
        {type: string, pattern: '^[#-%]$', not: {pattern: '[#$]'}} => "%"
        {type: string, pattern: '^[α-ω]$', not: {pattern: '[α-ψ]'}} => "ω"
        {type: string, pattern: '^[😀-😂]$', not: {pattern: '😀'}} => "😁"
        {type: string, pattern: '^\\s$', not: {pattern: '[^\\u3000]'}, minLength: 2} => none
        {type: string, pattern: '^\\s$', not: {pattern: '[\\0-\\u2fff\\ufeff]'}} => "\u3000"
        """);
  }

  @Test
  void neverProvesAnythingFromAPatternThatItOnlyApproximates() {
    assertAnswers(
        """
        {type: string, pattern: '^(?!x)[xy]$'} => "y"
        {type: string, pattern: '^x+$', not: {pattern: '^(?!xx)x'}} => "xx"
        {type: string, pattern: '^(x)y\\1$', not: {pattern: '[^xy]'}} => "xyx"
        {type: string, pattern: '^x[xy]$', not: {pattern: '^(x)\\1$'}} => "xy"
        {type: string, pattern: '^xy?$', not: {pattern: '^x{1,20000}$'}} => "xy"
        {type: string, pattern: '^x{1,20000}y$', not: {pattern: 'y$'}} => none
        """);
  }

  @Test
  void findsTheShortestArray() {
    assertAnswers(
        """
        {type: array} => []
        {type: array, minItems: 2, maxItems: 2} => ["a","a"]
        {type: array, minItems: 3, not: {minItems: 2}} => none
        {type: array, minItems: 3, prefixItems: [{const: 1}], items: {const: 2}} => [1,2,2]
        {type: array, minItems: 1, prefixItems: [{const: 1}], items: false} => [1]
        {type: array, minItems: 2, prefixItems: [{const: 1}], items: false} => none
        {type: array, minItems: 2, prefixItems: [{}, false]} => none
        {type: array, minItems: 200000, items: false} => none
        {type: array, minItems: 200000} => unknown
        {type: array, not: {items: {type: string}}} => [0]
        {type: array, not: {prefixItems: [{}, {}, {type: string}]}} => ["a","a",0]
        {type: array, maxItems: 2, not: {prefixItems: [{}, {}, {type: string}]}} => none
        {type: array, not: {enum: [[], [a], 1]}} => ["b"]
        {type: array, minItems: 2, maxItems: 2, items: {enum: [1, 2]}, not: {enum: [[1, 1], [2, 1], [2, 2]]}} => [1,2]
        {type: array, minItems: 1, maxItems: 1, items: {const: 1}, not: {const: [1]}} => none
        {type: array, minItems: 1, items: {const: 1}, not: {const: [1]}} => [1,1]
        """);
  }

  @Test
  void placesTheItemsThatAnArrayMustContain() {
    assertAnswers(
        """
        {type: array, contains: {const: 1}, prefixItems: [{const: 2}]} => [2,1]
        {type: array, contains: {const: 1}, items: {type: string}} => none
        {type: array, allOf: [{contains: {const: 1}}, {contains: {const: 2}}]} => [1,2]
        {type: array, allOf: [{contains: {const: 1}}, {contains: {const: 2}}], maxItems: 1} => none
        {type: array, allOf: [{contains: {const: 1}}, {contains: {type: integer}}]} => [1]
        {type: array, allOf: [{contains: {enum: [1, 2]}}, {contains: {const: 3}}], maxItems: 2, prefixItems: [{}, {const: 2}]} => [3,2]
        {type: array, contains: {const: 1}, minContains: 0} => []
        {type: array, not: {contains: {const: 1}}, minItems: 1, items: {const: 1}} => none
        {type: array, contains: {const: 1}, minContains: 3} => [1,1,1]
        {type: array, contains: {const: 1}, minContains: 3, maxItems: 2} => none
        {type: array, contains: {const: 1}, minItems: 2} => [1,"a"]
        {type: array, contains: {const: a}, maxContains: 1, minItems: 3} => ["a","b","b"]
        {type: array, contains: {const: 1}, minContains: 2, maxContains: 2} => [1,1]
        {type: array, contains: {const: 1}, minContains: 2, not: {contains: {type: integer}, minContains: 2}} => none
        {type: array, contains: {const: 1}, minContains: 2, not: {contains: {type: string}, minContains: 2}} => [1,1]
        """);
  }

  @Test
  void makesItemsDifferOrRepeat() {
    assertAnswers(
        """
        {type: array, uniqueItems: true, minItems: 3} => ["a","b","c"]
        {type: array, uniqueItems: true, minItems: 2, items: {type: boolean}} => [true,false]
        {type: array, uniqueItems: true, minItems: 3, items: {type: boolean}} => none
        {type: array, uniqueItems: true, minItems: 2, prefixItems: [{enum: [1, 2]}, {const: 1}]} => unknown
        {type: array, uniqueItems: true, allOf: [{contains: {enum: [1, 2]}}], minItems: 3, items: {enum: [1, 2]}} => unknown
        {type: array, not: {uniqueItems: true}} => ["a","a"]
        {type: array, not: {uniqueItems: true}, maxItems: 1} => none
        {type: array, not: {uniqueItems: true}, prefixItems: [{const: 1}]} => [1,1]
        {type: array, not: {uniqueItems: true}, prefixItems: [{const: 1}], maxItems: 2} => [1,1]
        {type: array, not: {uniqueItems: true}, prefixItems: [{const: 1}], items: {const: 2}, maxItems: 2} => none
        {type: array, not: {uniqueItems: true}, prefixItems: [{const: 1}], items: {const: 2}, maxItems: 3} => unknown
        {type: array, not: {uniqueItems: true}, prefixItems: [{const: 1}, {const: 2}, {const: 3}], maxItems: 3} => none
        """);
  }

  @Test
  void findsTheSmallestObject() {
    assertAnswers(
        """
        {type: object, required: [x], properties: {x: {const: 1}, y: {const: 2}}} => {"x":1}
        {type: object, required: [x], properties: {x: false}} => none
        {type: object, required: [x, y], maxProperties: 2} => {"x":"a","y":"a"}
        {type: object, required: [x, y], maxProperties: 1} => none
        {type: object, required: [x], not: {required: [x, y]}} => {"x":"a"}
        {type: object, minProperties: 1, properties: {w: false, x: {const: 1}, y: {const: 2}}} => {"x":1}
        {type: object, minProperties: 3, properties: {a: {const: 1}}} => {"a":1,"b":"a","c":"a"}
        {type: object, minProperties: 2, properties: {a: {const: 1}}, additionalProperties: false} => none
        {type: object, minProperties: 1, propertyNames: {pattern: '^x-'}, additionalProperties: {const: 1}} => {"x-":1}
        {type: object, minProperties: 1, patternProperties: {'': {type: integer}, '^a': false}} => {"":0}
        {type: object, required: [xy], patternProperties: {x: {type: integer}, y: {minimum: 4}, z: false}} => {"xy":4}
        {type: object, required: [x], dependentRequired: {x: [y]}} => {"x":"a","y":"a"}
        {type: object, not: {enum: [{}, {a: a}]}} => {"a":"b"}
        {type: object, required: [a], maxProperties: 1, properties: {a: {const: 1}}, not: {const: {a: 1}}} => none
        {type: object, required: [a], properties: {a: {const: 1}}, not: {const: {a: 1}}} => {"a":1,"b":"a"}
        {type: object, required: [x], properties: {x: {type: array, minItems: 200000}}} => unknown
        {type: object, minProperties: 1, additionalProperties: {type: array, minItems: 200000}} => unknown
        """);
  }

  @Test
  void findsTheMemberThatBreaksARule() {
    assertAnswers(
        """
        {type: object, not: {properties: {x: {type: string}}}} => {"x":0}
        {type: object, properties: {x: {const: a}}, not: {properties: {x: {type: string}}}} => none
        {type: object, not: {additionalProperties: {type: string}}} => {"a":0}
        {type: object, maxProperties: 0, not: {additionalProperties: {type: string}}} => none
        {type: object, required: [x], maxProperties: 1, not: {additionalProperties: {type: string}}} => {"x":0}
        {type: object, required: [x], maxProperties: 1, not: {patternProperties: {y: false}}} => none
        {type: object, properties: {x: {const: a}, y: {const: 1}}, not: {additionalProperties: {type: string}}} => {"y":1}
        {type: object, properties: {x: {const: a}}, additionalProperties: false, not: {additionalProperties: {type: string}}} => none
        {type: object, allOf: [{not: {patternProperties: {x: false}}}, {not: {patternProperties: {y: false}}}]} => {"x":"a","y":"a"}
        {type: object, allOf: [{not: {patternProperties: {x: false}}}, {not: {patternProperties: {y: false}}}], maxProperties: 1} => unknown
        {type: object, minProperties: 2, propertyNames: {const: x}, not: {additionalProperties: false}} => none
        """);
  }

  @Test
  void triesEachAlternative() {
    assertAnswers(
        """
        {type: integer, minimum: 5, anyOf: [{maximum: 1}, {multipleOf: 7}, {multipleOf: 6}]} => 7
        {type: integer, minimum: 5, anyOf: [{maximum: 1}, {maximum: 2}]} => none
        {type: integer, oneOf: [{multipleOf: 2}, {multipleOf: 3}]} => 3
        {type: integer, oneOf: [{minimum: 1}, {exclusiveMinimum: 0}]} => none
        {type: integer, minimum: 1, anyOf: [{multipleOf: 2}, {multipleOf: 3}], not: {oneOf: [{multipleOf: 2}, {multipleOf: 3}]}} => 6
        {type: integer, minimum: 1, not: {oneOf: [{maximum: -5}, {minimum: 0}, {multipleOf: 3}]}} => 3
        {type: integer, not: {anyOf: [{const: 0}, {minimum: 1}]}} => -1
        {type: integer, not: {allOf: [{maximum: 3}, {minimum: -1}]}} => 4
        {type: integer, if: {maximum: 0}, then: false, else: {multipleOf: 5}} => 5
        {type: integer, not: {if: {minimum: 3}, then: {multipleOf: 3}}} => 4
        {type: [string, integer], if: {type: string}, then: false} => 0
        {type: array, anyOf: [{minItems: 200000}, {maxItems: 1, not: {maxItems: 2}}]} => unknown
        {type: array, anyOf: [{minItems: 200000}, {const: [1]}]} => [1]
        {type: [object, array], required: [x], properties: {x: {type: array, minItems: 200000}}, minItems: 1, items: false} => unknown
        """);
  }

  @Test
  void aTagRulesOutTheOtherVariantsOnlyWhereItIsRequired() {
    assertAnswers(
        """
        {type: object, required: [k], properties: {k: {const: b}}, anyOf: [{properties: {k: {const: a}}}, {properties: {k: {enum: [b, c]}}, required: [x]}]} => {"k":"b","x":"a"}
        {type: object, required: [k], properties: {k: {const: c}}, anyOf: [{properties: {k: {const: a}}}, {properties: {k: {const: b}}}]} => none
        {type: object, properties: {k: {const: c}}, anyOf: [{properties: {k: {const: a}}}, {properties: {k: {const: b}}}]} => {}
        {type: object, oneOf: [{properties: {k: {const: a}}}, {properties: {k: {const: b}}}]} => {"k":"b"}
        {oneOf: [{required: [k], properties: {k: {const: a}}}, {required: [k], properties: {k: {const: b}}}]} => {"k":"a"}
        {type: object, oneOf: [{required: [k], properties: {k: {const: a}}}, {required: [k], properties: {k: {enum: [a, b]}}}]} => {"k":"b"}
        """);
  }

  @Test
  void aValueIsFiniteThoughItsSchemaRecurs() {
    assertAnswers(
        """
        {type: object, required: [x], properties: {x: {$ref: '#'}}} => none
        {type: object, required: [x], properties: {x: {anyOf: [{$ref: '#'}, {type: array}]}}} => {"x":[]}
        {type: array, minItems: 1, items: {anyOf: [{$ref: '#'}, {const: 1}]}} => [1]
        {required: [y], not: {$ref: '#/$defs/n'}, $defs: {n: {not: {type: object, minProperties: 1, properties: {y: {not: {$ref: '#/$defs/n'}}}}}}} => {"y":{"a":"a"}}
        """);
    // While x is in hand, y seems to have no value. That must not outlive the search for x.
    assertAnswers(
        """
        {type: object, required: [x, y], properties: {x: {$ref: '#/$defs/x'}, y: {$ref: '#/$defs/y'}}, \
        $defs: {x: {type: [object, array], required: [y], properties: {y: {$ref: '#/$defs/y'}}}, \
        y: {type: object, required: [x], properties: {x: {$ref: '#/$defs/x'}}}}} => {"x":[],"y":{"x":[]}}
        """);
  }

  @Test
  void buildsNoValueThatIsTooLongToPrint() {
    String list = "{type: array, minItems: %d, items: {type: string, minLength: 99999}}";
    String map = "{type: object, minProperties: %d, additionalProperties: {minLength: 99999}}";

    assertThat(solve(list.formatted(2))).hasSize(200_005);
    assertThat(solve(list.formatted(3))).isEqualTo("unknown");
    assertThat(solve(map.formatted(2))).hasSize(200_013);
    assertThat(solve(map.formatted(3))).isEqualTo("unknown");
  }

  @Test
  void givesUpBelowTwoHundredAndFiftyLevelsButNotBesideThem() {
    String next = "d%d: {type: array, minItems: 1, items: {$ref: '#/$defs/d%d'}}, ";
    String chain = joined(250, i -> next.formatted(i, i + 1));
    String from = "{$ref: '#/$defs/d%d', $defs: {" + chain + "d250: {const: 1}}}";
    String wide = joined(300, i -> "{const: " + i + "}, ");

    assertThat(solve(from.formatted(1))).isEqualTo("[".repeat(249) + 1 + "]".repeat(249));
    assertThat(solve(from.formatted(0))).isEqualTo("unknown");
    assertThat(solve("{type: array, minItems: 300, prefixItems: [" + wide + "]}")).endsWith("299]");
  }

  @Test
  void givesUpAfterSixteenUndecidedAlternatives() {
    String choice = "{type: array, minItems: 1, anyOf: [%s{const: [1]}]}";
    IntFunction<String> undecided = i -> "{minItems: " + (200_000 + i) + "}, ";

    assertThat(solve(choice.formatted(joined(15, undecided)))).isEqualTo("[1]");
    assertThat(solve(choice.formatted(joined(16, undecided)))).isEqualTo("unknown");
  }

  private static String joined(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
  }

  /** Returns the first multiples of a power of ten, from 0. */
  private static List<BigDecimal> below(int count, int scale) {
    return IntStream.range(0, count).mapToObj(i -> BigDecimal.valueOf(i, scale)).toList();
  }

  private static void assertAnswers(String rows) {
    Yaml.assertTable(rows, SolverTest::solve);
  }

  private static String solve(String yaml) {
    Schema schema = Yaml.schema(yaml);
    TermFactory terms = new TermFactory();
    SearchResult answer =
        new Solver(terms).ask(TermTranslator.translate(List.of(schema), terms).get(schema));
    if (!answer.isFound()) {
      return answer.isNone() ? "none" : "unknown";
    }
    assertThat(new SchemaEvaluator().accepts(schema, answer.found())).as(yaml).isTrue();
    return answer.found().toString();
  }
}
