package dev.eventwright.internal.compiler.lint;

import static dev.eventwright.internal.model.load.Loaded.HEAD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.load.Loaded;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LintTest {
  private static Loaded lint(String yaml) {
    Loaded loaded = Loaded.files("c.yaml", yaml);
    assertThat(loaded.findings()).isEmpty();
    Lint.check(loaded.contracts(), loaded.diagnostics());
    return loaded;
  }

  private static String named(String eventType) {
    return HEAD.replace("Order.Created", eventType) + "payload: {properties: {id: {}}}\n---\n";
  }

  /** The property is on line 8. */
  private static Loaded lintProperty(String property) {
    return lint(HEAD + "payload:\n  properties:\n    orderID: {}\n    " + property);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Order.Created",
        "job.stage_changed",
        "user.signed-up",
        "Invoice.Paid",
        "shop.mail.resent",
        "order.shipped.v2"
      })
  void acceptsGoodNames(String name) {
    assertThat(lint(named(name)).findings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OrderCreated | EVENT_NAME_STYLE "OrderCreated" is neither domain.action nor Domain.Action. Name the subject, then what happened, as in order.created or Order.Created.
          Order.created | EVENT_NAME_STYLE "Order.created" is neither domain.action nor Domain.Action. Name the subject, then what happened, as in order.created or Order.Created.
          order.proceed | EVENT_NAME_TENSE "proceed" is not in the past tense. An event says what has happened: "created", not "create".
          """)
  void explainsABadName(String name, String expected) {
    assertThat(lint(named(name)).findings()).containsExactly("c.yaml:1:1 " + expected);
  }

  @Test
  void reportsTheRarerStyle() {
    assertThat(lint(named("Cart.Saved") + named("a.done") + named("b.done")).findings())
        .containsExactly(
            "c.yaml:1:1 EVENT_NAME_MIXED \"Cart.Saved\" is written as Domain.Action, but \"a.done\" as domain.action. Write every event type of the project as domain.action.");
  }

  @Test
  void wantsAnIdInTheNewestVersion() {
    String noId = HEAD + "payload: {properties: {paid: {}}}\n";

    assertThat(lint(noId).findings())
        .containsExactly(
            "c.yaml:5:1 NO_ID_PROPERTY No property of Order.Created says what the event is about. Add an id such as orderId, or name the property that serves as one in idempotencyKey.");
    assertThat(lint(noId + "idempotencyKey: paid").findings()).isEmpty();
    assertThat(lint(noId + "---\n" + named("Order.Created").replace("1.0.0", "1.1.0")).findings())
        .isEmpty();
  }

  @Test
  void countsLevelsOfObjects() {
    String level = "{type: object, properties: {a: ";

    assertThat(lintProperty("a: " + level.repeat(3) + "{}" + "}}".repeat(3)).findings()).isEmpty();
    assertThat(lintProperty("a: " + level.repeat(4) + "{}" + "}}".repeat(4)).findings())
        .containsExactly(
            "c.yaml:5:1 DEEP_NESTING Objects nest more than 4 levels deep in Order.Created, as at c.yaml:8:116. Send the ids of related entities, not the entities.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          resetToken: {type: string} | 8:5 SENSITIVE_NAME "resetToken" looks like a secret. It is masked, but every consumer receives it. Keep the value out of the event, or add x-sensitive: true. If it is no secret, add x-sensitive: false.
          API_KEY: {type: string} | 8:5 SENSITIVE_NAME "API_KEY" looks like a secret. It is masked, but every consumer receives it. Keep the value out of the event, or add x-sensitive: true. If it is no secret, add x-sensitive: false.
          a: {type: object, additionalProperties: false} | 8:23 CLOSED_OBJECT additionalProperties: false makes every new property a breaking change. Remove it. Readers skip what they do not know, and writers send only what is declared.
          a: {type: object, required: [totl], properties: {total: {}}} | 8:23 UNDECLARED_PROPERTY "totl" is required, but is not among the properties. Did you mean "total"?
          a: {type: object, required: [b c], properties: {b: {}, c: {}}} | 8:23 UNDECLARED_PROPERTY "b c" is required, but is not among the properties. Declare it below "properties", or correct the list.
          a: {type: object, required: [é], properties: {"e\\u0301": {}}} | 8:23 UNDECLARED_PROPERTY "é" is required, but is not among the properties. Did you mean "é"? Its accents are encoded differently, so copy it.
          a: {properties: {}} | 8:9 MISSING_TYPE This schema describes properties but has no type, so a value of any other type passes. Add type: object.
          a: {oneOf: [{items: {}}]} | 8:18 MISSING_TYPE This schema describes items but has no type, so a value of any other type passes. Add type: array.
          """)
  void explainsABadProperty(String property, String expected) {
    assertThat(lintProperty(property).findings()).containsExactly("c.yaml:" + expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password: {type: string, x-sensitive: true}",
        "password: {allOf: [{x-sensitive: true}]}",
        "login: {type: object, x-sensitive: true, properties: {password: {}}}",
        "a: {type: object, required: [b], properties: {c: {}}, allOf: [{properties: {b: {}}}]}",
        "a: {type: object, properties: {b: {}}, oneOf: [{required: [b], properties: {c: {}}}]}",
        "token: {type: string, x-sensitive: false}",
        "hasPassword: {type: boolean}",
        "tokenCount: {type: integer}",
        "nextPageToken: {type: string}",
        "node: {type: object, properties: {next: {$ref: '#/properties/node'}}}",
        "a: {type: object, oneOf: [{properties: {b: {}}}]}",
        "a: {allOf: [{type: object, properties: {b: {type: array}}}, {properties: {b: {items: {}}}}]}",
        "a: {type: object, patternProperties: {^x: {}}, additionalProperties: false}"
      })
  void acceptsGoodProperties(String property) {
    assertThat(lintProperty(property).findings()).isEmpty();
  }

  @Test
  void aLongChainThroughPropertiesDoesNotOverflowTheStack() {
    StringBuilder chain = new StringBuilder("$ref: '#/$defs/d0'\n$defs:\n");
    for (int i = 0; i < 10_000; i++) {
      chain.append(
          "  d%d: {type: object, properties: {next: {$ref: '#/$defs/d%d'}}}\n".formatted(i, i + 1));
    }
    Loaded loaded = Loaded.schema(chain + "  d10000: {type: string}");

    Lint.check(loaded.contracts(), loaded.diagnostics());

    assertThat(loaded.rules()).anyMatch(rule -> rule.endsWith("DEEP_NESTING"));
  }
}
