package dev.eventwright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** The fixture's tables belong to the service "ledger". */
class TableOwnerTest extends DatabaseFixture {
  @Test
  void aSecondServiceIsRefusedUntilItHasTablesOfItsOwn() throws Exception {
    commit("a1");

    assertThatThrownBy(() -> startAs("billing"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(
            "The tables " + prefix + "* belong to the service \"ledger\"",
            "this one is \"billing\"",
            "tablePrefix(...)",
            "keep \"ledger\"");

    EventDatabase billing =
        EventDatabase.builder(dataSource, "billing")
            .tablePrefix(newPrefix())
            .createTables()
            .build();
    assertThat(billing.outbox().backlog().waiting()).isZero();
    assertThat(drain()).containsExactly("a1");
  }

  @Test
  void anotherInstanceOfTheServiceSendsItsEvents() throws Exception {
    commit("a1");

    outbox = startAs(" Ledger\n").outbox();

    assertThat(drain()).containsExactly("a1");
  }

  @Test
  void aServiceThatIsRenamedInTheTableKeepsItsEventsAndItsRunningInstances() throws Exception {
    commit("a1");

    sql("UPDATE @format SET service = 'books'");
    commit("a2");
    outbox = startAs("books").outbox();

    assertThat(drain()).containsExactly("a1", "a2");
  }

  @Test
  void ofServicesThatStartAtOnceExactlyOneGetsTheTables() throws Exception {
    sql("UPDATE @format SET service = NULL");
    List<Callable<String>> starts = new ArrayList<>();
    for (String name : List.of("a", "b", "c", "d", "e", "f")) {
      starts.add(
          () -> {
            try {
              startAs(name);
              return name;
            } catch (IllegalStateException refused) {
              return "";
            }
          });
    }

    StringBuilder started = new StringBuilder();
    for (Future<String> start : threads.invokeAll(starts)) {
      started.append(start.get());
    }

    assertThat(column("SELECT service FROM @format")).containsExactly(started.toString());
  }

  @Test
  void fillingTheTablesAgainKeepsTheirOwner() throws Exception {
    sql("DELETE FROM @outbox_lock");

    assertThatThrownBy(() -> startAs("billing")).hasMessageContaining("the service \"ledger\"");
  }

  @Test
  void anOperatorOpensAnyServicesTablesAndTakesNone() throws Exception {
    commit("a1");
    assertThat(OutboxAdmin.open(dataSource, prefix).backlog().waiting()).isEqualTo(1);

    sql("UPDATE @format SET service = NULL");
    OutboxAdmin.open(dataSource, prefix);

    assertThat(column("SELECT COUNT(service) FROM @format")).containsExactly("0");
  }

  @Test
  void aNameIsAnyTextThatFits() throws Exception {
    sql("UPDATE @format SET service = NULL");

    startAs("O'Neil; 注文 😀");

    assertThat(column("SELECT service FROM @format")).containsExactly("O'Neil; 注文 😀");
    for (String name : List.of("", " ", "x".repeat(256))) {
      assertThatThrownBy(() -> startAs(name)).hasMessageContaining("1 to 255 characters");
    }
  }

  private EventDatabase startAs(String service) {
    return EventDatabase.builder(dataSource, service).tablePrefix(prefix).createTables().build();
  }
}
