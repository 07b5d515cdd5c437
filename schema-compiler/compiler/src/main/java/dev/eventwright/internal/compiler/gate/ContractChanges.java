package dev.eventwright.internal.compiler.gate;

import dev.eventwright.Transport;
import dev.eventwright.internal.model.contract.Compatibility;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.write.MatchWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two versions of a contract. */
final class ContractChanges {
  private final Contract old;
  private final Contract contract;
  private final List<Change> changes = new ArrayList<>();

  private ContractChanges(Contract old, Contract contract) {
    this.old = old;
    this.contract = contract;
  }

  /** Returns the changes of meaning, each of which needs a new minor at least. */
  static List<Change> ofMeaning(Contract old, Contract contract) {
    return ofKeys(old, contract, PayloadChanges.between(old.payload(), contract.payload()))
        .toList();
  }

  /**
   * Returns only the changes that break the newer version's {@code compatibility}, which is
   * quicker.
   */
  static List<Change> breaking(Contract old, Contract contract) {
    Compatibility promise = contract.compatibility();
    return ofKeys(
            old, contract, PayloadChanges.breaking(old.payload(), contract.payload(), promise))
        .filter(change -> change.breaks(promise))
        .toList();
  }

  private static Stream<Change> ofKeys(Contract old, Contract contract, List<Change> followedBy) {
    ContractChanges found = new ContractChanges(old, contract);
    found.compare(GateRule.SOURCE_CHANGED, "source", Contract::source);
    found.compare(GateRule.TRANSPORT_CHANGED, "transport", one -> NameWords.word(one.transport()));
    if (contract.transport() != Transport.DYNAMODB) {
      found.compare(GateRule.ENVELOPE_CHANGED, "envelope", one -> NameWords.word(one.envelope()));
    }
    if (old.envelope() == contract.envelope()) {
      found.compare(GateRule.ENVELOPE_CHANGED, "match", one -> MatchWriter.describe(one.match()));
    }
    found.compare(GateRule.ORDERING_KEY_CHANGED, "orderingKey", Contract::orderingKey);
    found.compare(
        GateRule.IDEMPOTENCY_KEY_CHANGED,
        "idempotencyKey",
        one -> one.idempotencyKey().isEmpty() ? null : String.join(", ", one.idempotencyKey()));
    return Stream.concat(found.changes.stream(), followedBy.stream());
  }

  /** Returns the changes that need no new version, but deserve a warning. */
  static List<Change> toWarnOf(Release release, Contract contract) {
    Contract old = release.contract();
    ContractChanges found = new ContractChanges(old, contract);
    if (isRelaxed(old, contract)) {
      found.compare(
          GateRule.COMPATIBILITY_RELAXED,
          "compatibility",
          one -> NameWords.word(one.compatibility()));
    }
    if (old.wireVersion() != null) {
      found.compare(
          GateRule.WIRE_VERSION_CHANGED,
          "wireVersion",
          one -> Objects.toString(one.wireVersion(), one.version().toString()));
    }

    return found.changes;
  }

  private static boolean isRelaxed(Contract old, Contract contract) {
    return Stream.of(BreakDirection.values())
        .anyMatch(way -> old.compatibility().checks(way) && !contract.compatibility().checks(way));
  }

  /** Returns the other changes that need no new version. Only a lost mark among them has a rule. */
  static List<Change> ofWording(Contract old, Contract contract, boolean sameMeaning) {
    List<String> notes = new ArrayList<>();
    String reason = contract.deprecated();
    if (!Objects.equals(old.deprecated(), reason)) {
      notes.add(reason == null ? "it is no longer deprecated" : "it is deprecated. " + reason);
    }
    if (!Objects.equals(old.owner(), contract.owner())) {
      notes.add("the owner is now " + Objects.toString(contract.owner(), "not named"));
    }
    if (!Objects.equals(old.description(), contract.description())) {
      notes.add("the description is edited");
    }
    boolean sameMajor = old.version().major() == contract.version().major();
    if (old.compatibility() != contract.compatibility()
        && !(sameMajor && isRelaxed(old, contract))) {
      notes.add("compatibility is now " + NameWords.word(contract.compatibility()));
    }
    if (sameMajor && old.wireVersion() == null && contract.wireVersion() != null) {
      notes.add("wireVersion is now " + shown(contract.wireVersion()));
    }
    List<Change> inPayload = AnnotationChanges.between(old.payload(), contract.payload());
    if (sameMeaning
        && inPayload.isEmpty()
        && !PayloadChanges.areSpelledAlike(old.payload(), contract.payload())) {
      notes.add("the schema is reworded or rearranged");
    }
    return Stream.concat(
            notes.stream().map(note -> Change.safe("", note, contract.location())),
            inPayload.stream())
        .toList();
  }

  private void compare(GateRule rule, String key, Function<Contract, @Nullable String> value) {
    String before = value.apply(old);
    String after = value.apply(contract);
    if (!Objects.equals(before, after)) {
      String text = "%s changes from %s to %s".formatted(key, shown(before), shown(after));
      changes.add(Change.of(rule, "", text, contract.locationOf(key)));
    }
  }

  private static String shown(@Nullable String value) {
    return value == null ? "none" : Suggestions.quote(value);
  }
}
