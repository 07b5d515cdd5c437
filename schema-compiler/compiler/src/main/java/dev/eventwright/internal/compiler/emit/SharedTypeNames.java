package dev.eventwright.internal.compiler.emit;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.ShapeRule;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Names the shared types: released ones as they were released, and then the newcomers. */
final class SharedTypeNames {
  private final TopLevelNames names;
  private final Map<Contract, NamedShape> events;
  private final ReleasedNames released;
  private final Diagnostics diagnostics;

  /** The events must have their names already. */
  SharedTypeNames(
      TopLevelNames names,
      Map<Contract, NamedShape> events,
      ReleasedNames released,
      Diagnostics diagnostics) {
    this.names = names;
    this.events = events;
    this.released = released;
    this.diagnostics = diagnostics;
  }

  /**
   * Returns each shape's name.
   *
   * @param someEvents whether these are only some of a producer's events. Eventwright 0.1.0 named
   *     their types without regard to the others, and so those names come first
   */
  Map<NamedShape, String> of(List<NamedShape> shapes, boolean someEvents) {
    Map<NamedShape, String> earliest = namedByFirstRelease(shapes);
    Map<NamedShape, String> kept = new HashMap<>();
    for (NamedShape shape : shapes) {
      released
          .kept(shape)
          .filter(type -> type.enclosing().isEmpty())
          .map(
              type ->
                  type.api().isExact() && !someEvents
                      ? type.name()
                      : earliest.getOrDefault(shape, type.name()))
          .filter(this::take)
          .ifPresent(name -> kept.put(shape, name));
    }
    kept.putAll(names.shared(shapes.stream().filter(shape -> !kept.containsKey(shape)).toList()));
    Map<NamedShape, String> inOrder = new LinkedHashMap<>();
    shapes.stream()
        .sorted(Comparator.comparing(kept::get))
        .forEach(shape -> inOrder.put(shape, kept.get(shape)));
    return inOrder;
  }

  /**
   * An entry of 0.1.0 has the names that types would have had without other contracts. The real
   * ones come from naming again just what such entries hold.
   */
  private Map<NamedShape, String> namedByFirstRelease(List<NamedShape> shapes) {
    TopLevelNames then = new TopLevelNames();
    events.forEach(
        (event, root) -> {
          if (firstRelease(root).isPresent()) {
            then.event(event, new Diagnostics());
          }
        });
    // A schema that has moved since then would now get another name, so it keeps the recorded one.
    return then.shared(
        shapes.stream()
            .filter(
                shape ->
                    firstRelease(shape)
                        .filter(type -> type.name().contains(DefinitionNames.plain(shape)))
                        .isPresent())
            .toList());
  }

  private Optional<ApiType> firstRelease(NamedShape shape) {
    return released.of(shape).stream().filter(type -> !type.api().isExact()).findFirst();
  }

  private boolean take(String name) {
    if (names.take(name)) {
      return true;
    }
    names
        .ownerOf(name)
        .filter(event -> released.of(Objects.requireNonNull(events.get(event))).isEmpty())
        .ifPresent(
            event ->
                diagnostics.report(
                    ShapeRule.JAVA_NAME_CONFLICT,
                    event.locationOf(event.javaName() != null ? "javaName" : "eventType"),
                    event + " needs the Java name " + name + ", which a released shared type has.",
                    "Give the event another name with javaName."));
    return false;
  }
}
