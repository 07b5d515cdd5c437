package dev.eventwright.rabbitmq;

import com.rabbitmq.client.Channel;
import dev.eventwright.transport.Destination.Rejection;
import java.io.IOException;
import java.util.List;

/** A channel in confirm mode, which one thread at a time sends a batch on. */
final class ConfirmChannel {
  private static final long MILLIS_BETWEEN_LOOKS = 10;

  private final BrokerConnection connection;
  private final Channel channel;
  private volatile BatchConfirms pending = new BatchConfirms(List.of(), 1);
  private boolean allAnswered = true;

  ConfirmChannel(BrokerConnection connection) throws IOException {
    this.connection = connection;
    channel = connection.openChannel();
    connection.run(channel::confirmSelect);
    channel.addConfirmListener(
        (tag, multiple) -> pending.answer(tag, multiple, true),
        (tag, multiple) -> pending.answer(tag, multiple, false));
    channel.addReturnListener(message -> pending.returned(message));
    channel.addShutdownListener(cause -> pending.closed(cause));
  }

  /**
   * Writes the whole batch, then waits for its confirms. Returns what is not safely queued.
   *
   * @param waitsOutAlarms whether to go on waiting when the broker blocks the connection
   */
  List<Rejection> send(List<OutgoingMessage> batch, boolean mandatory, boolean waitsOutAlarms)
      throws BrokerException, InterruptedException {
    BatchConfirms confirms = new BatchConfirms(batch, channel.getNextPublishSeqNo());
    pending = confirms;
    allAnswered = false;
    try {
      boolean written = write(batch, mandatory, confirms);
      await(confirms, waitsOutAlarms);
      allAnswered = written;
      return confirms.rejections();
    } finally {
      // An idle channel must not keep the bodies of its last batch.
      pending = new BatchConfirms(List.of(), channel.getNextPublishSeqNo());
    }
  }

  /** A late answer to an abandoned batch could be taken for an answer to the next. */
  boolean isReusable() {
    return allAnswered && channel.isOpen() && connection.isOpen();
  }

  /** Closes the channel without waiting for the broker, which may be why it is given up. */
  void discard() {
    connection.closeLater(channel);
  }

  private boolean write(List<OutgoingMessage> batch, boolean mandatory, BatchConfirms confirms)
      throws BrokerException {
    try {
      connection.run(
          () -> {
            for (OutgoingMessage message : batch) {
              channel.basicPublish(
                  message.exchange(),
                  message.routingKey(),
                  mandatory,
                  message.properties(),
                  message.body());
            }
          });
      return true;
    } catch (BrokerException outOfTime) {
      throw outOfTime;
    } catch (IOException e) {
      confirms.closed(e);
      return false;
    }
  }

  private void await(BatchConfirms confirms, boolean waitsOutAlarms)
      throws BrokerException, InterruptedException {
    long millis = connection.millisAllowed();
    long step = waitsOutAlarms ? millis : MILLIS_BETWEEN_LOOKS;
    for (long waited = 0; waited < millis; waited += step) {
      if (confirms.await(step)) {
        return;
      }
      connection.requireUnblocked(0);
    }
    // The connection may be open on this side only, and then every later call would wait too.
    connection.cut();
    throw new BrokerException("RabbitMQ did not confirm within " + millis + " ms.");
  }
}
