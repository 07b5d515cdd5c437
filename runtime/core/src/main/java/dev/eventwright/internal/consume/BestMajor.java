package dev.eventwright.internal.consume;

import dev.eventwright.InvalidEventException;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.json.Payloads;
import dev.eventwright.spi.ContractCodec;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the major version that reads a payload which names none: the one that accepts it and
 * keeps the most of it, and of those the newest. Accepting is not enough, because a major that
 * renamed an optional property accepts the other's events and skips that value.
 */
final class BestMajor {
  private static final int REJECTED = -1;

  private BestMajor() {}

  /** Returns the newest route if none accepts the payload, so that it reports the violations. */
  static Route<?> of(List<Route<?>> majors, String json) {
    Route<?> best = majors.get(0);
    int mostKept = Integer.MIN_VALUE;
    for (Route<?> route : majors) {
      int kept = valuesKept(route.codec(), json);
      if (kept > mostKept || (kept == mostKept && route.codec().major() > best.codec().major())) {
        best = route;
        mostKept = kept;
      }
    }
    return best;
  }

  private static <T> int valuesKept(ContractCodec<T> codec, String json) {
    T event = null;
    try {
      event = Payloads.read(codec, json);
      return shared(JsonValue.parse(Payloads.write(codec, event)), JsonValue.parse(json));
    } catch (InvalidEventException | IllegalArgumentException invalid) {
      return event == null ? REJECTED : 0;
    }
  }

  /** Counts the positions that both values have. A default that was filled in is not among them. */
  private static int shared(JsonValue kept, @Nullable JsonValue sent) {
    int count = sent == null ? 0 : 1;
    if (kept instanceof JsonObject object && sent instanceof JsonObject other) {
      for (Map.Entry<String, JsonValue> member : object.members().entrySet()) {
        count += shared(member.getValue(), other.members().get(member.getKey()));
      }
    } else if (kept instanceof JsonArray array && sent instanceof JsonArray other) {
      for (int i = 0; i < Math.min(array.items().size(), other.items().size()); i++) {
        count += shared(array.items().get(i), other.items().get(i));
      }
    }
    return count;
  }
}
