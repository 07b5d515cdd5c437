package dev.eventwright.internal.tools.consumers;

import dev.eventwright.Trigger;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.tools.consumers.ConsumerRecord.Event;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that is compiled, or listed in a file.
 *
 * @param className null for one that is listed
 */
public record KnownConsumer(
    String name,
    @Nullable String className,
    @Nullable Trigger trigger,
    List<Event> handles,
    List<Event> upcasts,
    List<Event> publishes) {

  /** Returns the consumer that the annotation processor recorded. */
  static KnownConsumer of(ConsumerRecord record) {
    return new KnownConsumer(
        record.operation(),
        record.className(),
        record.trigger(),
        record.handles(),
        record.upcasts(),
        record.publishes());
  }

  /** Returns whether it has a handler or an upcaster for the contract's major. */
  boolean reads(Contract contract) {
    return Stream.concat(handles.stream(), upcasts.stream())
        .anyMatch(event -> event.isOf(contract) && event.major() == contract.version().major());
  }
}
