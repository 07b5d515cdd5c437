package com.example.app;

import static org.assertj.core.api.Assertions.assertThat;

import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

class OutboxOwnerTest extends DatabaseFixture {
  private final DataSource shared = newDatabase();
  private final Object manager = new DataSourceTransactionManager(shared);

  @EnableAutoConfiguration
  static class Billing {}

  @Test
  void aSecondApplicationIsRefusedUntilItHasAPrefix() {
    start(WITH_TABLES, shared, manager, bus);
    close();
    variables.put("SPRING_APPLICATION_NAME", "billing");

    assertThat(String.join("\n", refusal(WITH_TABLES, shared, manager, bus)))
        .contains(
            "belong to the service \"notes\", and this one is \"billing\"",
            "eventwright.outbox.table-prefix",
            "eventwright.outbox.service");

    start("outbox: {create-tables: true, table-prefix: billing_}", shared, manager, bus);
    assertThat(ownerOf("billing_")).isEqualTo("billing");
  }

  @Test
  void aRenamedApplicationKeepsItsOldNameAndSendsWhatItLeft() {
    start("outbox: {create-tables: true, relay: false}", shared, manager, bus);
    commit(transaction(), () -> publish("left behind"));
    close();
    variables.put("SPRING_APPLICATION_NAME", "memos");

    start("outbox: {service: notes}", shared, manager, bus);

    await().untilAsserted(() -> assertThat(sent()).containsExactly("left behind"));
  }

  @Test
  void anApplicationWithNoNameGoesByItsClass() {
    variables.clear();
    variables.put("SPRING_BOOT_ENABLEAUTOCONFIGURATION", "false");
    assertThat(String.join("\n", refusal(WITH_TABLES, shared, manager, bus)))
        .contains("Set spring.application.name or eventwright.outbox.service");

    start(WITH_TABLES, Billing.class, shared, manager, bus);

    assertThat(ownerOf("eventwright_")).isEqualTo("com.example.app.OutboxOwnerTest$Billing");
  }

  private String ownerOf(String prefix) {
    String sql = "SELECT service FROM " + prefix + "format";
    return new JdbcTemplate(shared).queryForObject(sql, String.class);
  }
}
