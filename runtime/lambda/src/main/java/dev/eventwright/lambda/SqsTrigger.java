package dev.eventwright.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.transport.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs a consumer on the batches that Lambda takes from an SQS queue, standard or FIFO, and answers
 * with the messages that must be delivered again. It is thread-safe.
 *
 * <pre>{@code
 * RequestStreamHandler function = new SqsTrigger(BillingPipeline.builder(billing).build());
 * }</pre>
 *
 * <p>Give the event source mapping {@code FunctionResponseTypes: [ReportBatchItemFailures]}, and
 * the function {@code REPORT_BATCH_ITEM_FAILURES=true}. Without the variable, a batch with a
 * failure has its settled messages deleted, and then fails the invocation.
 */
public final class SqsTrigger implements RequestStreamHandler {
  /** Room for the bodies of a usual batch. Those that do not fit become strings. */
  private static final int BUFFERED_CHARACTERS = 256 * 1024;

  private final ConsumerPipeline pipeline;
  private final AtomicReference<char @Nullable []> spareBuffer = new AtomicReference<>();

  /** Hands each message to {@code pipeline}. */
  public SqsTrigger(ConsumerPipeline pipeline) {
    this.pipeline = Objects.requireNonNull(pipeline);
  }

  /**
   * Handles one batch. With no {@code context}, as in a test, there is no deadline.
   *
   * @throws IOException if the input is not an SQS event; no handler has run then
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
    char[] spare = spareBuffer.getAndSet(null);
    char[] buffer = spare != null ? spare : new char[BUFFERED_CHARACTERS];
    List<SqsRecord> records = new SqsEventReader().read(input, buffer);
    try {
      Invocations.reportFailures(failures(pipeline, records, context), null, output);
    } finally {
      // Hooks may keep a delivery, and must not find a later batch's text in it.
      for (SqsRecord record : records) {
        record.bufferedBody = null;
      }
      spareBuffer.set(buffer);
    }
  }

  /** Runs the records, and returns the message ids of those that must come again. */
  static List<String> failures(
      ConsumerPipeline pipeline, List<SqsRecord> records, @Nullable Context context) {
    List<Outcome> outcomes = Invocations.run(pipeline, records, context);
    Invocations.failUnlessReported(pipeline, records, outcomes, context);
    List<String> failed = new ArrayList<>();
    for (int i = 0; i < records.size(); i++) {
      if (!outcomes.get(i).settled()) {
        failed.add(records.get(i).messageId());
      }
    }
    return failed;
  }
}
