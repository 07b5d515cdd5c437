package dev.eventwright.benchmarks.outbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.eventwright.benchmarks.contenders.PeerJson;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Reads the queue that both contenders publish to, and notes when each order first arrives. */
final class Arrivals implements AutoCloseable {
  private static final String NAME = "benchmark.outbox";

  private final Connection connection;
  private final Map<String, Long> delayByOrder = new HashMap<>();
  private int expected = Integer.MAX_VALUE;
  private long lastNanos;

  /**
   * What arrived in one turn.
   *
   * @param delays in microseconds, shortest first
   */
  record Turn(long lastNanos, List<Long> delays) {
    double millisAt(double quantile) {
      return delays.get((int) Math.ceil(quantile * delays.size()) - 1) / 1000.0;
    }
  }

  Arrivals(int port) throws IOException, TimeoutException {
    ConnectionFactory broker = new ConnectionFactory();
    broker.setHost("127.0.0.1");
    broker.setPort(port);
    connection = broker.newConnection();
    Channel channel = connection.createChannel();
    channel.exchangeDeclare(NAME, "topic", true);
    channel.queueDeclare(NAME, true, false, false, Map.of());
    channel.queueBind(NAME, NAME, "#");
    channel.queuePurge(NAME);
    channel.basicConsume(NAME, true, (tag, message) -> add(message.getBody()), tag -> {});
  }

  private synchronized void add(byte[] body) throws IOException {
    long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    JsonNode event = PeerJson.MAPPER.readTree(body);
    long delay = now - event.findValue("placedAtMicros").asLong();
    if (delayByOrder.putIfAbsent(event.findValue("orderId").asText(), delay) == null) {
      lastNanos = System.nanoTime();
    }
    if (delayByOrder.size() >= expected) {
      notifyAll();
    }
  }

  /** Waits for {@code count} different orders, and forgets them. */
  synchronized Turn await(int count) throws InterruptedException {
    expected = count;
    long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (delayByOrder.size() < count && end - System.nanoTime() > 0) {
      wait(1000);
    }
    if (delayByOrder.size() != count) {
      throw new IllegalStateException(delayByOrder.size() + " of " + count + " orders arrived.");
    }
    List<Long> delays = delayByOrder.values().stream().sorted().toList();
    delayByOrder.clear();
    return new Turn(lastNanos, delays);
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
