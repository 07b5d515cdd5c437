package dev.eventwright.rabbitmq;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import dev.eventwright.internal.TimeLimit;
import dev.eventwright.internal.service.DaemonThreads;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A connection on which every call has a time limit. A call that passes it ends the connection,
 * since the other side has then gone away, or has stopped reading.
 */
final class BrokerConnection {
  private static final int MILLIS_TO_CLOSE = 1_000;
  private static final DaemonThreads CLOSERS = new DaemonThreads("amqp-closer");

  private final Connection connection;
  private final @Nullable Socket socket;
  private final Duration timeout;
  private volatile @Nullable Alarm alarm;
  private volatile boolean wasCut;

  /** The alarm under which the connection was cut, if there was one. */
  private volatile @Nullable String lastAlarm;

  BrokerConnection(Connection connection, @Nullable Socket socket, Duration timeout) {
    this.connection = connection;
    this.socket = socket;
    this.timeout = timeout;
    connection.addBlockedListener(this::blocked, this::unblocked);
    connection.addShutdownListener(cause -> unblocked());
  }

  /** Returns how long a step may take: the timeout, or less near a Lambda function's deadline. */
  static long millisAllowed(Duration timeout) throws BrokerException {
    long millis = Math.min(timeout.toMillis(), TimeLimit.millisLeft());
    if (millis == 0) {
      throw new BrokerException("No time is left before the deadline to call RabbitMQ.");
    }
    return millis;
  }

  long millisAllowed() throws BrokerException {
    return millisAllowed(timeout);
  }

  boolean isOpen() {
    return !wasCut && connection.isOpen();
  }

  int frameBytes() {
    return connection.getFrameMax();
  }

  /** Makes a call of the client's within the time limit. */
  <T extends @Nullable Object> T call(Call<T> call) throws IOException {
    long millis = millisAllowed();
    long start = System.nanoTime();
    Future<?> watchdog = Watchdog.after(millis, this::cut);
    try {
      return call.run();
    } catch (IOException | ShutdownSignalException e) {
      if (System.nanoTime() - start >= MILLISECONDS.toNanos(millis)) {
        cut();
        String why = lastAlarm == null ? "" : " It has blocked publishers: " + lastAlarm + ".";
        throw new BrokerException("RabbitMQ did not answer within " + millis + " ms." + why);
      }
      throw e instanceof IOException failure ? failure : new IOException(e);
    } finally {
      watchdog.cancel(false);
    }
  }

  /** Does what {@link #call} does, for a call that returns nothing. */
  void run(Action action) throws IOException {
    call(
        () -> {
          action.run();
          return true;
        });
  }

  Channel openChannel() throws IOException {
    return call(connection::openChannel)
        .orElseThrow(() -> new BrokerException("The connection has no free channel."));
  }

  /**
   * Returns why the broker has <a href="https://www.rabbitmq.com/docs/connection-blocked">stopped
   * reading</a> from this connection, if it has.
   */
  private @Nullable String blockedBecause() {
    Alarm current = alarm;
    return current == null ? null : current.reason;
  }

  /** Throws if the broker is not reading from this connection, and still is not after a wait. */
  void requireUnblocked(long millisToWait) throws BrokerException, InterruptedException {
    Alarm current = alarm;
    if (current != null) {
      try {
        current.over.get(millisToWait, MILLISECONDS);
      } catch (TimeoutException | ExecutionException e) {
        throw new BrokerException("RabbitMQ has blocked publishers: " + current.reason + ".");
      }
    }
  }

  void closeQuietly(Channel channel) {
    try {
      run(channel::abort);
    } catch (IOException e) {
      LoggerFactory.getLogger(RabbitMq.class).debug("A channel did not close cleanly", e);
    }
  }

  /** Closes a channel on another thread, once the broker is reading. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the channel.
  void closeLater(Channel channel) {
    Alarm current = alarm;
    if (current != null) {
      current.over.thenRun(() -> closeLater(channel));
    } else if (isOpen() && channel.isOpen()) {
      CLOSERS.newThread(() -> closeQuietly(channel)).start();
    }
  }

  void close() {
    close(() -> {});
  }

  /** Runs a last task and closes the connection, all within a second. */
  void close(Runnable lastTask) {
    Future<?> watchdog = Watchdog.after(MILLIS_TO_CLOSE, this::cut);
    lastTask.run();
    connection.abort(MILLIS_TO_CLOSE);
    watchdog.cancel(false);
  }

  /** Ends the connection without a word to the broker. */
  void cut() {
    if (wasCut) {
      return;
    }
    lastAlarm = blockedBecause();
    wasCut = true;
    if (socket != null) {
      Watchdog.cut(socket);
    } else {
      // The user's factory has chosen NIO or Netty, whose writes have their own time limit.
      CLOSERS.newThread(() -> connection.abort(MILLIS_TO_CLOSE)).start();
    }
  }

  private void blocked(String reason) {
    if (alarm == null) {
      alarm = new Alarm(reason, new CompletableFuture<>());
    }
  }

  private void unblocked() {
    Alarm ended = alarm;
    alarm = null;
    if (ended != null) {
      ended.over.complete(true);
    }
  }

  private record Alarm(String reason, CompletableFuture<Boolean> over) {}

  interface Call<T extends @Nullable Object> {
    T run() throws IOException;
  }

  interface Action {
    void run() throws IOException;
  }
}
