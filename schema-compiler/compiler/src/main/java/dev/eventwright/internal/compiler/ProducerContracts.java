package dev.eventwright.internal.compiler;

import java.nio.file.Path;
import java.util.List;

/**
 * Another service's contracts, with the events that this project generates and their Java package.
 *
 * @param contracts the jar that its build made, or its contracts folder
 * @param events the event types to take, each with all its majors; none stands for all
 * @param packageName where their types go
 */
public record ProducerContracts(Path contracts, List<String> events, String packageName) {
  /** Checks the package's name. */
  public ProducerContracts {
    PackageNames.check(packageName);
    events = events.stream().map(String::strip).distinct().sorted().toList();
  }

  public ContractSource source() {
    return new ContractSource(contracts, events);
  }
}
