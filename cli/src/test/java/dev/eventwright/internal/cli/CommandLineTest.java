package dev.eventwright.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest extends CommandLineFixture {
  @Test
  void isAToolNamedEventwright() {
    assertThat(ToolProvider.findFirst("eventwright")).containsInstanceOf(EventwrightTool.class);
  }

  @Test
  void hasHelpAndAVersion() {
    assertThat(run("--help").out())
        .contains("generate", "check", "lock", "diff", "infra", "dlq", "Exit codes:");
    assertThat(run("infra --help").out()).contains("--contracts=DIR", "--format=text|json|github");
    assertThat(run("check --help").out()).contains("--against=DIR|JAR|git:REF", "--[no-]frozen");
    assertThat(run("--version").out()).matches("eventwright \\d+\\.\\d+\\.\\d+\\S*\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                           | Missing required subcommand
          chek                                                         | Did you mean: eventwright check?
          generate --contracts ~/events                                | '--out=DIR', '--package=NAME'
          check --contracts ~/events --format xml                      | '--format'
          check --contracts ~/evnets                                   | ~/evnets does not exist.
          check --contracts ~/events/order.yaml                        | ~/events/order.yaml is a file.
          check --contracts ~/events --against ~/old                   | The baseline ~/old does not exist.
          check --contracts ~/events --against git:                    | The baseline is empty.
          generate --contracts ~/events --out ~/out --package my-shop  | Use one such as my_shop.
          generate --contracts ~/events --out ~/taken --package shop   | ~/taken
          """)
  void aWrongCallExitsWithTwoAndNamesTheCause(String arguments, String cause) throws IOException {
    put("events/order.yaml", ORDER);
    put("taken", "a file");

    Call call = run(arguments);

    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err()).startsWith("eventwright: ").contains(cause).doesNotContain("\tat ");
    assertThat(call.out()).isEmpty();
  }

  @Test
  void oneRunShowsTheErrorsOfEveryStageAndWritesNothing() throws IOException {
    put("events/a.yaml", ORDER.replace("Created", "Paid").replace("sqs", "pigeon"));
    put("events/b.yaml", ORDER + "orderingKey: nothing\nexamples:\n  - { total: 1 }\n");

    Call call = run(GENERATE);

    assertThat(call.exit()).isEqualTo(1);
    assertThat(call.headings())
        .containsExactly(
            "~/events/a.yaml:4:12: error INVALID_VALUE",
            "~/events/b.yaml:11:1: error KEY_UNUSABLE",
            "~/events/b.yaml:13:5: error INVALID_EXAMPLE");
    assertThat(call.err()).isEqualTo("The contracts have 3 errors.\n");
    assertThat(project.resolve("out")).doesNotExist();
    assertThat(run("check --contracts ~/events").out()).isEqualTo(call.out());
  }

  @Test
  void jsonIsAloneOnStandardOutput() throws IOException {
    put("events/order.yaml", ORDER);
    run(LOCK);

    assertThat(run("check --contracts ~/events --format JSON"))
        .isEqualTo(new Call(0, "{\"findings\":[]}\n", "Checked 1 contract.\n"));
  }

  @Test
  void anUnchangedRunIsSkippedAndStillWarns() throws IOException {
    put("events/order.yaml", ORDER + "  additionalProperties: false\n");
    Call first = run(GENERATE);

    Call second = run(GENERATE);

    assertThat(first.out()).contains("warning CLOSED_OBJECT");
    assertThat(second)
        .isEqualTo(new Call(0, first.out(), "The generated sources are up to date.\n"));
  }

  @Test
  void aDamagedSourceIsWrittenAgain() throws IOException {
    put("events/order.yaml", ORDER);
    run(GENERATE);
    Path source = project.resolve("out/shop/OrderCreated.java");
    String original = Files.readString(source);
    Files.writeString(source, original + "// an edit");

    assertThat(run(GENERATE).err()).endsWith(" from 1 contract: 1 written, 0 removed.\n");
    assertThat(source).hasContent(original);
  }

  @Test
  void anotherPackageReplacesTheOldOne() throws IOException {
    put("events/order.yaml", ORDER);
    run(GENERATE);

    run(GENERATE.replace("shop", "store"));

    assertThat(project.resolve("out/store/OrderCreated.java")).exists();
    assertThat(project.resolve("out/shop")).doesNotExist();
  }

  @Test
  void aProjectSwitchesAWarningOffOrRaisesIt() throws IOException {
    put("events/order.yaml", ORDER + "  additionalProperties: false\n");

    put("events/eventwright.yaml", "rules: { CLOSED_OBJECT: error }");
    assertThat(run(GENERATE).exit()).isEqualTo(1);
    assertThat(run(LOCK).headings()).singleElement().asString().endsWith("error CLOSED_OBJECT");
    assertThat(project.resolve("out")).doesNotExist();
    assertThat(project.resolve("events/events.lock")).doesNotExist();

    put("events/eventwright.yaml", "rules: { CLOSED_OBJECT: off }");
    assertThat(run(LOCK).out()).isEmpty();
    assertThat(run(GENERATE).exit()).isZero();
  }
}
