package dev.eventwright.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;

/**
 * One relay's leases on lanes. It takes them for one page at a time, so any relay can send what its
 * own process has just committed. Leases keep relays from sending the same events. Order does not
 * depend on them.
 */
final class Leases {
  private final Database database;
  private final long millis;
  private final long holder = UUID.randomUUID().getLeastSignificantBits() & Long.MAX_VALUE;

  Leases(Database database, Duration time) {
    this.database = database;
    millis = time.toMillis();
  }

  /** Takes those of the lanes that no other relay has, and returns them. */
  int take(Connection connection, int lanes) throws SQLException {
    String free =
        "lane IN "
            + Lanes.list(lanes)
            + " AND (held_until <= "
            + database.now
            + " OR holder = "
            + holder
            + ")";
    // PostgreSQL updates rows in no fixed order, so two relays could deadlock if they waited.
    String where =
        database.dialect == Dialect.POSTGRESQL
            ? "lane = ANY (ARRAY(SELECT lane FROM "
                + database.leases
                + " WHERE "
                + free
                + " FOR UPDATE SKIP LOCKED))"
            : free;
    int taken =
        Sql.update(
            connection,
            "UPDATE "
                + database.leases
                + " SET holder = "
                + holder
                + ", held_until = "
                + database.now
                + " + "
                + millis
                + " WHERE "
                + where);
    if (taken == 0 || taken == Integer.bitCount(lanes)) {
      return taken == 0 ? 0 : lanes;
    }
    return lanes
        & Lanes.of(
            Sql.numbers(
                connection, "SELECT lane FROM " + database.leases + " WHERE holder = " + holder));
  }

  void giveBack(Connection connection) throws SQLException {
    Sql.update(
        connection,
        "UPDATE " + database.leases + " SET holder = 0, held_until = 0 WHERE holder = " + holder);
  }
}
