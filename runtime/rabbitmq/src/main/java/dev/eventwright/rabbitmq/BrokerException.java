package dev.eventwright.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import dev.eventwright.internal.SafeToLog;
import dev.eventwright.internal.rabbitmq.BrokerReplies;
import java.io.IOException;

/** A failure whose message says what the broker answered. The client's own often has no message. */
final class BrokerException extends IOException implements SafeToLog {
  private static final long serialVersionUID = 1L;

  BrokerException(String problem) {
    super(problem);
  }

  BrokerException(String problem, Throwable cause) {
    super(problem + ": " + BrokerReplies.describe(cause), cause);
  }

  /** Returns whether the broker closed the channel with this reply code. */
  static boolean hasCode(IOException failure, int code) {
    return failure.getCause() instanceof ShutdownSignalException signal
        && signal.getReason() instanceof AMQP.Channel.Close close
        && close.getReplyCode() == code;
  }
}
