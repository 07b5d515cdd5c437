package dev.eventwright.jdbc;

/** The kinds of database, and how each tells the time. */
enum Dialect {
  POSTGRESQL("CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000 AS BIGINT)"),
  // UNIX_TIMESTAMP would go through the session's time zone, where one hour a year is ambiguous.
  MYSQL("(TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(3)) DIV 1000)"),
  H2("CAST(EXTRACT(EPOCH FROM CURRENT_TIMESTAMP) * 1000 AS BIGINT)");

  /** The database's time in milliseconds. Instances' clocks differ, so none of them is asked. */
  final String now;

  Dialect(String now) {
    this.now = now;
  }

  static Dialect of(String productName) {
    return switch (productName) {
      case "PostgreSQL" -> POSTGRESQL;
      case "MySQL", "MariaDB" -> MYSQL;
      case "H2" -> H2;
      default ->
          throw new IllegalStateException(
              "The database is "
                  + productName
                  + ". Eventwright's tables need PostgreSQL, MySQL, MariaDB or H2.");
    };
  }
}
