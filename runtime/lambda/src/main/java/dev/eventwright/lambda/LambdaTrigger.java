package dev.eventwright.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.ConsumerPipeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The two ways into a trigger: from Lambda, and from a function that wraps it. */
abstract class LambdaTrigger implements RequestStreamHandler {
  final ConsumerPipeline pipeline;

  LambdaTrigger(ConsumerPipeline pipeline) {
    this.pipeline = Objects.requireNonNull(pipeline);
  }

  /**
   * Calls {@link #handle}. A function that wraps this one calls that itself, since a tracing agent
   * counts each call of a {@code handleRequest} as an invocation.
   */
  // Final, or javac would give each trigger a second handleRequest that calls this one.
  @Override
  public final void handleRequest(InputStream input, OutputStream output, @Nullable Context context)
      throws IOException {
    handle(input, output, context);
  }

  /** Handles one invocation. With no {@code context}, as in a test, there is no deadline. */
  public abstract void handle(InputStream input, OutputStream output, @Nullable Context context)
      throws IOException;
}
