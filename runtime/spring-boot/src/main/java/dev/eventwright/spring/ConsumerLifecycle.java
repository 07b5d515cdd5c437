package dev.eventwright.spring;

import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Status;
import dev.eventwright.internal.service.DaemonThreads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.SmartLifecycle;

/** Starts consumers last and stops them first, so that a handler has every bean that it needs. */
final class ConsumerLifecycle
    implements SmartLifecycle, SmartInitializingSingleton, DisposableBean {
  private final EventConsumers consumers;
  private final boolean autoStartup;
  private final Duration grace;
  private volatile List<RunningConsumer> built = List.of();

  ConsumerLifecycle(EventConsumers consumers, boolean autoStartup, Duration grace) {
    this.consumers = consumers;
    this.autoStartup = autoStartup;
    this.grace = grace;
  }

  /** A mistake in any consumer's settings ends the application before one of them has started. */
  @Override
  public void afterSingletonsInstantiated() {
    built = consumers.all();
  }

  @Override
  public boolean isAutoStartup() {
    return autoStartup;
  }

  @Override
  public void start() {
    built.forEach(RunningConsumer::start);
  }

  /** Asks the consumers, so that one that was started by hand is stopped too. */
  @Override
  public boolean isRunning() {
    return built.stream().anyMatch(consumer -> consumer.health().status() != Status.STOPPED);
  }

  /** Spring Boot 3 stops nothing when a start fails late, and consumers would outlive the beans. */
  @Override
  public void destroy() {
    if (isRunning()) {
      stop();
    }
  }

  /** Stops all at once, so that they share one grace period and none takes more work meanwhile. */
  @Override
  public void stop() {
    ThreadFactory threads = new DaemonThreads("stop");
    Executor ownThread = work -> threads.newThread(work).start();
    CompletableFuture.allOf(
            built.stream()
                .map(consumer -> CompletableFuture.runAsync(() -> consumer.stop(grace), ownThread))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }
}
