package dev.eventwright.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.PublishOptions;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.transport.OutgoingEvent;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;

/** Puts events in the envelopes that a real publisher writes, and takes them out again. */
final class Envelopes {
  private Envelopes() {}

  static <T> OutgoingEvent wrap(
      EventContract<T> contract, T event, PublishOptions options, Instant now) {
    InMemoryBus outbox = new InMemoryBus(now);
    EventPublisher.builder()
        .route(contract, outbox.destination())
        .newCorrelationIdWhenMissing()
        .environment(Map.of())
        .timing(outbox.timing())
        .build()
        .publish(contract, event, options);
    return outbox.published().get(0);
  }

  /** Returns a message with no ordering key, whose body nobody has checked. */
  static OutgoingEvent raw(String eventType, String body) {
    return new OutgoingEvent("", eventType, "", Instant.EPOCH, "", null, Map.of(), body);
  }

  /** Returns whether the message has the contract's type and major version. */
  static boolean isOf(EventContract<?> contract, OutgoingEvent message) {
    return message.eventType().equals(contract.eventType())
        && (!ContractCodec.of(contract).sharesType() || message.source().equals(contract.source()))
        && member(message, "eventVersion", "version") instanceof JsonString version
        && (version.value() + ".").startsWith(ContractCodec.of(contract).major() + ".");
  }

  static JsonValue payload(OutgoingEvent message) {
    return member(message, "payload", "payload");
  }

  static <T> JsonValue payload(EventContract<T> contract, T event) {
    return JsonValue.parse(new String(contract.toJson(event), UTF_8));
  }

  /** Returns what a consumer tells duplicates by. A compact envelope has no key. */
  static String identity(OutgoingEvent message) {
    return message.eventType()
        + "@"
        + message.source()
        + " "
        + member(message, "idempotencyKey", "payload");
  }

  private static JsonValue member(OutgoingEvent message, String name, String inCompactForm) {
    Map<String, JsonValue> members = ((JsonObject) JsonValue.parse(message.body())).members();
    return Objects.requireNonNull(members.get(members.containsKey(name) ? name : inCompactForm));
  }
}
