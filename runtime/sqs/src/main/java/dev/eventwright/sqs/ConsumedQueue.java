package dev.eventwright.sqs;

import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.TraceHeaders;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.aws.Batches;
import dev.eventwright.internal.consume.CopiedAttributes;
import dev.eventwright.internal.consume.EventKind;
import dev.eventwright.internal.consume.OwnQueue;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Destination.Rejection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Hides, deletes and requeues the messages that a consumer has received, ten to a call. */
final class ConsumedQueue implements OwnQueue {
  private static final Duration LONGEST_DELAY = Duration.ofMinutes(15);

  /** SQS allows 12 hours from the receive, and some of that time has always passed. */
  private static final Duration LONGEST = Duration.ofHours(11);

  private final SqsAdapter adapter;
  private final QueueUrl queue;

  ConsumedQueue(SqsAdapter adapter, QueueUrl queue) {
    this.adapter = adapter;
    this.queue = queue;
  }

  @Override
  public void change(List<Change> changes) {
    callInTens(
        changes,
        "visibility timeouts were not changed",
        ten -> adapter.gateway().changeVisibility(queue, ten));
  }

  @Override
  public void delete(List<Delivery> messages) {
    callInTens(
        messages,
        "messages were not deleted",
        ten -> adapter.gateway().delete(queue, ten).stream().map(Rejection::code).toList());
    for (Delivery message : messages) {
      if (message instanceof PolledMessage polled) {
        polled.markDeleted();
      }
    }
  }

  /**
   * Tries all entries, and then throws if any failed.
   *
   * @param call returns the error code of each entry that SQS refused
   */
  private static <T> void callInTens(
      List<T> entries, String whatFailed, Function<List<T>, List<String>> call) {
    int failed = 0;
    String firstCode = null;
    RuntimeException firstFailure = null;
    for (List<T> ten : Batches.of(entries, AwsMessage.MAX_ENTRIES)) {
      try {
        for (String code : call.apply(ten)) {
          failed++;
          firstCode = firstCode == null ? code : firstCode;
        }
      } catch (RuntimeException e) {
        failed += ten.size();
        firstFailure = firstFailure == null ? e : firstFailure;
      }
    }
    if (failed > 0) {
      String ending = firstCode == null ? "." : ": SQS answered " + firstCode + ".";
      throw new ServiceException(
          failed + " of " + entries.size() + " " + whatFailed + ending, firstFailure);
    }
  }

  @Override
  public void sendAgain(List<Delivery> messages, Duration delay, Consumer<Delivery> confirmed) {
    Duration wait = delay.compareTo(LONGEST_DELAY) > 0 ? LONGEST_DELAY : delay;
    List<Delivery> originals = new ArrayList<>();
    List<AwsMessage> copies = new ArrayList<>();
    long bytes = 0;
    for (Delivery message : messages) {
      // A function with several queues must not move a message from one to another.
      if (!queue.isNamedBy(message.origin())) {
        continue;
      }
      AwsMessage copy = copyOf(message, wait);
      if (copies.size() == AwsMessage.MAX_ENTRIES || bytes + copy.size() > AwsMessage.MAX_BYTES) {
        sendAndClear(originals, copies, confirmed);
        bytes = 0;
      }
      originals.add(message);
      copies.add(copy);
      bytes += copy.size();
    }
    sendAndClear(originals, copies, confirmed);
  }

  private void sendAndClear(
      List<Delivery> originals, List<AwsMessage> copies, Consumer<Delivery> confirmed) {
    BitSet refused = new BitSet();
    if (!copies.isEmpty()) {
      adapter.gateway().send(queue, copies).forEach(each -> refused.set(each.index()));
    }
    for (int i = refused.nextClearBit(0); i < originals.size(); i = refused.nextClearBit(i + 1)) {
      confirmed.accept(originals.get(i));
    }
    originals.clear();
    copies.clear();
  }

  private static AwsMessage copyOf(Delivery message, Duration delay) {
    String id = message.messageId();
    // Lambda would take a message that is requeued many times for a recursive loop, and stop it:
    // https://docs.aws.amazon.com/lambda/latest/dg/invocation-recursion.html
    String trace = message.xrayTraceHeader(null);
    trace = trace == null ? null : TraceHeaders.withoutLineage(trace);
    Map<String, String> attributes = message.attributes();
    boolean full = attributes.size() >= CopiedAttributes.MOST;
    // An event in an envelope has an id of its own.
    if (!full || EventKind.of(message) == null) {
      attributes = CopiedAttributes.withId(attributes, id, full);
    }
    AwsMessage copy = new AwsMessage(message.body(), attributes, id, id, trace, delay);
    return copy.size() <= AwsMessage.MAX_BYTES
        ? copy
        : new AwsMessage(message.body(), message.attributes(), id, id, trace, delay);
  }

  /** Returns the timeout to ask for: whole seconds, rounded up, within what SQS takes. */
  static int seconds(Duration hiddenFor) {
    Duration capped = hiddenFor.compareTo(LONGEST) > 0 ? LONGEST : hiddenFor;
    return capped.isNegative() ? 0 : (int) capped.plusNanos(999_999_999).toSeconds();
  }
}
