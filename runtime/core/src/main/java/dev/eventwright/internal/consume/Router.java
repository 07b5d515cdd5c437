package dev.eventwright.internal.consume;

import dev.eventwright.ItemChange;
import dev.eventwright.Transport;
import dev.eventwright.internal.json.Json;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.transport.Delivery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the route for an event's type and version, or for a change to a table. */
public final class Router {
  private static final int LONGEST_MAJOR = 9;

  private final Map<String, List<Route<?>>> byType = new HashMap<>();
  private final List<TableRoute> tableRoutes;
  private final Set<String> skippedTypes;
  private final @Nullable ContractCodec<?> firstCodec;

  public Router(List<Route<?>> routes, List<TableRoute> tableRoutes, Set<String> skippedTypes) {
    this.tableRoutes = List.copyOf(tableRoutes);
    this.skippedTypes = Set.copyOf(skippedTypes);
    this.firstCodec = routes.isEmpty() ? null : routes.get(0).codec();
    for (Route<?> route : routes) {
      String type = route.codec().eventType();
      int major = route.codec().major();
      List<Route<?>> majors = byType.get(type);
      if (majors == null) {
        majors = new ArrayList<>(2);
        byType.put(type, majors);
      }
      if (withMajor(majors, major) != null) {
        throw new IllegalStateException(type + " " + major + ".x has two handlers. Keep one.");
      }
      majors.add(route);
    }
  }

  public Set<String> eventTypes() {
    return Set.copyOf(byType.keySet());
  }

  /**
   * Returns the route for any minor or patch of a known major. An event with no version, which came
   * with no envelope, gets any major, and {@link #bestMajor} then decides.
   */
  @Nullable Route<?> find(String type, @Nullable String version) {
    List<Route<?>> majors = byType.get(type);
    if (majors == null) {
      return null;
    }
    if (version == null) {
      return majors.get(0);
    }
    return withMajor(majors, majorOf(version));
  }

  /**
   * Returns the most specific table route, else the handler that has none, else null. Beside table
   * routes, only a handler of a {@code dynamodb} contract takes what is left.
   */
  @Nullable Route<?> find(ItemChange change) throws UnreadableException {
    for (TableRoute candidate : tableRoutes) {
      if (candidate.matches(change)) {
        return candidate.route();
      }
    }
    Route<?> found = null;
    for (List<Route<?>> majors : byType.values()) {
      for (Route<?> route : majors) {
        if (tableRoutes.isEmpty() || route.codec().transport() == Transport.DYNAMODB) {
          if (found != null && !found.codec().eventType().equals(route.codec().eventType())) {
            throw new UnreadableException("could go to several handlers. Give each a table");
          }
          found = route;
        }
      }
    }
    return found;
  }

  /**
   * Returns the route for a payload that names no version, among the majors of the route that was
   * found. A table route has no rivals.
   *
   * @param json a text that starts with the payload
   */
  @Nullable Route<?> bestMajor(@Nullable Route<?> found, String json) throws IOException {
    List<Route<?>> majors = found == null ? null : byType.get(found.codec().eventType());
    return majors != null && majors.size() > 1 && majors.contains(found)
        ? BestMajor.of(majors, Json.objectAt(json, 0))
        : found;
  }

  /** Returns whether some table route takes changes of this table, of whatever kind. */
  boolean namesTable(String table) {
    for (TableRoute candidate : tableRoutes) {
      if (candidate.matches(table)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the major versions of a type that have a handler, the lowest first. */
  public List<Integer> majorsOf(String type) {
    return byType.getOrDefault(type, List.of()).stream()
        .map(route -> route.codec().major())
        .sorted()
        .toList();
  }

  /** Returns the handled types whose contract has an {@code orderingKey}. */
  public Set<String> orderedEventTypes() {
    Set<String> ordered = new HashSet<>();
    for (List<Route<?>> majors : byType.values()) {
      for (Route<?> route : majors) {
        if (hasOrderingKey(route.codec())) {
          ordered.add(route.codec().eventType());
        }
      }
    }
    return Set.copyOf(ordered);
  }

  /** Returns the key that a delivery's contract orders it by, if it is valid and has one. */
  public @Nullable String orderingKey(Delivery delivery) {
    try {
      Route.Call<?> call = EnvelopeReader.read(delivery, this).call;
      return call == null ? null : call.orderingKey();
    } catch (UnreadableException | RuntimeException | StackOverflowError unreadable) {
      // It is dead-lettered when it runs.
      return null;
    }
  }

  /** Generated code states this only by overriding a method. It is asked once, at start-up. */
  private static boolean hasOrderingKey(ContractCodec<?> codec) {
    try {
      return codec.getClass().getMethod("orderingKey", Object.class).getDeclaringClass()
          != ContractCodec.class;
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** Returns the likeliest contract of an event that is yet to be read: many have no other. */
  @Nullable ContractCodec<?> firstCodec() {
    return firstCodec;
  }

  boolean knows(String type) {
    return byType.containsKey(type);
  }

  boolean skips(String type) {
    return skippedTypes.contains(type);
  }

  private static @Nullable Route<?> withMajor(List<Route<?>> routes, int major) {
    for (int i = 0; i < routes.size(); i++) {
      if (routes.get(i).codec().major() == major) {
        return routes.get(i);
      }
    }
    return null;
  }

  /** Returns the number before the first dot, or -1 if that is not a number. */
  static int majorOf(String version) {
    int dot = version.indexOf('.');
    int end = dot < 0 ? version.length() : dot;
    if (end == 0 || end > LONGEST_MAJOR) {
      return -1;
    }
    int major = 0;
    for (int i = 0; i < end; i++) {
      char digit = version.charAt(i);
      if (digit < '0' || digit > '9') {
        return -1;
      }
      major = major * 10 + (digit - '0');
    }
    return major;
  }
}
