package dev.eventwright.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.Timing;
import dev.eventwright.internal.consume.DeliveryPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Notices a stream record that keeps crashing the function or timing it out. A stream counts no
 * attempts, so such a record would block its shard until it expires. The mark is a file, since
 * Lambda keeps the temporary folder when it restarts a function that has crashed.
 *
 * @see <a
 *     href="https://docs.aws.amazon.com/lambda/latest/dg/lambda-runtime-environment.html#runtimes-lifecycle-invoke-with-errors">Failures
 *     during an invocation</a>
 */
final class CrashMarks {
  private static final int CRASHES_TO_GIVE_UP = 3;

  private final Path file;
  private final Timing timing;

  CrashMarks(Path folder, String recordId, Timing timing) {
    this.file = folder.resolve("eventwright-" + Integer.toHexString(recordId.hashCode()));
    this.timing = timing;
  }

  /**
   * Notes that the record is about to run. Returns whether its earlier runs have all been cut
   * short, for longer than an outage that makes handlers hang would explain.
   */
  boolean markAndCheck() {
    long now = timing.now().toEpochMilli();
    try {
      List<String> mark = Files.exists(file) ? Files.readAllLines(file, UTF_8) : List.of();
      long first = mark.size() == 2 ? Long.parseLong(mark.get(0)) : now;
      int crashes = mark.size() == 2 ? Integer.parseInt(mark.get(1)) : 0;
      Files.write(file, List.of(Long.toString(first), Integer.toString(crashes + 1)), UTF_8);
      return crashes >= CRASHES_TO_GIVE_UP
          && now - first >= DeliveryPolicy.LONGEST_OUTAGE.toMillis();
    } catch (IOException | NumberFormatException e) {
      logFailure(e);
      return false;
    }
  }

  /** Notes that the run has ended, however it went. */
  void clear() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      logFailure(e);
    }
  }

  private void logFailure(Exception e) {
    LoggerFactory.getLogger(DynamoDbStreamTrigger.class)
        .warn("A record that crashes the function may go unnoticed: file={}", file, e);
  }
}
