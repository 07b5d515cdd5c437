package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.shape.NamedShape.Source;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a generated record: an object with named properties. They are set after it is
 * created, so that it can contain itself.
 */
public final class RecordShape extends NamedShape {
  private List<Property> properties = List.of();
  private @Nullable Slot extras;
  private boolean closed;
  private boolean extrasReadOnly;

  RecordShape(Source source, List<Constraint> residual) {
    super(source, residual);
  }

  void setProperties(List<Property> properties) {
    this.properties = List.copyOf(properties);
  }

  void setOthers(@Nullable Slot extras, boolean extrasReadOnly, boolean closed) {
    this.extras = extras;
    this.extrasReadOnly = extrasReadOnly;
    this.closed = closed;
  }

  /** Returns the properties, in the order they are written. */
  public List<Property> properties() {
    return properties;
  }

  /** Returns the slot for all other members, or null when they are neither kept nor written. */
  public @Nullable Slot extras() {
    return extras;
  }

  /**
   * Returns whether other members are only kept and written back. No builder adds one, so a later
   * version is free to declare any name.
   */
  public boolean isExtrasReadOnly() {
    return extrasReadOnly;
  }

  /** Returns whether a reader rejects other members. Otherwise it keeps or skips them. */
  public boolean isClosed() {
    return closed;
  }

  @Override
  public List<Slot> slots() {
    return Stream.concat(properties.stream().map(Property::slot), Stream.ofNullable(extras))
        .toList();
  }
}
