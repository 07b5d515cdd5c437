package dev.eventwright.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A contract gives the same sources, however it was saved. */
class SavedFormsTest extends CommandLineFixture {
  private static final String CLEAN =
      """
      eventType: Shop.Opened
      eventVersion: 1.10.0
      source: shops
      transport: eventbridge
      description: |
        Le café
        est ouvert.
      payload:
        type: object
        properties:
          shopId: { type: string }
          on: { type: string, enum: [SE, NO, off] }
          closes: { type: string, default: 18:45 }
      """;

  static Stream<Arguments> forms() {
    return Stream.of(
        Arguments.of("bom.yaml", (char) 0xFEFF + CLEAN),
        Arguments.of("crlf.yaml", CLEAN.replace("\n", "\r\n")),
        Arguments.of("tabs.yaml", CLEAN.replace(": ", ":\t").replace("}\n", "}\t\n")),
        Arguments.of("quotes.yaml", CLEAN.replace("NO", "'NO'").replace("18:45", "\"18:45\"")),
        Arguments.of("case.yaml", CLEAN.replace("eventbridge", "EventBridge")),
        Arguments.of("short.yaml", CLEAN.replace("eventVersion: 1.10.0", "version: 1.10")),
        Arguments.of("markers.yaml", "\n# A note\n---\n" + CLEAN + "...\n\n"),
        Arguments.of("my shop/opened.YML", CLEAN));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void givesTheSameSources(String name, String saved) throws IOException {
    put("events/clean.yaml", CLEAN);
    assertThat(run(GENERATE).exit()).isZero();
    Files.delete(project.resolve("events/clean.yaml"));
    put("events/" + name, saved);

    Call again = run(GENERATE);

    assertThat(again.exit()).isZero();
    assertThat(again.err()).contains("0 written, 0 removed");
    assertThat(project.resolve("out/shop/ShopOpened.java"))
        .content(UTF_8)
        .contains("Shop.Opened 1.10.0", "NO(\"NO\")", "OFF(\"off\")", "\"18:45\"", "On on");
  }
}
