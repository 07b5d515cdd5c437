package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import java.util.List;

/**
 * The kind of Java value that a schema maps to, such as a number, a list or a record. Nullability
 * is recorded in {@link Slot}.
 *
 * <p>A reader accepts exactly what the schema accepts and the Java type can hold. A writer emits
 * only what the schema accepts and the shape can express. For example, a record writes no property
 * that it does not declare.
 */
public sealed interface Shape
    permits Shape.Any,
        Shape.Never,
        Shape.Bool,
        Shape.Numeric,
        Shape.Text,
        Shape.ListOf,
        Shape.MapOf,
        NamedShape {

  /**
   * Returns the constraints that generated code checks on the Java value, as it reads or writes it.
   */
  default List<Constraint> rules() {
    return List.of();
  }

  /**
   * Returns the constraints that cannot be checked while the value streams past, such as {@code
   * not}. Generated code checks them on a {@code JsonValue} tree of the value.
   */
  default List<Constraint> residual() {
    return List.of();
  }

  /** Returns the slots of the items, members or variants. */
  default List<Slot> slots() {
    return List.of();
  }

  /** A {@code JsonValue}. It holds JSON's null itself, where the residual allows that. */
  record Any(List<Constraint> residual) implements Shape {}

  /** No value at all: {@code Void}. */
  record Never() implements Shape {}

  /** A {@code boolean}. */
  record Bool(List<Constraint> residual) implements Shape {}

  /** A number, with bounds and multiples as its rules. */
  record Numeric(Numeric.Kind kind, List<Constraint> rules, List<Constraint> residual)
      implements Shape {
    /** The Java type. */
    public enum Kind {
      INT,
      LONG,
      BIG_INTEGER,
      DECIMAL,
      /** Rounded when read, and checked after that. */
      DOUBLE
    }
  }

  /** A JSON string. Only the kind STRING has rules: lengths, patterns and formats. */
  record Text(Text.Kind kind, List<Constraint> rules, List<Constraint> residual) implements Shape {
    /** The Java type. All but STRING are written in one spelling, whichever was read. */
    public enum Kind {
      STRING,
      UUID,
      DATE_TIME,
      DATE,
      BYTES
    }
  }

  /** A {@code List}, with sizes as its rules. */
  record ListOf(Slot items, List<Constraint> rules, List<Constraint> residual) implements Shape {
    @Override
    public List<Slot> slots() {
      return List.of(items);
    }
  }

  /** A {@code Map} from names, with sizes as its rules. */
  record MapOf(Slot values, List<Constraint> rules, List<Constraint> residual) implements Shape {
    @Override
    public List<Slot> slots() {
      return List.of(values);
    }
  }
}
