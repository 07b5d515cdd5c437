package dev.eventwright.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.ConsumerPipeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a consumer on the messages that an SNS topic sends straight to Lambda. It is thread-safe.
 *
 * <pre>{@code
 * RequestStreamHandler function = new SnsTrigger(BillingPipeline.builder(billing).build());
 * }</pre>
 *
 * <p>Lambda tries a message three times at most, and then sends it to the function's on-failure
 * destination. Unless {@code ON_FAILURE_DESTINATION} names one, a failed message is dead-lettered
 * at once.
 */
public final class SnsTrigger extends LambdaTrigger implements RequestStreamHandler {

  /**
   * Hands each message to {@code pipeline}.
   *
   * @throws IllegalStateException on Lambda, if nothing would keep a failed message
   */
  public SnsTrigger(ConsumerPipeline pipeline) {
    super(pipeline);
    FailureDestination.OF_FUNCTION.requireFor(pipeline);
  }

  /**
   * Handles one message, and writes nothing. With no {@code context}, as in a test, there is no
   * deadline.
   *
   * @throws EventHandedBackException if the message must be delivered again
   * @throws IOException if the input is not an SNS event; no handler has run then
   */
  @Override
  public void handle(InputStream input, OutputStream output, @Nullable Context context)
      throws IOException {
    Invocations.runOrFail(pipeline, new SnsEventReader().read(input), context);
  }
}
