package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
  private static final String A = object("a: {type: string}");
  private static final String AB = object("a: {type: string}, b: {type: string}");

  private Events events;

  @BeforeEach
  void createFolder(@TempDir Path folder) {
    events = new Events(folder);
  }

  @Test
  void listsEachChangeWithItsEffect() throws IOException {
    events.release("1.0.0", object("size: {enum: [s]}"));
    assertThat(events.diff()).isEqualTo("## Event contracts\n\nNo changes.\n");

    events.edit("1.1.0", object("size: {enum: [s, m]}, note: {}"), "owner: Sales");
    events.write(
        "paid.yaml", order("1.0.0", A, "description: It is paid.").replace("Created", "Paid"));

    assertThat(events.diff())
        .isEqualTo(
            """
            ## Event contracts

            ### Order.Created 1.0.0 to 1.1.0

            Breaking: this needs 2.0.0.

            | Change | Effect | Counter-example |
            |---|---|---|
            | the optional property /note is added | safe | |
            | at /size, old consumers accept only "s" | **breaks forward** `ENUM_CHANGED` | `{"size":"m"}` |
            | the owner is now Sales | none | |

            ### Order.Paid 1.0.0: new

            It is paid.
            """);
  }

  @Test
  void saysWhatAChangeNeedsAndWhatExcusesIt() throws IOException {
    events.release("1.0.0", AB);

    assertThat(events.edit("1.0.0", A, "compatibility: backward").diff())
        .contains("Compatible, but this needs 1.1.0.", "allowed by `compatibility: backward`");
    assertThat(
            events
                .edit("1.1.0", A, "waivers: [{rule: PROPERTY_REMOVED, path: /b, reason: Unused.}]")
                .diff())
        .contains("\nCompatible.\n", "`PROPERTY_REMOVED` waived: Unused.");
    assertThat(events.edit("2.0.0", A).diff())
        .contains(
            "### Order.Created 1.x: removed", "2.0.0: new major", "the property /b is removed");
  }

  @Test
  void namesAnObjectThatIsClosedOrOpened() throws IOException {
    String closed = "{type: object, additionalProperties: false, properties: {%s}}";
    events.release("1.0.0", object("v: " + closed.formatted("a: {}")));

    assertThat(events.edit("1.1.0", object("v: " + object("a: {}"))).diff())
        .contains("| /v loses additionalProperties: false | safe |")
        .doesNotContain("readers accept");
    assertThat(
            events.edit("1.1.0", closed.formatted("w: {}, v: " + closed.formatted("a: {}"))).diff())
        .contains("/w is added", "| the payload gains additionalProperties: false | safe |");
  }

  @Test
  void aNewPropertyThatBreaksHasOneRow() throws IOException {
    String closed = "{type: object, additionalProperties: false, properties: {%s}}";
    events.release("1.0.0", object("v: " + closed.formatted("a: {}")));
    String payload = "{type: object, required: [buyerId], properties: {buyerId: {}, v: %s}}";
    events.write("next.yaml", order("2.0.0", payload.formatted(closed.formatted("a: {}, b: {}"))));

    assertThat(events.diff())
        .endsWith(
            """
            |---|---|---|
            | the required property /buyerId is added, and old events lack it | **breaks backward** \
            `REQUIRED_CHANGED` | `{}` |
            | the optional property /v/b is added, and old consumers do not allow it | \
            **breaks forward** `PROPERTY_NOT_ALLOWED` | `{"v":{"b":"a"},"buyerId":"a"}` |
            """);
  }

  @Test
  void namesEachChangeThatNeedsNoVersionBesideThoseThatDo() throws IOException {
    events.release("1.0.0", AB, "compatibility: backward");
    events.edit(
        "1.1.0",
        object(
            "a: {type: string, deprecated: true, description: Old.},"
                + " b: {type: string, x-sensitive: true}, c: {}"),
        "wireVersion: 1.0.0");

    assertThat(events.diff())
        .endsWith(
            """
            | the optional property /c is added | safe | |
            | compatibility is now full | none | |
            | wireVersion is now "1.0.0" | none | |
            | /a is deprecated | none | |
            | the description of /a is edited | none | |
            | /b gains x-sensitive | none | |
            """);
  }

  @Test
  void quotesABoundThatIsAlsoTheLimitOfAJavaType() throws IOException {
    events.release("1.0.0", object("time: {type: number}"));

    assertThat(events.edit("1.1.0", object("time: {type: number, maximum: 2147483647}")).diff())
        .contains("new consumers need maximum 2147483647, the limit of an int");
  }

  @Test
  void showsABreakAgainstAnOlderRelease() throws IOException {
    events.release("1.0.0", AB).release("1.1.0", A, "compatibility: backward");
    events.edit(
        "1.2.0", object("a: {type: string}, b: {type: integer}"), "compatibility: backward");

    assertThat(events.diff())
        .contains("Breaking", "**breaks backward** `TYPE_CHANGED` against 1.0.0");
  }

  @Test
  void usersTextStaysText() throws IOException {
    events.release("1.0.0", object("a: {enum: [x]}"));
    events.edit(
        "1.1.0",
        object("a: {enum: [x, '`|']}, '<b>|[x](y)': {}"),
        "deprecated: \"Ask @all\\n# now\"");

    assertThat(events.diff())
        .contains(
            "/\\<b\\>\\|\\[x\\](y) is added",
            "`{\"a\":\"\\u0060\\u007c\"}`",
            "Ask @<!-- -->all #<!-- --> now");
  }

  @Test
  void listsWarningsAndWordingThoughTheMeaningIsUnchanged(@TempDir Path old) throws IOException {
    new Events(old).edit("1.0.0", AB);
    events.edit("1.0.0", object("b: {type: string}, a: {type: string}"));

    assertThat(
            new CompilerRun(events.folder(), new BaselineSource.Folder(old), false)
                .diff()
                .markdown())
        .contains(
            "### Order.Created 1.0.0\n\nThe meaning is unchanged.",
            "| the components of OrderCreated change their order | warning `JAVA_ORDER_CHANGED` |");
  }

  @Test
  void aRetiredMajorIsNewsAgainstAFolderButNotAgainstTheLock(@TempDir Path old) throws IOException {
    new Events(old).edit("1.0.0", A, "deprecated: true");
    events.release("1.0.0", A, "deprecated: true").release("2.0.0", A);

    assertThat(events.diff()).endsWith("No changes.\n");
    assertThat(
            new CompilerRun(events.folder(), new BaselineSource.Folder(old), false)
                .diff()
                .markdown())
        .contains("### Order.Created 1.x: retired\n");
  }

  @Test
  void showsTheReasonOfAWaiverThatAnEarlierVersionHolds() throws IOException {
    String waiver = "waivers: [{rule: PROPERTY_REMOVED, path: /b, reason: Unused.}]";
    events.release("1.0.0", AB).edit("1.1.0", A, waiver).write("next.yaml", order("1.2.0", A));

    assertThat(events.diff()).contains("1.0.0 to 1.2.0", "`PROPERTY_REMOVED` waived: Unused.");
  }
}
