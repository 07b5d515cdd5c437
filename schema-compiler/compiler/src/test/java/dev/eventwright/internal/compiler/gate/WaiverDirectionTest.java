package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bound that moves breaks both ways, under one rule and path. */
class WaiverDirectionTest {
  private static final String BEFORE = object("a: {type: integer, minimum: 0, maximum: 5}");
  private static final String MOVED = object("a: {type: integer, minimum: 1, maximum: 6}");
  private static final String EITHER = "{rule: RANGE_CHANGED, path: /a, reason: Ready.}";
  private static final String FORWARD = EITHER.replace("reason", "direction: forward, reason");
  private static final String BACKWARD = FORWARD.replace("forward", "backward");

  private Events events;

  @BeforeEach
  void release(@TempDir Path folder) throws IOException {
    events = new Events(folder).release("1.0.0", BEFORE);
  }

  @Test
  void aWaiverThatCouldMeanEitherDirectionCoversNeither() throws IOException {
    RunResult result = events.edit("1.1.0", MOVED, waivers(EITHER)).lock();

    assertThat(found(result))
        .containsExactlyInAnyOrder("RANGE_CHANGED BACKWARD", "RANGE_CHANGED FORWARD");
    assertThat(events.printed(result))
        .contains("Give it direction: backward or direction: forward.");
    assertThat(events.diff()).contains("Breaking").doesNotContain("waived");
  }

  @Test
  void aWaiverCoversTheDirectionThatItNames() throws IOException {
    assertThat(found(events.edit("1.1.0", MOVED, waivers(FORWARD)).lock()))
        .containsExactly("RANGE_CHANGED BACKWARD");
    assertThat(rules(events.edit("1.1.0", MOVED, waivers(FORWARD, BACKWARD)).lock())).isEmpty();
    assertThat(rules(events.edit("1.1.1", MOVED).lock())).isEmpty();
  }

  @Test
  void aWaiverNeedsNoDirectionWhereOnlyOneIsChecked() throws IOException {
    events.edit("1.1.0", MOVED, "compatibility: backward", waivers(EITHER));

    assertThat(rules(events.lock())).containsExactly("COMPATIBILITY_RELAXED");
  }

  @Test
  void aWaiverForTheOtherDirectionIsUnused() throws IOException {
    events.edit("1.1.0", BEFORE.replace("5", "6"), waivers(BACKWARD));

    assertThat(events.printed(events.lock()))
        .contains("error RANGE_CHANGED", "No backward RANGE_CHANGED finding has the path \"/a\".");
  }

  @Test
  void aWaiverThatWasLockedWithNoDirectionStillCoversBoth() throws IOException {
    events.release("1.1.0", MOVED, waivers(FORWARD, BACKWARD));
    Path entry = events.entry("1.1.0");
    Files.writeString(entry, Files.readString(entry).replaceAll("\"direction\": \"\\w+\",", ""));
    assertThat(entry).content().doesNotContain("direction");

    assertThat(rules(events.edit("1.1.0", MOVED, waivers(EITHER)).check())).isEmpty();
    assertThat(rules(events.edit("1.2.0", MOVED, waivers(EITHER)).lock())).isEmpty();
  }

  @Test
  void addingADirectionDoesNotRenewASpentWaiver() throws IOException {
    events.release("1.1.0", BEFORE.replace("5", "6"), waivers(EITHER));
    events.edit("1.2.0", BEFORE.replace("5", "7"), waivers(FORWARD));

    assertThat(events.printed(events.lock())).contains("Its waiver was used by 1.1.0");
  }

  private static String waivers(String... each) {
    return "waivers: " + List.of(each);
  }

  private static List<String> found(RunResult result) {
    return Events.findings(result).stream().map(f -> f.rule() + " " + f.direction()).toList();
  }
}
