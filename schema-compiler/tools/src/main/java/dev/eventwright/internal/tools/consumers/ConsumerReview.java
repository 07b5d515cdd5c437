package dev.eventwright.internal.tools.consumers;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.gate.Baseline;
import dev.eventwright.internal.compiler.gate.MajorState;
import dev.eventwright.internal.compiler.gate.MarkdownEscapes;
import dev.eventwright.internal.compiler.rules.ConsumerRule;
import dev.eventwright.internal.compiler.rules.RuleRegistry;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.load.RuleSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a run of the gate which consumers its changes affect. With no consumers it adds nothing.
 *
 * @param classes compiled consumers, as {@link CompiledConsumers#in} takes them
 * @param listed the file that lists the consumers which are not compiled
 */
public record ConsumerReview(
    Path contracts, BaselineSource baseline, List<Path> classes, @Nullable Path listed) {

  /** Returns the result of a check, with the findings about consumers. */
  public RunResult addToCheck(RunResult checked) {
    RunResult review = review();
    List<Diagnostic> findings =
        Stream.concat(checked.findings().stream(), review.findings().stream())
            .sorted(Comparator.comparing(Diagnostic::location))
            .toList();
    String summary = RunResult.of(findings, checked.summary()).summary() + review.summary();
    return review.summary().isEmpty()
        ? checked
        : new RunResult(findings, summary, checked.changedFiles(), checked.markdown());
  }

  /**
   * Returns the result of a diff, with a section on consumers. What hurts them is no error here.
   */
  public RunResult addToDiff(RunResult diff) {
    RunResult review = review();
    if (diff.failed() || review.summary().isEmpty()) {
      return diff;
    }
    List<Diagnostic> mistakes =
        review.findings().stream()
            .filter(found -> !(found.rule() instanceof ConsumerRule))
            .toList();
    if (!mistakes.isEmpty()) {
      return RunResult.of(mistakes, "", "The consumers have");
    }
    StringBuilder markdown = new StringBuilder(diff.markdown()).append("\n### Consumers\n\n");
    for (Diagnostic found : review.findings()) {
      markdown
          .append("- ")
          .append(MarkdownEscapes.text(found.message() + " " + found.fix()))
          .append('\n');
    }
    markdown.append(review.findings().isEmpty() ? "No listed consumer is affected.\n" : "");
    return new RunResult(
        diff.findings(), diff.summary() + review.summary(), List.of(), markdown.toString());
  }

  /** The summary is empty if there is nothing to review. */
  private RunResult review() {
    ConsumerListFile.requireFile(listed);
    if (classes.isEmpty() && listed == null) {
      return RunResult.of(List.of(), "");
    }
    Diagnostics loading = new Diagnostics();
    Map<String, byte[]> files = ContractLoader.readFolder(contracts, loading);
    List<Contract> loaded = ContractLoader.load(files, contracts.toString(), loading);
    RuleSettings settings =
        RuleSettings.read(files, contracts.toString(), RuleRegistry.ALL, loading);
    Baseline released = baseline.read(contracts, loaded, loading);
    // The gate's own run reports these, and a contract that did not load would look retired.
    if (loading.hasErrors()) {
      return RunResult.of(List.of(), "");
    }
    try {
      return review(MajorState.of(loaded, released), settings);
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
  }

  private RunResult review(Map<String, List<MajorState>> events, RuleSettings settings)
      throws IOException {
    Diagnostics found = new Diagnostics();
    Set<KnownConsumer> consumers = new LinkedHashSet<>();
    StringBuilder remarks = new StringBuilder();
    for (Path path : classes) {
      List<KnownConsumer> compiled = CompiledConsumers.in(path, found);
      consumers.addAll(compiled);
      remarks.append(compiled.isEmpty() ? " No @EventConsumer class is in " + path + "." : "");
    }
    if (listed != null) {
      ConsumerListFile list = new ConsumerListFile(true);
      events.values().forEach(majors -> list.add(newest(majors, false), newest(majors, true)));
      consumers.addAll(list.read(listed, found));
      if (!list.foreign().isEmpty()) {
        remarks
            .append(" These listed events are not among the contracts: ")
            .append(String.join(", ", list.foreign()))
            .append('.');
      }
    }
    List<KnownConsumer> known = List.copyOf(consumers);
    events.forEach((name, majors) -> EventImpact.of(name, majors, known).forEach(found::add));
    String summary = " Looked at " + RunResult.count(known.size(), "consumer") + "." + remarks;
    return new RunResult(settings.apply(found.sorted()), summary, List.of(), "");
  }

  private static List<Contract> newest(List<MajorState> majors, boolean removed) {
    return majors.stream()
        .filter(major -> major.removed() == removed)
        .map(MajorState::newest)
        .toList();
  }
}
