package dev.eventwright.internal.consume;

import com.fasterxml.jackson.core.JsonParser;
import dev.eventwright.EventContext;
import dev.eventwright.EventHandler;
import dev.eventwright.internal.json.Payloads;
import dev.eventwright.spi.ContractCodec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The reader and the handler of one major version of one event type. */
public record Route<T>(ContractCodec<T> codec, EventHandler<? super T> handler) {
  /** Reads and validates the payload that the parser stands on. */
  Call<T> bind(JsonParser parser, CharSequence text) throws IOException {
    return new Call<>(this, Payloads.read(codec, parser, text));
  }

  /** A valid event, ready for its handler. */
  record Call<T>(Route<T> route, T event) {
    void run(EventContext context) throws Exception {
      route.handler().handle(event, context);
    }

    @Nullable String orderingKey() {
      return route.codec().orderingKey(event);
    }

    @Nullable String idempotencyKey(@Nullable String inEnvelope) {
      return route.codec().receivedIdempotencyKey(event, inEnvelope);
    }
  }
}
