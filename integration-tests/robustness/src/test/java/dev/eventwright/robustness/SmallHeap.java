package dev.eventwright.robustness;

import static java.util.stream.Collectors.joining;

import com.example.everything.OrderCreated;
import dev.eventwright.InvalidEventException;
import dev.eventwright.eventbridge.BusAnswers;
import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.model.diagnostic.Severity;
import dev.eventwright.transport.DeadLetter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The JVM with the small heap. It gives each input to its reader, and says what came of it. */
final class SmallHeap {
  /** What takes the input. */
  enum Reader {
    SQS,
    SNS,
    EVENTBRIDGE,
    ENHANCED_BUS,
    STREAM,
    FROM_JSON,
    BUS_ANSWER,
    BUILD
  }

  private SmallHeap() {}

  /**
   * Takes readers and paths in turn. Prints a line for each: CPU milliseconds, then the outcome.
   */
  public static void main(String[] arguments) throws IOException {
    PrintStream out = System.out;
    // Embedded metrics go there.
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    for (int i = 0; i < arguments.length; i += 2) {
      long start = threads.getCurrentThreadCpuTime();
      String outcome;
      try {
        outcome = read(Reader.valueOf(arguments[i]), Path.of(arguments[i + 1]));
      } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError thrown) {
        outcome = "threw " + thrown + " at " + List.of(thrown.getStackTrace());
      }
      long millis = (threads.getCurrentThreadCpuTime() - start) / 1_000_000;
      out.println(millis + "\t" + outcome.replace('\n', ' '));
    }
  }

  private static String read(Reader reader, Path input) throws IOException {
    return switch (reader) {
      case SQS -> invoke(Function.sqs(), input);
      case SNS -> invoke(Function.sns(), input);
      case EVENTBRIDGE -> invoke(Function.eventBridge(), input);
      case ENHANCED_BUS -> invoke(Function.enhancedBus(), input);
      case STREAM -> invoke(Function.stream(), input);
      case FROM_JSON -> fromJson(Files.readAllBytes(input));
      case BUS_ANSWER -> BusAnswers.results(Files.readAllBytes(input)) + " confirmed";
      case BUILD -> build(input);
    };
  }

  private static String invoke(Function function, Path event) throws IOException {
    String answer = function.invoke(Files.readAllBytes(event));
    return function.orders().handled.size()
        + " handled"
        + function.orders().letters.stream().map(SmallHeap::describe).collect(joining())
        + (answer.contains("itemIdentifier") ? ", handed back " + answer : "");
  }

  private static String describe(DeadLetter letter) {
    return ", " + letter.delivery().messageId() + " " + letter.reason() + ": " + letter.error();
  }

  private static String fromJson(byte[] payload) {
    try {
      OrderCreated.CONTRACT.fromJson(payload);
      return "read";
    } catch (InvalidEventException invalid) {
      return invalid.violations().size() + " violations: " + invalid.violations().get(0);
    }
  }

  private static String build(Path contracts) {
    return new CompilerRun(contracts, BaselineSource.LOCK, false)
        .sources("example").checked().findings().stream()
            .filter(finding -> finding.severity() == Severity.ERROR)
            .map(finding -> finding.rule() + ": " + finding.message())
            .findFirst()
            .orElse("built");
  }
}
