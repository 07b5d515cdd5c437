package dev.eventwright.internal.model.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Collects the errors and warnings of one run, without duplicates. */
public final class Diagnostics {
  private final Set<Diagnostic> found = new LinkedHashSet<>();

  /** Adds a finding, unless an equal one is here. */
  public void add(Diagnostic diagnostic) {
    found.add(diagnostic);
  }

  /** Adds a finding with its rule's usual severity. */
  public void report(Rule rule, Location location, String message, String fix) {
    add(rule.at(location, message, fix));
  }

  /**
   * Runs a task on each item, on all cores. The results and the findings come in the order of the
   * items, as if one thread had done the work.
   */
  public <T, R> List<R> mapInParallel(Collection<T> items, BiFunction<T, Diagnostics, R> task) {
    record Outcome<V>(V result, Diagnostics findings) {}
    List<Outcome<R>> outcomes =
        List.copyOf(items).parallelStream()
            .map(
                item -> {
                  Diagnostics own = new Diagnostics();
                  return new Outcome<>(task.apply(item, own), own);
                })
            .toList();
    outcomes.forEach(outcome -> found.addAll(outcome.findings().found));
    return outcomes.stream().map(Outcome::result).toList();
  }

  /** Does the same for a task that only reports. */
  public <T> void checkInParallel(Collection<T> items, BiConsumer<T, Diagnostics> check) {
    mapInParallel(
        items,
        (item, own) -> {
          check.accept(item, own);
          return item;
        });
  }

  /** Returns whether any finding is an error. */
  public boolean hasErrors() {
    return found.stream().anyMatch(diagnostic -> diagnostic.severity() == Severity.ERROR);
  }

  /** Returns the errors alone, by file and position. */
  public List<Diagnostic> errors() {
    return sorted().stream().filter(finding -> finding.severity() == Severity.ERROR).toList();
  }

  /** Returns the findings by file and position. */
  public List<Diagnostic> sorted() {
    return found.stream().sorted(Comparator.comparing(Diagnostic::location)).toList();
  }
}
