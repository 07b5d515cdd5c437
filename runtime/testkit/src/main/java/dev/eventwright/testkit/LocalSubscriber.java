package dev.eventwright.testkit;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.internal.Backoff;
import dev.eventwright.internal.text.Utf8;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A subscriber of a {@link LocalEnhancedBus}, which invokes a function and waits for it, as {@code
 * REQUEST_RESPONSE} does. Read its results on the thread that drains the bus.
 */
public final class LocalSubscriber {
  /** AWS does not document its backoff. */
  private static final Backoff BACKOFF = new Backoff(1_000, 60_000);

  private final SubscriberSettings settings;
  private final RetainedEvents log;
  private final RequestStreamHandler function;
  private final Random shuffle = new Random(0);
  private final int firstLive;
  private final Deque<AcceptedEvent> unsent = new ArrayDeque<>();
  private final Queue<Batch> retries = new PriorityQueue<>(Comparator.comparing(Batch::due));
  private final List<Exception> failures = new ArrayList<>();
  private final List<String> deadLetters = new ArrayList<>();
  private int position;
  private int dropped;

  private LocalSubscriber(
      SubscriberSettings settings, RetainedEvents log, RequestStreamHandler function) {
    this.log = log;
    this.settings = settings;
    this.function = function;
    firstLive = log.size();
    position = settings.start() == null ? firstLive : 0;
  }

  /** Returns what the function threw, once for each failed invocation. */
  public List<Exception> failures() {
    return List.copyOf(failures);
  }

  /**
   * Returns the bodies of the messages in its dead-letter queue, as JSON. Each stands for one
   * batch, and holds the ids of its events but not the events.
   */
  public List<String> deadLetters() {
    return List.copyOf(deadLetters);
  }

  /** Returns how many events ran out of retries with no dead-letter queue to record them. */
  public int dropped() {
    return dropped;
  }

  Optional<Instant> nextRetry() {
    return Optional.ofNullable(retries.peek()).map(Batch::due);
  }

  /** Makes one invocation, and returns false if none is due. */
  boolean deliverNext(Instant now) {
    Batch retry = retries.peek();
    if (retry != null && !retry.due().isAfter(now)) {
      deliver(retries.remove(), now);
      return true;
    }
    // A FIFO subscriber reads nothing new, of any group, while a batch waits for its retry.
    List<AcceptedEvent> events = settings.fifo() && retry != null ? List.of() : nextEvents();
    if (!events.isEmpty()) {
      deliver(new Batch(events, now, now, 0), now);
    }
    return !events.isEmpty();
  }

  private List<AcceptedEvent> nextEvents() {
    List<AcceptedEvent> arrived = new ArrayList<>(log.from(position));
    position += arrived.size();
    arrived.removeIf(event -> !settings.wants(event, isReplay(event)));
    if (!settings.fifo()) {
      Collections.shuffle(arrived, shuffle);
    }
    unsent.addAll(arrived);
    List<AcceptedEvent> events = new ArrayList<>();
    while (!unsent.isEmpty() && events.size() < settings.maxBatchSize()) {
      AcceptedEvent event = unsent.remove();
      if (log.retains(event)) {
        events.add(event);
      }
    }
    return events;
  }

  private boolean isReplay(AcceptedEvent event) {
    return event.position() < firstLive;
  }

  private void deliver(Batch batch, Instant now) {
    String input =
        settings.maxBatchSize() == 1
            ? transform(batch.events().get(0))
            : JsonObjectText.array(batch.events().stream().map(this::transform));
    try {
      LocalContext.invoke(
          function, input, OutputStream.nullOutputStream(), LocalContext.LONGEST_TIMEOUT);
    } catch (IOException | RuntimeException e) {
      failures.add(e);
      retryOrGiveUp(batch, now);
    }
  }

  private String transform(AcceptedEvent event) {
    return settings.withMetadata() ? event.withMetadata(isReplay(event)) : event.data();
  }

  private void retryOrGiveUp(Batch batch, Instant now) {
    Instant due = now.plus(BACKOFF.after(batch.retries() + 1, 0));
    if (batch.retries() == settings.maxRetryAttempts()) {
      giveUp(batch, "MaximumRetryAttempts");
    } else if (due.isAfter(batch.firstTry().plus(settings.maxEventAge()))) {
      giveUp(batch, "MaximumEventAgeInSeconds");
    } else {
      retries.add(new Batch(batch.events(), batch.firstTry(), due, batch.retries() + 1));
    }
  }

  private void giveUp(Batch batch, String condition) {
    if (!settings.deadLetterQueue()) {
      dropped += batch.events().size();
      return;
    }
    String requestId = batch.events().get(0).generated(settings.name());
    deadLetters.add(
        new JsonObjectText()
            .text("version", "1.0")
            .text("busArn", LocalArns.BUS)
            .text("subscriberArn", LocalArns.subscriber(settings.name()))
            .text("targetArn", LocalArns.function(settings.name()))
            .text("errorCode", "COMPUTE_EXECUTION_ERROR")
            .text("errorMessage", "The delivery failed.")
            .text("exhaustedRetryCondition", condition)
            .json("retryAttempts", Integer.toString(batch.retries()))
            .json(
                "failedMessages",
                JsonObjectText.array(
                    batch.events().stream().map(event -> event.pointer(requestId))))
            .toString());
  }

  private record Batch(List<AcceptedEvent> events, Instant firstTry, Instant due, int retries) {}

  /** The part of an event that a filter looks at. */
  public enum Scope {
    /** The classic EventBridge event, with the payload under {@code detail.payload}. */
    DATA,
    /** The publisher's own metadata. {@code PutEvents} has none, so this never matches. */
    METADATA,
    /** What the bus adds, such as {@code aws:Source}, {@code aws:EventId} and the group. */
    SYSTEM_METADATA
  }

  /**
   * The settings of one subscriber. A value that AWS would refuse throws {@link
   * IllegalArgumentException}. Not thread-safe.
   */
  public static final class Builder {
    private final String name;
    private final RetainedEvents log;
    private final Consumer<LocalSubscriber> addToBus;
    private final Map<Scope, EventPattern> filters = new EnumMap<>(Scope.class);
    private long filterBytes;
    private boolean fifo;
    private boolean withMetadata;
    private boolean deadLetterQueue;
    private int maxBatchSize = 10;
    private int maxRetryAttempts = 5;
    private Duration maxEventAge = Duration.ofMinutes(5);
    private @Nullable Instant start;
    private Instant end = Instant.MAX;

    Builder(String name, RetainedEvents log, Consumer<LocalSubscriber> addToBus) {
      this.name = Objects.requireNonNull(name);
      this.log = log;
      this.addToBus = addToBus;
    }

    /** Delivers in the bus's order. Otherwise events are shuffled, the same way in every run. */
    public Builder fifo() {
      return fifo(true);
    }

    /** Turns {@link #fifo()} on or off. */
    public Builder fifo(boolean on) {
      fifo = on;
      return this;
    }

    /** Uses the transformer {@code WITH_METADATA} in place of {@code RAW}. */
    public Builder withMetadata() {
      return withMetadata(true);
    }

    /** Turns {@link #withMetadata()} on or off. */
    public Builder withMetadata(boolean on) {
      withMetadata = on;
      return this;
    }

    /**
     * Adds an event pattern: one for each scope, and 4,096 bytes in all. All must match. It needs
     * {@code software.amazon.event.ruler:event-ruler} on the class path.
     */
    public Builder filter(Scope scope, String pattern) {
      if (filters.containsKey(scope)) {
        throw new IllegalArgumentException("A subscriber has one filter for " + scope + ".");
      }
      long bytes = filterBytes + Utf8.length(pattern);
      RangeCheck.require("The size of all filters in bytes", bytes, 1, 4_096);
      OptionalDependency.require(
          "A filter",
          "software.amazon.event.ruler.Machine",
          "software.amazon.event.ruler:event-ruler");
      filters.put(scope, new EventPattern(pattern));
      filterBytes = bytes;
      return this;
    }

    /** Sets the most events in one invocation, 1 to 500. With 1, the event is not in a list. */
    public Builder maxBatchSize(int events) {
      RangeCheck.require("maxBatchSize", events, 1, 500);
      maxBatchSize = events;
      return this;
    }

    /** Gives up on a batch after 0 to 185 retries or 60 seconds to a day, whichever comes first. */
    public Builder retryPolicy(int maxRetryAttempts, Duration maxEventAge) {
      RangeCheck.require("maxRetryAttempts", maxRetryAttempts, 0, 185);
      RangeCheck.require("maxEventAge in seconds", maxEventAge.toSeconds(), 60, 86_400);
      this.maxRetryAttempts = maxRetryAttempts;
      this.maxEventAge = maxEventAge;
      return this;
    }

    /** Records a batch that it gives up on, which is otherwise dropped. */
    public Builder deadLetterQueue() {
      return deadLetterQueue(true);
    }

    /** Turns {@link #deadLetterQueue()} on or off. */
    public Builder deadLetterQueue(boolean on) {
      deadLetterQueue = on;
      return this;
    }

    /** Starts with the oldest retained event. Otherwise it gets only those that come later. */
    public Builder startAtHorizon() {
      start = Instant.MIN;
      return this;
    }

    /** Starts with the events of this time, which is within retention and the life of the bus. */
    public Builder startAt(Instant time) {
      if (time.isBefore(log.horizon())) {
        throw new IllegalArgumentException(
            "A subscriber of this bus cannot start before " + log.horizon() + ".");
      }
      start = time;
      return this;
    }

    /** Leaves out the events that reach the bus after this time. It needs a start in the past. */
    public Builder endAt(Instant time) {
      end = Objects.requireNonNull(time);
      return this;
    }

    /**
     * Adds the subscriber to the bus, with a function such as a generated entry point as its
     * target. Each invocation has 15 minutes left. An exception is a failed delivery, and an {@link
     * Error} such as a failed assertion ends {@link LocalEnhancedBus#drain()}.
     */
    public LocalSubscriber invoke(RequestStreamHandler function) {
      if (!end.equals(Instant.MAX) && (start == null || end.isBefore(start))) {
        throw new IllegalArgumentException("endAt needs startAtHorizon, or an earlier startAt.");
      }
      SubscriberSettings settings =
          new SubscriberSettings(
              name,
              fifo,
              withMetadata,
              Map.copyOf(filters),
              maxBatchSize,
              maxRetryAttempts,
              maxEventAge,
              deadLetterQueue,
              start,
              end);
      LocalSubscriber subscriber =
          new LocalSubscriber(settings, log, Objects.requireNonNull(function));
      addToBus.accept(subscriber);
      return subscriber;
    }
  }
}
