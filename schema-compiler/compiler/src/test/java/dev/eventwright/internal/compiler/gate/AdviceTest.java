package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
  private static final String STATES = object("state: {enum: [open, paid]}");

  private Events events;

  @BeforeEach
  void createFolder(@TempDir Path folder) {
    events = new Events(folder);
  }

  @Test
  void eachChangeGetsOneShortFindingWithItsOwnFix() throws IOException {
    events.release(
        "1.0.0", object("state: {enum: [open, paid]}, qty: {type: integer}, note: {type: string}"));
    events.edit(
        "1.1.0",
        object(
            "state: {enum: [open, paid, refunded]}, qty: {type: number},"
                + " note: {type: string, maxLength: 65535}"));

    assertThat(events.printed(events.lock()).lines())
        .filteredOn(line -> line.matches("  (fix|counter-example).*"))
        .startsWith(
            "  counter-example: {\"state\":\"refunded\"}",
            "  fix: Keep to the old values, or release the change as 2.0.0 in a file beside 1.x."
                + " There, x-extensible-enum lets a list of strings grow in minor versions. If you"
                + " deploy every consumer before the producer, you can instead set compatibility:"
                + " backward, or add the waiver {rule: ENUM_CHANGED, path: \"/state\", direction:"
                + " forward, reason: ...}.",
            "  counter-example: {\"qty\":0.5}",
            "  fix: Keep the type, and add an optional property for the new one, or release the"
                + " change as 2.0.0 in a file beside 1.x.",
            "  counter-example: {\"note\":\"aaaaaaaa...\" (65,536 characters)}",
            "  fix: Check the stricter rule in the producer's own code, or release the change as"
                + " 2.0.0 in a file beside 1.x.");
    assertThat(events.diff()).hasSizeLessThan(1000);
  }

  @Test
  void aLongListIsCutInTheCounterExample() throws IOException {
    events.release("1.0.0", object("a: {type: array, items: {type: integer}}"));
    events.edit("1.1.0", object("a: {type: array, items: {type: integer}, maxItems: 1000}"));

    assertThat(events.printed(events.lock())).contains("{\"a\":[0,0,0,... (1,001 items)]}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          'a, b': {enum: [x, y]}         | 'a, b': {enum: [x, y, z]}
          a: {type: string, maxLength: 3} | a: {type: string, maxLength: 9}
          """,
      quoteCharacter = '`')
  void theWaiverThatAFixOffersWorksAsItIsPrinted(String before, String after) throws IOException {
    events.release("1.0.0", object(before)).edit("1.1.0", object(after));
    Diagnostic finding = Events.findings(events.lock()).get(0);
    String waiver = finding.fix().replaceAll(".*the waiver (.*)\\.", "$1").replace("...", "Ready.");

    assertThat(rules(events.edit("1.1.0", object(after), "waivers: [" + waiver + "]").lock()))
        .isEmpty();
  }

  @Test
  void aBreakOfOldEventsIsNeverAnsweredWithAnOrderOfDeployment() throws IOException {
    events.release("1.0.0", object("a: {enum: [x, y, z]}"));

    assertThat(events.printed(events.edit("1.1.0", object("a: {enum: [x, y]}")).lock()))
        .contains("fix: Keep the old values, which queues and archives may hold, or release")
        .doesNotContain("waiver", "compatibility:");
  }

  @Test
  void aDraftIsToldOfItsEnumOfStatesUntilItsFirstRelease() throws IOException {
    assertThat(events.printed(events.edit("1.0.0", STATES).lock()))
        .isEqualTo(
            """
            order.yaml:5:38: warning ENUM_MAY_GROW: Once Order.Created 1.0.0 is released, a new value \
            of "state" will break its consumers.
              fix: If the list may grow, write type: string and x-extensible-enum in place of enum. \
            Locking the version ends this warning.
            """);
    assertThat(rules(events.check())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orderStatus: {type: string, x-extensible-enum: [open, paid]} | full
          status: {const: paid}                                        | full
          size: {enum: [s, m]}                                         | full
          status: {enum: [open, paid]}                                 | backward
          """)
  void anEnumThatCanGrowOrIsNoListOfStatesIsLeftAlone(String property, String promise)
      throws IOException {
    events.edit("1.0.0", object(property), "compatibility: " + promise);

    assertThat(rules(events.lock())).isEmpty();
  }
}
