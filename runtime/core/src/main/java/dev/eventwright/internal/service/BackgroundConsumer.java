package dev.eventwright.internal.service;

import dev.eventwright.RunningConsumer;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that can be started and stopped many times: each start is a new {@link ConsumerRun}.
 */
public final class BackgroundConsumer implements RunningConsumer {
  private static final Health STOPPED = new Health(Status.STOPPED, 0, "");

  private final String operation;
  private final int concurrency;
  private final int receivers;
  private final Function<ConsumerRun, MessageSource> sources;
  private final Object starting = new Object();
  private volatile @Nullable ConsumerRun run;

  public BackgroundConsumer(
      String operation,
      int concurrency,
      int receivers,
      Function<ConsumerRun, MessageSource> sources) {
    this.operation = operation;
    this.concurrency = concurrency;
    this.receivers = receivers;
    this.sources = sources;
  }

  @Override
  public String operation() {
    return operation;
  }

  @Override
  public void start() {
    synchronized (starting) {
      ConsumerRun last = run;
      if (last != null) {
        if (!last.isStopping()) {
          return;
        }
        last.awaitEnd();
      }
      ConsumerRun next = new ConsumerRun(operation, concurrency);
      next.start(sources.apply(next), receivers);
      run = next;
    }
  }

  @Override
  public boolean stop(Duration grace) {
    if (grace.isNegative()) {
      throw new IllegalArgumentException("The grace period must not be negative.");
    }
    ConsumerRun current = run;
    return current == null || current.stop(grace);
  }

  @Override
  public Health health() {
    ConsumerRun current = run;
    return current == null ? STOPPED : current.health();
  }
}
