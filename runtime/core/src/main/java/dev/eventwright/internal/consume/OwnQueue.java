package dev.eventwright.internal.consume;

import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Visibility;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** The SQS queue that a consumer reads, with the calls that go beyond hiding a message. */
public interface OwnQueue extends Visibility {
  /**
   * Deletes received messages.
   *
   * @throws Exception if any was not deleted, after trying the rest
   */
  void delete(List<Delivery> messages) throws Exception;

  /**
   * Sends a copy of each message to the same queue, where its receive count starts again.
   *
   * @param confirmed is given each message whose copy the queue has taken
   */
  void sendAgain(List<Delivery> messages, Duration delay, Consumer<Delivery> confirmed)
      throws Exception;
}
