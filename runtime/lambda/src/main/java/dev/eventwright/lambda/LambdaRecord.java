package dev.eventwright.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import dev.eventwright.internal.AssertionListener;
import dev.eventwright.internal.TraceHeaders;
import dev.eventwright.transport.Delivery;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One message of a Lambda event. Its {@link EventReader} fills it in. */
abstract class LambdaRecord implements AssertionListener, Delivery {
  String messageId = "";
  String body = "";
  String origin = "";
  Map<String, String> attributes = Map.of();

  /** Set just before the record runs, unless a test has none. */
  @Nullable Context context;

  @Override
  public String messageId() {
    return messageId;
  }

  @Override
  public String body() {
    return body;
  }

  @Override
  public String origin() {
    return origin;
  }

  @Override
  public Map<String, String> attributes() {
    return attributes;
  }

  @Override
  public int attempt() {
    return 1;
  }

  /** Keeps the message's own trace, with the invocation's count of a recursive loop. */
  @Override
  public @Nullable String xrayTraceHeader(@Nullable String inEvent) {
    return inEvent == null ? null : TraceHeaders.withLineageOf(invocationTraceHeader(), inEvent);
  }

  /** A function that serves many threads has no system property, and an older runtime only that. */
  final @Nullable String invocationTraceHeader() {
    String header;
    try {
      header = context == null ? null : context.getXrayTraceId();
    } catch (NoSuchMethodError beforeLambdaCore14) {
      header = null;
    }
    return header != null ? header : TraceHeaders.ofInvocation();
  }

  @Override
  public void assertionFailed(AssertionError failure) {
    if (context instanceof AssertionListener test) {
      test.assertionFailed(failure);
    }
  }
}
