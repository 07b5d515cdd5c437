package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shape that needs a generated type: a record, an enum or a union. These compare by identity, and
 * may be recursive.
 */
public abstract sealed class NamedShape implements Shape
    permits EnumShape, RecordShape, UnionShape {

  /**
   * Where a type comes from.
   *
   * @param definition the {@code $ref} target that it stands for, or null when written in line
   * @param notes for its declaration
   */
  public record Source(@Nullable Schema definition, DeclarationNotes notes) {
    /** Returns whether it is defined in a shared schema, and so one type for all contracts. */
    public boolean shared() {
      return definition != null && definition.origin().shared();
    }
  }

  private final Source source;
  private final List<Constraint> residual;

  NamedShape(Source source, List<Constraint> residual) {
    this.source = source;
    this.residual = List.copyOf(residual);
  }

  /** Returns where the type comes from. */
  public final Source source() {
    return source;
  }

  @Override
  public final List<Constraint> residual() {
    return residual;
  }
}
