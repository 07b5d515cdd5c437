package dev.eventwright.spring;

import dev.eventwright.RunningConsumer;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * The application's consumers, to inspect them or to stop and start one by hand. Inject it, and use
 * it once the context has started. Thread-safe.
 *
 * <pre>{@code
 * consumers.get("billing.orders").stop(Duration.ofSeconds(10));
 * }</pre>
 */
public final class EventConsumers {
  private final SingletonSupplier<List<RunningConsumer>> consumers;

  /** Builds them late, so that a consumer can itself depend on this bean. */
  EventConsumers(Supplier<List<RunningConsumer>> build) {
    consumers = SingletonSupplier.of(build);
  }

  /** Returns every consumer that is enabled, started or not. */
  public List<RunningConsumer> all() {
    return consumers.obtain();
  }

  /**
   * Returns the consumer that has this operation name.
   *
   * @throws IllegalArgumentException if there is none
   */
  public RunningConsumer get(String operation) {
    for (RunningConsumer consumer : all()) {
      if (consumer.operation().equals(operation)) {
        return consumer;
      }
    }
    List<String> known = all().stream().map(RunningConsumer::operation).toList();
    throw new IllegalArgumentException(operation + " is none of the consumers " + known + ".");
  }
}
