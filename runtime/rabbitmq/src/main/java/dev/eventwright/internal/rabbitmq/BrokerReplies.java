package dev.eventwright.internal.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import org.jspecify.annotations.Nullable;

/** Finds what the broker answered among a failure's causes. */
public final class BrokerReplies {
  private BrokerReplies() {}

  public static String describe(Throwable failure) {
    String reply = failure instanceof ShutdownSignalException signal ? replyOf(signal) : null;
    if (reply != null) {
      return reply;
    }
    Throwable cause = failure.getCause();
    return cause == null ? failure.toString() : describe(cause);
  }

  private static @Nullable String replyOf(ShutdownSignalException signal) {
    if (signal.getReason() instanceof AMQP.Channel.Close close) {
      return close.getReplyText();
    }
    return signal.getReason() instanceof AMQP.Connection.Close close ? close.getReplyText() : null;
  }
}
