package dev.eventwright.internal.model.contract;

import dev.eventwright.internal.model.diagnostic.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A schema: a value is valid when it meets every constraint. {@code true} has no constraints, and
 * {@code false} allows no type.
 *
 * <p>References make schemas a graph, so they compare by identity: one place in one file is one
 * object, however many contracts reach it. Every cycle passes through a member or an item. A schema
 * is immutable once the linker has finished.
 */
public final class Schema {
  private final Location location;
  private final SchemaOrigin origin;
  private final SchemaAnnotations annotations;
  private @Nullable List<Constraint> constraints;
  private @Nullable List<Constraint> standardConstraints;

  /** Declares a schema, so that references can point to it before {@link #define} is called. */
  public Schema(Location location, SchemaOrigin origin, SchemaAnnotations annotations) {
    this.location = location;
    this.origin = origin;
    this.annotations = annotations;
  }

  /** Returns a schema that stands in no file. */
  public static Schema of(Location location, List<? extends Constraint> constraints) {
    Schema schema = new Schema(location, SchemaOrigin.NONE, SchemaAnnotations.NONE);
    schema.define(constraints);
    return schema;
  }

  /** Sets the constraints, in the order they are written. */
  public void define(List<? extends Constraint> definition) {
    if (constraints != null) {
      throw new IllegalStateException("Already defined: " + location);
    }
    constraints = List.copyOf(definition);
  }

  /** Replaces the constraints by what OpenAPI's keywords make of them. Only the linker does so. */
  public void refine(List<? extends Constraint> definition) {
    standardConstraints = standardConstraints();
    constraints = List.copyOf(definition);
  }

  /** Returns the constraints as they were before {@link #refine}. */
  List<Constraint> standardConstraints() {
    return standardConstraints != null ? standardConstraints : constraints();
  }

  boolean isRefined() {
    return standardConstraints != null;
  }

  /** Returns what a valid value must meet. */
  public List<Constraint> constraints() {
    if (constraints == null) {
      throw new IllegalStateException("Not defined yet: " + location);
    }
    return constraints;
  }

  /** Returns whether this is the schema {@code false}, which allows no value. */
  public boolean isFalse() {
    return constraints().stream()
        .anyMatch(rule -> rule instanceof Constraint.Types allowed && allowed.types().isEmpty());
  }

  /** Returns where the schema starts; for a property or a definition, where its key stands. */
  public Location location() {
    return location;
  }

  /** Returns where the schema is written. */
  public SchemaOrigin origin() {
    return origin;
  }

  /** Returns what the schema says beside its constraints. */
  public SchemaAnnotations annotations() {
    return annotations;
  }

  @Override
  public String toString() {
    return origin.file() + "#" + origin.pointer();
  }
}
