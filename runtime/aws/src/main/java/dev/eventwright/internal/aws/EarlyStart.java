package dev.eventwright.internal.aws;

import dev.eventwright.internal.Environment;
import dev.eventwright.internal.service.DaemonThreads;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/**
 * Builds a Lambda function's clients on other threads, while its own code starts. That makes no
 * call, and takes most of a cold start.
 */
public final class EarlyStart {
  private static final ThreadFactory THREADS = new DaemonThreads("aws-start");
  private static final AtomicBoolean BEGUN = new AtomicBoolean();

  private EarlyStart() {}

  /**
   * Runs {@code prepare} at once, or else starts it if this is a Lambda function.
   *
   * @param now whether start-up must wait, to check a user's client or to fill a snapshot
   */
  public static void prepare(boolean now, Runnable prepare) {
    if (now) {
      prepare.run();
    } else if (isOnDemandFunction()) {
      // While one thread sets up SLF4J, the others would get stand-ins for loggers and the MDC.
      LoggerFactory.getILoggerFactory();
      start(prepare);
      if (!BEGUN.getAndSet(true)) {
        start(() -> SharedParts.load());
      }
    }
  }

  static boolean isOnDemandFunction() {
    return Environment.isLambda() && !SnapStart.isOn();
  }

  private static void start(Runnable work) {
    THREADS
        .newThread(
            () -> {
              try {
                work.run();
              } catch (RuntimeException e) {
                LoggerFactory.getLogger(EarlyStart.class)
                    .debug("An AWS client was not built early. Its first call will try again.", e);
              }
            })
        .start();
  }
}
