package dev.eventwright.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.internal.consume.LambdaSettings;
import dev.eventwright.internal.consume.StopSignal;
import dev.eventwright.internal.json.Json;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What every trigger does with its deliveries: run them, and tell Lambda what must come again. */
final class Invocations {
  private Invocations() {}

  static List<Outcome> run(
      ConsumerPipeline pipeline,
      List<? extends LambdaRecord> deliveries,
      @Nullable Context context) {
    for (LambdaRecord delivery : deliveries) {
      delivery.context = context;
    }
    List<Outcome> outcomes =
        BatchRunner.of(pipeline).run(deliveries, timeLeft(context), StopSignal.NEVER);
    // Lambda uses this thread again, and a flag left set would hand back every later batch.
    Thread.interrupted();
    return outcomes;
  }

  /** With no {@code context}, as in a test, there is no deadline. */
  static @Nullable Duration timeLeft(@Nullable Context context) {
    return context == null ? null : Duration.ofMillis(context.getRemainingTimeInMillis());
  }

  /** Where the answer is ignored, only an exception hands an event back. */
  static void runOrFail(
      ConsumerPipeline pipeline,
      List<? extends LambdaRecord> deliveries,
      @Nullable Context context) {
    failUnlessSettled(pipeline, deliveries, run(pipeline, deliveries, context), "");
  }

  /**
   * Fails a batch that has a failure, unless the mapping is known to read a partial response. A
   * mapping that does not would take the response for a success, and drop the failed records.
   *
   * @see <a
   *     href="https://docs.aws.amazon.com/lambda/latest/dg/services-sqs-errorhandling.html">Partial
   *     batch responses</a>
   */
  static void failUnlessReported(
      ConsumerPipeline pipeline,
      List<? extends LambdaRecord> deliveries,
      List<Outcome> outcomes,
      @Nullable Context context) {
    BatchRunner runner = BatchRunner.of(pipeline);
    if (!runner.policy().lambda().ignoresItemFailures()) {
      return;
    }
    List<Delivery> settled = new ArrayList<>();
    for (int i = 0; i < outcomes.size(); i++) {
      if (outcomes.get(i).settled()) {
        settled.add(deliveries.get(i));
      }
    }
    if (settled.size() < deliveries.size()) {
      runner.delete(settled, timeLeft(context));
      failUnlessSettled(
          pipeline,
          deliveries,
          outcomes,
          " The whole invocation fails because "
              + LambdaSettings.REPORT_BATCH_ITEM_FAILURES
              + " is not true. Set it once the mapping has ReportBatchItemFailures.");
    }
  }

  /** Writes a partial batch response, with the JSON of a window's {@code state} if there is one. */
  static void reportFailures(List<String> ids, @Nullable String state, OutputStream output)
      throws IOException {
    StringBuilder json = new StringBuilder("{\"batchItemFailures\":[");
    for (int i = 0; i < ids.size(); i++) {
      Json.quote(ids.get(i), json.append(i == 0 ? "" : ",").append("{\"itemIdentifier\":"));
      json.append('}');
    }
    json.append(']');
    if (state != null) {
      json.append(",\"state\":").append(state);
    }
    output.write(json.append('}').toString().getBytes(StandardCharsets.UTF_8));
  }

  /** Throws for the first delivery that must come again, if there is one. */
  static void failUnlessSettled(
      ConsumerPipeline pipeline,
      List<? extends LambdaRecord> deliveries,
      List<Outcome> outcomes,
      String advice) {
    for (int i = 0; i < outcomes.size(); i++) {
      if (!outcomes.get(i).settled()) {
        throw new EventHandedBackException(
            pipeline.operation()
                + " hands message "
                + LogText.id(deliveries.get(i).messageId())
                + " back to Lambda: "
                + outcomes.get(i).reason().name().toLowerCase(Locale.ROOT)
                + ". The function's log has the cause."
                + advice);
      }
    }
  }
}
