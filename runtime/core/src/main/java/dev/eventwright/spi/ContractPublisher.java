package dev.eventwright.spi;

import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.PublishOptions;
import dev.eventwright.PublishResult;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * Publishes the events of one contract: the base of every generated publisher. It is thread-safe.
 * {@link EventPublisher} says what each method throws.
 *
 * @param <T> the event's record
 */
public abstract class ContractPublisher<T> {
  private final EventPublisher publisher;
  private final EventContract<T> contract;

  /** Publishes the events of {@code contract} through {@code publisher}. */
  protected ContractPublisher(EventPublisher publisher, EventContract<T> contract) {
    this.publisher = Objects.requireNonNull(publisher, "publisher");
    this.contract = Objects.requireNonNull(contract, "contract");
  }

  /** Throws if its events have no destination. Call it at start-up, to fail early. */
  public final void requireDestination() {
    publisher.requireDestination(contract);
  }

  /** Validates and publishes an event, and returns its id. Throws if either step fails. */
  public final String publish(T event) {
    return publish(event, PublishOptions.defaults());
  }

  /** Does what {@link #publish(Object)} does, with options. */
  public final String publish(T event, PublishOptions options) {
    return publisher.publish(contract, event, options);
  }

  /** Validates all the events, publishes them, and returns their ids. Throws if any fails. */
  public final List<String> publishAll(Collection<? extends T> events) {
    return publishAll(events, PublishOptions.defaults());
  }

  /** Does what {@link #publishAll(Collection)} does, with options. */
  public final List<String> publishAll(Collection<? extends T> events, PublishOptions options) {
    return publisher.publishAll(contract, events, options);
  }

  /**
   * Does what {@link #publishAll(Collection)} does, with options for each event, such as its id.
   */
  public final List<String> publishAll(
      Collection<? extends T> events, Function<? super T, PublishOptions> optionsOf) {
    return publisher.publishAll(contract, events, optionsOf);
  }

  /** Validates and publishes an event. A failure is logged and returned, never thrown. */
  public final PublishResult tryPublish(T event) {
    return tryPublish(event, PublishOptions.defaults());
  }

  /** Does what {@link #tryPublish(Object)} does, with options. */
  public final PublishResult tryPublish(T event, PublishOptions options) {
    return publisher.tryPublish(contract, event, options);
  }
}
