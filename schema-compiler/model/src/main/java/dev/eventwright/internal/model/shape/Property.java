package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A property of a record.
 *
 * @param name its name on the wire
 * @param slot its value
 * @param required whether every payload has it
 * @param keepsNull whether it is a {@code Patch}, which tells null from absent; otherwise an
 *     optional property with no default is left out when null
 * @param defaultValue the builder's starting value, and what it reads as when absent; a property
 *     that has one is always written
 * @param notes for its declaration
 * @param onlyIf for a property that only a branch such as {@code then} declares, what its value
 *     must meet to be read. Any other value is skipped, as an undeclared member is. Empty otherwise
 */
public record Property(
    String name,
    Slot slot,
    boolean required,
    boolean keepsNull,
    @Nullable JsonValue defaultValue,
    DeclarationNotes notes,
    List<Constraint> onlyIf) {

  /** Returns whether every payload that a writer emits has this property. */
  public boolean alwaysWritten() {
    return required || defaultValue != null;
  }

  /** Returns whether the accessor can return null. */
  public boolean mayBeNull() {
    return !keepsNull && (slot.nullable() || !alwaysWritten());
  }

  Property withoutDefault() {
    return new Property(name, slot, required, keepsNull, null, notes, onlyIf);
  }
}
