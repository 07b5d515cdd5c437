package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.order;
import static dev.eventwright.internal.compiler.gate.Events.rules;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SensitiveRemovedTest {
  private static final String MARKED = object("email: {type: string, x-sensitive: true}");
  private static final String PLAIN = object("email: {type: string}");

  private Events events;

  @BeforeEach
  void createFolder(@TempDir Path folder) {
    events = new Events(folder);
  }

  @Test
  void aLostMarkIsNamedAndFailsTheBuildUntilTheContractSaysThatItIsMeant() throws IOException {
    events.release("1.0.0", MARKED).edit("1.0.0", PLAIN);

    assertThat(events.printed(events.lock()))
        .isEqualTo(
            """
            order.yaml:5:38: error SENSITIVE_REMOVED: Order.Created 1.0.0 differs from the released \
            1.0.0: /email loses x-sensitive, so logs and error messages can show it.
              fix: Restore x-sensitive: true. If the value is no secret, write x-sensitive: false.
            """);
    assertThat(events.diff())
        .contains("| /email loses x-sensitive, so", "| **error** `SENSITIVE_REMOVED` |")
        .doesNotContain("reworded");

    events.edit("1.0.0", MARKED.replace("true", "false"));
    assertThat(events.diff()).contains("/email loses x-sensitive", "| none |");
    assertThat(rules(events.lock())).isEmpty();
    assertThat(rules(events.edit("1.0.0", PLAIN).check())).isEmpty();
  }

  @Test
  void aNewMajorIsHeldToTheMarksOfTheLastOne() throws IOException {
    events.release("1.0.0", MARKED).write("next.yaml", order("2.0.0", PLAIN));

    assertThat(rules(events.lock())).containsExactly("SENSITIVE_REMOVED");
    assertThat(events.diff()).contains("2.0.0: new major", "/email loses x-sensitive");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a: {type: array, items: {x-sensitive: true}}           | a: {type: array, items: {}}                                | /a/* loses
          a: {type: object, propertyNames: {x-sensitive: true}}  | a: {type: object}                                          | each name in /a loses
          a: {type: object, properties: {b: {x-sensitive: true}}}| a: {type: object, x-sensitive: true, properties: {b: {}}}  |
          a: {type: string, x-sensitive: true}                   | a: {allOf: [{type: string}, {x-sensitive: true}]}          |
          password: {type: string, x-sensitive: true}            | password: {type: string}                                   |
          """)
  void onlyAValueThatIsNoLongerMaskedCounts(String before, String after, String text)
      throws IOException {
    events.release("1.0.0", object(before)).edit("1.0.0", object(after));

    String printed = events.printed(events.lock());
    if (text == null) {
      assertThat(printed).isEmpty();
    } else {
      assertThat(printed).contains("error SENSITIVE_REMOVED", text);
    }
  }
}
