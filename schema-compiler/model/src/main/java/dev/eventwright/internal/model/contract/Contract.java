package dev.eventwright.internal.model.contract;

import dev.eventwright.JsonValue;
import dev.eventwright.Transport;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of one event. The components follow the keys of the contract file.
 *
 * @param location where the contract starts
 * @param keyLocations where each key that is written stands; {@code version} is under {@code
 *     eventVersion}
 * @param deprecated the reason, empty for a plain {@code true}, or null when not deprecated
 * @param idempotencyKey empty when there is none
 */
public record Contract(
    Location location,
    Map<String, Location> keyLocations,
    String eventType,
    Version version,
    String source,
    Transport transport,
    @Nullable String description,
    @Nullable String owner,
    @Nullable String deprecated,
    @Nullable String javaName,
    @Nullable String wireVersion,
    Compatibility compatibility,
    @Nullable String orderingKey,
    List<String> idempotencyKey,
    Schema payload,
    List<Example> examples,
    List<Waiver> waivers) {

  /**
   * An entry of {@code examples}, or a part of one.
   *
   * @param parts its members by name, or its items by index
   */
  public record Example(Location location, JsonValue value, Map<String, Example> parts) {}

  /** Copies the collections. */
  public Contract {
    keyLocations = Map.copyOf(keyLocations);
    idempotencyKey = List.copyOf(idempotencyKey);
    examples = List.copyOf(examples);
    waivers = List.copyOf(waivers);
  }

  /** Returns where a key stands, or where the contract starts when the key is left out. */
  public Location locationOf(String key) {
    return keyLocations.getOrDefault(key, location);
  }

  /** Returns this contract as if all of its keys stood in one place. */
  public Contract at(Location place) {
    return new Contract(
        place,
        Map.of(),
        eventType,
        version,
        source,
        transport,
        description,
        owner,
        deprecated,
        javaName,
        wireVersion,
        compatibility,
        orderingKey,
        idempotencyKey,
        payload,
        examples,
        waivers);
  }

  @Override
  public String toString() {
    return eventType + " " + version;
  }
}
