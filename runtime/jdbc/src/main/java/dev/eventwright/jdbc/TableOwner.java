package dev.eventwright.jdbc;

import dev.eventwright.internal.LogText;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * Keeps a set of tables to one service. A relay sends every row by its own routes, so on shared
 * tables it would send another service's events to the wrong place.
 */
final class TableOwner {
  private static final int LONGEST_NAME = 255;

  private final String service;

  TableOwner(String service) {
    this.service = service.strip();
    if (this.service.isEmpty() || this.service.length() > LONGEST_NAME) {
      throw new IllegalArgumentException(
          "A service's name has 1 to " + LONGEST_NAME + " characters, such as \"orders\".");
    }
  }

  /** Takes tables that have no owner, and refuses those of another service. */
  void claim(Database database) {
    String owner =
        database.call(
            "note the service's name in " + database.format,
            connection -> ownerAfterClaim(connection, database.format));
    if (!owner.strip().equalsIgnoreCase(service)) {
      throw new IllegalStateException(
          ("The tables %1$s* belong to the service \"%2$s\", and this one is \"%3$s\". If they"
                  + " shared them, each would send the other's events by its own routes. Give this"
                  + " service tables of its own with tablePrefix(...) (in Spring Boot,"
                  + " eventwright.outbox.table-prefix). If it is the same service under a new name,"
                  + " keep \"%2$s\" in EventDatabase.builder(...) (in Spring Boot,"
                  + " eventwright.outbox.service), or change the column service of %4$s.")
              .formatted(
                  database.prefix,
                  LogText.line(owner, LONGEST_NAME),
                  LogText.line(service, LONGEST_NAME),
                  database.format));
    }
  }

  /** Of two services that start at once, the condition lets only one write its name. */
  private String ownerAfterClaim(Connection connection, String table) throws SQLException {
    List<String> owners = owners(connection, table);
    if (owners.isEmpty()) {
      Sql.update(connection, "UPDATE " + table + " SET service = ? WHERE service IS NULL", service);
      owners = owners(connection, table);
    }
    return owners.get(0);
  }

  private static List<String> owners(Connection connection, String table) throws SQLException {
    String sql = "SELECT service FROM " + table + " WHERE service IS NOT NULL";
    return Sql.query(connection, row -> row.getString(1), sql);
  }
}
