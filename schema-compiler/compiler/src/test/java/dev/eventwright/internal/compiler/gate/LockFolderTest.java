package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.order;
import static dev.eventwright.internal.compiler.gate.Events.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.BaselineSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockFolderTest {
  private static final String A = object("a: {type: string}");

  private Events events;

  @BeforeEach
  void createFolder(@TempDir Path folder) {
    events = new Events(folder);
  }

  /** Users commit this text: every later build must go on reading it. */
  @Test
  void anEntryHasItsReferencesResolved() throws IOException {
    events.write("types/amount.yaml", "{type: number, minimum: 0.10, description: \"Café\\t\"}");
    events.release(
        "1.0", object("total: {$ref: types/amount.yaml}"), "deprecated: true", "examples: [{}]");

    assertThat(Files.readString(events.entry("1.0.0")))
        .isEqualTo(
            """
            {
              "lockFormat": 1,
              "contract": {
                "eventType": "Order.Created",
                "eventVersion": "1.0.0",
                "source": "shop",
                "transport": "sqs",
                "compatibility": "full",
                "deprecated": true,
                "payload": {
                  "$schema": "https://json-schema.org/draft/2020-12/schema",
                  "type": "object",
                  "properties": {
                    "total": {
                      "$ref": "#/$defs/amount"
                    }
                  },
                  "$defs": {
                    "amount": {
                      "description": "Café\\t",
                      "type": "number",
                      "minimum": 0.10
                    }
                  }
                }
              },
              "javaRoot": "OrderCreated",
              "java": {
                "OrderCreated": {
                  "total": "BigDecimal total"
                }
              }
            }
            """);
  }

  @Test
  void aCheckoutWithOtherLineEndsOrAMarkIsReadAndNotRewritten() throws IOException {
    String text = Files.readString(events.release("1.0.0", A).entry("1.0.0"));
    events.write("events.lock/README.md", "Do not edit.").write("events.lock/._a.lock", "?");

    Files.writeString(events.entry("1.0.0"), text.replace("\n", "\r\n"));
    assertThat(events.lock().summary()).isEqualTo("The lock is up to date.");
    Files.writeString(events.entry("1.0.0"), "\uFEFF" + text);
    assertThat(rules(events.checkFrozen(BaselineSource.LOCK))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "source"        | <<<<<<< HEAD "source" | After a merge conflict
          "lockFormat": 1 | "lockFormat": 2       | has format 2, and this Eventwright reads 1.
          "lockFormat"    | "format"              | It is not the JSON that lock writes.
          "sqs"           | "pigeon"              | pigeon
          """)
  void aDamagedEntryIsAnErrorAndIsNeverOverwritten(String good, String bad, String message)
      throws IOException {
    Path entry = events.release("1.0.0", A).entry("1.0.0");
    String damaged = Files.readString(entry).replace(good, bad);
    Files.writeString(entry, damaged);

    assertThat(rules(events.check())).containsExactly("LOCK_UNREADABLE");
    assertThat(events.printed(events.lock())).contains("Order.Created-1.0.0.lock:1:1", message);
    assertThat(entry).hasContent(damaged);
  }

  /** Entries of format 1 have neither, and locking again must not rewrite them. */
  @Test
  void anEntryRecordsNeitherASecretNameNorAnOptOut() throws IOException {
    events.release(
        "1.0.0", object("password: {type: string}, token: {type: string, x-sensitive: false}"));

    assertThat(events.entry("1.0.0")).content().doesNotContain("x-sensitive");
    assertThat(events.lock().summary()).isEqualTo("The lock is up to date.");
    assertThat(events.diff()).doesNotContain("reworded");
  }

  @Test
  void aFileInPlaceOfTheFolderIsAnError() throws IOException {
    events.edit("1.0.0", A).write("events.lock", "{}");

    assertThat(rules(events.lock())).containsExactly("LOCK_UNREADABLE");
  }

  @Test
  void aReleaseThatIsLockedTwiceIsAnError() throws IOException {
    Files.copy(events.release("1.0.0", A).entry("1.0.0"), events.entry("copy"));

    assertThat(events.printed(events.check())).contains("Order.Created 1.0.0 is locked twice");
  }

  @Test
  void anyEventTypeGetsAFileNameThatEverySystemKeepsApart() throws IOException {
    List<String> types =
        List.of("Order.Created", "order.created", "a/b", "a:b", "Zakaz.Создан", "x".repeat(255));
    for (int i = 0; i < types.size(); i++) {
      String contract = order("1.0.0", A, "javaName: Event" + i);
      events.write(i + ".yaml", contract.replace("Order.Created", types.get(i)));
    }

    assertThat(events.lock().summary()).startsWith("Locked 6 versions.");
    assertThat(events.entry("").getParent().toFile().list())
        .allMatch(name -> name.matches("[\\w.-]{1,130}"))
        .extracting(name -> name.toLowerCase(Locale.ROOT))
        .hasSize(6)
        .doesNotHaveDuplicates();
    assertThat(rules(events.checkFrozen(BaselineSource.LOCK))).isEmpty();
  }

  @Test
  void oneBreakKeepsEveryContractOutOfTheLock() throws IOException {
    events.release("1.0.0", A).edit("1.1.0", object("b: {}"));
    events.write("paid.yaml", order("1.0.0", A).replace("Created", "Paid"));

    assertThat(events.lock().failed()).isTrue();
    assertThat(events.entry("").getParent().toFile().list())
        .containsExactly("Order.Created-1.0.0.lock");
  }

  @Test
  void listsTheBytesOfItsEntriesAlone() throws IOException {
    assertThat(LockFolder.files(events.folder())).isEmpty();
    events.release("1.0.0", A).write("events.lock/README.md", "Do not edit.");

    assertThat(LockFolder.files(events.folder()))
        .hasSize(1)
        .extractingByKey("events.lock/Order.Created-1.0.0.lock")
        .isEqualTo(Files.readAllBytes(events.entry("1.0.0")));
  }
}
