package dev.eventwright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import javax.sql.DataSource;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SQL file for H2 runs as it stands under both tools. */
class MigrationToolsTest {
  private static final String FILE = "dev/eventwright/jdbc/h2-1.sql";

  @Test
  void flywayRunsTheFile(@TempDir Path migrations) throws Exception {
    try (HikariDataSource pool = Server.pool("jdbc:h2:mem:flyway", 3);
        InputStream file = getClass().getResourceAsStream("/" + FILE)) {
      Files.copy(file, migrations.resolve("V7__eventwright.sql"));

      Flyway.configure().dataSource(pool).locations("filesystem:" + migrations).load().migrate();

      assertReady(pool);
    }
  }

  @Test
  void liquibaseRunsTheFile() throws Exception {
    try (HikariDataSource pool = Server.pool("jdbc:h2:mem:liquibase", 3);
        Connection connection = pool.getConnection()) {
      // Otherwise Liquibase reports its use over the network.
      System.setProperty("liquibase.analytics.enabled", "false");

      new Liquibase(FILE, new ClassLoaderResourceAccessor(), new JdbcConnection(connection))
          .update();

      assertReady(pool);
    }
  }

  private static void assertReady(DataSource pool) throws Exception {
    assertThat(EventDatabase.builder(pool, "ledger").build().outbox().backlog().waiting()).isZero();
    assertThat(DatabaseFixture.column(pool, "SELECT COUNT(*) FROM eventwright_outbox_lock"))
        .containsExactly("1024");
  }
}
