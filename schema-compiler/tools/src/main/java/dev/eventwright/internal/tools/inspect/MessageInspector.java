package dev.eventwright.internal.tools.inspect;

import dev.eventwright.Envelope;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.consume.UnreadableException;
import dev.eventwright.internal.consume.Unwrapper;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.ContractVersions;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a message as a consumer built from the current contracts would. It unwraps and routes with
 * the runtime's own code, and validates with generated code. Not thread-safe.
 */
public final class MessageInspector implements AutoCloseable {
  private final CompiledValidators validators = new CompiledValidators();
  private final Map<String, Map<Integer, CurrentContract>> byType = new TreeMap<>();
  private final Unwrapper unwrapper;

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
  }

  /** Takes the newest version of each major. */
  public MessageInspector(List<Contract> contracts) {
    ContractVersions.newestOfEachMajor(contracts)
        .forEach(
            contract ->
                byType
                    .computeIfAbsent(contract.eventType(), type -> new TreeMap<>())
                    .put(contract.version().major(), new CurrentContract(contract, validators)));
    Map<String, Set<Integer>> majors = new HashMap<>();
    byType.forEach((type, known) -> majors.put(type, known.keySet()));
    unwrapper = new Unwrapper(majors);
  }

  /** Returns the event types that have a contract, in order. */
  public Set<String> eventTypes() {
    return Collections.unmodifiableSet(byType.keySet());
  }

  /** Returns an event's contracts by major, in order. An unknown type has none. */
  public Map<Integer, CurrentContract> majorsOf(String eventType) {
    return Collections.unmodifiableMap(byType.getOrDefault(eventType, Map.of()));
  }

  /** Finds the event in a message, and its contract. */
  public Reading read(String message) throws UnreadableException {
    Unwrapper.Event event = unwrapper.read(message);
    Integer major = event.major();
    Map<Integer, CurrentContract> majors = majorsOf(event.envelope().eventType());
    CurrentContract contract = major == null ? null : majors.get(major);
    if (event.envelope().eventVersion() == null && majors.size() > 1) {
      // A consumer reads an event that names no version with a major that accepts it.
      for (CurrentContract candidate : majors.values()) {
        contract = candidate.violations(event.payload()).isEmpty() ? candidate : contract;
      }
    }
    return new Reading(event.envelope(), contract, event.payload());
  }

  @Override
  public void close() {
    validators.close();
  }
}
