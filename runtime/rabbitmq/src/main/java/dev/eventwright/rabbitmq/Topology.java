package dev.eventwright.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Names and declares the exchanges and queues of one consumer.
 *
 * @param classic whether a new queue, and its dead-letter queue, are classic queues
 * @param delays the waits between attempts, the shortest first
 * @param handlers the major versions that have a handler, by event type
 */
record Topology(
    String exchange,
    String queue,
    List<String> bindingKeys,
    boolean classic,
    List<Duration> delays,
    SortedMap<String, List<Integer>> handlers) {

  /** The longer waits get their queues when a message first needs them. */
  private static final int DELAY_QUEUES_AT_START = 3;

  /**
   * How long an event type is still wanted after the last instance with its handler has gone. The
   * default retries take longer, so the events of a removed handler are not dead-lettered.
   */
  private static final Duration INBOX_LIFE = Duration.ofMinutes(10);

  private static final Duration LONGEST_WAIT_IN_INBOX = Duration.ofMinutes(1);
  private static final Duration CRASH_NOTE_LIFE = Duration.ofDays(1);

  /** https://www.rabbitmq.com/docs/quorum-queues#dead-lettering */
  private static final Map<String, Object> SAFE_DEAD_LETTERING =
      Map.of("x-dead-letter-strategy", "at-least-once", "x-overflow", "reject-publish");

  Topology {
    // The longest of the names that are made from these two.
    AmqpNames.checked("exchange", exchange + ".dlx.by-queue");
    AmqpNames.checked("queue", nameOfDelayQueue(queue, delays.get(delays.size() - 1)));
    AmqpNames.checked("queue", queue + ".handles." + AmqpNames.digest());
  }

  String deadLetterExchange() {
    return exchange + ".dlx";
  }

  /** Every instance reads this queue. It spreads the events that have no ordering key. */
  String sharedQueue() {
    return queue + ".shared";
  }

  /** Holds messages that have been returned so often that a delivery limit might take them. */
  String returnedQueue() {
    return queue + ".returned";
  }

  /** Its active consumer is the instance that may read ordered events. */
  String lockQueue() {
    return queue + ".lock";
  }

  String crashQueue() {
    return queue + ".crashes";
  }

  /** Only instances with these very handlers read this queue. */
  String inbox() {
    return queue + ".inbox." + AmqpNames.digest(handlers.toString().getBytes(UTF_8));
  }

  /** Exists while an instance handles the type, and routes to its inbox by major version. */
  String exchangeOfHandlers(String eventType) {
    String prefix = queue + ".handles.";
    return AmqpNames.fits(prefix + eventType)
        ? prefix + eventType
        : prefix + AmqpNames.digest(eventType.getBytes(UTF_8));
  }

  /**
   * Gives this consumer <a href="https://www.rabbitmq.com/docs/consumer-priority">priority</a> on
   * the service's queue, unless that is meant to be shared with other clients. Instances of
   * Eventwright 0.1.0 keep no order and drop the types that they do not handle, so during an
   * upgrade they get only what the newer ones have no room for.
   */
  Map<String, Object> consumerArguments(String ofQueue) {
    return ofQueue.equals(queue) && !classic ? Map.of("x-priority", 1) : Map.of();
  }

  /** Returns the shortest delay that is long enough, else the longest. */
  Duration delayFor(Duration wanted) {
    return delays.stream()
        .filter(delay -> delay.compareTo(wanted) >= 0)
        .findFirst()
        .orElse(delays.get(delays.size() - 1));
  }

  String delayQueue(Duration delay) {
    return nameOfDelayQueue(queue, delay);
  }

  /** Declares the places for failures first, so that nothing arrives before they exist. */
  void declare(Declarations broker) throws BrokerException {
    declareDeadLetterQueue(broker);
    for (Duration delay : delays.subList(0, Math.min(delays.size(), DELAY_QUEUES_AT_START))) {
      declareDelayQueue(broker, delay);
    }
    Map<String, Object> arguments = chosenType();
    arguments.put("x-dead-letter-exchange", deadLetterExchange());
    if (!classic) {
      arguments.putAll(SAFE_DEAD_LETTERING);
    }
    broker.queue(queue, arguments);
    bind(broker);
    broker.queue(sharedQueue(), quorum());
    broker.queue(returnedQueue(), quorum());
    Map<String, Object> notes = quorum();
    notes.put("x-message-ttl", CRASH_NOTE_LIFE.toMillis());
    broker.queue(crashQueue(), notes);
    declareInbox(broker);
  }

  /** Binds the queue. Nothing tells a consumer that a binding or its exchange was deleted. */
  void bind(Declarations broker) throws BrokerException {
    broker.exchange(exchange, "topic");
    for (String key : bindingKeys) {
      broker.bindQueue(queue, exchange, key, Map.of());
    }
  }

  void declareLock(Declarations broker) throws BrokerException {
    Map<String, Object> arguments = quorum();
    arguments.put("x-single-active-consumer", true);
    // The holder keeps a message unacknowledged, whatever the broker's usual limit for that.
    arguments.put("x-consumer-timeout", Duration.ofDays(1).toMillis());
    broker.queue(lockQueue(), arguments);
  }

  void declareDelayQueue(Declarations broker, Duration delay) throws BrokerException {
    broker.queue(delayQueue(delay), returningAfter(delay));
  }

  private void declareDeadLetterQueue(Declarations broker) throws BrokerException {
    String deadLetters = queue + ".dlq";
    broker.exchange(deadLetterExchange(), "topic");
    broker.queue(deadLetters, chosenType());
    broker.bindQueue(deadLetters, deadLetterExchange(), queue, Map.of());

    // What the broker itself dead-letters keeps its routing key, and all services share the
    // exchange. Only a header tells whose queue such a message came from:
    // https://www.rabbitmq.com/docs/dlx#effects
    String byQueue = deadLetterExchange() + ".by-queue";
    broker.exchange(byQueue, "headers");
    broker.bindExchange(byQueue, deadLetterExchange(), "#");
    broker.bindQueue(
        deadLetters,
        byQueue,
        "",
        Map.of(
            "x-match", "any-with-x", "x-first-death-queue", queue, ReceivedMessage.ORIGIN, queue));
  }

  private void declareInbox(Declarations broker) throws BrokerException {
    String inbox = inbox();
    Map<String, Object> arguments = returningAfter(LONGEST_WAIT_IN_INBOX);
    arguments.put("x-expires", INBOX_LIFE.toMillis());
    broker.queue(inbox, arguments);
    for (Map.Entry<String, List<Integer>> handler : handlers.entrySet()) {
      String handles = exchangeOfHandlers(handler.getKey());
      broker.autoDeletedExchange(handles);
      for (int major : handler.getValue()) {
        broker.bindQueue(inbox, handles, Integer.toString(major), Map.of());
      }
    }
  }

  /** A quorum queue in any case: a classic one can lose what expires as the broker fails. */
  private Map<String, Object> returningAfter(Duration wait) {
    Map<String, Object> arguments = quorum();
    arguments.putAll(SAFE_DEAD_LETTERING);
    arguments.put("x-message-ttl", wait.toMillis());
    // Through the default exchange, since the topic exchange would deliver to every service again.
    arguments.put("x-dead-letter-exchange", "");
    arguments.put("x-dead-letter-routing-key", queue);
    return arguments;
  }

  /**
   * The type is always given, since <a
   * href="https://www.rabbitmq.com/docs/vhosts#default-queue-type">the default varies</a>.
   */
  private Map<String, Object> chosenType() {
    return classic ? new HashMap<>(Map.of("x-queue-type", "classic")) : quorum();
  }

  /**
   * Lifts the <a
   * href="https://www.rabbitmq.com/docs/quorum-queues#poison-message-handling">delivery limit</a>,
   * which also counts a message that was only prefetched or looked at.
   */
  private static Map<String, Object> quorum() {
    return new HashMap<>(Map.of("x-queue-type", "quorum", "x-delivery-limit", Integer.MAX_VALUE));
  }

  /**
   * One queue for each delay, since <a
   * href="https://www.rabbitmq.com/docs/ttl#per-message-ttl-caveats">only the first message of a
   * queue expires</a>.
   */
  private static String nameOfDelayQueue(String queue, Duration delay) {
    return queue + ".delay." + delay.toMillis();
  }
}
