package dev.eventwright.internal.compiler.lint;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks that event types name a domain and what happened in it, in one style. */
final class EventNameLint {
  private enum Style {
    LOWER("domain.action", "[\\p{Ll}\\p{Lo}][\\p{Ll}\\p{Lo}\\p{M}\\p{N}_-]*"),
    PASCAL("Domain.Action", "\\p{Lu}[\\p{L}\\p{M}\\p{N}]*");

    private final String example;
    private final Pattern pattern;

    Style(String example, String part) {
      this.example = example;
      this.pattern = Pattern.compile(part + "(?:\\." + part + ")+");
    }

    static Optional<Style> of(String name) {
      return Arrays.stream(values())
          .filter(style -> style.pattern.matcher(name).matches())
          .findFirst();
    }
  }

  private static final Pattern VERSION_SUFFIX = Pattern.compile("\\.[vV]\\d+$");

  private static final Set<String> IRREGULAR =
      NameWords.setOf(
          """
          agreed began begun bid bought bound broadcast broke broken brought built came cast caught
          chose chosen cut dealt did done drawn drew driven fallen fell forbidden forgot forgotten
          found freed froze frozen gave given gone got grew grown guaranteed held hid hidden hit kept
          known laid left lent lit lost made met overdrawn overridden overwritten paid put quit ran
          read run seen sent set shown shrunk shut sold spent split stolen stuck taken thrown told took
          understood upheld went withdrawn withdrew withheld woken won written wrote
          """);

  private static final Pattern PREFIX = Pattern.compile("^(?:re|un|pre)");
  private static final Set<String> PRESENT_IN_ED = NameWords.setOf("bed embed red shed shred");

  private EventNameLint() {}

  static void check(Collection<Contract> contracts, Diagnostics diagnostics) {
    Map<String, Contract> byName = new LinkedHashMap<>();
    contracts.forEach(contract -> byName.put(contract.eventType(), contract));
    Map<Style, List<Contract>> byStyle = new LinkedHashMap<>();
    for (Contract contract : byName.values()) {
      Optional<Style> style = Style.of(contract.eventType());
      if (style.isPresent()) {
        byStyle.computeIfAbsent(style.get(), unused -> new ArrayList<>()).add(contract);
        checkTense(contract, diagnostics);
      } else {
        diagnostics.report(
            LintRule.EVENT_NAME_STYLE,
            contract.locationOf("eventType"),
            "\"%s\" is neither domain.action nor Domain.Action.".formatted(contract.eventType()),
            "Name the subject, then what happened, as in order.created or Order.Created.");
      }
    }
    checkOneStyle(byStyle, diagnostics);
  }

  /** The more common style is the project's. In a tie, the first contract's is. */
  private static void checkOneStyle(Map<Style, List<Contract>> byStyle, Diagnostics diagnostics) {
    if (byStyle.size() < 2) {
      return;
    }
    List<Map.Entry<Style, List<Contract>>> ranked = new ArrayList<>(byStyle.entrySet());
    ranked.sort(Comparator.comparingInt(entry -> -entry.getValue().size()));
    String usual = ranked.get(0).getKey().example;
    for (Contract contract : ranked.get(1).getValue()) {
      diagnostics.report(
          LintRule.EVENT_NAME_MIXED,
          contract.locationOf("eventType"),
          "\"%s\" is written as %s, but \"%s\" as %s."
              .formatted(
                  contract.eventType(),
                  ranked.get(1).getKey().example,
                  ranked.get(0).getValue().get(0).eventType(),
                  usual),
          "Write every event type of the project as " + usual + ".");
    }
  }

  private static void checkTense(Contract contract, Diagnostics diagnostics) {
    String name = VERSION_SUFFIX.matcher(contract.eventType()).replaceFirst("");
    String action = name.substring(name.lastIndexOf('.') + 1);
    if (NameWords.of(action).stream().noneMatch(EventNameLint::isPast)) {
      diagnostics.report(
          LintRule.EVENT_NAME_TENSE,
          contract.locationOf("eventType"),
          "\"%s\" is not in the past tense.".formatted(action),
          "An event says what has happened: \"created\", not \"create\".");
    }
  }

  private static boolean isPast(String word) {
    return (word.endsWith("ed") && !word.endsWith("eed") && !PRESENT_IN_ED.contains(word))
        || IRREGULAR.contains(word)
        || IRREGULAR.contains(PREFIX.matcher(word).replaceFirst(""));
  }
}
