package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
  private static final String A = object("a: {}");
  private static final String AB = object("a: {}, b: {}");

  @TempDir Path folder;

  @Test
  void saysWhatEachReleaseChangedAndWhatExcusedABreak() throws IOException {
    new Events(folder)
        .release("1.0.0", object("a: {}, b: {}, c: {}"))
        .release("1.1.0", AB, "waivers: [{rule: PROPERTY_REMOVED, path: /c, reason: Unused.}]")
        .release("1.2.0", A, "compatibility: backward", "deprecated: Use 2.")
        .edit("2.0.0", object("d: {}"));

    assertThat(history())
        .isEqualTo(
            """
            1.0.0 released retired
            1.1.0 released retired
              the property /c is removed (PROPERTY_REMOVED; Waived: Unused.)
            1.2.0 released retired
              the property /b is removed (PROPERTY_REMOVED; Allowed by compatibility: backward)
              it is deprecated. Use 2. (null; null)
            2.0.0
              the optional property /d is added (null; null)
              the property /a is removed (PROPERTY_REMOVED; null)
              it is no longer deprecated (null; null)
              compatibility is now full (null; null)
            """);
  }

  @Test
  void anEditToAReleaseStandsApartAndTheNextVersionIsComparedWithTheRelease() throws IOException {
    new Events(folder)
        .release("1.0.0", A)
        .edit("1.0.0", AB, "owner: Sales")
        .write("next.yaml", order("1.1.0", AB))
        .write("last.yaml", order("1.1.1", object("b: {}, a: {title: A}"), "description: New."));

    assertThat(history())
        .isEqualTo(
            """
            1.0.0 released Sales
              since its release, the optional property /b is added
            1.1.0
              the optional property /b is added (null; null)
            1.1.1
              the description is edited (null; null)
              the description of /a is edited (null; null)
            """);
  }

  private String history() {
    Diagnostics ignored = new Diagnostics();
    List<Contract> contracts =
        ContractLoader.load(ContractLoader.readFolder(folder, ignored), "", ignored);
    StringBuilder text = new StringBuilder();
    for (VersionHistory.Entry entry :
        VersionHistory.of(contracts, LockFolder.read(folder, ignored).baseline())
            .get("Order.Created")) {
      String owner = entry.contract().owner();
      text.append(entry.contract().version())
          .append(entry.released() ? " released" : "")
          .append(entry.retired() ? " retired" : "")
          .append(owner == null ? "\n" : " " + owner + "\n");
      for (VersionHistory.Note note : entry.changes()) {
        text.append("  %s (%s; %s)\n".formatted(note.text(), note.rule(), note.excuse()));
      }
      entry.edits().forEach(note -> text.append("  since its release, " + note.text() + "\n"));
    }
    return text.toString();
  }
}
