package dev.eventwright.internal.cli.dlq;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.ServiceException;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.lambda.model.InvocationType;
import software.amazon.awssdk.services.lambda.model.InvokeResponse;

/**
 * Invokes Lambda functions and waits for them, so that a letter is deleted only after a success.
 */
final class LambdaInvoker implements AutoCloseable {
  /** A function may run for 15 minutes. */
  static final Duration LONGEST_CALL = Duration.ofMinutes(16);

  private final Supplier<LambdaClient> newClient;
  private @Nullable LambdaClient client;

  LambdaInvoker(Supplier<LambdaClient> newClient) {
    this.newClient = newClient;
  }

  /** Throws {@link ServiceException} unless the function settled every event. */
  void invoke(RedriveTarget function, String input) {
    LambdaClient lambda = client();
    InvokeResponse response =
        SqsLetterSource.call(
            "lambda:InvokeFunction",
            function.shortName(),
            () ->
                lambda.invoke(
                    request ->
                        request
                            .functionName(function.name())
                            .invocationType(InvocationType.REQUEST_RESPONSE)
                            .payload(SdkBytes.fromUtf8String(input))));
    JsonValue answer =
        LenientJson.parse(response.payload() == null ? "" : response.payload().asUtf8String());
    if (response.functionError() != null) {
      throw new ServiceException(
          FailureCause.of(function + " failed", LenientJson.text(answer, "errorType"), "")
              .summary(),
          null);
    }
    if (!LenientJson.items(LenientJson.at(answer, "batchItemFailures")).isEmpty()) {
      throw new ServiceException(function + " handed the event back", null);
    }
  }

  private LambdaClient client() {
    if (client == null) {
      client = newClient.get();
    }
    return client;
  }

  @Override
  public void close() {
    if (client != null) {
      client.close();
    }
  }
}
