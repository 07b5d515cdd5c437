package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.order;
import static dev.eventwright.internal.compiler.gate.Events.rules;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventContract;
import dev.eventwright.InMemoryBus;
import dev.eventwright.JsonValue;
import dev.eventwright.PublishOptions;
import dev.eventwright.internal.compiler.emit.Compiled;
import dev.eventwright.internal.compiler.emit.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits and relays after which every payload is still valid, and yet a value could be lost. */
class ValueLossesTest {
  private static final String MAP = "{type: object, additionalProperties: {type: number}}";
  private static final String RECORD = object("EUR: {type: number}");
  private static final String PATCH = object("a: {type: [string, 'null'], x-keep-null: true}");
  private static final String VARIANTS =
      "{oneOf: [{type: object, required: [k], properties: {k: {const: a}, m: %s}},"
          + " {type: object, required: [k], properties: {k: {const: b}%s}}]}";

  /** The schema of the property v before and after, and the one finding. */
  private record Edit(String before, String after, String finding) {}

  private static final List<Edit> EDITS =
      List.of(
          new Edit(MAP, RECORD, "MEMBERS_DROPPED /v"),
          new Edit(
              "{type: object, properties: {a: {}}, additionalProperties: true}",
              object("a: {}"),
              "MEMBERS_DROPPED /v"),
          new Edit("{type: object}", object("a: {}"), "MEMBERS_DROPPED /v"),
          new Edit(
              "{type: object, properties: {other: {}}, additionalProperties: {type: string}}",
              object("other: {}"),
              "MEMBERS_DROPPED /v"),
          new Edit(
              "{type: object, properties: {a: {}}, patternProperties: {'^x-': {}}}",
              object("a: {}"),
              "MEMBERS_DROPPED /v"),
          new Edit(
              "{type: array, items: " + MAP + "}",
              "{type: array, items: " + RECORD + "}",
              "MEMBERS_DROPPED /v/*"),
          new Edit(
              "{type: object, additionalProperties: " + MAP + "}",
              "{type: object, properties: {eu: %s}, additionalProperties: %s}"
                  .formatted(RECORD, MAP),
              "MEMBERS_DROPPED /v/eu"),
          new Edit(
              "{type: array, maxItems: 1, prefixItems: [" + MAP + "]}",
              "{type: array, maxItems: 1, items: " + RECORD + "}",
              "MEMBERS_DROPPED /v/*"),
          new Edit(
              VARIANTS.formatted(MAP, ", m: " + MAP),
              VARIANTS.formatted(MAP, ", m: " + RECORD),
              "MEMBERS_DROPPED /v/m"),
          new Edit(
              "{type: object, required: [k], properties: {k: {enum: [a, b]}, m: {}}}",
              VARIANTS.formatted("{}", ""),
              "MEMBERS_DROPPED /v/m"),
          new Edit(PATCH, PATCH.replace(", x-keep-null: true", ""), "NULL_LOST /v/a"),
          new Edit(
              "{type: object, maxProperties: 5, properties: {a: {type: [string, 'null']}}}",
              object("a: {type: [string, 'null']}"),
              "NULL_LOST /v/a"));

  @Test
  void generatedCodeKeepsEachCounterExampleBeforeTheEditAndLosesAPartOfItAfter() {
    Map<String, String> folder = new HashMap<>();
    for (int i = 0; i < EDITS.size(); i++) {
      folder.put(
          i + "a.yaml", Sources.contract("Before." + i, object("v: " + EDITS.get(i).before)));
      folder.put(i + "b.yaml", Sources.contract("After." + i, object("v: " + EDITS.get(i).after)));
    }
    Compiled code = new Compiled(Sources.of(folder));

    for (int i = 0; i < EDITS.size(); i++) {
      Edit edit = EDITS.get(i);
      List<Change> losses =
          PayloadChanges.between(
                  PayloadChangesTest.payload(edit.before), PayloadChangesTest.payload(edit.after))
              .stream()
              .filter(Change::isLoss)
              .toList();
      assertThat(losses)
          .as("%s", edit)
          .map(c -> c.rule() + " " + c.path())
          .containsExactly(edit.finding);
      JsonValue example = losses.get(0).counterexample();
      assertThat(example).as("%s", edit).isNotNull();
      assertThat(rewritten(code.contract("Before" + i), example)).as("%s", edit).isEqualTo(example);
      assertThat(rewritten(code.contract("After" + i), example).toString().length())
          .as("%s", edit)
          .isLessThan(example.toString().length());
    }
  }

  @Test
  void aMapThatBecomesARecordIsABreak(@TempDir Path folder) throws IOException {
    Events events = new Events(folder).release("1.0.0", object("prices: " + MAP));

    assertThat(events.printed(events.edit("1.1.0", object("prices: " + RECORD)).lock()))
        .contains(
            """
            error MEMBERS_DROPPED: Order.Created 1.1.0 is not compatible with 1.0.0: at /prices, new \
            consumers drop the members that they do not declare, which old ones keep.
              breaks: new consumers reading old events (backward)
              counter-example: {"prices":{"other":0}}
              fix: Keep the other members with additionalProperties, set to their schema or to true, \
            or release the change as 2.0.0 in a file beside 1.x.
            """);
  }

  @Test
  void aLossThatIsAlreadyReleasedStopsNoLaterVersion(@TempDir Path folder, @TempDir Path other)
      throws IOException {
    String after = object("prices: " + RECORD);
    Events events = new Events(folder).release("1.1.0", after);
    Events earlier = new Events(other).release("1.0.0", object("prices: " + MAP));
    Files.copy(earlier.entry("1.0.0"), events.entry("1.0.0"));

    assertThat(rules(events.edit("1.1.0", after).check())).isEmpty();
    assertThat(rules(events.edit("1.2.0", object("prices: " + RECORD + ", n: {}")).lock()))
        .isEmpty();
  }

  @Test
  void anOlderServiceThatPassesAnEventOnDoesNotTurnFalseIntoTheDefault() {
    EventContract<Object> older = generated(order("1.0.0", object("id: {type: string}")));
    EventContract<Object> newer =
        generated(
            order(
                "1.1.0",
                object("id: {type: string}, marketingAllowed: {type: boolean, default: true}")));
    InMemoryBus first = new InMemoryBus();
    InMemoryBus second = new InMemoryBus();
    List<String> read = new ArrayList<>();
    first.subscribe(
        ConsumerPipeline.builder("relay")
            .on(
                older,
                (e, context) -> second.publisher().publish(older, e, PublishOptions.defaults())));
    second.subscribe(
        ConsumerPipeline.builder("mailer")
            .on(newer, (e, context) -> read.add(context.envelope().eventVersion() + " " + e)));

    Object event = newer.fromJson("{\"id\":\"o-1\",\"marketingAllowed\":false}".getBytes(UTF_8));
    first.publisher().publish(newer, event, PublishOptions.defaults().withCorrelationId("c-1"));
    first.drain();
    second.drain();

    assertThat(read).containsExactly("1.1.0 OrderCreated[id=o-1, marketingAllowed=false]");
  }

  private static EventContract<Object> generated(String contract) {
    return new Compiled(Sources.of(Map.of("order.yaml", contract))).contract("OrderCreated");
  }

  private static JsonValue rewritten(EventContract<Object> code, JsonValue payload) {
    Object event = code.fromJson(payload.toString().getBytes(UTF_8));
    return JsonValue.parse(new String(code.toJson(event), UTF_8));
  }
}
