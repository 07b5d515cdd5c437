package dev.eventwright.internal.compiler.emit;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.ShapeRule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the top-level types of the generated package: events first, then shared types. */
final class TopLevelNames {
  private static final int MAX_QUALIFIERS = 3;

  private final NameScope scope = NameScope.ofTypes();
  private final Map<String, Contract> owners = new HashMap<>();

  /**
   * Returns an event's name. A conflict is reported and not resolved, because users choose these
   * names.
   */
  String event(Contract contract, Diagnostics diagnostics) {
    String javaName = contract.javaName();
    String name = wantedBy(contract);
    for (String ending :
        Stream.concat(Stream.of(""), TopLevelType.EVENT_SUFFIXES.stream()).toList()) {
      Contract other = owners.putIfAbsent((name + ending).toLowerCase(Locale.ROOT), contract);
      if (other != null) {
        diagnostics.report(
            ShapeRule.JAVA_NAME_CONFLICT,
            contract.locationOf(javaName != null ? "javaName" : "eventType"),
            contract
                + " and "
                + other
                + " ("
                + other.location()
                + ") both need the Java name "
                + name
                + ending
                + ".",
            "Give one of them another name with javaName.");
        break;
      }
    }
    return scope.claim(name, TopLevelType.EVENT_SUFFIXES);
  }

  static String wantedBy(Contract contract) {
    String javaName = contract.javaName();
    String base = Identifiers.type(javaName != null ? javaName : contract.eventType());
    String suffix = contract.version().major() == 1 ? "" : "V" + contract.version().major();
    return javaName != null && base.endsWith(suffix) ? base : base + suffix;
  }

  /** Takes exactly this name for a shared type, if it is free. */
  boolean take(String name) {
    boolean free = scope.isFreeWith(name, TopLevelType.SHARED_SUFFIXES);
    if (free) {
      scope.claim(name, TopLevelType.SHARED_SUFFIXES);
    }
    return free;
  }

  /** Returns the event that has a name, or one of its companions has. */
  Optional<Contract> ownerOf(String name) {
    return Optional.ofNullable(owners.get(name.toLowerCase(Locale.ROOT)));
  }

  /**
   * Names the shared types. When several want one name, all of them are qualified: if one kept it,
   * a new file could silently change what the name means.
   */
  Map<NamedShape, String> shared(Collection<NamedShape> shapes) {
    Map<NamedShape, String> names = new LinkedHashMap<>();
    List<NamedShape> waiting = new ArrayList<>(shapes);
    waiting.sort(Comparator.comparing(shape -> String.valueOf(shape.source().definition())));
    for (int qualifiers = 0; qualifiers <= MAX_QUALIFIERS; qualifiers++) {
      int level = qualifiers;
      Map<String, List<NamedShape>> rivals =
          waiting.stream()
              .collect(
                  Collectors.groupingBy(
                      shape -> DefinitionNames.qualified(shape, level).toLowerCase(Locale.ROOT),
                      LinkedHashMap::new,
                      Collectors.toList()));
      waiting = new ArrayList<>();
      for (List<NamedShape> group : rivals.values()) {
        String name = DefinitionNames.qualified(group.get(0), level);
        boolean oneDefinition = group.stream().map(DefinitionNames::origin).distinct().count() == 1;
        if (oneDefinition && scope.isFree(name)) {
          group.forEach(shape -> names.put(shape, scope.claim(name, TopLevelType.SHARED_SUFFIXES)));
        } else {
          waiting.addAll(group);
        }
      }
    }
    for (NamedShape shape : waiting) {
      names.put(shape, scope.claim(DefinitionNames.plain(shape), TopLevelType.SHARED_SUFFIXES));
    }
    return names;
  }
}
