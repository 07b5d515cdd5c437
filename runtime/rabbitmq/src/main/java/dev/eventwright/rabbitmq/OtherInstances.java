package dev.eventwright.rabbitmq;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * Tells what the service's other instances are, from the queues that they consume. It publishes
 * nothing, so it works under a memory or disk alarm. Thread-safe.
 */
final class OtherInstances {
  /** How old a count may be. A new instance waits this long, so that all have noticed it. */
  static final Duration NOTICE = Duration.ofMillis(500);

  /** The broker logs an error for each look at a missing exchange, so answers are kept. */
  private static final Duration ANSWER_LIFE = Duration.ofMinutes(1);

  private static final int MOST_ANSWERS = 1_000;

  private final Declarations broker;
  private final Topology topology;
  private final String inbox;
  private final Map<String, Boolean> handled = new HashMap<>();
  private final Stopwatch sinceCounted = new Stopwatch();
  private final Stopwatch sinceForgotten = new Stopwatch();
  private boolean counted;
  private volatile boolean exist;
  private volatile boolean differ;

  OtherInstances(Declarations broker, Topology topology) {
    this.broker = broker;
    this.topology = topology;
    inbox = topology.inbox();
  }

  /** Counts the instances again if that is due. This one must be reading its queues already. */
  synchronized void refresh() throws BrokerException {
    if (!sinceCounted.lap(NOTICE) && counted) {
      return;
    }
    counted = false;
    // A new instance joins these in the other order, so it is never taken for one like this.
    int alike = broker.consumersOf(inbox);
    int all = broker.consumersOf(topology.sharedQueue());
    boolean differed = differ;
    exist = all > 1;
    // A queue that is between two leaders reports no consumers.
    differ = all != alike || alike == 0;
    if (differ || differed || sinceForgotten.lap(ANSWER_LIFE) || handled.size() > MOST_ANSWERS) {
      handled.clear();
    }
    counted = true;
  }

  boolean exist() {
    return exist;
  }

  /** Returns whether some have other handlers than this one, as during a rolling deployment. */
  boolean differ() {
    return differ;
  }

  /** Returns whether an instance has a handler for the type, or had one in the last ten minutes. */
  synchronized boolean someInstanceHandles(String eventType) {
    try {
      refresh();
      if (topology.handlers().containsKey(eventType)) {
        return true;
      }
      String exchange = topology.exchangeOfHandlers(eventType);
      Boolean answer = handled.get(exchange);
      if (answer == null) {
        answer = broker.hasExchange(exchange);
        handled.put(exchange, answer);
      }
      return answer;
    } catch (IOException e) {
      LoggerFactory.getLogger(RabbitMq.class).debug("An event is kept, as it may be wanted", e);
      return true;
    }
  }
}
