package dev.eventwright.rabbitmq;

import com.rabbitmq.client.AMQP;
import dev.eventwright.internal.rabbitmq.MessageCopies;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Decides whether this instance may read the service's queue. Where events have an ordering key,
 * only one instance at a time may.
 *
 * <p>RabbitMQ's <a href="https://www.rabbitmq.com/docs/consumers#single-active-consumer">single
 * active consumer</a> cannot be turned on for a queue that exists, so the lock is a queue of its
 * own. An instance learns that it is the active consumer by getting an empty message, a token. It
 * keeps the latest one unacknowledged, and the broker passes that on when the instance goes.
 */
final class ReadingLock {
  private static final int MOST_TOKENS = 100;
  private static final Duration BETWEEN_TOKENS = Duration.ofSeconds(5);

  /** How long the lock must be free before an instance with no ordered events reads again. */
  private static final Duration LONGEST_GAP = Duration.ofSeconds(3);

  /** After a node has failed, a queue needs a moment to take back what its consumer held. */
  private static final Duration SETTLING = Duration.ofSeconds(1);

  /** Consumers that know nothing of the lock never leave, nor do those of a node that is down. */
  private static final Duration WAIT_FOR_STRANGERS = Duration.ofSeconds(3);

  /** An older instance leaves once its running handlers have ended. */
  private static final Duration WAIT_FOR_OLDER_INSTANCES = Duration.ofSeconds(15);

  private final Declarations broker;
  private final Subscription subscription;
  private final ConfirmingSender sender;
  private final Topology topology;
  private final OtherInstances others;
  private final Queue<Long> tokens = new ConcurrentLinkedQueue<>();
  private final Stopwatch sinceQueueWasInUse = new Stopwatch();
  private @Nullable Stopwatch sinceHeld;
  private @Nullable Stopwatch sinceTokenSent;
  private @Nullable Stopwatch sinceUsedByAnother;
  private volatile boolean awaitsToken;
  private boolean followsAnother;
  private boolean declared;
  private boolean inLine;

  /**
   * @param reconnected whether this instance may itself have held the lock a moment ago
   */
  ReadingLock(
      ConsumerParts parts,
      Declarations broker,
      Subscription subscription,
      OtherInstances others,
      boolean reconnected) {
    this.broker = broker;
    this.subscription = subscription;
    this.others = others;
    sender = parts.sender();
    topology = parts.settings().topology();
    followsAnother = reconnected;
  }

  /** Stands in line for the lock. Returns true once it is held, and the last reader has gone. */
  boolean tryAcquire() throws IOException, InterruptedException {
    if (!inLine) {
      declare();
      subscription.consume(
          topology.lockQueue(),
          MOST_TOKENS,
          token -> {
            tokens.add(token.getEnvelope().getDeliveryTag());
            awaitsToken = false;
          });
      inLine = true;
    }
    if (sinceTokenSent == null) {
      sendToken();
    }
    if (sinceHeld == null) {
      // A service's only instance is the active one, even if an alarm has stopped the first token.
      if (tokens.isEmpty() && broker.consumersOf(topology.sharedQueue()) != 1) {
        followsAnother = true;
        return false;
      }
      sinceHeld = new Stopwatch();
      sinceQueueWasInUse.restart();
      awaitsToken = false;
    }
    if (broker.consumersOf(topology.queue()) > 0) {
      sinceQueueWasInUse.restart();
      return sinceHeld.hasPassed(others.differ() ? WAIT_FOR_OLDER_INSTANCES : WAIT_FOR_STRANGERS);
    }
    return !followsAnother || sinceQueueWasInUse.hasPassed(SETTLING);
  }

  boolean isHeld() {
    return sinceHeld != null;
  }

  /** Returns false if tokens now go to another instance, as they can after a network partition. */
  boolean isStillHeld() throws IOException, InterruptedException {
    while (tokens.size() > 1) {
      subscription.acknowledge(tokens.remove());
    }
    if (sinceTokenSent == null || sinceTokenSent.hasPassed(BETWEEN_TOKENS)) {
      if (awaitsToken) {
        return false;
      }
      sendToken();
    }
    return true;
  }

  /** Returns whether an instance with no ordered events must leave the queue to one with some. */
  boolean isUsedByNewerInstance() throws BrokerException {
    if (!others.differ()) {
      return false;
    }
    declare();
    // A consumer on a node that is down is still counted, but it has given its token back.
    if (broker.consumersOf(topology.lockQueue()) > 0
        && broker.messagesIn(topology.lockQueue()) == 0) {
      sinceUsedByAnother = new Stopwatch();
    }
    return sinceUsedByAnother != null && !sinceUsedByAnother.hasPassed(LONGEST_GAP);
  }

  private void declare() throws BrokerException {
    if (!declared) {
      topology.declareLock(broker);
      declared = true;
    }
  }

  private void sendToken() throws InterruptedException {
    AMQP.BasicProperties properties =
        new AMQP.BasicProperties.Builder().deliveryMode(MessageCopies.PERSISTENT).build();
    OutgoingMessage token = new OutgoingMessage("", topology.lockQueue(), properties, new byte[0]);
    awaitsToken = true;
    try {
      if (sender.sendUnlessBlocked(List.of(token)).isEmpty()) {
        sinceTokenSent = new Stopwatch();
        return;
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(RabbitMq.class).debug("The lock keeps its last token", e);
    }
    awaitsToken = false;
    if (sinceTokenSent != null) {
      sinceTokenSent.restart();
    }
  }
}
