package dev.eventwright.spring;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The outbox and the inbox under {@link AutoConfigureTestBus}. They have tables of their own, so
 * that emptying them loses nothing, and no relay with a real broker finds a test's events. The
 * relay runs only during a test, since other cached contexts may share those tables.
 */
record TestOutbox(DataSource dataSource, String prefix, RelayLifecycle relay) {
  /** Any application's tests may use the tables, since each test empties them. */
  static final String SERVICE = "test";

  /** Keeps the schema of the application's own prefix, if that names one. */
  static String prefixBeside(@Nullable String own) {
    return (own == null ? "" : own.substring(0, own.indexOf('.') + 1)) + "eventwright_test_";
  }

  void begin() {
    try (Connection connection = dataSource.getConnection();
        Statement statement = connection.createStatement()) {
      // EventDatabase has checked that the prefix is a plain name.
      statement.executeUpdate("DELETE FROM " + prefix + "outbox");
      statement.executeUpdate("DELETE FROM " + prefix + "inbox");
      if (!connection.getAutoCommit()) {
        connection.commit();
      }
    } catch (SQLException e) {
      throw new IllegalStateException("The tables " + prefix + "* could not be emptied.", e);
    }
    relay.start();
  }

  void end() {
    relay.stop();
  }
}
