package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checks of {@link ReleasedProgramsIT} fail when they should. */
class AllowedBreaksIT {
  private static final String BREAKS =
      """
      # A comment
      step Set the attempts
      output +3 retried
      name rule OLD
      """;
  private static final String CHANGELOG =
      """
      ## Unreleased
      ### Upgrading
      #### Set the attempts
      """;

  @TempDir private Path folder;

  @Test
  void aListedBreakWithItsStepPasses() {
    AllowedBreaks allowed = new AllowedBreaks("", BREAKS, CHANGELOG);

    assertThat(allowed.problems("output", List.of("+3 retried"))).isEmpty();
    assertThat(allowed.problems("api", List.of())).isEmpty();
  }

  @Test
  void aBreakThatIsNotListedFailsAndSoDoesOneThatNoLongerBreaks() {
    assertThat(new AllowedBreaks("", BREAKS, CHANGELOG).problems("name", List.of("rule OTHER")))
        .containsExactly(
            "Undo this, or list it in breaks.txt under its upgrade step: name rule OTHER",
            "This no longer breaks, so remove it from breaks.txt: name rule OLD");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "### Upgrading\n#### Set the attempts again",
        "### Upgrading\nSet the attempts",
        "### Upgrading\n### Fixed\n#### Set the attempts",
        "### Upgrading\n## 0.1.0\n#### Set the attempts"
      })
  void aStepMustBeAHeadingUnderUpgrading(String changelog) {
    assertThat(new AllowedBreaks("", BREAKS, changelog).problems("name", List.of("rule OLD")))
        .containsExactly(
            "CHANGELOG.md needs \"#### Set the attempts\" under \"### Upgrading\" for: name rule OLD");
  }

  @ParameterizedTest
  @ValueSource(strings = {"name rule OLD", "step Rename it\nnmae rule OLD"})
  void aBreakNeedsAStepAndAKnownKind(String breaks) {
    assertThatThrownBy(() -> new AllowedBreaks("", breaks, CHANGELOG))
        .hasMessageEndingWith(" rule OLD");
  }

  @Test
  void whatWasNotDocumentedChangesFreely() {
    AllowedBreaks allowed = new AllowedBreaks("api a.B#* added\napi a.B#size(*", "", "");

    assertThat(
            allowed.problems(
                "api", List.of("a.B#id() added", "a.B#size() removed", "a.B#sizeOf() removed")))
        .singleElement()
        .asString()
        .endsWith(": api a.B#sizeOf() removed");
  }

  @Test
  void eachLostOrNewLineOfOutputIsADifference() {
    assertThat(Release.changedLines("a\ntry\nb\nc\n", "a\ntry\ntry\ntry\nb\nd\n"))
        .containsExactly("+3 try", "+4 try", "-4 c", "+6 d");
    assertThat(Release.changedLines("a\nb\n", "b\na\n")).hasSize(2);
    assertThat(Release.changedLines("a\n", "a\n")).isEmpty();
  }

  @Test
  void eachIncompatibleTypeOrMemberIsADifference() throws IOException {
    Path released =
        jar(
            "released",
            """
            public record Pair(int left) {}
            public static class Gone { public void too() {} }
            public static class Closed implements java.io.Serializable {}
            public interface Hook { void run(); }
            public interface LongerHook extends Hook {}
            public enum Kind { KEPT, DROPPED }
            public @interface Mark {}
            public void take(String text, java.util.List<String> more) {}
            public int size() { return 0; }
            public void hidden() {}
            Api(int packagePrivate) {}
            static class PackagePrivate { public void gone() {} }
            """);
    Path current =
        jar(
            "current",
            """
            public record Pair(int left, int right) {}
            public static class Closed {}
            public interface Hook { void run(); void stop(); default void pause() {} }
            public interface LongerHook extends Hook {}
            public enum Kind { KEPT, NEW }
            public @interface Mark { int level() default 0; }
            public void take(String text) {}
            public long size() { return 0; }
            void hidden() {}
            """);

    assertThat(PublicApi.breaks(released, current))
        .containsExactlyInAnyOrder(
            "a.Api#take(String, List) removed",
            "a.Api#size() changed",
            "a.Api#hidden() changed",
            "a.Api$Pair#new(int) removed",
            "a.Api$Gone removed",
            "a.Api$Closed changed",
            "a.Api$Hook#stop() added",
            "a.Api$Kind#DROPPED removed");
  }

  private Path jar(String name, String members) throws IOException {
    Path classes = Files.createDirectory(folder.resolve(name));
    Files.writeString(classes.resolve("Api.java"), "package a; public class Api {" + members + "}");
    Tools.compile(List.of("-proc:none"), classes, classes);
    return Tools.jar(classes);
  }
}
