package dev.eventwright.benchmarks.outbox.app;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * What both applications do: eight writers each save an order and publish its event, in one
 * transaction. It takes requests on standard input, and answers on standard error.
 */
final class Shop {
  private static final int WRITERS = 8;
  private static final int CUSTOMERS = 1000;
  private static final BigDecimal TOTAL = new BigDecimal("42.50");

  private final JdbcTemplate jdbc;
  private final TransactionTemplate transaction;
  private final Announcer announcer;
  private final ExecutorService writers = Executors.newFixedThreadPool(WRITERS);

  /** Publishes an order's event. */
  interface Announcer {
    void placed(UUID orderId, String customerId, BigDecimal total, String currency, long micros);
  }

  private Shop(ConfigurableApplicationContext context) {
    jdbc = context.getBean(JdbcTemplate.class);
    transaction = context.getBean(TransactionTemplate.class);
    announcer = context.getBean(Announcer.class);
  }

  /**
   * Serves {@code write COUNT NANOS_APART}, and {@code settle}, which waits for an empty outbox.
   *
   * @param outbox the table that holds the events until they are sent
   */
  static void run(Class<?> application, String url, String outbox, Map<String, Object> own) {
    Map<String, Object> properties = new HashMap<>(own);
    properties.put("spring.datasource.url", url);
    // Enough for the writers and for either sender, so that neither waits for a connection.
    properties.put("spring.datasource.hikari.maximum-pool-size", 20);
    properties.put("logging.level.root", "warn");
    SpringApplication boot = new SpringApplication(application);
    boot.setDefaultProperties(properties);
    BufferedReader requests =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try (ConfigurableApplicationContext context = boot.run()) {
      Shop shop = new Shop(context);
      shop.jdbc.execute(
          "CREATE TABLE IF NOT EXISTS orders (id UUID PRIMARY KEY, customer TEXT, total NUMERIC)");
      System.err.println("= ready");
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        String[] words = line.split(" ", -1);
        if (words[0].equals("write")) {
          shop.write(Integer.parseInt(words[1]), Long.parseLong(words[2]));
        } else {
          shop.settle(outbox);
        }
        System.err.println("= done");
      }
    } catch (Exception e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        System.err.println(cause);
      }
    }
    System.exit(1);
  }

  private void write(int count, long nanosApart) throws Exception {
    AtomicInteger next = new AtomicInteger();
    long start = System.nanoTime();
    Callable<Boolean> writer =
        () -> {
          for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
            for (long due = start + i * nanosApart; due - System.nanoTime() > 0; ) {
              LockSupport.parkNanos(due - System.nanoTime());
            }
            place("customer-" + i % CUSTOMERS);
          }
          return true;
        };
    for (Future<Boolean> done : writers.invokeAll(Collections.nCopies(WRITERS, writer))) {
      done.get();
    }
  }

  private void place(String customer) {
    UUID id = UUID.randomUUID();
    transaction.executeWithoutResult(
        status -> {
          jdbc.update("INSERT INTO orders VALUES (?, ?, ?)", id, customer, TOTAL);
          long micros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
          announcer.placed(id, customer, TOTAL, "EUR", micros);
        });
  }

  /** It also does the vacuum that would otherwise fall into either contender's turn. */
  private void settle(String outbox) throws InterruptedException {
    for (int waits = 0; !isEmpty(outbox); waits++) {
      if (waits == 3000) {
        throw new IllegalStateException(outbox + " still holds events after a minute.");
      }
      Thread.sleep(20);
    }
    jdbc.execute("TRUNCATE orders");
    jdbc.execute("VACUUM (TRUNCATE false) " + outbox);
  }

  private boolean isEmpty(String table) {
    return Objects.equals(jdbc.queryForObject("SELECT COUNT(*) FROM " + table, Long.class), 0L);
  }
}
