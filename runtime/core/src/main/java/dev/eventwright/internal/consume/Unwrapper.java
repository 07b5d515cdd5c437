package dev.eventwright.internal.consume;

import dev.eventwright.Envelope;
import dev.eventwright.EnvelopeFormat;
import dev.eventwright.JsonValue;
import dev.eventwright.Transport;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.Payloads;
import dev.eventwright.spi.BareMatch;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.spi.JsonOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the event in a body exactly as a consumer does, for a tool that has no generated code. */
public final class Unwrapper {
  private final Router router;

  /** One major version of an event that has a contract. */
  public record Known(
      String eventType,
      String source,
      int major,
      boolean sharesType,
      Transport transport,
      EnvelopeFormat envelope,
      @Nullable BareMatch match) {}

  /**
   * An event as it was found.
   *
   * @param payload null if no known major reads it, or if it is past the limits of a payload
   */
  public record Event(Envelope envelope, @Nullable Known known, @Nullable JsonValue payload) {}

  /**
   * Takes each major with its generated codec. That is asked for only where the consumer's choice
   * depends on the schema, since a tool must compile it first.
   */
  public Unwrapper(Map<Known, Supplier<ContractCodec<?>>> majors) {
    List<Route<?>> routes = new ArrayList<>();
    majors.forEach(
        (known, generated) ->
            routes.add(new Route<>(new AnyPayload(known, generated), (event, context) -> {})));
    router = new Router(routes, List.of(), Set.of(), List.of());
  }

  /** Returns the event in a body, or says why it holds none. */
  public Event read(String body) throws UnreadableException {
    return read(body, Map.of());
  }

  /** Returns the event in a message, or says why it holds none. */
  public Event read(String body, Map<String, String> attributes) throws UnreadableException {
    ReceivedEvent event = EnvelopeReader.read(new CapturedMessage(body, attributes, null), router);
    Route<?> route =
        event.call != null
            ? event.call.route()
            : router.find(event.eventType(), event.eventVersion(), event.source);
    return new Event(
        event,
        route == null ? null : ((AnyPayload) route.codec()).known,
        event.call == null ? null : (JsonValue) event.call.event());
  }

  private static final class AnyPayload extends ContractCodec<JsonValue> {
    private final Known known;
    private final Supplier<ContractCodec<?>> generated;

    AnyPayload(Known known, Supplier<ContractCodec<?>> generated) {
      super(
          JsonValue.class,
          known.eventType(),
          known.major() + ".0.0",
          known.source(),
          known.transport());
      this.known = known;
      this.generated = generated;
    }

    @Override
    public boolean sharesType() {
      return known.sharesType();
    }

    @Override
    public EnvelopeFormat declaredEnvelope() {
      return known.envelope();
    }

    @Override
    public @Nullable BareMatch match() {
      return known.match();
    }

    @Override
    public JsonValue read(JsonInput in) {
      return in.readJson();
    }

    /** Writes what the generated code keeps of a payload, and throws if that refuses it. */
    @Override
    public void write(JsonValue event, JsonOutput out) {
      out.writeJson(JsonValue.parse(kept(generated.get(), Json.escapeUnsafe(event.toString()))));
    }

    private static <T> String kept(ContractCodec<T> codec, String payload) {
      return Payloads.write(codec, Payloads.read(codec, payload));
    }
  }
}
