package dev.eventwright.rabbitmq;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.eventwright.internal.service.DaemonThreads;
import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Closes a socket whose call takes too long. Java has no other time limit for a socket's write. */
final class Watchdog {
  private static final ScheduledThreadPoolExecutor TIMER = newTimer();

  private Watchdog() {}

  /** Runs a short task after a wait, unless the result is cancelled first. */
  static Future<?> after(long millis, Runnable task) {
    return TIMER.schedule(task, millis, MILLISECONDS);
  }

  /** Closes a socket at once, which fails every read and write that is blocked on it. */
  static void cut(@Nullable Socket socket) {
    if (socket == null || socket.isClosed()) {
      return;
    }
    try {
      // Without this, closing a TLS socket waits for the blocked write.
      socket.setSoLinger(true, 0);
      socket.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(RabbitMq.class).debug("The socket did not close cleanly", e);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task is empty, and never ends.
  private static ScheduledThreadPoolExecutor newTimer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(1, new DaemonThreads("amqp-watchdog"));
    timer.setRemoveOnCancelPolicy(true);
    // A new task wakes the thread only if it is due first. This one spares each acknowledgement
    // that.
    timer.scheduleWithFixedDelay(() -> {}, 1_000, 1_000, MILLISECONDS);
    return timer;
  }
}
