package dev.eventwright.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which sources a later run writes, for two contracts whose files have the same name. */
class RebuildTest extends CommandLineFixture {
  private static final FileTime LONG_AGO = FileTime.fromMillis(1_000_000_000_000L);

  @BeforeEach
  void generateOnce() throws IOException {
    put("events/shared/money.yaml", "{type: object, properties: {amount: {description: Net}}}");
    put(
        "events/billing/events.yaml",
        contract("Invoice.Issued", "Billed").replace("type: number", "$ref: ../shared/money.yaml"));
    put("events/stock/events.yaml", contract("Stock.Reserved", "Stored"));
    assertThat(run(GENERATE).exit()).isZero();
    for (Path source : sources()) {
      Files.setLastModifiedTime(source, LONG_AGO);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "billing/events.yaml, Billed, Lodged, InvoiceIssued.java",
    "stock/events.yaml,   Stored, Placed, StockReserved.java",
    "shared/money.yaml,   Net,    Tax,    Money.java"
  })
  void anEditThatKeepsSizeAndTimeRewritesOnlyItsOwnSource(
      String name, String from, String to, String source) throws IOException {
    Path file = project.resolve("events/" + name);
    FileTime time = Files.getLastModifiedTime(file);
    Files.writeString(file, Files.readString(file).replace(from, to));
    Files.setLastModifiedTime(file, time);

    assertThat(rewritten()).containsExactly(source);
    assertThat(project.resolve("out/shop/" + source)).content().contains(to);
  }

  @Test
  void swappingTwoFilesRewritesNothing() throws IOException {
    String billing = Files.readString(project.resolve("events/billing/events.yaml"));
    put(
        "events/billing/events.yaml",
        Files.readString(project.resolve("events/stock/events.yaml")));
    put("events/stock/events.yaml", billing);

    assertThat(rewritten()).isEmpty();
  }

  @Test
  void aDeletedContractTakesItsSourcesAndTheTypesThatOnlyItUsed() throws IOException {
    Files.delete(project.resolve("events/billing/events.yaml"));

    assertThat(rewritten()).isEmpty();
    assertThat(sources())
        .extracting(source -> source.getFileName().toString())
        .contains("StockReserved.java", "StockReservedHandler.java")
        .noneMatch(name -> name.contains("Invoice") || name.contains("Money"));
  }

  @Test
  void aFailedRunKeepsTheSourcesAndFailsAgain() throws IOException {
    List<Path> before = sources();
    Files.delete(project.resolve("events/shared/money.yaml"));

    Call first = run(GENERATE);

    assertThat(first.exit()).isEqualTo(1);
    assertThat(run(GENERATE)).isEqualTo(first);
    assertThat(sources()).isEqualTo(before);
  }

  private static String contract(String type, String description) {
    return ORDER
        .replace("Order.Created", type)
        .replace("type: string", "type: string, description: " + description);
  }

  private List<String> rewritten() throws IOException {
    assertThat(run(GENERATE).exit()).isZero();
    List<String> names = new ArrayList<>();
    for (Path source : sources()) {
      if (!Files.getLastModifiedTime(source).equals(LONG_AGO)) {
        names.add(source.getFileName().toString());
      }
    }
    return names;
  }

  private List<Path> sources() throws IOException {
    try (Stream<Path> files = Files.walk(project.resolve("out/shop"))) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
