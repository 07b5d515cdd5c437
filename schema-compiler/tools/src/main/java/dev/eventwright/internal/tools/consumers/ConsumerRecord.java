package dev.eventwright.internal.tools.consumers;

import dev.eventwright.Idempotency;
import dev.eventwright.Trigger;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code @EventConsumer} class, as the annotation processor saw it.
 *
 * @param location its annotation, or its record if the source is not at hand
 * @param handler its Lambda entry point, if it has one that Lambda can start
 * @param maxAttempts 0 when the annotation leaves it out
 * @param adapters the simple names of the adapters that are wired in
 * @param publishes the events whose generated publishers it holds
 * @param tables the distinct table names and patterns of its routes
 */
public record ConsumerRecord(
    Location location,
    String operation,
    String className,
    @Nullable Trigger trigger,
    @Nullable String handler,
    int maxAttempts,
    Idempotency idempotency,
    List<String> adapters,
    List<Event> handles,
    List<Event> upcasts,
    List<Event> publishes,
    List<String> tables) {

  /**
   * One major version of an event.
   *
   * @param source empty if it is not known, as in a record that 0.1.0 wrote
   */
  public record Event(String eventType, String source, int major) {
    /** Returns whether this may be some major of the contract's event. */
    public boolean isOf(Contract contract) {
      return eventType.equals(contract.eventType())
          && (source.isEmpty() || source.equals(contract.source()));
    }

    @Override
    public String toString() {
      return eventType + " " + major + ".x";
    }
  }

  /** Returns every event that it takes, with a handler or with an upcaster. */
  public List<Event> consumes() {
    return Stream.concat(handles.stream(), upcasts.stream()).toList();
  }
}
