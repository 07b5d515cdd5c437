package dev.eventwright.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.internal.consume.DeliveryPolicy;
import dev.eventwright.transport.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a consumer on the batches that Lambda takes from a DynamoDB stream, and answers with the
 * record from which the shard must be read again. It is thread-safe.
 *
 * <pre>{@code
 * RequestStreamHandler function = new DynamoDbStreamTrigger(StockPipeline.builder(stock).build());
 * }</pre>
 *
 * <p>Give the event source mapping {@code FunctionResponseTypes: [ReportBatchItemFailures]}, and
 * the function {@code REPORT_BATCH_ITEM_FAILURES=true}. Without the variable, a batch with a
 * failure fails the invocation, and comes again whole.
 */
public final class DynamoDbStreamTrigger implements RequestStreamHandler {
  private final ConsumerPipeline pipeline;
  private final FinishedEvents finished = new FinishedEvents();

  /** Hands each record to {@code pipeline}. */
  public DynamoDbStreamTrigger(ConsumerPipeline pipeline) {
    this.pipeline = Objects.requireNonNull(pipeline);
    FailureDestination.OF_STREAM_MAPPING.warnFor(pipeline);
  }

  /**
   * Handles one batch. With no {@code context}, as in a test, there is no deadline.
   *
   * @throws IOException if the input is not a DynamoDB stream event; no handler has run then
   */
  @Override
  public void handleRequest(InputStream input, OutputStream output, @Nullable Context context)
      throws IOException {
    handle(input, output, context);
  }

  /**
   * Does what {@link #handleRequest} does, for a function that wraps this one. A tracing agent
   * counts each call of a {@code handleRequest} as an invocation.
   */
  public void handle(InputStream input, OutputStream output, @Nullable Context context)
      throws IOException {
    StreamEventReader event = new StreamEventReader(EventReader.text(input));
    List<String> failures = failures(pipeline, event.records(), finished, context);
    // Lambda fails a tumbling window's invocation if the answer has no state.
    Invocations.reportFailures(failures, event.windowState(), output);
  }

  /**
   * Runs the records, and returns the sequence number of the first that must come again, if any.
   */
  static List<String> failures(
      ConsumerPipeline pipeline,
      List<StreamRecord> batch,
      FinishedEvents finished,
      @Nullable Context context) {
    List<StreamRecord> records = finished.unfinished(batch);
    List<Outcome> outcomes = run(pipeline, records, context);
    if (BatchRunner.of(pipeline).policy().lambda().ignoresItemFailures()) {
      finished.note(batch, records, outcomes);
    }
    Invocations.failUnlessReported(pipeline, records, outcomes, context);
    for (int i = 0; i < records.size(); i++) {
      if (!outcomes.get(i).settled()) {
        return List.of(records.get(i).sequenceNumber());
      }
    }
    return List.of();
  }

  /** The mapping halves a batch that crashes, until the record at fault comes alone. */
  private static List<Outcome> run(
      ConsumerPipeline pipeline, List<StreamRecord> records, @Nullable Context context) {
    BatchRunner runner = BatchRunner.of(pipeline);
    DeliveryPolicy policy = runner.policy();
    if (records.size() != 1 || !policy.lambda().onLambda() || !policy.hasDeadLetterQueue()) {
      return Invocations.run(pipeline, records, context);
    }
    StreamRecord record = records.get(0);
    CrashMarks marks =
        new CrashMarks(
            Path.of(System.getProperty("java.io.tmpdir")), record.messageId(), runner.timing());
    List<Outcome> outcomes =
        marks.markAndCheck()
            ? List.of(runner.giveUpAsCrashed(record, Invocations.timeLeft(context)))
            : Invocations.run(pipeline, records, context);
    marks.clear();
    return outcomes;
  }
}
