package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.order;
import static dev.eventwright.internal.compiler.gate.Events.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.compiler.ProducersRun;
import dev.eventwright.internal.compiler.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The generated API is held to the lock, for the producer and for its consumers. */
class JavaApiTest {
  private static final String ITEM = object("price: {type: number}");

  @TempDir Path root;
  private Events events;

  @BeforeEach
  void open() {
    events = new Events(root.resolve("events"));
  }

  @Test
  void aNewcomerTakesTheOtherName() throws IOException {
    String known = "state: {type: string, x-extensible-enum: [%s]}, ";
    String lines = "lines: {type: array, items: " + ITEM + "}";
    events.release(
        "1.0.0", object(known.formatted("on-hold") + "user_id: {type: string}, " + lines));
    events.release(
        "1.1.0",
        object(
            known.formatted("ON_HOLD, on-hold")
                + lines
                + ", userId: {type: integer}, line: {enum: [x]}, user_id: {type: string}"));

    assertThat(source("OrderCreated"))
        .contains(
            "String userId, @Nullable Long userId2, @Nullable Line2 line, @Nullable List<Line> lines")
        .contains("ON_HOLD = new State(\"on-hold\")", "ON_HOLD_2 = new State(\"ON_HOLD\")");
  }

  @Test
  void anotherEventRenamesNoSharedType() throws IOException {
    events
        .write("billing/item.yaml", ITEM)
        .release("1.0.0", object("item: {$ref: billing/item.yaml}"));
    events
        .write("stock/item.yaml", ITEM)
        .write("stock.yaml", other("Stock.Counted", "stock/item.yaml"));

    assertThat(source("OrderCreated")).contains("@Nullable Item item");
    assertThat(source("StockCounted")).contains("@Nullable StockItem item");
    assertThat(rules(events.write("stock.yaml", other("Item", "stock/item.yaml")).check()))
        .contains("JAVA_NAME_CONFLICT");
  }

  @Test
  void aMovedSchemaKeepsItsName() throws IOException {
    events.write("money.yaml", ITEM).release("1.0.0", object("a: {$ref: money.yaml}, b: " + ITEM));
    Files.move(events.folder().resolve("money.yaml"), events.folder().resolve("cash.yaml"));
    events.release(
        "1.0.0",
        object("a: {$ref: cash.yaml}, b: {$ref: '#/$defs/Price'}")
            .replaceFirst("}$", ", \\$defs: {Price: " + ITEM + "}}"));

    assertThat(source("OrderCreated")).contains("@Nullable Money a, @Nullable B b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          full     | a: {} | a: {x-java-name: first} | JsonValue a becomes JsonValue first
          full     | a: {enum: [x]} | a: {$ref: kind.yaml} | the type OrderCreated.A becomes Kind
          full     | a: {type: string, x-extensible-enum: [x, y]} | a: {type: string, x-extensible-enum: [x]} | Y is gone
          full     | a: {type: [string, "null"]} | a: {type: [string, "null"], x-keep-null: true} | becomes Patch<String> a
          backward | a: {type: integer} | a: {type: number} | Long a becomes BigDecimal a
          backward | a: {type: array, items: {type: string}} | a: {type: array, items: {type: [string, "null"]}} | to @Nullable List<@Nullable String>
          full     | a: {type: object, properties: {b: {}}, additionalProperties: {type: string}} | a: {type: object, properties: {b: {}, env: {type: string}}, additionalProperties: {type: string}} | additionalProperties() no longer holds "env"
          """)
  void aChangeThatBreaksSourceCannotBeLocked(
      String promise, String before, String after, String text) throws IOException {
    events
        .write("kind.yaml", "enum: [x]")
        .release("1.0.0", object(before), "compatibility: " + promise);
    RunResult result = events.edit("1.1.0", object(after), "compatibility: " + promise).lock();

    assertThat(events.printed(result)).contains("error JAVA_API_CHANGED", text);
    assertThat(events.entry("1.1.0")).doesNotExist();
    assertThat(events.diff()).contains("Breaking: this needs 2.0.0.");
  }

  @Test
  void aWaiverAllowsOneChange() throws IOException {
    String waiver = "waivers: [{rule: JAVA_API_CHANGED, path: OrderCreated, reason: Clearer.}]";
    events
        .release("1.0.0", object("a: {}"))
        .release("1.0.1", object("a: {x-java-name: first}"), waiver);

    assertThat(source("OrderCreated")).contains("JsonValue first");
    assertThat(events.edit("1.0.2", object("a: {x-java-name: second}"), waiver).check().failed())
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{oneOf: [{type: object, required: [iban], properties: {iban: {type: string}%s}}, {type: object, required: [last4], properties: {last4: {type: string}}}]}",
        "{anyOf: [{type: object, required: [iban], properties: {iban: {type: string}%s}}, {type: object, required: [last4], properties: {last4: {type: string}}}]}",
        "{properties: {a: {type: string}%s}}",
        "{type: object, properties: {a: {type: string}%s}, additionalProperties: true}",
        "{type: object, properties: {k: {type: string}}, if: {required: [k]}, then: {properties: {a: {type: string}%s}}}"
      })
  void anOptionalPropertyIsAMinorInEachKindOfType(String schema) throws IOException {
    events.release("1.0.0", object("pay: " + schema.formatted("")));

    assertThat(
            rules(
                events
                    .edit("1.1.0", object("pay: " + schema.formatted(", bic: {type: string}")))
                    .lock()))
        .isEmpty();
  }

  @Test
  void aLockOfTheFirstReleaseStandsAndKeepsItsNames() throws Exception {
    Path released = Path.of(getClass().getResource("/locked-by-0.1.0").toURI());
    try (Stream<Path> files = Files.walk(released)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        events.write(released.relativize(file).toString(), Files.readString(file));
      }
    }

    RunResult locked = events.lock();
    assertThat(rules(locked)).isEmpty();
    assertThat(locked.summary()).isEqualTo("The lock is up to date.");
    Path order = events.folder().resolve("order.yaml");
    Files.writeString(
        order,
        Files.readString(order)
            .replace("1.1.0", "1.2.0")
            .replace("note:", "userId: {type: integer}\n    note:"));
    events.write("old/item.yaml", ITEM).write("third.yaml", other("Third.Set", "old/item.yaml"));
    for (int pass = 0; pass < 2; pass++) {
      assertThat(source("OrderCreated"))
          .contains(
              "BillingItem item",
              "String userId,",
              "List<Sery> series",
              "A_2(\"A+\")",
              "VALUE_1(1)")
          .contains(
              "record Crd(", "BigInteger hash", "sealed interface Pay", "sealed interface Notice");
      assertThat(source("StockCounted")).contains("StockItem item");
      assertThat(rules(events.lock())).isEmpty();
    }
  }

  private static String other(String eventType, String item) {
    return order("1.0.0", object("item: {$ref: " + item + "}")).replace("Order.Created", eventType);
  }

  /** Returns a type's source on one line, which must be the same for a consumer of the jar. */
  private String source(String type) {
    Path jar = root.resolve("events.jar");
    RunResult packed = new CompilerRun(events.folder(), BaselineSource.LOCK, false).pack(jar);
    assertThat(packed.failed()).as(events.printed(packed)).isFalse();
    Map<String, String> own =
        new CompilerRun(events.folder(), BaselineSource.LOCK, false).sources("shop").files();
    assertThat(
            new ProducersRun(List.of(new ProducerContracts(jar, List.of(), "shop")))
                .sources()
                .files())
        .isEqualTo(own);
    return own.get("shop/" + type + ".java").replaceAll("\\s+", " ");
  }
}
