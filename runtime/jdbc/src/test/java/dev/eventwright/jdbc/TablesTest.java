package dev.eventwright.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class TablesTest extends DatabaseFixture {
  @Test
  void tablesAreCreatedOnlyOnRequestAndTheFileMakesThemAsItStands() throws Exception {
    String file = List.of("h2", "postgresql", "mysql").get(server.ordinal()) + "-1.sql";
    assertThatThrownBy(
            () -> EventDatabase.builder(dataSource, "ledger").tablePrefix(newPrefix()).build())
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("The database lacks the tables", "dev/eventwright/jdbc/" + file);

    try (InputStream in = getClass().getResourceAsStream("/dev/eventwright/jdbc/" + file)) {
      String script = new String(in.readAllBytes(), UTF_8);
      assertThat(script).startsWith("-- liquibase formatted sql\n-- changeset eventwright:1\n");
      for (String statement : script.replaceAll("(?m)^--.*$", "").strip().split(";")) {
        sql(statement);
      }
    }

    assertThat(EventDatabase.builder(dataSource, "ledger").build().outbox().backlog().waiting())
        .isZero();
  }

  @Test
  void instancesMayCreateTheTablesAtOnceInASchemaOfTheirOwn() throws Exception {
    sql("CREATE SCHEMA @schema");
    Callable<EventDatabase> start =
        () ->
            EventDatabase.builder(dataSource, "ledger")
                .tablePrefix(prefix + "schema.eventwright_x_")
                .createTables()
                .build();

    for (Future<EventDatabase> instance : threads.invokeAll(Collections.nCopies(4, start))) {
      database = instance.get();
    }

    outbox = database.outbox();
    publisher = publisherTo(broker).build();
    commit("a1");
    assertThat(column("SELECT COUNT(*) FROM @schema.eventwright_x_outbox")).containsExactly("1");
    startRelay();
    eventually().until(() -> outbox.backlog().waiting() == 0);
  }

  @Test
  void anotherFormatIsRefusedAtStartUp() throws Exception {
    sql("UPDATE @format SET version = 2");

    assertThatThrownBy(
            () ->
                EventDatabase.builder(dataSource, "ledger")
                    .tablePrefix(prefix)
                    .createTables()
                    .build())
        .hasMessageContaining(
            "have format 2, and this release of eventwright-jdbc needs format 1.");
  }

  @Test
  void tablesThatWereEmptiedAreNoticedAndCanBeFilledAgain() throws Exception {
    sql("DELETE FROM @outbox_lock");
    EventDatabase.Builder builder = EventDatabase.builder(dataSource, "ledger").tablePrefix(prefix);

    assertThatThrownBy(() -> commit("a1")).hasMessageContaining("has lost its fixed rows");
    assertThatThrownBy(builder::build).hasMessageContaining("lack their fixed rows");
    builder.createTables().build();
    commit("a2");
    assertThat(drain()).containsExactly("a2");
  }

  @Test
  void aPrefixIsOnlyEverAName() {
    for (String text :
        List.of(
            "",
            "x; DROP TABLE y; --",
            "a.b.c_",
            "\"x\"",
            "1x",
            "x\n",
            "ü_",
            "$1",
            "x".repeat(41))) {
      assertThatThrownBy(() -> EventDatabase.builder(dataSource, "ledger").tablePrefix(text))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("is not a table prefix");
    }
  }

  /** Instances of different releases share the tables. The values come from Python's hashlib. */
  @Test
  void storedHashesNeverChange() throws Exception {
    commit("a1");

    assertThat(column("SELECT key_hash FROM @outbox")).containsExactly("3688790288975730147");
    assertThat(HexFormat.of().formatHex(Hashes.of("billing", "Entry.Booked", "é")))
        .isEqualTo("45c3fbbbf7eb6fbd5b0ec2c620458e4f1b400958750e7e22dfc1ef5fd1cb6c8b");
  }
}
