package dev.eventwright.jdbc;

import java.util.regex.Pattern;

/** The kinds of database, how each tells the time, and what makes each commit. */
enum Dialect {
  POSTGRESQL("CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000 AS BIGINT)"),
  // UNIX_TIMESTAMP would go through the session's time zone, where one hour a year is ambiguous.
  MYSQL("(TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(3)) DIV 1000)"),
  H2("CAST(EXTRACT(EPOCH FROM CURRENT_TIMESTAMP) * 1000 AS BIGINT)");

  private static final Pattern COMMIT = Pattern.compile("(?i)\\bcommit\\b");

  /**
   * The first word of a statement that commits without saying so, outside PostgreSQL. See
   * https://dev.mysql.com/doc/refman/8.4/en/implicit-commit.html
   */
  private static final Pattern IMPLICIT_COMMIT =
      Pattern.compile(
          "(?im)(?:^|;|\\*/)\\h*+(?:alter|analyze|begin|check|create|drop|flush|grant|lock\\s+tables?"
              + "|optimize|rename|repair|revoke|start\\s+transaction|truncate)\\b");

  /** The database's time in milliseconds. Instances' clocks differ, so none of them is asked. */
  final String now;

  Dialect(String now) {
    this.now = now;
  }

  /** It errs towards true, which only makes a transaction write its events early. */
  boolean mayCommit(String sql) {
    return COMMIT.matcher(sql).find()
        || (this != POSTGRESQL && IMPLICIT_COMMIT.matcher(sql).find());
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
