package dev.eventwright.internal.compiler.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What follows from whose event a contract describes, and from whether it is a draft. */
class OwnershipTest {
  private static final String CLOSED = "{type: object, additionalProperties: false}";
  private static final String LINK =
      "{type: object, properties: {id: {type: string}, link: {type: string, format: uri}}}";

  @TempDir Path folder;
  private Events events;

  @BeforeEach
  void makeFolder() {
    events = new Events(folder.resolve("events"));
  }

  private static String call(String source, String version, String keys) {
    return "eventType: API Call\neventVersion: %s\nsource: %s\ntransport: eventbridge\npayload: %s\n%s"
        .formatted(version, source, Events.object("id: {type: string}"), keys);
  }

  private List<String> findings() {
    return events.check().findings().stream()
        .filter(found -> found.rule() != GateRule.VERSION_NOT_LOCKED)
        .map(found -> found.severity() + " " + found.rule())
        .toList();
  }

  private Map<String, String> sources() {
    return new CompilerRun(events.folder(), BaselineSource.LOCK, false).sources("shop").files();
  }

  @Test
  void anExternalEventHasNoStyleWarningsAndNoPublisher() throws IOException {
    events.edit(
        "1.0.0", "{type: object, requried: [a], additionalProperties: false}", "external: true");

    assertThat(findings()).isEmpty();
    assertThat(sources())
        .containsKey("shop/OrderCreatedHandler.java")
        .doesNotContainKey("shop/OrderCreatedPublisher.java");
  }

  @Test
  void anIgnoredFormatStillHoldsForOtherUsersOfTheSchema() throws IOException {
    String example = "examples: [{link: /sign-up}]";
    events.write("theirs.yaml", LINK);
    events.edit("1.0.0", "{$ref: theirs.yaml}", "external: true", "ignoreFormats: [uri]", example);
    assertThat(findings()).isEmpty();

    events.write(
        "own.yaml",
        Events.order("1.0.0", "{$ref: theirs.yaml}", example).replace("Created", "Paid"));
    assertThat(events.printed(events.check()))
        .containsOnlyOnce("INVALID_EXAMPLE")
        .contains("not a valid Order.Paid");
  }

  @Test
  void onlyAnExternalEventIgnoresAFormatAndOnlyARealOne() throws IOException {
    events.edit("1.0.0", LINK, "ignoreFormats: uri");
    assertThat(events.printed(events.check())).contains("is only for someone else's event");

    events.edit("1.0.0", LINK, "external: true", "ignoreFormats: [url]");
    assertThat(events.printed(events.check())).contains("Did you mean \"uri\"?");
  }

  @Test
  void packingLeavesOutWhatOnlyExternalEventsNeed() throws IOException {
    events
        .write("both.yaml", "type: string")
        .write("theirs.yaml", Events.object("id: {$ref: both.yaml}"));
    events.write(
        "s3.yaml",
        call("aws.s3", "1.0.0", "external: true")
            .replaceFirst("payload: .*", "payload: {\\$ref: theirs.yaml}"));
    events.release("1.0.0", Events.object("id: {$ref: both.yaml}"));
    Path jar = folder.resolve("events.jar");

    new CompilerRun(events.folder(), BaselineSource.LOCK, false).pack(jar);

    try (ZipFile zip = new ZipFile(jar.toFile())) {
      assertThat(zip.stream().map(entry -> entry.getName().replace("META-INF/eventwright/", "")))
          .containsExactly("both.yaml", "events.lock/Order.Created-1.0.0.lock", "order.yaml");
    }
  }

  @Test
  void twoSourcesOfOneTypeAreLockedAndCheckedApart() throws IOException {
    events.write("s3.yaml", call("aws.s3", "1.0.0", "javaName: S3Call")).lock();
    events.write("ec2.yaml", call("aws.ec2", "1.0.0", "javaName: Ec2Call"));
    assertThat(events.lock().summary()).startsWith("Locked 1 version.");
    assertThat(sources().get("shop/S3CallCodec.java")).contains("sharesType()");

    events.write("ec2.yaml", call("aws.ec2", "1.1.0", "javaName: Ec2Call"));
    assertThat(events.lock().summary()).startsWith("Locked 1 version.");
    assertThat(Events.rules(events.check())).isEmpty();

    Files.delete(events.folder().resolve("s3.yaml"));
    assertThat(events.printed(events.check())).contains("MAJOR_REMOVED: API Call@aws.s3 1.x");
  }

  @Test
  void aNewMajorFromAnotherSourceIsStillTheSameEvent() throws IOException {
    events.write("a.yaml", call("old", "1.0.0", "")).write("b.yaml", call("new", "2.0.0", ""));

    assertThat(sources().keySet()).anyMatch(file -> file.endsWith("Upcaster.java"));
  }

  @Test
  void aWarningAppearsOnceForEachContractAndRule() throws IOException {
    String payload =
        Events.object("id: {type: string},\n  a: %1$s,\n  b: %1$s,\n  c: %1$s".formatted(CLOSED));
    events.write(
        "order.yaml", Events.order("1.0.0", payload) + "\n---\n" + Events.order("2.0.0", payload));

    assertThat(events.check().findings())
        .filteredOn(found -> found.rule().name().equals("CLOSED_OBJECT"))
        .map(found -> found.location().line() + found.message().replaceFirst(".*change\\.", ""))
        .containsExactly(
            "6 This contract has 2 more like it, at 7:21, 8:21.",
            "16 This contract has 2 more like it, at 17:21, 18:21.");
  }

  @ParameterizedTest
  @CsvSource({
    "requried: [a], MISSPELT_KEYWORD",
    "x-sensitve: true, MISSPELT_KEYWORD",
    "format: emial, MISSPELT_FORMAT"
  })
  void aNearMissFailsADraftButNotALockedVersion(String slip, String rule) throws IOException {
    String payload = Events.object("id: {type: string, " + slip + "}");
    events.edit("1.0.0", payload);
    assertThat(findings()).containsExactly("ERROR " + rule);
    assertThat(events.lock().failed()).isTrue();

    events.write("eventwright.yaml", "rules: {" + rule + ": warning}").release("1.0.0", payload);
    Files.delete(events.folder().resolve("eventwright.yaml"));
    assertThat(findings()).containsExactly("WARNING " + rule);
  }

  @Test
  void aPayloadMayStandInAnAsyncApiMessageFile() throws IOException {
    events.write(
        "placed.yaml", "name: order.placed\ncontentType: application/json\npayload: " + LINK);
    events.edit("1.0.0", "{$ref: 'placed.yaml#/payload'}");

    assertThat(findings()).isEmpty();
  }
}
