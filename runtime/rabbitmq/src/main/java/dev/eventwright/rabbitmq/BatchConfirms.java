package dev.eventwright.rabbitmq;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.rabbitmq.client.Return;
import dev.eventwright.internal.rabbitmq.BrokerReplies;
import dev.eventwright.transport.Destination.Rejection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Collects the broker's answers to one batch. */
final class BatchConfirms {
  private final List<OutgoingMessage> batch;
  private final long firstTag;
  private final BitSet answered = new BitSet();
  private final BitSet refused = new BitSet();
  private final Set<Identity> returned = new HashSet<>();
  private final CountDownLatch done = new CountDownLatch(1);
  private String whyUnanswered = "nothing";

  BatchConfirms(List<OutgoingMessage> batch, long firstTag) {
    this.batch = batch;
    this.firstTag = firstTag;
  }

  synchronized void answer(long tag, boolean andEarlier, boolean accepted) {
    int last = (int) (tag - firstTag);
    int first = andEarlier ? 0 : Math.max(last, 0);
    for (int i = answered.nextClearBit(first); i <= last; i = answered.nextClearBit(i)) {
      answered.set(i);
      refused.set(i, !accepted);
    }
    if (answered.nextClearBit(0) >= batch.size()) {
      done.countDown();
    }
  }

  /**
   * The broker returns an unroutable message, and <a
   * href="https://www.rabbitmq.com/docs/confirms#when-publishes-are-confirmed">then confirms it</a>
   * like any other.
   */
  synchronized void returned(Return message) {
    returned.add(new Identity(message.getRoutingKey(), message.getProperties().getMessageId()));
  }

  synchronized void closed(Throwable cause) {
    whyUnanswered = "by closing the channel: " + BrokerReplies.describe(cause);
    done.countDown();
  }

  /** Returns whether all are answered, or never will be. */
  boolean await(long millis) throws InterruptedException {
    return done.await(millis, MILLISECONDS);
  }

  synchronized List<Rejection> rejections() {
    List<Rejection> rejections = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      OutgoingMessage message = batch.get(i);
      if (!returned.isEmpty() && returned.contains(Identity.of(message))) {
        String route = message.routingKey() + " on the exchange '" + message.exchange() + "'";
        rejections.add(new Rejection(i, "NO_ROUTE: no queue is bound for " + route, false));
      } else if (refused.get(i)) {
        rejections.add(new Rejection(i, "basic.nack: a queue is full or unavailable", true));
      } else if (!answered.get(i)) {
        rejections.add(new Rejection(i, whyUnanswered, true));
      }
    }
    return rejections;
  }

  /** A return has no tag. Messages that are alike in these count as returned together. */
  private record Identity(String routingKey, @Nullable String messageId) {
    static Identity of(OutgoingMessage message) {
      return new Identity(message.routingKey(), message.properties().getMessageId());
    }
  }
}
