package dev.eventwright;

import dev.eventwright.internal.JacksonVersion;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.observe.MetricsOutput;
import dev.eventwright.internal.observe.PublishObserver;
import dev.eventwright.internal.observe.Redacted;
import dev.eventwright.internal.publish.BatchSender;
import dev.eventwright.internal.publish.EventIds;
import dev.eventwright.internal.publish.LargeEventDestination;
import dev.eventwright.internal.publish.Limits;
import dev.eventwright.internal.publish.PreparedSender;
import dev.eventwright.internal.publish.Routes;
import dev.eventwright.internal.trace.Tracers;
import dev.eventwright.internal.trace.Tracing;
import dev.eventwright.transport.Adapter;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.Outbox;
import dev.eventwright.transport.OutgoingEvent;
import dev.eventwright.transport.PreparedEvent;
import dev.eventwright.transport.UnsendableException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Validates events, wraps them in envelopes, and sends each to the destination of its contract.
 *
 * <p>Build one for the application and pass it to the generated publishers. It is safe on many
 * threads, and a call returns only when the broker has answered. With an {@link Outbox}, a call
 * adds its events to the caller's transaction instead.
 *
 * <pre>{@code
 * EventPublisher publisher = EventPublisher.builder().adapter(new SnsAdapter()).build();
 * new OrderCreatedPublisher(publisher).publish(order);
 * }</pre>
 */
public final class EventPublisher {
  private static final int LONGEST_LOGGED_CAUSE = 2000;

  private final Routes routes;
  private final PublishObserver observer;
  private final @Nullable Tracing tracing;
  private final List<EventHooks> aroundPublish;
  private final PublishCall.Settings settings;
  private final boolean skipsUnrouted;
  private final Timing timing;
  private final @Nullable Outbox outbox;

  private EventPublisher(Builder builder) {
    Map<String, String> environment = builder.environment;
    routes = new Routes(builder.byEventType, builder.byTransport, builder.adapters, environment);
    observer =
        new PublishObserver(
            builder.hooks, MetricsOutput.of(builder.embeddedMetrics, environment, builder.timing));
    tracing = Tracers.choose(builder.hooks);
    aroundPublish = tracing == null ? List.copyOf(builder.hooks) : tracing.around(builder.hooks);
    skipsUnrouted = builder.skipsUnrouted;
    settings = new PublishCall.Settings(builder.startsCorrelations, Set.copyOf(builder.compactOn));
    timing = builder.timing;
    outbox = builder.outbox;
  }

  private EventPublisher(EventPublisher original, Routes routes, @Nullable Outbox outbox) {
    this.routes = routes;
    observer = original.observer;
    tracing = original.tracing;
    aroundPublish = original.aroundPublish;
    skipsUnrouted = original.skipsUnrouted;
    settings = original.settings;
    timing = original.timing;
    this.outbox = outbox;
  }

  /** Returns a builder that has no destinations yet. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns a publisher with the same destinations and hooks, whose events go to {@code outbox}. It
   * is cheap enough to make one for each transaction.
   */
  public EventPublisher withOutbox(Outbox outbox) {
    return new EventPublisher(this, routes, Objects.requireNonNull(outbox));
  }

  /**
   * Returns a publisher with the same hooks and outbox, which sends every event to {@code
   * destination}, such as a bus in a test.
   */
  public EventPublisher withDestination(Destination destination) {
    return new EventPublisher(this, routes.allTo(Objects.requireNonNull(destination)), outbox);
  }

  /** Returns whether it was given an {@link Outbox}. */
  public boolean hasOutbox() {
    return outbox != null;
  }

  /**
   * Checks that a contract's events have somewhere to go, so that a service can fail as it starts.
   *
   * @throws IllegalStateException if {@link #publish} would throw for want of a destination
   */
  public void requireDestination(EventContract<?> contract) {
    if (destinationOf(contract) == null && !skipsUnrouted) {
      throw missing(contract);
    }
  }

  /**
   * Publishes one event and returns its id.
   *
   * @throws InvalidEventException if the event breaks its contract
   * @throws IllegalArgumentException if it has a delay that cannot be kept
   * @throws IllegalStateException if it has no destination or no correlation id, or if its outbox
   *     finds no transaction
   * @throws PublishException if it breaks a rule of its broker, or the broker did not confirm it
   */
  public <T> String publish(EventContract<T> contract, T event, PublishOptions options) {
    PublishCall<T> call = new PublishCall<>(contract);
    call.add(event, options);
    return send(call).get(0);
  }

  /**
   * Publishes events in as few calls as the destination allows, and returns their ids in order. It
   * throws what {@link #publish} does. If one event is invalid, none is sent; otherwise {@link
   * PublishException#results()} tells which arrived. An outbox takes all of them or none.
   */
  public <T> List<String> publishAll(
      EventContract<T> contract, Collection<? extends T> events, PublishOptions options) {
    if (events.size() > 1 && (options.eventId != null || options.idempotencyKey != null)) {
      throw new IllegalArgumentException(
          "Events that share an event id or an idempotency key count as duplicates."
              + " Pass a function that gives each event its own options.");
    }
    return publishAll(contract, events, event -> options);
  }

  /**
   * Does what {@link #publishAll(EventContract, Collection, PublishOptions)} does, with options for
   * each event. With an id for each, the call is safe to repeat after a failure.
   *
   * @throws IllegalArgumentException if two events are given the same id
   */
  public <T> List<String> publishAll(
      EventContract<T> contract,
      Collection<? extends T> events,
      Function<? super T, PublishOptions> optionsOf) {
    PublishCall<T> call = new PublishCall<>(contract);
    for (T event : events) {
      call.add(event, optionsOf.apply(event));
    }
    return send(call);
  }

  /**
   * Publishes one event. Whatever {@link #publish} would throw is logged, counted and returned
   * instead.
   */
  public <T> PublishResult tryPublish(EventContract<T> contract, T event, PublishOptions options) {
    String eventId = options.eventId != null ? options.eventId : EventIds.next();
    try {
      publish(contract, event, options.withEventId(eventId));
      return new PublishResult(eventId, destinationOf(contract) == null ? missing(contract) : null);
    } catch (RuntimeException e) {
      log()
          .error(
              "Not published: eventType={} eventId={} cause={}",
              contract.eventType(),
              LogText.id(eventId),
              LogText.line(String.valueOf(e.getMessage()), LONGEST_LOGGED_CAUSE),
              Redacted.of(e));
      return new PublishResult(eventId, e);
    }
  }

  /**
   * Sends events that an {@link Outbox} stored, and returns a result for each, in order. It is for
   * relays, and tells hooks and metrics of each result.
   *
   * <p>An event leaves only after the broker has accepted the one before it with its ordering key,
   * so a failure fails the rest of that key. An {@link UnsendableException} means that the event
   * can never be sent. Any other failure may pass.
   */
  public List<PublishResult> sendPrepared(List<PreparedEvent> events) {
    List<PublishResult> results =
        tracing == null
            ? PreparedSender.send(events, routes, timing)
            : tracing.aroundRelay(
                events, this::destinationName, () -> PreparedSender.send(events, routes, timing));
    Map<String, List<PublishResult>> byType = new LinkedHashMap<>();
    for (int i = 0; i < events.size(); i++) {
      String eventType = events.get(i).event().eventType();
      byType.computeIfAbsent(eventType, unused -> new ArrayList<>()).add(results.get(i));
    }
    byType.forEach(observer::published);
    return results;
  }

  /** Returns the name of where {@link #sendPrepared} sends an event, if it has one, for logs. */
  public @Nullable String destinationName(PreparedEvent prepared) {
    Destination destination = routes.find(prepared.event().eventType(), prepared.transport());
    return destination == null ? null : destination.name();
  }

  private List<String> send(PublishCall<?> call) {
    Destination destination = destinationOf(call.contract());
    return aroundPublish.isEmpty()
        ? send(call, destination)
        : new PublishChain(call, destination, aroundPublish, () -> send(call, destination)).run();
  }

  private List<String> send(PublishCall<?> call, @Nullable Destination destination) {
    EventContract<?> contract = call.contract();
    List<OutgoingEvent> events;
    try {
      if (destination == null && !skipsUnrouted) {
        throw missing(contract);
      }
      events = call.wrap(timing.now(), settings);
      if (destination != null) {
        Outbox taker = outbox != null && outbox.takesEvents() ? outbox : null;
        if (taker == null || !taker.keepsDelays()) {
          for (OutgoingEvent event : events) {
            Limits.checkDelay(destination, event);
          }
        }
        if (taker != null) {
          return store(call, events, destination, taker);
        }
      }
    } catch (RuntimeException e) {
      observer.published(contract.eventType(), call.allFailed(e));
      throw e;
    }
    if (destination == null) {
      return skip(call);
    }
    List<PublishResult> results = BatchSender.send(destination, events, timing);
    observer.published(contract.eventType(), results);
    return confirmedIds(contract, results);
  }

  /** Hooks hear nothing of an event that is stored: its transaction may yet roll back. */
  private static List<String> store(
      PublishCall<?> call, List<OutgoingEvent> events, Destination destination, Outbox outbox) {
    List<PreparedEvent> prepared = new ArrayList<>(events.size());
    for (OutgoingEvent event : events) {
      RuntimeException refusal = Limits.refusal(destination, event, destination.sizeOf(event));
      if (refusal != null) {
        return confirmedIds(call.contract(), call.allFailed(refusal));
      }
      prepared.add(new PreparedEvent(call.contract().transport(), event));
    }
    if (destination instanceof LargeEventDestination large) {
      try {
        prepared.replaceAll(event -> large.fitOutbox(event, outbox.maxEventBytes()));
      } catch (IllegalStateException uploadFailed) {
        return confirmedIds(call.contract(), call.allFailed(uploadFailed));
      }
    }
    outbox.add(prepared);
    return events.stream().map(OutgoingEvent::eventId).toList();
  }

  private @Nullable Destination destinationOf(EventContract<?> contract) {
    return routes.find(contract.eventType(), contract.transport());
  }

  private IllegalStateException missing(EventContract<?> contract) {
    return routes.missing(contract.eventType(), contract.transport());
  }

  private List<String> skip(PublishCall<?> call) {
    IllegalStateException missing = missing(call.contract());
    List<PublishResult> results = call.allFailed(missing);
    log().warn("Skipped {} event(s): {}", results.size(), missing.getMessage());
    observer.published(call.contract().eventType(), results);
    return results.stream().map(PublishResult::eventId).toList();
  }

  // Looked up late, so that a publisher that never fails never starts the logging system.
  private static Logger log() {
    return LoggerFactory.getLogger(EventPublisher.class);
  }

  private static List<String> confirmedIds(EventContract<?> contract, List<PublishResult> results) {
    List<String> ids = new ArrayList<>(results.size());
    RuntimeException firstFailure = null;
    for (PublishResult result : results) {
      if (result.published()) {
        ids.add(result.eventId());
      } else if (firstFailure == null) {
        firstFailure = result.failure();
      }
    }
    if (firstFailure != null) {
      String what =
          results.size() == 1
              ? contract.eventType() + " was"
              : (results.size() - ids.size())
                  + " of "
                  + results.size()
                  + " "
                  + contract.eventType()
                  + " events were";
      throw new PublishException(
          what + " not published: " + firstFailure.getMessage(), firstFailure, results);
    }
    return List.copyOf(ids);
  }

  /**
   * Says where events go. A route for a contract comes first, then one for its transport, then the
   * address in the environment. Not safe on many threads.
   */
  public static final class Builder {
    private final Map<String, Destination> byEventType = new HashMap<>();
    private final Map<Transport, Destination> byTransport = new EnumMap<>(Transport.class);
    private final List<Adapter> adapters = new ArrayList<>();
    private final Set<Transport> compactOn = new HashSet<>();
    private final List<EventHooks> hooks = new ArrayList<>();
    private @Nullable Boolean embeddedMetrics;
    private Map<String, String> environment = System.getenv();
    private boolean startsCorrelations;
    private boolean skipsUnrouted;
    private Timing timing = Timing.system();
    private @Nullable Outbox outbox;

    private Builder() {}

    /**
     * Lets an adapter reach the address that the environment gives for its transport: {@code
     * EVENT_QUEUE_URL}, {@code EVENT_TOPIC_ARN} or {@code EVENT_BUS_NAME}. The one added last is
     * asked first.
     */
    public Builder adapter(Adapter adapter) {
      adapters.add(0, Objects.requireNonNull(adapter));
      return this;
    }

    /** Sends the events whose contracts name {@code transport} to {@code destination}. */
    public Builder route(Transport transport, Destination destination) {
      byTransport.put(transport, Objects.requireNonNull(destination));
      return this;
    }

    /** Routes every transport to {@code destination}, such as a bus in a test. */
    public Builder routeAll(Destination destination) {
      for (Transport transport : Transport.values()) {
        route(transport, destination);
      }
      return this;
    }

    /** Sends every version of one event type to {@code destination}, whatever its transport. */
    public Builder route(EventContract<?> contract, Destination destination) {
      byEventType.put(contract.eventType(), Objects.requireNonNull(destination));
      return this;
    }

    /**
     * Writes {@code {type, version, timestamp, service, payload}} for the contracts that name
     * {@code transport}. That form has no event id, idempotency key or {@code meta}, and its
     * version ends after the minor, as in {@code 1.0}.
     */
    public Builder compactEnvelope(Transport transport) {
      compactOn.add(Objects.requireNonNull(transport));
      return this;
    }

    /** Stores events in {@code outbox}, for its relay to send once their transaction commits. */
    public Builder outbox(Outbox outbox) {
      this.outbox = Objects.requireNonNull(outbox);
      return this;
    }

    /** Starts a new flow for a call that has no correlation id, which is otherwise an error. */
    public Builder newCorrelationIdWhenMissing() {
      startsCorrelations = true;
      return this;
    }

    /**
     * Logs a warning and drops an event that has no destination, which is otherwise an error. It is
     * still validated, and counts as not published. Meant for local runs.
     */
    public Builder warnAndSkipWhenNoDestination() {
      skipsUnrouted = true;
      return this;
    }

    /** Does for this publisher what {@link PipelineBuilder#embeddedMetrics} does. */
    public Builder embeddedMetrics(boolean on) {
      embeddedMetrics = on;
      return this;
    }

    /** Adds hooks, which wrap each call and hear of every event, published or not. */
    public Builder hooks(EventHooks hooks) {
      this.hooks.add(Objects.requireNonNull(hooks));
      return this;
    }

    /** Reads settings from these variables, in place of the process's. */
    public Builder environment(Map<String, String> variables) {
      environment = Map.copyOf(variables);
      return this;
    }

    /** Replaces the clock, sleep and randomness. */
    public Builder timing(Timing timing) {
      this.timing = Objects.requireNonNull(timing);
      return this;
    }

    /** Returns the publisher. It opens no connection until it first publishes. */
    public EventPublisher build() {
      JacksonVersion.check();
      return new EventPublisher(this);
    }
  }
}
