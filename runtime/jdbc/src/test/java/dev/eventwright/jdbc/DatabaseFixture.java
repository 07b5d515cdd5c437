package dev.eventwright.jdbc;

import dev.eventwright.EventPublisher;
import dev.eventwright.PublishOptions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test on every database, with tables of its own and a table of notes to write to. */
@ParameterizedClass
@EnumSource(Server.class)
abstract class DatabaseFixture {
  static final PublishOptions FLOW = PublishOptions.defaults().withCorrelationId("c-1");
  static final Duration QUICK = Duration.ofMillis(20);
  static final Duration NEVER = Duration.ofHours(1);

  final String prefix = newPrefix();
  final ScriptedBroker broker = new ScriptedBroker();
  final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<OutboxRelay> relays = new ArrayList<>();

  @Parameter Server server;
  DataSource dataSource;
  EventDatabase database;
  JdbcOutbox outbox;
  EventPublisher publisher;

  @BeforeEach
  void createTables() throws SQLException {
    dataSource = server.dataSource();
    database =
        EventDatabase.builder(dataSource, "ledger").tablePrefix(prefix).createTables().build();
    outbox = database.outbox();
    publisher = publisherTo(broker).build();
    sql("CREATE TABLE @notes (note VARCHAR(40) PRIMARY KEY, n INTEGER DEFAULT 0)");
  }

  @AfterEach
  void stopRelays() {
    relays.forEach(OutboxRelay::close);
    threads.shutdownNow();
  }

  static String newPrefix() {
    return "t" + UUID.randomUUID().toString().substring(0, 8) + "_";
  }

  static ConditionFactory eventually() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(60));
  }

  EventPublisher.Builder publisherTo(ScriptedBroker destination) {
    return EventPublisher.builder().environment(Map.of()).routeAll(destination).outbox(outbox);
  }

  OutboxRelay startRelay() {
    return start(outbox.relay(publisher, QUICK, NEVER));
  }

  OutboxRelay start(OutboxRelay relay) {
    relays.add(relay);
    relay.start();
    return relay;
  }

  /**
   * The letters of an id are the event's ordering key, so "a1" and "a2" share one and "7" has none.
   */
  static void publish(EventPublisher through, String... ids) {
    for (String id : ids) {
      through.publish(
          Entry.BOOKED, new Entry(id.replaceAll("\\d", ""), "text"), FLOW.withEventId(id));
    }
  }

  void publish(String... ids) {
    publish(publisher, ids);
  }

  void commit(String... ids) throws SQLException {
    database.inTransaction(connection -> publish(ids));
  }

  void awaitEmpty() {
    eventually().until(() -> column("SELECT id FROM @outbox LIMIT 1").isEmpty());
  }

  /** Sends all that has been committed, and returns the ids in the order of their arrival. */
  List<String> drain() {
    startRelay();
    awaitEmpty();
    return broker.ids();
  }

  void note(Connection connection, String note) throws SQLException {
    sql(connection, "INSERT INTO @notes (note) VALUES ('" + note + "')");
  }

  List<String> notes() throws SQLException {
    return column("SELECT note FROM @notes ORDER BY note");
  }

  /** In these statements, @ stands for the test's prefix. */
  void sql(String statement) throws SQLException {
    try (Connection connection = dataSource.getConnection()) {
      sql(connection, statement);
    }
  }

  void sql(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql.replace("@", prefix));
    }
  }

  List<String> column(String query) throws SQLException {
    return column(dataSource, query.replace("@", prefix));
  }

  static List<String> column(DataSource dataSource, String query) throws SQLException {
    try (Connection connection = dataSource.getConnection();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }

  Connection begin() throws SQLException {
    Connection connection = dataSource.getConnection();
    connection.setAutoCommit(false);
    return connection;
  }
}
