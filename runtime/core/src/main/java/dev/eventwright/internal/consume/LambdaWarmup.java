package dev.eventwright.internal.consume;

import dev.eventwright.internal.Environment;
import dev.eventwright.internal.observe.LogContext;
import dev.eventwright.spi.JsonInput;

/**
 * Does during a Lambda function's init what its first batch would wait for. Loading the JSON parser
 * and starting the logging system are most of a cold start, so they run side by side.
 */
public final class LambdaWarmup {
  private static volatile boolean started;

  private LambdaWarmup() {}

  /** Does nothing outside Lambda, or a second time. */
  public static void start() {
    if (!started && Environment.isLambda()) {
      started = true;
      new ReaderLoader().start();
      LogContext.open().close();
    }
  }

  private static final class ReaderLoader extends Thread {
    ReaderLoader() {
      super("eventwright-start");
      setDaemon(true);
    }

    @Override
    public void run() {
      JsonInput.of("\"2000-01-01T00:00:00Z\"").readDateTime();
      JsonInput.of("\"00000000-0000-0000-0000-000000000000\"").readUuid();
      JsonInput.of("0.5").readDecimal();
    }
  }
}
