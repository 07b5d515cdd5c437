package dev.eventwright.internal.compiler.emit;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Hands out unique Java names, adding a number to a name that is already taken. */
final class NameScope {
  private final UnaryOperator<String> identity;
  private final String separator;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> nextNumbers = new HashMap<>();

  private NameScope(UnaryOperator<String> identity, String separator) {
    this.identity = identity;
    this.separator = separator;
  }

  /** Types become files, and some file systems ignore letter case. */
  static NameScope ofTypes() {
    return new NameScope(name -> name.toLowerCase(Locale.ROOT), "");
  }

  static NameScope ofMembers() {
    return new NameScope(name -> name, "");
  }

  static NameScope ofConstants() {
    return new NameScope(name -> name, "_");
  }

  /** Takes a name as it is. Returns whether it was free. */
  boolean reserve(String name) {
    return taken.add(identity.apply(name));
  }

  boolean isFree(String name) {
    return !taken.contains(identity.apply(name));
  }

  String claim(String wanted) {
    return claim(wanted, List.of());
  }

  /** Takes a name, together with that name plus each of the suffixes. */
  String claim(String wanted, List<String> suffixes) {
    String name = wanted;
    while (!isFreeWith(name, suffixes)) {
      name = wanted + separator + (nextNumbers.merge(wanted, 1, Integer::sum) + 1);
    }
    reserve(name);
    for (String suffix : suffixes) {
      reserve(name + suffix);
    }
    return name;
  }

  /**
   * Does what {@link #claimAll(List, Function)} does, but a wire name keeps its released name. No
   * newcomer gets a released name, even one that is no longer in use, unless its author chose it.
   */
  Map<String, String> claimAll(
      List<String> wireNames,
      Function<String, String> toJava,
      Map<String, String> released,
      Collection<String> chosen) {
    Map<String, String> names = new HashMap<>();
    Set<String> present = new HashSet<>(wireNames);
    released.forEach(
        (wireName, name) -> {
          if (present.contains(wireName) && reserve(name)) {
            names.put(wireName, name);
          }
        });
    released.values().stream().filter(name -> !chosen.contains(name)).forEach(this::reserve);
    names.putAll(
        claimAll(wireNames.stream().filter(one -> !names.containsKey(one)).toList(), toJava));
    return names;
  }

  /**
   * Names each of the wire names. One that needs no change keeps its name, and the order in which
   * they are written plays no part, so that reordering a contract renames nothing.
   */
  private Map<String, String> claimAll(List<String> wireNames, Function<String, String> toJava) {
    Map<String, String> wanted = new HashMap<>();
    wireNames.forEach(wireName -> wanted.put(wireName, toJava.apply(wireName)));
    List<String> inTurn =
        wireNames.stream()
            .sorted(
                Comparator.comparing((String wireName) -> !wireName.equals(wanted.get(wireName)))
                    .thenComparing(Comparator.naturalOrder()))
            .toList();
    Map<String, String> names = new HashMap<>();
    for (String wireName : inTurn) {
      String name = wanted.getOrDefault(wireName, wireName);
      if (reserve(name)) {
        names.put(wireName, name);
      }
    }
    inTurn.forEach(wireName -> names.computeIfAbsent(wireName, toJava.andThen(this::claim)));
    return names;
  }

  boolean isFreeWith(String name, List<String> suffixes) {
    return isFree(name) && suffixes.stream().allMatch(suffix -> isFree(name + suffix));
  }
}
