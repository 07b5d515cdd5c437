package dev.eventwright.internal.tools.consumers;

import dev.eventwright.internal.compiler.gate.MajorState;
import dev.eventwright.internal.compiler.rules.ConsumerRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which consumers the changes to one event affect, and in which order to deploy. */
final class EventImpact {
  private final String name;
  private final List<MajorState> majors;
  private final List<MajorState> live;
  private final List<KnownConsumer> consumers;

  private EventImpact(String name, List<MajorState> majors, List<KnownConsumer> consumers) {
    this.name = name;
    this.majors = majors;
    this.live = majors.stream().filter(major -> !major.removed()).toList();
    this.consumers = consumers;
  }

  /** Returns the findings about an event whose majors come lowest first. */
  static List<Diagnostic> of(String name, List<MajorState> majors, List<KnownConsumer> all) {
    List<KnownConsumer> readers =
        all.stream()
            .filter(consumer -> majors.stream().anyMatch(major -> reads(consumer, major)))
            .toList();
    if (readers.isEmpty() || majors.get(majors.size() - 1).newest().external()) {
      return List.of();
    }
    EventImpact impact = new EventImpact(name, majors, readers);
    return Stream.of(
            majors.stream().filter(MajorState::removed).flatMap(impact::ofRetirement),
            impact.live.stream().flatMap(impact::ofBreak),
            impact.ofNewestMajor())
        .flatMap(findings -> findings)
        .toList();
  }

  private Stream<Diagnostic> ofRetirement(MajorState major) {
    String stranded = names(consumer -> reads(consumer, major) && !readsAnyLive(consumer));
    if (stranded.isEmpty()) {
      return Stream.empty();
    }
    Contract heir = live.isEmpty() ? null : live.get(live.size() - 1).newest();
    return Stream.of(
        ConsumerRule.RETIRED_MAJOR_IN_USE.at(
            heir == null ? major.newest().location() : heir.locationOf("eventVersion"),
            "%s %s is retired, but these consumers read no current major: %s."
                .formatted(name, label(major), stranded),
            "Restore %s until they are released %s."
                .formatted(
                    major.newest().version(),
                    heir == null
                        ? "without this event"
                        : "with a handler for " + heir.version().major() + ".x")));
  }

  private Stream<Diagnostic> ofBreak(MajorState major) {
    String hurt = names(consumer -> reads(consumer, major));
    if (major.breaks().isEmpty() || hurt.isEmpty()) {
      return Stream.empty();
    }
    String producer = major.newest().source();
    String order;
    if (!major.breaks().contains(BreakDirection.BACKWARD)) {
      order = "Deploy in this order: 1. %s, with this version. 2. %s.".formatted(hurt, producer);
    } else if (!major.breaks().contains(BreakDirection.FORWARD)) {
      order =
          "Deploy in this order: 1. %s. 2. %s, once no older event is left in their queues."
              .formatted(producer, hurt);
    } else {
      order =
          "No order of deployment is safe. Release it as a new major, and deploy %s before %s sends that."
              .formatted(hurt, producer);
    }
    return warning(
        major,
        "%s %s has a breaking change, and these consumers read %s: %s."
            .formatted(name, major.newest().version(), label(major), hurt),
        order);
  }

  /** A new major is reported while it is a draft, and then until every consumer has taken it. */
  private Stream<Diagnostic> ofNewestMajor() {
    if (live.isEmpty() || majors.size() == 1) {
      return Stream.empty();
    }
    MajorState newest = live.get(live.size() - 1);
    String behind = names(consumer -> !reads(consumer, newest) && readsAnyLive(consumer));
    String ready = names(consumer -> reads(consumer, newest));
    String producer = newest.newest().source();
    String subject = name + " " + label(newest);
    if (behind.isEmpty()) {
      return newest.released() || ready.isEmpty()
          ? Stream.empty()
          : warning(
              newest,
              "%s is a new major, which these consumers read already: %s."
                  .formatted(subject, ready),
              "Deploy in this order: 1. %s. 2. %s, sending %s."
                  .formatted(ready, producer, label(newest)));
    }
    return warning(
        newest,
        "%s is a new major, which these consumers do not read yet: %s.%s"
            .formatted(subject, behind, ready.isEmpty() ? "" : " These do: " + ready + "."),
        "Release the contract, and then deploy in this order: 1. %s, with a handler for %s. 2. %s, sending %s."
            .formatted(behind, label(newest), producer, label(newest)));
  }

  private static Stream<Diagnostic> warning(MajorState major, String message, String order) {
    return Stream.of(
        ConsumerRule.CONSUMERS_AFFECTED.at(
            major.newest().locationOf("eventVersion"), message, order));
  }

  private boolean readsAnyLive(KnownConsumer consumer) {
    return live.stream().anyMatch(major -> reads(consumer, major));
  }

  private static boolean reads(KnownConsumer consumer, MajorState major) {
    return consumer.reads(major.newest());
  }

  private String names(Predicate<KnownConsumer> wanted) {
    return consumers.stream()
        .filter(wanted)
        .map(KnownConsumer::name)
        .distinct()
        .sorted()
        .collect(Collectors.joining(", "));
  }

  private static String label(MajorState major) {
    return major.number() + ".x";
  }
}
