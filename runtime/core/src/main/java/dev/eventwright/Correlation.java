package dev.eventwright;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.TraceHeaders;
import dev.eventwright.internal.consume.ArrivedPayload;
import dev.eventwright.internal.consume.HandledEvent;
import dev.eventwright.internal.observe.LogContext;
import dev.eventwright.internal.publish.EventIds;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ids that tie the events of one flow together. Whatever a thread publishes inherits them from
 * its current correlation.
 *
 * <p>A handler runs with the correlation of its event. Where a flow starts, or moves to another
 * thread, use {@link #run}, {@link #call} or {@link #open}. Instances are immutable.
 *
 * <pre>{@code
 * String eventId = Correlation.ofHttpRequest(headers).call(() -> orders.publish(order));
 * }</pre>
 */
public final class Correlation {
  private static final ThreadLocal<@Nullable Scope> CURRENT = new ThreadLocal<>();

  private final String correlationId;
  private final @Nullable String causationId;
  private final @Nullable String tenantId;
  private final @Nullable String traceId;
  private final Map<String, String> traceHeaders;

  /** Set on a delivery's correlation before its handler runs, and passed on to every copy. */
  @Nullable HandledEvent handled;

  private Correlation(
      @Nullable HandledEvent handled,
      String correlationId,
      @Nullable String causationId,
      @Nullable String tenantId,
      @Nullable String traceId,
      Map<String, String> traceHeaders) {
    this.handled = handled;
    this.correlationId = correlationId;
    this.causationId = causationId;
    this.tenantId = tenantId;
    this.traceId = traceId;
    this.traceHeaders = traceHeaders;
  }

  /** Returns a correlation with this id, which must not be blank, and no others. */
  public static Correlation of(String correlationId) {
    if (correlationId.isBlank()) {
      throw new IllegalArgumentException("A correlation id must not be blank.");
    }
    return new Correlation(null, correlationId, null, null, null, Map.of());
  }

  /**
   * Returns the correlation of an HTTP request, with its trace headers. The id is the first of: the
   * header {@code x-correlation-id}, the header {@code correlation-id}, the fallbacks in order, a
   * new id. One that is blank, has control characters or is over 256 characters is passed over.
   *
   * @param header returns a header's value whatever its letter case, or null, as a servlet's {@code
   *     request::getHeader} does
   * @param fallbackIds on Lambda, API Gateway's request id and then Lambda's
   */
  public static Correlation ofHttpRequest(
      Function<String, @Nullable String> header, @Nullable String... fallbackIds) {
    String id = usableId(header.apply("x-correlation-id"));
    if (id == null) {
      id = usableId(header.apply("correlation-id"));
    }
    for (int i = 0; id == null && i < fallbackIds.length; i++) {
      id = usableId(fallbackIds[i]);
    }
    return of(id != null ? id : EventIds.next()).withTraceHeaders(header);
  }

  /**
   * Does what {@link #ofHttpRequest(Function, String...)} does, for headers in a map whose keys are
   * in any letter case. API Gateway gives null for a request with none.
   */
  public static Correlation ofHttpRequest(
      @Nullable Map<String, String> headers, @Nullable String... fallbackIds) {
    Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (headers != null) {
      anyCase.putAll(headers);
    }
    return ofHttpRequest(anyCase::get, fallbackIds);
  }

  private static @Nullable String usableId(@Nullable String candidate) {
    String id = candidate == null ? "" : candidate.strip();
    return LogText.id(id).equals(id) ? id : null;
  }

  /** Returns this thread's correlation, if it is in a handler or an open scope. */
  public static Optional<Correlation> current() {
    Scope scope = CURRENT.get();
    return scope == null ? Optional.empty() : Optional.of(scope.correlation);
  }

  /** Returns how an event arrived, if this thread works for the handler that was given it. */
  static @Nullable ArrivedPayload arrivedAs(Object event, String eventType) {
    // A handler may have opened a correlation of its own.
    for (Scope scope = CURRENT.get(); scope != null; scope = scope.outer) {
      HandledEvent handled = scope.correlation.handled;
      ArrivedPayload arrived = handled == null ? null : handled.arrivedAs(event, eventType);
      if (arrived != null) {
        return arrived;
      }
    }
    return null;
  }

  /** Returns the id of the flow. */
  public String correlationId() {
    return correlationId;
  }

  /** Returns the id of the event that causes whatever is published now. */
  public @Nullable String causationId() {
    return causationId;
  }

  /** Returns the tenant that the flow belongs to. */
  public @Nullable String tenantId() {
    return tenantId;
  }

  /** Returns the id of the trace that the flow is part of. */
  public @Nullable String traceId() {
    return traceId;
  }

  /**
   * Returns those of {@code traceparent}, {@code tracestate} and {@code X-Amzn-Trace-Id} that the
   * flow has, by these names. They travel with whatever is published.
   */
  public Map<String, String> traceHeaders() {
    return traceHeaders;
  }

  /** Returns this correlation with another causation id. */
  public Correlation withCausationId(@Nullable String id) {
    return Objects.equals(id, causationId)
        ? this
        : new Correlation(handled, correlationId, id, tenantId, traceId, traceHeaders);
  }

  /** Returns this correlation with another tenant id. */
  public Correlation withTenantId(@Nullable String id) {
    return Objects.equals(id, tenantId)
        ? this
        : new Correlation(handled, correlationId, causationId, id, traceId, traceHeaders);
  }

  /** Returns this correlation with another trace id. */
  public Correlation withTraceId(@Nullable String id) {
    return Objects.equals(id, traceId)
        ? this
        : new Correlation(handled, correlationId, causationId, tenantId, id, traceHeaders);
  }

  /**
   * Returns this correlation with other {@link #traceHeaders()}, and with their trace id if it had
   * none. A malformed header is left out.
   *
   * @param header returns a header's value by its name, or null
   */
  public Correlation withTraceHeaders(Function<String, @Nullable String> header) {
    Map<String, String> headers = TraceHeaders.read(header);
    String id = traceId != null ? traceId : TraceHeaders.traceId(headers);
    return new Correlation(handled, correlationId, causationId, tenantId, id, headers);
  }

  /** Runs {@code work} on this thread, with this as the current correlation. */
  public void run(Runnable work) {
    Scope scope = open();
    try (scope) {
      work.run();
    }
  }

  /**
   * Does what {@link #run} does, and returns the result of {@code work} or throws what it throws.
   */
  public <T extends @Nullable Object, E extends Exception> T call(Work<T, E> work) throws E {
    Scope scope = open();
    try (scope) {
      return work.call();
    }
  }

  /**
   * Returns an executor whose tasks run with the correlation, and the logging MDC, that the
   * submitting thread had when it submitted them.
   */
  public static Executor carriedInto(Executor executor) {
    Objects.requireNonNull(executor);
    return task -> {
      Correlation carried = current().orElse(null);
      executor.execute(LogContext.carry(carried == null ? task : () -> carried.run(task)));
    };
  }

  /**
   * Makes this the thread's correlation until the same thread closes the scope. For that time the
   * logging MDC has {@code correlationId}, and {@code tenantId} if there is one.
   */
  public Scope open() {
    // The MDC's key traceId is left to tracers, which set it themselves.
    LogContext ids =
        LogContext.open().put("correlationId", correlationId).put("tenantId", tenantId);
    Scope scope = new Scope(this, CURRENT.get(), ids);
    CURRENT.set(scope);
    return scope;
  }

  /**
   * Work for {@link Correlation#call}. Unlike a {@code Callable}, it makes the caller handle only
   * the checked exception that it throws.
   *
   * @param <T> its result
   * @param <E> what it throws
   */
  @FunctionalInterface
  public interface Work<T extends @Nullable Object, E extends Exception> {
    /** Does the work. */
    T call() throws E;
  }

  /** The time during which a correlation is current. */
  public static final class Scope implements AutoCloseable {
    private final Correlation correlation;
    private final @Nullable Scope outer;
    private final LogContext ids;

    private Scope(Correlation correlation, @Nullable Scope outer, LogContext ids) {
      this.correlation = correlation;
      this.outer = outer;
      this.ids = ids;
    }

    /** Brings back the correlation that was current before. */
    @Override
    public void close() {
      CURRENT.set(outer);
      ids.close();
    }
  }
}
