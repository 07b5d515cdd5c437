package dev.eventwright.jdbc;

import dev.eventwright.internal.ServiceException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs single statements. Text always goes in as a parameter.
 *
 * <p>A statement with no parameters is not prepared. The outbox can grow from nothing to millions
 * of rows within a minute, and PostgreSQL would keep the plan that suited the empty table.
 */
final class Sql {
  /** Far enough to mean never, and near enough to add to a time without overflow. */
  private static final Duration LONGEST_TIME = Duration.ofDays(365L * 1_000_000);

  private Sql() {}

  /** Reads the row that a result set stands on. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  static <T> List<T> query(
      Connection connection, RowReader<T> reader, String sql, @Nullable Object... parameters)
      throws SQLException {
    try (Statement statement = execute(connection, sql, parameters);
        ResultSet results = statement.getResultSet()) {
      List<T> rows = new ArrayList<>();
      while (results.next()) {
        rows.add(reader.read(results));
      }
      return rows;
    }
  }

  static List<Long> numbers(Connection connection, String sql, @Nullable Object... parameters)
      throws SQLException {
    return query(connection, row -> row.getLong(1), sql, parameters);
  }

  /** Returns how many rows changed. */
  static int update(Connection connection, String sql, @Nullable Object... parameters)
      throws SQLException {
    try (Statement statement = execute(connection, sql, parameters)) {
      return statement.getUpdateCount();
    }
  }

  /** Returns a list for {@code IN}. */
  static String list(Collection<? extends Number> numbers) {
    return numbers.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
  }

  /** Returns a list of parameters for {@code IN}. */
  static String placeholders(int count) {
    return "(" + String.join(", ", Collections.nCopies(count, "?")) + ")";
  }

  static @Nullable Long nullableLong(ResultSet row, String column) throws SQLException {
    long value = row.getLong(column);
    return row.wasNull() ? null : value;
  }

  /** Rounds up, so that nothing happens early. */
  static long millis(Duration time) {
    return (time.compareTo(LONGEST_TIME) > 0 ? LONGEST_TIME : time).plusNanos(999_999).toMillis();
  }

  /** Leaves the driver's message to the cause, since it may quote a row. */
  static ServiceException failure(String action, SQLException cause) {
    return new ServiceException(
        "Could not "
            + action
            + ": "
            + cause.getClass().getSimpleName()
            + " with SQLState "
            + cause.getSQLState()
            + ".",
        cause);
  }

  private static Statement execute(Connection connection, String sql, @Nullable Object[] parameters)
      throws SQLException {
    Statement statement =
        parameters.length == 0 ? connection.createStatement() : connection.prepareStatement(sql);
    try {
      if (parameters.length == 0) {
        statement.execute(sql);
      } else {
        PreparedStatement prepared = (PreparedStatement) statement;
        for (int i = 0; i < parameters.length; i++) {
          prepared.setObject(i + 1, parameters[i]);
        }
        prepared.execute();
      }
      return statement;
    } catch (SQLException | RuntimeException e) {
      try (statement) {
        throw e;
      }
    }
  }
}
