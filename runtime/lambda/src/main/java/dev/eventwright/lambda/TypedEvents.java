package dev.eventwright.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.amazonaws.services.lambda.runtime.events.SNSEvent;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import com.amazonaws.services.lambda.runtime.events.ScheduledEvent;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse;
import dev.eventwright.ConsumerPipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a consumer on AWS's event classes, for a {@code RequestHandler} of your own. Each method
 * does what the matching trigger does, and needs the same set-up. It is thread-safe.
 *
 * <pre>{@code
 * private final TypedEvents events = new TypedEvents(BillingPipeline.builder(billing).build());
 *
 * public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
 *   return events.handle(event, context);
 * }
 * }</pre>
 *
 * <p>It needs the dependency {@code com.amazonaws:aws-lambda-java-events}. Every method throws
 * {@link IllegalArgumentException} for an event that Lambda filled from another trigger's input,
 * and {@link IllegalStateException} where the matching trigger would refuse to start.
 */
public final class TypedEvents {
  private final ConsumerPipeline pipeline;
  private final FinishedEvents finished = new FinishedEvents();

  /** Hands each message to {@code pipeline}. */
  public TypedEvents(ConsumerPipeline pipeline) {
    this.pipeline = Objects.requireNonNull(pipeline);
  }

  /** Handles a batch as {@link SqsTrigger} does. Your handler must return the result. */
  public SQSBatchResponse handle(SQSEvent event, @Nullable Context context) {
    List<SqsRecord> records = read(new SqsEventReader(), TypedEventJson.of(event));
    List<SQSBatchResponse.BatchItemFailure> failures = new ArrayList<>();
    for (String messageId : SqsTrigger.failures(pipeline, records, context)) {
      failures.add(new SQSBatchResponse.BatchItemFailure(messageId));
    }
    return new SQSBatchResponse(failures);
  }

  /** Handles a batch as {@link DynamoDbStreamTrigger} does. Your handler must return the result. */
  public StreamsEventResponse handle(DynamodbEvent event, @Nullable Context context) {
    String json = TypedEventJson.of(event);
    List<StreamRecord> records = read(new StreamEventReader(json), json);
    List<StreamsEventResponse.BatchItemFailure> failures = new ArrayList<>();
    for (String sequenceNumber :
        DynamoDbStreamTrigger.failures(pipeline, records, finished, context)) {
      failures.add(new StreamsEventResponse.BatchItemFailure(sequenceNumber));
    }
    return new StreamsEventResponse(failures);
  }

  /**
   * Handles a message as {@link SnsTrigger} does.
   *
   * @throws EventHandedBackException if it must be delivered again
   */
  public void handle(SNSEvent event, @Nullable Context context) {
    FailureDestination.OF_FUNCTION.requireFor(pipeline);
    Invocations.runOrFail(pipeline, read(new SnsEventReader(), TypedEventJson.of(event)), context);
  }

  /**
   * Handles an event as {@link EventBridgeTrigger} does. Lambda has by then rounded each decimal in
   * {@code detail} to a {@code double}; that trigger keeps every digit.
   *
   * @throws EventHandedBackException if it must be delivered again
   */
  public void handle(ScheduledEvent event, @Nullable Context context) {
    FailureDestination.OF_FUNCTION.requireFor(pipeline);
    String json = TypedEventJson.of(event);
    BusEventReader reader = new BusEventReader(json, context);
    if (event.getDetail() == null) {
      // Whatever the input held is gone, so a dead letter would keep nothing.
      throw new IllegalArgumentException(reader.refusal("it has no detail").getMessage());
    }
    Invocations.runOrFail(pipeline, read(reader, json), context);
  }

  private static <T> List<T> read(EventReader<T> reader, String json) {
    try {
      return reader.read(json);
    } catch (IOException refused) {
      throw new IllegalArgumentException(refused.getMessage(), refused);
    }
  }
}
