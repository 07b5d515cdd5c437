package dev.eventwright.internal.tools.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.Envelope;
import dev.eventwright.EnvelopeFormat;
import dev.eventwright.JsonValue;
import dev.eventwright.Transport;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.consume.UnreadableException;
import dev.eventwright.internal.consume.Unwrapper;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.large.Pointer;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.ContractVersions;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.transport.LargeEventStore;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a message as a consumer built from the current contracts would. It unwraps and routes with
 * the runtime's own code, and validates with generated code. Not thread-safe.
 */
public final class MessageInspector implements AutoCloseable {
  private final CompiledValidators validators = new CompiledValidators();
  private final NavigableMap<String, Map<Integer, CurrentContract>> byName = new TreeMap<>();
  private final Map<Unwrapper.Known, CurrentContract> byMajor = new HashMap<>();
  private final Unwrapper unwrapper;
  private @Nullable LargeEventStore largeEvents;

  /**
   * The event in a message.
   *
   * @param contract null if no contract has its type and major
   * @param payload null if there is no contract, or the payload is past a limit of size or nesting
   */
  public record Reading(
      Envelope envelope, @Nullable CurrentContract contract, @Nullable JsonValue payload) {
    /** Returns the payload as it may be shown, or null if no contract says what is sensitive. */
    public @Nullable JsonValue maskedPayload() {
      return contract == null || payload == null ? null : contract.masked(payload);
    }

    /** Returns what a consumer tells duplicates by, if anything. The payload must be valid. */
    public @Nullable String identity() {
      String key = businessKey(envelope.idempotencyKey());
      String id = envelope.eventId();
      if (key != null && !key.equals(id)) {
        return JsonBuilder.object("event", contract, "tenant", envelope.tenantId(), "key", key)
            .toString();
      }
      return id == null || contract == null
          ? null
          : JsonBuilder.object("event", contract, "source", sourceOfId(), "id", id).toString();
    }

    /** A CloudEvent's id is unique only with its source. */
    private @Nullable String sourceOfId() {
      return JsonPaths.at(envelope.meta(), "specversion") != null ? envelope.source() : null;
    }

    /** Returns whether the envelope's key is another than the valid payload's own. */
    public boolean hasForeignKey() {
      String sent = envelope.idempotencyKey();
      String own = sent == null || sent.equals(envelope.eventId()) ? null : businessKey(null);
      return own != null && !own.equals(sent) && !own.equals(businessKey(sent));
    }

    private @Nullable String businessKey(@Nullable String sent) {
      if (contract == null || payload == null) {
        return null;
      }
      // Binding a payload costs as much as validating it.
      return contract.hasIdempotencyKey() ? businessKey(contract.generated(), payload, sent) : sent;
    }

    private static <T> @Nullable String businessKey(
        ContractCodec<T> codec, JsonValue payload, @Nullable String sent) {
      T event = codec.fromJson(Json.escapeUnsafe(payload.toString()).getBytes(UTF_8));
      return codec.receivedIdempotencyKey(event, sent);
    }
  }

  /** Takes the newest version of each major. */
  public MessageInspector(List<Contract> contracts) {
    for (Contract contract : ContractVersions.newestOfEachMajor(contracts)) {
      int major = contract.version().major();
      CurrentContract current = new CurrentContract(contract, validators);
      byName.computeIfAbsent(contract.eventName(), name -> new TreeMap<>()).put(major, current);
      byMajor.put(
          new Unwrapper.Known(
              contract.eventType(),
              contract.source(),
              major,
              contract.sharesType(),
              contract.transport(),
              // A table's item is in no message, so no body is to be taken for one.
              contract.transport() == Transport.DYNAMODB
                  ? EnvelopeFormat.EVENTWRIGHT
                  : contract.envelope(),
              contract.match()),
          current);
    }
    Map<Unwrapper.Known, Supplier<ContractCodec<?>>> codecs = new HashMap<>();
    byMajor.forEach((known, current) -> codecs.put(known, current::generated));
    unwrapper = new Unwrapper(codecs);
  }

  /** Has large events fetched from this store. With none, they are not. */
  public void fetchFrom(@Nullable LargeEventStore store) {
    largeEvents = store;
  }

  /** Returns the events that have a contract, in order. A shared type comes as type@source. */
  public Set<String> eventTypes() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  /** Returns the contracts of one of {@link #eventTypes} by major, in order. Others have none. */
  public Map<Integer, CurrentContract> majorsOf(String eventType) {
    return Collections.unmodifiableMap(byName.getOrDefault(eventType, Map.of()));
  }

  /** Returns the contract that a user means by {@code TYPE} or {@code TYPE@MAJOR}. */
  public CurrentContract named(String event) {
    // A shared type is followed by its source, and only then by a major.
    String[] parts =
        eventTypes().contains(event) ? new String[] {event} : event.split("@(?=[^@]*$)", 2);
    Map<Integer, CurrentContract> majors = majorsOf(parts[0]);
    if (majors.isEmpty()) {
      throw new UsageException(
          "No contract has the event type %s. %s"
              .formatted(
                  Suggestions.quote(parts[0]),
                  Suggestions.didYouMean(
                      parts[0],
                      eventTypes(),
                      "Write it as its eventType, or as eventType@source if two sources use that.")));
    }
    Optional<CurrentContract> chosen =
        parts.length == 2
            ? ContractLoader.parseVersion(parts[1]).map(version -> majors.get(version.major()))
            : majors.values().stream().findFirst().filter(only -> majors.size() == 1);
    String choices =
        majors.keySet().stream()
            .map(major -> parts[0] + "@" + major)
            .collect(Collectors.joining(" or "));
    return chosen.orElseThrow(
        () -> new UsageException("Name one of the contract's majors: " + choices + "."));
  }

  /** Returns the envelope's type, with its source if the contracts have that type from several. */
  public String nameOf(Envelope envelope) {
    String prefix = envelope.eventType() + "@";
    boolean shared = !byName.subMap(prefix, prefix + Character.MAX_VALUE).isEmpty();
    return shared ? prefix + Objects.toString(envelope.source(), "") : envelope.eventType();
  }

  /** Finds the event in a message, and its contract. */
  public Reading read(CapturedMessage message) throws UnreadableException, NotFetchedException {
    CapturedMessage whole = fetched(message);
    Unwrapper.Event event = unwrapper.read(whole.body(), whole.attributes());
    return new Reading(event.envelope(), byMajor.get(event.known()), event.payload());
  }

  /** Whoever sent the message chose the bucket, so only the store's own list is trusted. */
  private CapturedMessage fetched(CapturedMessage message) throws NotFetchedException {
    try {
      Pointer pointer = Pointer.find(message.body());
      if (pointer == null) {
        return message;
      }
      if (largeEvents == null) {
        throw new NotFetchedException(
            "The event is in the bucket "
                + LogText.id(pointer.location().bucket())
                + ", which --large-events does not name.");
      }
      return new CapturedMessage(
          pointer.resolve(largeEvents),
          pointer.attributes().isEmpty() ? message.attributes() : pointer.attributes());
    } catch (RuntimeException failure) {
      throw new NotFetchedException(String.valueOf(failure.getMessage()));
    }
  }

  @Override
  public void close() {
    validators.close();
  }
}
