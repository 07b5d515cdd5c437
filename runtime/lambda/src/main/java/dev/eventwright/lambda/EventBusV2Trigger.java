package dev.eventwright.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.transport.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a consumer on what a subscriber of an enhanced EventBridge bus delivers: a list of events or
 * a single one, raw or with metadata. It is thread-safe.
 *
 * <pre>{@code
 * RequestStreamHandler function = new EventBusV2Trigger(LedgerPipeline.builder(ledger).build());
 * }</pre>
 *
 * <p>The bus has no documented way to fail part of a batch. So a batch runs in order, stops at its
 * first failure, and comes again whole. The bus drops a batch after its last retry unless the
 * subscriber has a dead-letter queue, so name that in {@code ON_FAILURE_DESTINATION}. Without the
 * variable, a failed event is dead-lettered at once.
 *
 * <p>Where the subscriber delivers through a queue, this class does what {@link SqsTrigger} does,
 * and needs the same of the event source mapping.
 */
public final class EventBusV2Trigger implements RequestStreamHandler {
  private final ConsumerPipeline pipeline;

  private final FinishedEvents finished = new FinishedEvents();

  /**
   * Hands each event to {@code pipeline}.
   *
   * @throws IllegalStateException on Lambda, if nothing would keep a failed event
   */
  public EventBusV2Trigger(ConsumerPipeline pipeline) {
    this.pipeline = Objects.requireNonNull(pipeline);
    FailureDestination.OF_SUBSCRIBER.requireFor(pipeline);
  }

  /**
   * Handles one batch. With no {@code context}, as in a test, there is no deadline.
   *
   * @throws EventHandedBackException if the bus must deliver the batch again
   * @throws IOException if the input is from neither the bus nor a queue; no handler has run then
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
    String text = EventReader.text(input);
    SubscriberEventReader reader = new SubscriberEventReader(text);
    List<SubscriberEvent> events = reader.events();
    if (reader.foundRecords()) {
      List<SqsRecord> records = new SqsEventReader().read(text);
      Invocations.reportFailures(SqsTrigger.failures(pipeline, records, context), null, output);
    } else {
      List<SubscriberEvent> left = finished.unfinished(events);
      List<Outcome> outcomes = Invocations.run(pipeline, left, context);
      finished.note(events, left, outcomes);
      Invocations.failUnlessSettled(pipeline, left, outcomes, "");
    }
  }
}
