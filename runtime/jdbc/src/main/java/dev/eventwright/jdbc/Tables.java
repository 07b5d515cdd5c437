package dev.eventwright.jdbc;

import dev.eventwright.internal.BundledFiles;
import dev.eventwright.internal.LogText;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks at start-up that the tables are there and of our format, and creates them on request. */
final class Tables {
  static final String DEFAULT_PREFIX = "eventwright_";

  private static final int FORMAT = 1;
  private static final int TRIES_OF_A_STATEMENT = 3;
  private static final Set<String> NO_SUCH_TABLE = Set.of("42P01", "42S02", "42S03", "42S04");

  /** The longest name that we add has 21 characters, and PostgreSQL cuts a name after 63. */
  private static final Pattern PREFIX =
      Pattern.compile("([A-Za-z_]\\w{0,62}\\.)?[A-Za-z_]\\w{0,39}");

  private final Database database;
  private final String file;

  Tables(Database database) {
    this.database = database;
    file = database.dialect.name().toLowerCase(Locale.ROOT) + "-" + FORMAT + ".sql";
  }

  static String checkedPrefix(String prefix) {
    if (!PREFIX.matcher(prefix).matches()) {
      throw new IllegalArgumentException(
          "\""
              + LogText.id(prefix)
              + "\" is not a table prefix. Use up to 40 ASCII letters, digits and underscores, with no digit first. A schema and a dot may come before them.");
    }
    return prefix;
  }

  void check(boolean create) {
    String lack =
        database.call(
            create ? "create Eventwright's tables" : "read the table " + database.format,
            connection -> {
              if (create && lack(connection) != null) {
                create(connection);
              }
              return Objects.requireNonNullElse(lack(connection), "");
            });
    if (!lack.isEmpty()) {
      throw new IllegalStateException(
          lack
              + " Add dev/eventwright/jdbc/"
              + file
              + " from the jar of eventwright-jdbc to your migrations, or call createTables() on"
              + " the EventDatabase's builder (in Spring Boot, set"
              + " eventwright.outbox.create-tables).");
    }
  }

  private @Nullable String lack(Connection connection) throws SQLException {
    try {
      List<Long> versions =
          Sql.numbers(
              connection, "SELECT version FROM " + database.format + " ORDER BY version DESC");
      if (!versions.isEmpty() && versions.get(0) != FORMAT) {
        throw new IllegalStateException(
            "The tables "
                + database.prefix
                + "* have format "
                + versions.get(0)
                + ", and this release of eventwright-jdbc needs format "
                + FORMAT
                + ". Use the release that the tables were made for.");
      }
      boolean filled =
          !versions.isEmpty()
              && count(connection, database.locks) == OutboxWriter.LOCKS
              && count(connection, database.leases) == Lanes.LEASED;
      return filled ? null : "The tables " + database.prefix + "* lack their fixed rows.";
    } catch (SQLException e) {
      if (NO_SUCH_TABLE.contains(String.valueOf(e.getSQLState()))) {
        return "The database lacks the tables " + database.prefix + "*.";
      }
      throw e;
    }
  }

  private static long count(Connection connection, String table) throws SQLException {
    return Sql.numbers(connection, "SELECT COUNT(*) FROM " + table).get(0);
  }

  private void create(Connection connection) throws SQLException {
    // An index is in its table's schema, and its own name must not repeat that.
    String indexPrefix = database.prefix.substring(database.prefix.indexOf('.') + 1);
    String script =
        BundledFiles.text(Tables.class, file)
            .replaceAll("(?m)^--.*$", "")
            .replaceAll("(?<!INDEX IF NOT EXISTS )\\b" + DEFAULT_PREFIX, database.prefix)
            .replace("INDEX IF NOT EXISTS " + DEFAULT_PREFIX, "INDEX IF NOT EXISTS " + indexPrefix);
    for (String statement : script.strip().split(";", 0)) {
      run(connection, statement.strip());
    }
  }

  /** Of two instances that run the same statement at once, one may fail despite IF NOT EXISTS. */
  private static void run(Connection connection, String statement) throws SQLException {
    for (int tries = 1; ; tries++) {
      try {
        Sql.update(connection, statement);
        return;
      } catch (SQLException e) {
        if (tries == TRIES_OF_A_STATEMENT) {
          throw e;
        }
      }
    }
  }
}
