package dev.eventwright.internal.consume;

import dev.eventwright.Envelope;
import dev.eventwright.JsonValue;
import dev.eventwright.Transport;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.spi.JsonOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the event in a body exactly as a consumer does, for a tool that has no generated code. */
public final class Unwrapper {
  private final Router router;

  /**
   * An event as it was found.
   *
   * @param major the known major that reads it, if any. For an event with no version, the newest
   * @param payload null if no known major reads it, or if it is past the limits of a payload
   */
  public record Event(Envelope envelope, @Nullable Integer major, @Nullable JsonValue payload) {}

  /** Takes the known majors of each event type. */
  public Unwrapper(Map<String, Set<Integer>> majors) {
    List<Route<?>> routes = new ArrayList<>();
    majors.forEach(
        (type, known) ->
            known.forEach(
                major ->
                    routes.add(new Route<>(new AnyPayload(type, major), (event, context) -> {}))));
    router = new Router(routes, List.of(), Set.of());
  }

  /** Returns the event in a body, or says why it holds none. */
  public Event read(String body) throws UnreadableException {
    ReceivedEvent event = EnvelopeReader.read(body, router);
    Route<?> route =
        event.call != null
            ? event.call.route()
            : router.find(event.eventType(), event.eventVersion());
    return new Event(
        event,
        route == null ? null : route.codec().major(),
        event.call == null ? null : (JsonValue) event.call.event());
  }

  private static final class AnyPayload extends ContractCodec<JsonValue> {
    AnyPayload(String type, int major) {
      // Reading looks at neither the source nor the transport.
      super(JsonValue.class, type, major + ".0.0", "", Transport.SQS);
    }

    @Override
    public JsonValue read(JsonInput in) {
      return in.readJson();
    }

    @Override
    public void write(JsonValue event, JsonOutput out) {
      out.writeJson(event);
    }
  }
}
