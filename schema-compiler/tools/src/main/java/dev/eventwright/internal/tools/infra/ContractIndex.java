package dev.eventwright.internal.tools.infra;

import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.load.SettingsSection;
import dev.eventwright.internal.tools.consumers.ConsumerRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Looks up contracts by the event types in consumer records and settings, and reports unknown ones.
 */
final class ContractIndex {
  private final Template template;
  private final Map<String, List<Contract>> byType;

  /** The contracts come by type and version, as the loader returns them. */
  ContractIndex(Template template, List<Contract> contracts) {
    this.template = template;
    this.byType =
        contracts.stream()
            .collect(Collectors.groupingBy(Contract::eventType, TreeMap::new, Collectors.toList()));
  }

  List<Contract> all() {
    return byType.values().stream().flatMap(List::stream).toList();
  }

  /** Returns the newest version within each major. */
  List<Contract> of(List<ConsumerRecord.Event> events, ConsumerRecord consumer) {
    List<Contract> found = new ArrayList<>();
    for (ConsumerRecord.Event event : events) {
      byType.getOrDefault(event.eventType(), List.of()).stream()
          .filter(contract -> contract.version().major() == event.major())
          .filter(contract -> !contract.sharesType() || event.isOf(contract))
          .reduce((older, newer) -> newer)
          .ifPresentOrElse(
              found::add,
              () ->
                  template.report(
                      InfraRule.UNKNOWN_EVENT,
                      consumer.location(),
                      "%s uses %s, whose contract is in neither the contracts folder nor a library."
                          .formatted(consumer.className(), event),
                      "Pack the contracts into their jar under META-INF/eventwright, name their folder, or compile again."));
    }
    return found;
  }

  /** Returns every version of the events that a setting lists, by type or type@source. */
  List<Contract> named(SettingsSection settings, String key) {
    List<Contract> found = new ArrayList<>();
    settings
        .texts(key)
        .forEach(
            (type, location) -> {
              List<Contract> meant =
                  byType.getOrDefault(type.split("@", 2)[0], List.of()).stream()
                      .filter(
                          one -> type.equals(one.eventType()) || type.equals(one.typeAndSource()))
                      .toList();
              found.addAll(meant);
              if (meant.isEmpty()) {
                template.report(
                    InfraRule.UNKNOWN_EVENT,
                    location,
                    Suggestions.quote(type) + " has no contract.",
                    Suggestions.didYouMean(type, byType.keySet(), "Use a contract's eventType."));
              }
            });
    return found;
  }

  /** Returns the event types of each source, both in order. */
  static Map<String, Set<String>> typesBySource(List<Contract> contracts) {
    Map<String, Set<String>> types = new TreeMap<>();
    for (Contract contract : contracts) {
      types.computeIfAbsent(contract.source(), source -> new TreeSet<>()).add(contract.eventType());
    }
    return types;
  }

  static boolean anyOrdered(List<Contract> contracts) {
    return contracts.stream().anyMatch(contract -> contract.orderingKey() != null);
  }
}
