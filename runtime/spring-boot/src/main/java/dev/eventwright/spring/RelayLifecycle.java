package dev.eventwright.spring;

import dev.eventwright.jdbc.Backlog;
import dev.eventwright.jdbc.JdbcOutbox;
import dev.eventwright.jdbc.OutboxRelay;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.SmartLifecycle;

/** Starts the relay before the web server and the consumers, and stops it after them. */
final class RelayLifecycle implements SmartLifecycle, DisposableBean {
  /** Spring Boot's web server stops in the phase that is 2048 below the default. */
  private static final int PHASE = DEFAULT_PHASE - 4096;

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  private final JdbcOutbox outbox;
  private final OutboxRelay relay;
  private final boolean autoStartup;
  private final Duration grace;
  private volatile boolean started;

  RelayLifecycle(JdbcOutbox outbox, OutboxRelay relay, boolean autoStartup, Duration grace) {
    this.outbox = outbox;
    this.relay = relay;
    this.autoStartup = autoStartup;
    this.grace = grace;
  }

  OutboxRelay.Health health() {
    return relay.health();
  }

  /** Waits until the relay has sent all that is due, or cannot. */
  void awaitEmptyOutbox() {
    long end = System.nanoTime() + LONGEST_WAIT.toNanos();
    while (started && health().problem().isEmpty() && System.nanoTime() - end < 0) {
      Backlog backlog = outbox.backlog();
      if (backlog.waiting() == 0 || backlog.parked() > 0) {
        return;
      }
      LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
    }
  }

  @Override
  public int getPhase() {
    return PHASE;
  }

  @Override
  public boolean isAutoStartup() {
    return autoStartup;
  }

  @Override
  public void start() {
    relay.start();
    started = true;
  }

  @Override
  public boolean isRunning() {
    return started;
  }

  @Override
  public void stop() {
    started = false;
    relay.stop(grace);
  }

  /**
   * Spring Boot 3 stops nothing when a start fails late, and the relay would keep the JVM alive.
   */
  @Override
  public void destroy() {
    stop();
  }
}
