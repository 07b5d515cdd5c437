package dev.eventwright.internal.compiler;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the contracts that a finding is about. One in a shared schema is about each user. */
final class FindingOwners {
  /** For the start of each contract and schema, the contracts that it is part of. */
  private final NavigableMap<Location, Set<Contract>> owners = new TreeMap<>();

  FindingOwners(List<Contract> contracts, List<Diagnostic> findings) {
    Set<String> files =
        findings.stream().map(finding -> finding.location().file()).collect(Collectors.toSet());
    for (Contract contract : contracts) {
      Stream.concat(
              Stream.of(contract.location()),
              SchemaGraph.reachableFrom(List.of(contract.payload())).stream().map(Schema::location))
          .filter(start -> files.contains(start.file()))
          .forEach(
              start -> owners.computeIfAbsent(start, key -> new LinkedHashSet<>()).add(contract));
    }
  }

  /** Returns the owners of the last contract or schema that starts before the finding. */
  Set<Contract> of(Diagnostic finding) {
    Map.Entry<Location, Set<Contract>> around = owners.floorEntry(finding.location());
    return around != null && around.getKey().file().equals(finding.location().file())
        ? around.getValue()
        : Set.of();
  }
}
