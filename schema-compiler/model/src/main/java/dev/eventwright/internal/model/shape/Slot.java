package dev.eventwright.internal.model.shape;

/**
 * The shape of a property, an item or a map's value, with whether it is nullable and sensitive.
 *
 * @param shape what a value other than null looks like
 * @param nullable whether JSON's null is allowed, and read as Java's
 * @param sensitive whether the value must stay out of {@code toString}
 */
public record Slot(Shape shape, boolean nullable, boolean sensitive) {
  /** Returns whether printing the Java value would show something sensitive. */
  public boolean needsMask() {
    // Generated types mask their own members; lists and maps cannot.
    return sensitive
        || (!(shape instanceof NamedShape) && shape.slots().stream().anyMatch(Slot::needsMask));
  }

  /** Returns whether no value at all is allowed. */
  public boolean isForbidden() {
    return !nullable && shape instanceof Shape.Never;
  }
}
