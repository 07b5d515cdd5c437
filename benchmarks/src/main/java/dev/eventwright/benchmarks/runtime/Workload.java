package dev.eventwright.benchmarks.runtime;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.benchmarks.contenders.EventwrightConsumerLambda;
import dev.eventwright.benchmarks.contenders.HandledOrders;
import dev.eventwright.benchmarks.events.OrderCreated;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The inputs, and what Lambda would put around a handler. Cold starts load it, so it is plain. */
public final class Workload {
  /** A Lambda SQS event of {@link #BATCH_SIZE} valid orders. */
  public static final String BATCH = "workload/sqs-batch.json";

  /** An event whose message ids start with "good-", or with "bad-" and the one fault. */
  static final String INVALID_BATCH = "workload/sqs-invalid.json";

  public static final int BATCH_SIZE = 10;
  public static final String NO_FAILURES = "{\"batchItemFailures\":[]}";

  private static final Context CONTEXT = new LambdaContext();

  private Workload() {}

  static byte[] read(String file) throws IOException {
    try (InputStream input = new FileInputStream(file)) {
      return input.readAllBytes();
    }
  }

  static Object create(String className) throws ReflectiveOperationException {
    return Class.forName(className).getConstructor().newInstance();
  }

  /** Runs one invocation, and returns the response. */
  static String invoke(RequestStreamHandler lambda, byte[] event) throws IOException {
    ByteArrayOutputStream response = new ByteArrayOutputStream();
    lambda.handleRequest(new ByteArrayInputStream(event), response, CONTEXT);
    return response.toString(StandardCharsets.UTF_8);
  }

  /** Runs one invocation, and throws unless the whole batch was handled and acknowledged. */
  static void consume(RequestStreamHandler lambda, byte[] batch, int size) throws IOException {
    String response = invoke(lambda, batch);
    int handled = HandledOrders.takeCount();
    if (handled != size || !response.equals(NO_FAILURES)) {
      throw new IllegalStateException("Handled " + handled + " orders, and answered " + response);
    }
  }

  /** Returns the orders in {@link #BATCH}. */
  static List<OrderCreated> orders() throws IOException {
    invoke(new EventwrightConsumerLambda(), read(BATCH));
    return HandledOrders.take().stream().map(OrderCreated.class::cast).toList();
  }
}
