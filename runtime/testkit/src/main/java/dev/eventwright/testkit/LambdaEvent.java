package dev.eventwright.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.EventContract;
import dev.eventwright.PublishOptions;
import dev.eventwright.lambda.EventHandedBackException;
import dev.eventwright.transport.OutgoingEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The input of one Lambda invocation, in the shape that AWS documents for its trigger. Its ids are
 * fixed once a record is added, so a second invocation is a redelivery. Not thread-safe.
 *
 * <pre>{@code
 * List<Integer> comingAgain =
 *     LambdaEvent.sqs().add(OrderCreated.CONTRACT, order).invoke(new BillingLambda(billing));
 * }</pre>
 */
public abstract sealed class LambdaEvent permits SingleEvent, SqsBatch, BusBatch, StreamBatch {
  LambdaEvent() {}

  /** Starts a batch from a standard queue. */
  public static SqsBatch sqs() {
    return new SqsBatch(false);
  }

  /** Starts a batch from a FIFO queue. */
  public static SqsBatch sqsFifo() {
    return new SqsBatch(true);
  }

  /** Returns a notification from a topic. */
  public static <T> LambdaEvent sns(EventContract<T> contract, T event) {
    return sns(contract, event, PublishOptions.defaults());
  }

  /** Returns a notification from a topic, with a chosen correlation id or event id. */
  public static <T> LambdaEvent sns(EventContract<T> contract, T event, PublishOptions options) {
    return new SingleEvent(AwsWrappers.snsEvent(wrap(contract, event, options)));
  }

  /** Returns an event from a classic bus. */
  public static <T> LambdaEvent eventBridge(EventContract<T> contract, T event) {
    return eventBridge(contract, event, PublishOptions.defaults());
  }

  /** Returns an event from a classic bus, with a chosen correlation id or event id. */
  public static <T> LambdaEvent eventBridge(
      EventContract<T> contract, T event, PublishOptions options) {
    OutgoingEvent message = wrap(contract, event, options);
    return new SingleEvent(AwsWrappers.onBus(message, message.body(), 0).data());
  }

  /** Returns an event as an AWS service or a partner puts it on a bus: with no envelope. */
  public static <T> LambdaEvent eventBridgeWithoutEnvelope(EventContract<T> contract, T event) {
    OutgoingEvent message = wrap(contract, event, PublishOptions.defaults());
    String detail = Envelopes.payload(message).toString();
    return new SingleEvent(AwsWrappers.onBus(message, detail, 0).data());
  }

  /** Starts a batch from a subscriber of the enhanced bus. */
  public static BusBatch eventBusV2() {
    return new BusBatch();
  }

  /** Starts a batch from the stream of a table whose items have these key attributes. */
  public static StreamBatch dynamoDbStream(String table, String... keyAttributes) {
    return new StreamBatch(table, List.of(keyAttributes));
  }

  /** Returns the input, as JSON. */
  public abstract String json();

  /**
   * Invokes a function, such as a generated entry point, with 15 minutes to run.
   *
   * @return the positions, from 0, of the records that AWS would deliver again
   * @throws UncheckedIOException if the function refuses the input, as another trigger's does
   * @throws AssertionError if a handler throws one, so that it fails the test
   */
  public final List<Integer> invoke(RequestStreamHandler function) {
    return invoke(function, LocalContext.LONGEST_TIMEOUT);
  }

  /** Does the same with only {@code timeLeft} until the function's deadline. */
  public final List<Integer> invoke(RequestStreamHandler function, Duration timeLeft) {
    ByteArrayOutputStream response = new ByteArrayOutputStream();
    try {
      LocalContext.invoke(function, json(), response, timeLeft);
    } catch (EventHandedBackException all) {
      return from(0);
    } catch (IOException refused) {
      throw new UncheckedIOException(refused);
    }
    return comingAgain(response.toString(UTF_8));
  }

  abstract int size();

  /** Returns the positions that a response hands back. Only queues and streams read it. */
  List<Integer> comingAgain(String response) {
    return List.of();
  }

  final List<Integer> from(int position) {
    return IntStream.range(position, size()).boxed().toList();
  }

  static <T> OutgoingEvent wrap(EventContract<T> contract, T event, PublishOptions options) {
    return Envelopes.wrap(contract, event, options, Instant.now());
  }
}
