package dev.eventwright.internal.model.solver;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Picks one character from each group of characters that a set of patterns treats alike, so that a
 * search need not try all of Unicode.
 */
final class RepresentativeCharacters {
  private static final int ASCII = 128;
  private static final List<Integer> READABLE_FIRST =
      IntStream.concat(
              "abcdefghijklmnopqrstuvwxyz0123456789".chars(),
              IntStream.range('A', 'A' + ASCII).map(point -> point % ASCII))
          .distinct()
          .boxed()
          .toList();
  private static final Pattern NAMED_POINT = Pattern.compile("\\\\x\\{(\\p{XDigit}+)}");

  /** Part of {@code \s}, and too common to scan all of Unicode for. */
  private static final String SEPARATORS = "\\p{Z}";

  private static final int LAST_SEPARATOR = 0x3000;

  private final ProofBudget budget;

  /** For each set, the code points at which membership flips, starting from "out". */
  private final Map<String, int[]> flips = new HashMap<>();

  RepresentativeCharacters(ProofBudget budget) {
    this.budget = budget;
  }

  /** Returns a code point for each combination of the sets that one can be in, readable first. */
  Map<Set<String>, Integer> of(Set<String> sets) {
    Set<Integer> points = new LinkedHashSet<>(READABLE_FIRST);
    for (String set : sets) {
      Arrays.stream(flips.computeIfAbsent(set, this::flipsOf)).forEach(points::add);
    }
    budget.spend((long) points.size() * sets.size() / 8);
    Map<Set<String>, Integer> letters = new LinkedHashMap<>();
    for (int point : points) {
      Set<String> around = new HashSet<>();
      for (String set : sets) {
        if (contains(set, point)) {
          around.add(set);
        }
      }
      letters.putIfAbsent(around, point);
    }
    return letters;
  }

  private boolean contains(String set, int point) {
    int found = Arrays.binarySearch(Objects.requireNonNull(flips.get(set)), point);
    return (found >= 0 ? found + 1 : -found - 1) % 2 == 1;
  }

  private int[] flipsOf(String set) {
    boolean hasProperty = set.replace(SEPARATORS, "").toLowerCase(Locale.ROOT).contains("\\p{");
    int scanned =
        hasProperty ? Character.MAX_CODE_POINT : set.contains(SEPARATORS) ? LAST_SEPARATOR : ASCII;
    budget.spend(scanned / 8);
    BitSet candidates = new BitSet();
    candidates.set(0, scanned + 2);
    for (Matcher named = NAMED_POINT.matcher(set); named.find(); ) {
      int point = Integer.parseInt(named.group(1), 16);
      candidates.set(point, point + 2);
    }
    candidates.clear(Character.MAX_CODE_POINT + 1);
    Matcher matcher = Pattern.compile(set).matcher("");
    IntStream.Builder found = IntStream.builder();
    boolean inside = false;
    for (int point = 0; point >= 0; point = candidates.nextSetBit(point + 1)) {
      if (matcher.reset(Character.toString(point)).matches() != inside) {
        inside = !inside;
        found.add(point);
      }
    }
    return found.build().toArray();
  }
}
