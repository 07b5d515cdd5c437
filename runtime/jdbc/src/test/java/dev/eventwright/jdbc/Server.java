package dev.eventwright.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import javax.sql.DataSource;
import org.junit.jupiter.api.Assumptions;

/** The databases that the suite runs on. All but H2 come from .ci/with-servers. */
enum Server {
  H2,
  POSTGRESQL,
  MARIADB;

  private HikariDataSource shared;

  /** Returns a variable that .ci/with-servers sets, or skips the test. */
  static String variable(String name) {
    String value = System.getenv("EVENTWRIGHT_TEST_" + name);
    Assumptions.assumeTrue(value != null, "It needs a server: run it with .ci/with-servers.");
    return value;
  }

  static HikariDataSource pool(String url, int size) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(size);
    pool.setMinimumIdle(0);
    return pool;
  }

  String url() {
    return this == H2
        ? "jdbc:h2:mem:suite;DB_CLOSE_DELAY=-1;DEFAULT_LOCK_TIMEOUT=60000"
        : variable(this + "_URL");
  }

  synchronized DataSource dataSource() {
    if (shared == null) {
      shared = pool(url(), 16);
    }
    return shared;
  }
}
