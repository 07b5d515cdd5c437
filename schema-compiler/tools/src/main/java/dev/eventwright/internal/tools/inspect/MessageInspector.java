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
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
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
    for (Contract contract : ContractVersions.newestOfEachMajor(contracts)) {
      int major = contract.version().major();
      CurrentContract current = new CurrentContract(contract, validators);
      byName.computeIfAbsent(contract.eventName(), name -> new TreeMap<>()).put(major, current);
      byMajor.put(
          new Unwrapper.Known(
              contract.eventType(), contract.source(), major, contract.sharesType()),
          current);
    }
    unwrapper = new Unwrapper(byMajor.keySet());
  }

  /** Returns the events that have a contract, in order. A shared type comes as type@source. */
  public Set<String> eventTypes() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  /** Returns the contracts of one of {@link #eventTypes} by major, in order. Others have none. */
  public Map<Integer, CurrentContract> majorsOf(String eventType) {
    return Collections.unmodifiableMap(byName.getOrDefault(eventType, Map.of()));
  }

  /** Returns the envelope's type, with its source if the contracts have that type from several. */
  public String nameOf(Envelope envelope) {
    String prefix = envelope.eventType() + "@";
    boolean shared = !byName.subMap(prefix, prefix + Character.MAX_VALUE).isEmpty();
    return shared ? prefix + Objects.toString(envelope.source(), "") : envelope.eventType();
  }

  /** Finds the event in a message, and its contract. */
  public Reading read(String message) throws UnreadableException {
    Unwrapper.Event event = unwrapper.read(message);
    Map<Integer, CurrentContract> majors = majorsOf(nameOf(event.envelope()));
    CurrentContract contract = byMajor.get(event.known());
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
