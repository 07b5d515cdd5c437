package dev.eventwright.benchmarks.contenders;

/** One way to move orders through RabbitMQ. The exchange and its queue exist already. */
public interface RabbitClient {
  /** How many unacknowledged messages a consumer may hold. It is Eventwright's default. */
  int PREFETCH = 100;

  /** Publishes persistent, mandatory messages, and then waits for all their confirms. */
  void publish(int count) throws Exception;

  /**
   * Subscribes on a new connection. Each message goes to the {@link HandledOrders}, is reported to
   * {@code handled}, and is then acknowledged on its own. Closing the result ends the subscription.
   */
  AutoCloseable consume(Runnable handled) throws Exception;
}
