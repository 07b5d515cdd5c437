package dev.eventwright.internal.cli.dlq;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.aws.AwsCalls;
import dev.eventwright.internal.model.json.JsonPaths;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.lambda.model.InvocationType;
import software.amazon.awssdk.services.lambda.model.InvokeResponse;

/**
 * Invokes Lambda functions and waits for them, so that a letter is deleted only after a success.
 */
final class LambdaInvoker {
  private LambdaInvoker() {}

  /** Throws {@link ServiceException} unless the function settled every event. */
  static void invoke(LambdaClient lambda, RedriveTarget function, String input) {
    InvokeResponse response =
        AwsCalls.make(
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
    if (!JsonPaths.items(LenientJson.at(answer, "batchItemFailures")).isEmpty()) {
      throw new ServiceException(function + " handed the event back", null);
    }
  }
}
