package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.ClassName;
import dev.eventwright.internal.model.contract.Contract;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A generated top-level type with the types nested in it. Each has one codec and one validator. */
final class TopLevelType {
  static final List<String> SHARED_SUFFIXES = List.of("Codec", "Validator");
  static final List<String> EVENT_SUFFIXES =
      List.of("Codec", "Validator", "Publisher", "Handler", "Upcaster");

  final ClassName name;

  /** The event that the type stands for, or null for a type from a shared schema. */
  final @Nullable Contract contract;

  /** The same event's next major version, if there is one to upcast to. */
  @Nullable TopLevelType nextMajor;

  /** The same event's other major versions, in order. */
  List<TopLevelType> otherMajors = List.of();

  final NameScope stems = NameScope.ofTypes();
  final List<GeneratedType> declarations = new ArrayList<>();
  final List<FieldUse> uses = new ArrayList<>();

  /** Every check names it, and JavaPoet validates each name that it makes. */
  private final ClassName validator;

  TopLevelType(ClassName name, @Nullable Contract contract) {
    this.name = name;
    this.validator = companion("Validator");
    this.contract = contract;
  }

  GeneratedType top() {
    return declarations.get(0);
  }

  /**
   * Returns whether this type's reader and writer are the codec's own {@code read} and {@code
   * write}. An event that contains itself needs static ones, which its parts can call.
   */
  boolean isReadDirectly(GeneratedType type) {
    return contract != null
        && type.equals(top())
        && uses.stream().noneMatch(use -> type.equals(use.declared()));
  }

  /** No type from a contract has an underscore before a letter, so this name is always free. */
  ClassName schema() {
    return companion("_Schema");
  }

  ClassName codec() {
    return companion("Codec");
  }

  ClassName validator() {
    return validator;
  }

  ClassName companion(String suffix) {
    return name.peerClass(name.simpleName() + suffix);
  }
}
