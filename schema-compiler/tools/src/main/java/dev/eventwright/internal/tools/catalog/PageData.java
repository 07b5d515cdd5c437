package dev.eventwright.internal.tools.catalog;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.Trigger;
import dev.eventwright.internal.compiler.gate.VersionHistory;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.json.Fields;
import dev.eventwright.internal.model.json.IndentedJson;
import dev.eventwright.internal.tools.consumers.ConsumerRecord.Event;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON that the page's script shows. It holds no path of this machine, and no time. */
final class PageData {
  private final SchemaTable schemas = new SchemaTable();

  private PageData() {}

  static JsonValue of(
      String title, List<List<VersionHistory.Entry>> events, List<CatalogConsumer> consumers) {
    PageData data = new PageData();
    return new Fields()
        .put("title", title)
        .put("events", each(events, versions -> new JsonArray(each(versions, data::version))))
        .put("consumers", each(consumers, PageData::consumer))
        .put("schemas", data.schemas.rows())
        .toJson();
  }

  private JsonValue version(VersionHistory.Entry entry) {
    Contract contract = entry.contract();
    return new Fields()
        .put("type", contract.eventType())
        .put("number", contract.version().toString())
        .put("major", Integer.toString(contract.version().major()))
        .put("source", contract.source())
        .put("transport", word(contract.transport()))
        .put("description", contract.description())
        .put("owner", contract.owner())
        .put("deprecated", contract.deprecated())
        .put("compatibility", word(contract.compatibility()))
        .put("wireVersion", contract.wireVersion())
        .put("orderingKey", contract.orderingKey())
        .put("idempotencyKey", texts(contract.idempotencyKey(), key -> key))
        .put("payload", schemas.numberOf(contract.payload()))
        .put("examples", texts(contract.examples(), one -> IndentedJson.write(one.value()).strip()))
        .put("draft", flag(!entry.released()))
        .put("retired", flag(entry.retired()))
        .put("changes", each(entry.changes(), PageData::note))
        .put("edits", each(entry.edits(), PageData::note))
        .toJson();
  }

  private static JsonValue note(VersionHistory.Note note) {
    BreakDirection direction = note.direction();
    return new Fields()
        .put("text", note.text())
        .put("rule", note.rule())
        .put("direction", direction == null ? null : word(direction))
        .put("excuse", note.excuse())
        .put("counterexample", Objects.toString(note.counterexample(), null))
        .toJson();
  }

  private static JsonValue consumer(CatalogConsumer consumer) {
    Trigger trigger = consumer.trigger();
    return new Fields()
        .put("name", consumer.name())
        .put("className", consumer.className())
        .put("trigger", trigger == null ? null : trigger.name())
        .put("handles", each(consumer.handles(), PageData::event))
        .put("upcasts", each(consumer.upcasts(), PageData::event))
        .put("publishes", each(consumer.publishes(), PageData::event))
        .toJson();
  }

  private static JsonValue event(Event event) {
    return new Fields()
        .put("type", event.eventType())
        .put("major", Integer.toString(event.major()))
        .toJson();
  }

  private static <T> List<JsonValue> each(Collection<T> items, Function<T, JsonValue> write) {
    return items.stream().map(write).toList();
  }

  static <T> List<JsonValue> texts(Collection<T> items, Function<? super T, String> write) {
    return each(items, item -> new JsonString(write.apply(item)));
  }

  static @Nullable JsonValue flag(boolean set) {
    return set ? new JsonBoolean(true) : null;
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
