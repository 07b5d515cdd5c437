package dev.eventwright.rabbitmq;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.internal.consume.EventKind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A consumer's work on one connection: which queues it reads, and where each message goes.
 *
 * <p>All events arrive in the service's queue. If none that the service handles has an ordering
 * key, every instance reads it. Otherwise only the holder of the {@link ReadingLock} does. That one
 * runs the ordered events, and passes the others to the shared queue, which every instance reads.
 */
final class ConnectedConsumer {
  private static final long MILLIS_BETWEEN_CHECKS = 100;
  private static final long MILLIS_BETWEEN_FIRST_CHECKS = 2;
  private static final Duration BETWEEN_LOOKS_AT_THE_LOCK = Duration.ofMillis(500);
  private static final int SECONDS_BETWEEN_BINDINGS = 5;
  private static final Duration BETWEEN_DECLARATIONS = Duration.ofMinutes(1);
  private static final Duration LONGEST_HANDOVER = Duration.ofSeconds(25);

  private final ConsumerParts parts;
  private final ConsumerPipeline pipeline;
  private final Topology topology;
  private final Dispatcher dispatcher;
  private final Set<String> orderedTypes;
  private final Declarations broker;
  private final Subscription subscription;
  private final OtherInstances others;
  private final ReadingLock lock;
  private final CrashNotes notes;
  private final DeliveryWorker worker;
  private final List<QueueReader> readers = new CopyOnWriteArrayList<>();
  private final BlockingQueue<ReceivedMessage> toMove = new LinkedBlockingQueue<>();
  private final OrderRestorer fromReturned = new OrderRestorer(this::dispatch);
  private final OrderRestorer fromQueue = new OrderRestorer(this::dispatchOrMove);
  private final Stopwatch sinceLookAtLock = new Stopwatch();
  private final Stopwatch sinceBound = new Stopwatch();
  private final Stopwatch sinceDeclared = new Stopwatch();
  private final Stopwatch sinceReaderStarted = new Stopwatch();
  private @Nullable QueueReader returnedReader;
  private volatile boolean readsQueue;

  /** Whether this instance has passed the lock on during the present rolling deployment. */
  private volatile boolean hasStoodBack;

  /** Runs from when this instance decides to leave the service's queue to another. */
  private volatile @Nullable Stopwatch leaving;

  ConnectedConsumer(
      ConsumerParts parts, BrokerConnection connection, @Nullable ConnectedConsumer previous)
      throws IOException {
    this.parts = parts;
    pipeline = parts.settings().pipeline();
    topology = parts.settings().topology();
    dispatcher = parts.dispatcher();
    orderedTypes = BatchRunner.of(pipeline).router().orderedEventTypes();
    broker = new Declarations(connection);
    subscription = new Subscription(connection, topology);
    others = new OtherInstances(broker, topology);
    lock = new ReadingLock(parts, broker, subscription, others, previous != null);
    notes = new CrashNotes(connection, parts.sender(), topology.crashQueue(), parts.instanceId());
    worker = new DeliveryWorker(parts, subscription, others, notes, this::standBack);
    hasStoodBack = previous != null && previous.hasStoodBack;
  }

  void start() throws IOException, InterruptedException {
    topology.declare(broker);
    read(topology.sharedQueue(), broker.messagesIn(topology.sharedQueue()), this::dispatch);
    read(topology.inbox(), 0, this::dispatch);
    others.refresh();
    if (others.differ()) {
      parts.run().pause(OtherInstances.NOTICE);
    }
    followLock();
    while (lock.isHeld() && returnedReader == null && !parts.run().isStopping()) {
      // Until the last reader has gone, this instance is not receiving what it should.
      Thread.sleep(MILLIS_BETWEEN_CHECKS);
      subscription.requireOpen();
      others.refresh();
      followLock();
    }
    readQueueIfThereIsRoom();
  }

  /** Does a moment's housekeeping. Returns false when it is time for a new connection. */
  boolean keepGoing() throws IOException, InterruptedException {
    // A reader may have started with a prefetch of one, which the next check widens.
    boolean settled = sinceReaderStarted.hasPassed(Duration.ofMillis(MILLIS_BETWEEN_CHECKS));
    moveWaitingMessages(settled ? MILLIS_BETWEEN_CHECKS : MILLIS_BETWEEN_FIRST_CHECKS);
    subscription.requireOpen();
    if (parts.run().isStopping()) {
      // The lock and the connection stay until the running handlers have ended.
      return true;
    }
    Stopwatch handover = leaving;
    if (handover != null) {
      return !dispatcher.isIdle() && !handover.hasPassed(LONGEST_HANDOVER);
    }
    others.refresh();
    if (!others.differ()) {
      hasStoodBack = false;
    }
    if (sinceLookAtLock.lap(BETWEEN_LOOKS_AT_THE_LOCK)) {
      followLock();
    }
    readQueueIfThereIsRoom();
    for (QueueReader reader : readers) {
      int active = dispatcher.active() + toMove.size();
      reader.adjust(active, dispatcher.heldBack());
    }
    restoreWhatWasDeleted();
    return true;
  }

  int inFlight() {
    return subscription.isOpen() ? readers.stream().mapToInt(QueueReader::unacknowledged).sum() : 0;
  }

  /** Returns what ended the subscription, which explains more than a call that failed after it. */
  IOException firstFailure(IOException noticed) {
    try {
      subscription.requireOpen();
      return noticed;
    } catch (BrokerException first) {
      return first;
    }
  }

  void close() {
    subscription.close(notes::close);
    // They pass to the dispatcher, which frees the bodies of messages that the broker has back.
    fromReturned.release();
    fromQueue.release();
    for (ReceivedMessage message; (message = toMove.poll()) != null; ) {
      dispatch(message);
    }
  }

  private void followLock() throws IOException, InterruptedException {
    boolean mayRead;
    if (orderedTypes.isEmpty()) {
      mayRead = !lock.isUsedByNewerInstance();
    } else {
      mayRead = returnedReader != null ? lock.isStillHeld() : lock.tryAcquire();
    }
    if (mayRead && returnedReader == null) {
      readReturnedQueue();
    } else if (!mayRead && returnedReader != null) {
      leave();
    }
  }

  /** Its messages are older than any in the service's queue, so all of them are taken first. */
  private void readReturnedQueue() throws IOException, InterruptedException {
    int waiting = broker.messagesIn(topology.returnedQueue());
    QueueReader reader =
        read(
            topology.returnedQueue(),
            waiting,
            message -> {
              message.mayHaveRun = true;
              fromReturned.add(message);
            });
    returnedReader = reader;
    OrderRestorer.read(reader, waiting, orderedTypes::isEmpty, broker, subscription);
    fromReturned.release();
  }

  private void readQueueIfThereIsRoom() throws IOException, InterruptedException {
    QueueReader returned = returnedReader;
    if (readsQueue || returned == null || leaving != null) {
      return;
    }
    if (returned.unacknowledged() - dispatcher.heldBack() > usualPrefetch() / 2) {
      return;
    }
    readsQueue = true;
    int waiting = broker.messagesIn(topology.queue());
    if (orderedTypes.isEmpty()) {
      fromQueue.release();
      read(topology.queue(), waiting, fromQueue::add);
      return;
    }
    LoggerFactory.getLogger(RabbitMq.class)
        .info("This instance now runs the ordered events: operation={}", pipeline.operation());

    QueueReader reader = read(topology.queue(), waiting, fromQueue::add);
    OrderRestorer.read(reader, waiting, fromQueue::hasAllReturned, broker, subscription);
    List<ReceivedMessage> often = fromQueue.takeOftenReturned();
    int received = returned.received();
    int moved = parts.mover().move(often, topology.returnedQueue());
    OrderRestorer.read(returned, received + moved, () -> moved == 0, broker, subscription);
    often.subList(moved, often.size()).forEach(this::dispatch);
    fromQueue.release();
  }

  private QueueReader read(String queue, int backlog, Consumer<ReceivedMessage> next)
      throws IOException {
    QueueReader reader =
        new QueueReader(
            subscription,
            queue,
            parts.settings().prefetch(),
            parts.bodies(),
            (message, body) -> {
              findOrderingKey(message, body);
              next.accept(message);
            });
    readers.add(reader);
    reader.start(backlog);
    sinceReaderStarted.restart();
    return reader;
  }

  /** The key comes from the body, so it does not matter who published the event. */
  private void findOrderingKey(ReceivedMessage message, byte[] body) {
    if (orderedTypes.isEmpty()) {
      return;
    }
    message.unordered = isUnordered(message.routingKey());
    if (!message.unordered) {
      RabbitDelivery delivery = new RabbitDelivery(message, body, parts.mover(), others);
      message.orderingKey = BatchRunner.of(pipeline).router().orderingKey(delivery);
      EventKind kind =
          message.orderingKey == null && others.exist() ? EventKind.of(delivery) : null;
      message.unordered = kind != null && isUnordered(kind.type());
    }
  }

  private boolean isUnordered(String eventType) {
    return topology.handlers().containsKey(eventType) && !orderedTypes.contains(eventType);
  }

  private void dispatchOrMove(ReceivedMessage message) {
    boolean moves =
        orderedTypes.isEmpty()
            ? message.wasOftenReturned()
            : message.unordered && !message.mayHaveRun && others.exist();
    if (moves) {
      toMove.add(message);
    } else {
      dispatch(message);
    }
  }

  private void dispatch(ReceivedMessage message) {
    dispatcher.add(message, worker);
  }

  /** Waits a moment for messages to move. Those that the broker takes no copy of run here. */
  private void moveWaitingMessages(long millis) throws InterruptedException {
    ReceivedMessage first = toMove.poll(millis, MILLISECONDS);
    if (first != null) {
      List<ReceivedMessage> messages = new ArrayList<>(List.of(first));
      toMove.drainTo(messages);
      String queue = orderedTypes.isEmpty() ? topology.returnedQueue() : topology.sharedQueue();
      boolean stays = parts.run().isStopping() || !subscription.isOpen();
      int moved = stays ? 0 : parts.mover().move(messages, queue);
      messages.subList(moved, messages.size()).forEach(this::dispatch);
    }
  }

  private void restoreWhatWasDeleted() throws BrokerException {
    // Each binding is a write to the broker's metadata, so there is at most one a second.
    int seconds = Math.max(SECONDS_BETWEEN_BINDINGS, topology.bindingKeys().size());
    if (sinceDeclared.lap(BETWEEN_DECLARATIONS)) {
      topology.declare(broker);
    } else if (sinceBound.lap(Duration.ofSeconds(seconds))) {
      topology.bind(broker);
    }
  }

  /**
   * Passes the lock on when an event comes that only newer instances handle, since they can keep
   * its order. It does so once in a deployment: each side may have a handler that the other lacks.
   */
  private synchronized boolean standBack() {
    if (readsQueue && !orderedTypes.isEmpty() && !hasStoodBack) {
      hasStoodBack = true;
      leave();
    }
    return leaving != null;
  }

  private void leave() {
    dispatcher.pause();
    leaving = new Stopwatch();
  }

  private int usualPrefetch() {
    return parts.bodies().suitablePrefetch(parts.settings().prefetch());
  }
}
