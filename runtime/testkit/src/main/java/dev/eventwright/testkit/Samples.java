package dev.eventwright.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.EventContract;
import dev.eventwright.InvalidEventException;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.payload.PayloadSamples;
import dev.eventwright.spi.ContractCodec;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes valid events for any generated contract. One seed gives the same events for a contract on
 * every machine, whichever other contracts are sampled. Not safe on many threads.
 */
public final class Samples {
  private static final int TRIES = 20;

  private final long seed;
  private final Map<EventContract<?>, Series> series = new HashMap<>();

  /** Starts the events of this seed. */
  public Samples(long seed) {
    this.seed = seed;
  }

  /**
   * Returns the contract's next event. Optional properties are sometimes absent. Its idempotency
   * key is new, unless the contract allows too few.
   *
   * @throws IllegalArgumentException if no valid event was found
   */
  public <T> T next(EventContract<T> contract) {
    ContractCodec<T> codec = ContractCodec.of(contract);
    Series drawn = series.computeIfAbsent(contract, unused -> start(codec));
    T found = null;
    InvalidEventException refusal = null;
    for (int i = 0; i < TRIES; i++) {
      JsonValue payload = drawn.payloads().draw(drawn.random()).orElse(null);
      try {
        if (payload != null) {
          T event = contract.fromJson(payload.toString().getBytes(UTF_8));
          // Reading fills in defaults, which can break a rule on the whole object.
          contract.toJson(event);
          found = event;
          String key = codec.idempotencyKey(event);
          if (key == null || drawn.keys().add(key)) {
            break;
          }
        }
      } catch (InvalidEventException invalid) {
        refusal = invalid;
      }
    }
    if (found == null) {
      throw new IllegalArgumentException(
          "No valid sample of %s was found. Add an entry to the contract's `examples`."
              .formatted(contract),
          refusal);
    }
    return found;
  }

  /** Returns the contract's next {@code count} events. */
  public <T> List<T> next(EventContract<T> contract, int count) {
    return Stream.generate(() -> next(contract)).limit(count).toList();
  }

  private Series start(ContractCodec<?> codec) {
    String schema = codec.schemaForSamples();
    if (schema == null) {
      throw new IllegalArgumentException(
          codec + " carries no schema. Generate it with the test kit's version of Eventwright.");
    }
    // The first numbers of neighbouring seeds are alike, so the seed is spread out.
    Random random = new Random(seed * 0x9E3779B97F4A7C15L + codec.eventType().hashCode());
    return new Series(PayloadSamples.ofSchema(schema), random, new HashSet<>());
  }

  private record Series(PayloadSamples payloads, Random random, Set<String> keys) {}
}
