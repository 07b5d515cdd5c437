package dev.eventwright.internal.tools.catalog;

import dev.eventwright.Trigger;
import dev.eventwright.internal.tools.consumers.ConsumerRecord;
import dev.eventwright.internal.tools.consumers.ConsumerRecord.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog shows of a consumer.
 *
 * @param className null for one that is listed in a file, and not compiled
 */
public record CatalogConsumer(
    String name,
    @Nullable String className,
    @Nullable Trigger trigger,
    List<Event> handles,
    List<Event> upcasts,
    List<Event> publishes) {
  /** Returns the consumer that the annotation processor recorded. */
  public static CatalogConsumer of(ConsumerRecord record) {
    return new CatalogConsumer(
        record.operation(),
        record.className(),
        record.trigger(),
        record.handles(),
        record.upcasts(),
        record.publishes());
  }
}
