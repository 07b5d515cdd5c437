package dev.eventwright.jdbc;

import static dev.eventwright.jdbc.DatabaseFixture.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.zaxxer.hikari.HikariDataSource;
import dev.eventwright.DeliveryReport;
import dev.eventwright.EventHooks;
import dev.eventwright.RunningConsumer;
import dev.eventwright.jdbc.RelayProcess.Kind;
import dev.eventwright.rabbitmq.RabbitMq;
import dev.eventwright.transport.Reason;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Eight writers and three relay processes, on a real database and a real RabbitMQ. For the full
 * size, pass {@code -Doutbox.events=100000}. There is a key for each hundred events.
 */
class OutboxKillTest {
  private static final int EVENTS = Integer.getInteger("outbox.events", 3000);

  private final String prefix = DatabaseFixture.newPrefix();
  private final Deque<AutoCloseable> toClose = new ArrayDeque<>();
  private final List<Child> relays = new ArrayList<>();
  private final AtomicInteger duplicatesSkipped = new AtomicInteger();
  private final AtomicInteger deliveriesSettled = new AtomicInteger();

  /** How many events the writers may commit for now, so that each kill falls amid the traffic. */
  private volatile int allowed;

  @TempDir private Path databaseFolder;
  @TempDir private Path brokerFolder;
  private String brokerUri;
  private RabbitMq rabbit;
  private Bank bank;
  private final List<Future<?>> writers = new ArrayList<>();

  @AfterEach
  void stopEverything() throws Exception {
    while (!toClose.isEmpty()) {
      toClose.pop().close();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void killsLoseNothingInventNothingAndKeepEachKeysOrder(Server server) throws Exception {
    String databaseLauncher = Server.variable(server + "_LAUNCHER");
    String brokerLauncher = Server.variable("RABBITMQ_LAUNCHER");
    String ready =
        server == Server.POSTGRESQL ? "ready to accept connections" : "ready for connections";
    Child broker =
        closing(
                new Child(
                    "Server startup complete", List.of(brokerLauncher, brokerFolder.toString())))
            .start();
    Child database =
        closing(new Child(ready, List.of(databaseLauncher, databaseFolder.toString()))).start();
    database.awaitReady();
    broker.awaitReady();
    startApplication(Kind.OURS, read(databaseFolder, "url"), read(brokerFolder, "port"));
    startConsumer();

    List<Child> victims = List.of(relays.get(0), broker, relays.get(1), database, relays.get(2));
    for (int i = 0; i < victims.size(); i++) {
      allowed = EVENTS * (i + 1) / victims.size();
      int midway = allowed - EVENTS / victims.size() / 2;
      patiently().until(() -> bank.committed.get() >= midway);
      awaitRelayAtWork(read(databaseFolder, "url"));
      victims.get(i).killAndStartAgain();
    }
    List<String> arrivals = finish();
    List<String> bookings = bank.bookings();
    patiently()
        .pollInterval(Duration.ofMillis(500))
        .until(() -> bank.countEffects() >= bookings.size() && consumerHasCaughtUp());

    System.out.printf(
        "%s: %d committed, %d rolled back, %d sent twice, %d duplicates skipped by the inbox%n",
        server,
        bookings.size(),
        bank.rolledBack.get(),
        arrivals.size() - bookings.size(),
        duplicatesSkipped.get());
    assertThat(bookings.size()).isGreaterThanOrEqualTo(EVENTS);
    assertThat(bank.rolledBack.get()).isGreaterThan(EVENTS / 20);
    assertThat(new HashSet<>(arrivals).equals(new HashSet<>(bookings)))
        .as("just the committed events arrived")
        .isTrue();
    assertThat(accountsOutOfOrder(arrivals)).isEmpty();
    assertThat(
            bank.effects().stream().sorted().toList().equals(bookings.stream().sorted().toList()))
        .as("each event had one effect")
        .isTrue();
  }

  /** It fails the same check even though nothing is killed. */
  @Test
  void aRelayThatClaimsWithSkipLockedAloneBreaksTheOrder() throws Exception {
    startApplication(Kind.SKIP_LOCKED, Server.POSTGRESQL.url(), Server.variable("RABBITMQ_PORT"));
    allowed = EVENTS;

    List<String> arrivals = finish();

    List<Integer> outOfOrder = accountsOutOfOrder(arrivals);
    System.out.printf("SKIP LOCKED: %d of %d keys out of order%n", outOfOrder.size(), EVENTS / 100);
    assertThat(arrivals).hasSameSizeAs(bank.bookings());
    assertThat(outOfOrder).isNotEmpty();
  }

  private void startApplication(Kind kind, String url, String brokerPort) throws Exception {
    brokerUri = "amqp://guest:guest@127.0.0.1:" + brokerPort;
    onBroker(
        channel -> {
          channel.exchangeDeclare(prefix, "topic", true);
          channel.queueDeclare(prefix + "arrivals", true, false, false, Map.of());
          return channel.queueBind(prefix + "arrivals", prefix, "#");
        });
    rabbit = closing(RabbitMq.builder(brokerUri).build());
    HikariDataSource pool = closing(Server.pool(url, 14));
    bank = new Bank(pool, prefix, EVENTS / 100, rabbit.exchange(prefix));
    for (int i = 0; i < 3; i++) {
      relays.add(
          closing(Child.java("ready", RelayProcess.class, kind.name(), url, prefix, brokerUri))
              .start());
    }
    for (Child relay : relays) {
      relay.awaitReady();
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    toClose.push(threads::shutdownNow);
    for (int seed = 0; seed < 8; seed++) {
      writers.add(threads.submit(writer(new Random(seed))));
    }
  }

  private Callable<Object> writer(Random random) {
    return () -> {
      while (bank.committed.get() < EVENTS) {
        if (bank.committed.get() < allowed) {
          bank.transact(random);
        } else {
          Thread.sleep(10);
        }
      }
      return null;
    };
  }

  private void startConsumer() {
    EventHooks counter =
        new EventHooks() {
          @Override
          public void onDelivery(DeliveryReport report) {
            duplicatesSkipped.addAndGet(report.outcome().reason() == Reason.DUPLICATE ? 1 : 0);
            deliveriesSettled.incrementAndGet();
          }
        };
    RunningConsumer consumer =
        closing(
            rabbit
                .consumer("statements", bank.consumer().hooks(counter))
                .exchange(prefix)
                .queue(prefix + "statements")
                .concurrency(4)
                .build());
    consumer.start();
    eventually().until(() -> consumer.health().status() == RunningConsumer.Status.UP);
  }

  /** Waits until some relay is in the middle of a page, unless all has been sent. */
  private void awaitRelayAtWork(String url) throws Exception {
    try (HikariDataSource pool = Server.pool(url, 1)) {
      String busy = "SELECT lane FROM " + prefix + "outbox_lease WHERE holder <> 0";
      String any = "SELECT id FROM " + prefix + "outbox LIMIT 1";
      patiently()
          .until(
              () ->
                  !DatabaseFixture.column(pool, busy).isEmpty()
                      || (bank.committed.get() >= allowed
                          && DatabaseFixture.column(pool, any).isEmpty()));
    }
  }

  /**
   * Waits for the writers and the relays, and returns every event that the broker got, in order.
   */
  private List<String> finish() throws Exception {
    for (Future<?> writer : writers) {
      writer.get();
    }
    Backlog empty = new Backlog(0, Duration.ZERO, 0, 0);
    patiently()
        .ignoreExceptions()
        .pollInterval(Duration.ofMillis(200))
        .until(bank.database.outbox()::backlog, empty::equals);
    return onBroker(
        channel -> {
          List<String> ids = Collections.synchronizedList(new ArrayList<>());
          long count = channel.messageCount(prefix + "arrivals");
          channel.basicConsume(
              prefix + "arrivals",
              true,
              (tag, message) -> ids.add(message.getProperties().getMessageId()),
              tag -> {});
          patiently().until(() -> ids.size() >= count);
          return List.copyOf(ids);
        });
  }

  /** Duplicates may still be on their way when each event has had its first effect. */
  private boolean consumerHasCaughtUp() throws Exception {
    int before = deliveriesSettled.get();
    Thread.sleep(700);
    return onBroker(channel -> channel.messageCount(prefix + "statements")) == 0
        && deliveriesSettled.get() == before;
  }

  private List<Integer> accountsOutOfOrder(List<String> arrivals) throws Exception {
    Map<Integer, List<String>> arrived = Bank.byAccount(arrivals.stream().distinct().toList());
    return Bank.byAccount(bank.bookings()).entrySet().stream()
        .filter(account -> !account.getValue().equals(arrived.get(account.getKey())))
        .map(Map.Entry::getKey)
        .toList();
  }

  private <T> T onBroker(BrokerCall<T> call) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(brokerUri);
    try (Connection connection = factory.newConnection()) {
      return call.on(connection.createChannel());
    }
  }

  private <T extends AutoCloseable> T closing(T resource) {
    toClose.push(resource);
    return resource;
  }

  private static ConditionFactory patiently() {
    return eventually().atMost(Duration.ofSeconds(180 + EVENTS / 100));
  }

  private static String read(Path folder, String file) throws Exception {
    return Files.readString(folder.resolve(file)).strip();
  }

  private interface BrokerCall<T> {
    T on(Channel channel) throws Exception;
  }
}
