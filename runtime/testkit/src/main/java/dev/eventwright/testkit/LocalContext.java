package dev.eventwright.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.ClientContext;
import com.amazonaws.services.lambda.runtime.CognitoIdentity;
import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.LambdaLogger;
import com.amazonaws.services.lambda.runtime.LambdaRuntime;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.internal.AssertionListener;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What Lambda tells a function about one invocation. Its time does not run down. */
final class LocalContext implements Context, AssertionListener {
  static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(15);

  private static final String FUNCTION = "test";

  private final String requestId = UUID.randomUUID().toString();
  private final int millisLeft;
  private final AtomicReference<@Nullable AssertionError> failedAssertion = new AtomicReference<>();

  private LocalContext(Duration timeLeft) {
    RangeCheck.require("timeLeft in milliseconds", timeLeft.toMillis(), 0, Integer.MAX_VALUE);
    millisLeft = (int) timeLeft.toMillis();
  }

  /** Invokes a function. An assertion that fails in a handler is thrown once the function ends. */
  static void invoke(
      RequestStreamHandler function, String input, OutputStream output, Duration timeLeft)
      throws IOException {
    LocalContext context = new LocalContext(timeLeft);
    try {
      function.handleRequest(new ByteArrayInputStream(input.getBytes(UTF_8)), output, context);
    } finally {
      context.throwFailedAssertion();
    }
  }

  private void throwFailedAssertion() {
    AssertionError failed = failedAssertion.get();
    if (failed != null) {
      throw failed;
    }
  }

  @Override
  public void assertionFailed(AssertionError failure) {
    failedAssertion.compareAndSet(null, failure);
  }

  @Override
  public String getAwsRequestId() {
    return requestId;
  }

  @Override
  public String getLogGroupName() {
    return "/aws/lambda/" + FUNCTION;
  }

  @Override
  public String getLogStreamName() {
    return requestId;
  }

  @Override
  public String getFunctionName() {
    return FUNCTION;
  }

  @Override
  public String getFunctionVersion() {
    return "$LATEST";
  }

  @Override
  public String getInvokedFunctionArn() {
    return LocalArns.function(FUNCTION);
  }

  @Override
  public @Nullable CognitoIdentity getIdentity() {
    return null;
  }

  @Override
  public @Nullable ClientContext getClientContext() {
    return null;
  }

  @Override
  public int getRemainingTimeInMillis() {
    return millisLeft;
  }

  @Override
  public int getMemoryLimitInMB() {
    return 512;
  }

  @Override
  public LambdaLogger getLogger() {
    return LambdaRuntime.getLogger();
  }
}
