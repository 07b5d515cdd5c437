package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static dev.eventwright.internal.compiler.gate.Events.order;
import static dev.eventwright.internal.compiler.gate.Events.rules;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
  private static final String A = object("a: {type: string}");
  private static final String AB = object("a: {type: string}, b: {type: string}");

  @TempDir Path root;
  private Events events;
  private Events old;

  @BeforeEach
  void createFolders() throws IOException {
    events = new Events(root.resolve("my shop/events")).edit("1.1.0", A);
    old = new Events(Files.createDirectory(root.resolve("old")));
  }

  @Test
  void againstAFolderNeitherLockNorFrozenPlaysAPart() throws IOException {
    events.write("events.lock/a.lock", "?");
    BaselineSource folder =
        new BaselineSource.Folder(old.write("events.lock/a.lock", "?").folder());

    old.edit("1.0.0", A);
    assertThat(rules(events.checkFrozen(folder))).isEmpty();
    old.edit("1.0.0", AB);
    assertThat(rules(events.checkFrozen(folder))).containsExactly("PROPERTY_REMOVED");
  }

  @Test
  void anEmptyOrBrokenFolderIsLoud() throws IOException {
    BaselineSource folder = new BaselineSource.Folder(old.folder());

    assertThat(rules(events.checkFrozen(folder))).containsExactly("BASELINE_EMPTY");
    old.edit("1.0.0", "{$ref: gone.yaml}");
    assertThat(rules(events.checkFrozen(folder))).containsExactly("BASELINE_UNREADABLE");
  }

  @Test
  void aJarHoldsItsContractsUnderMetaInf() throws IOException {
    String contract = order("1.0.0", "{$ref: types/order.yaml}");
    BaselineSource packed =
        jar(
            Map.of(
                "META-INF/eventwright/o.yaml",
                contract,
                "META-INF/eventwright/types/order.yaml",
                AB));
    assertThat(rules(events.checkFrozen(packed))).containsExactly("PROPERTY_REMOVED");

    assertThat(events.printed(events.checkFrozen(jar(Map.of("o.yaml", contract)))))
        .contains("error BASELINE_UNREADABLE: The jar holds no contracts");
    assertThat(
            events.printed(
                events.checkFrozen(new BaselineSource.Jar(events.folder().resolve("order.yaml")))))
        .contains("cannot be read as a jar");
  }

  @Test
  void aGitRefIsReadWithItsSharedSchemasAndLinks() throws Exception {
    git("init", "--initial-branch=main");
    git("commit", "--allow-empty", "--message=Start");
    old.write("order.yaml", AB);
    events.edit("1.0.0", "{$ref: types/order.yaml}");
    git("add", ".");
    // Made in the index alone, since not every system can make a link.
    Files.writeString(root.resolve("link"), "../../old");
    String link = git("hash-object", "-w", "link").strip();
    git("update-index", "--add", "--cacheinfo", "120000," + link + ",my shop/events/types");
    git("commit", "--message=Release");
    events.edit("1.1.0", A);

    assertThat(rules(events.checkFrozen(new BaselineSource.GitRef("main"))))
        .containsExactly("PROPERTY_REMOVED");
    assertThat(events.printed(events.checkFrozen(new BaselineSource.GitRef("main~1"))))
        .startsWith("main~1:my shop/events/")
        .contains("warning BASELINE_EMPTY");
    for (String missing : List.of("origin/main", "--all")) {
      assertThatThrownBy(() -> events.checkFrozen(new BaselineSource.GitRef(missing)))
          .isInstanceOf(UsageException.class)
          .hasMessageStartingWith("git does not know the ref " + missing);
    }
  }

  @Test
  void branchesThatLockDifferentContractsMerge() throws Exception {
    git("init", "--initial-branch=main");
    events.release("1.0.0", A);
    git("add", ".");
    git("commit", "--message=Start");
    for (String branch : List.of("Paid", "Packed")) {
      git("switch", "--create", branch, "main");
      events.write(branch + ".yaml", order("1.0.0", A).replace("Created", branch)).lock();
      git("add", ".");
      git("commit", "--message=" + branch);
    }

    git("merge", "--no-edit", "Paid");

    RunResult merged = events.checkFrozen(BaselineSource.LOCK);
    assertThat(rules(merged)).isEmpty();
    assertThat(merged.summary()).isEqualTo("Checked 3 contracts.");
  }

  @Test
  void aFolderOutsideGitHasNoRefs() throws Exception {
    git("--version");

    assertThatThrownBy(() -> events.checkFrozen(new BaselineSource.GitRef("main")))
        .hasMessageEndingWith(
            "is not in a git repository that git will read. Name another baseline.");
  }

  private BaselineSource jar(Map<String, String> files) throws IOException {
    Path jar = root.resolve("shop.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    return new BaselineSource.Jar(jar);
  }

  private String git(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of("git", "-c", "user.name=test", "-c", "user.email=test@example.com"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    builder.environment().put("GIT_CONFIG_GLOBAL", root.resolve("no-settings").toString());
    Process git;
    try {
      git = builder.start();
    } catch (IOException missing) {
      return abort("git is not installed");
    }
    String output = new String(git.getInputStream().readAllBytes(), UTF_8);
    assertThat(git.waitFor()).as(output).isZero();
    return output;
  }
}
