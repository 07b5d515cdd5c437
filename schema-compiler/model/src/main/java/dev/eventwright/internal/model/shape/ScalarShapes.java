package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Constraint.Bound;
import dev.eventwright.internal.model.contract.Constraint.NumberFormat;
import dev.eventwright.internal.model.contract.Constraint.NumberFormat.Width;
import dev.eventwright.internal.model.contract.Constraint.Size;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.StringFormat;
import dev.eventwright.internal.model.shape.Shape.Numeric;
import dev.eventwright.internal.model.shape.Shape.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the Java type of a number or a string. */
final class ScalarShapes {
  /** A Java type for a format, and the lengths of the texts that it writes. */
  private record Binding(Text.Kind kind, int shortest, int longest) {}

  private static final Map<StringFormat, Binding> BINDINGS =
      Map.of(
          StringFormat.UUID, new Binding(Text.Kind.UUID, 36, 36),
          StringFormat.DATE, new Binding(Text.Kind.DATE, 10, 10),
          StringFormat.DATE_TIME, new Binding(Text.Kind.DATE_TIME, 20, 35));

  private ScalarShapes() {}

  static Numeric number(FlatConstraints all, boolean integer) {
    Numeric.Kind kind = integer ? integerKind(all) : decimalKind(all);
    List<Constraint> rules = new ArrayList<>();
    List<Constraint> residual = new ArrayList<>();
    for (Constraint constraint : all.about(JsonType.INTEGER)) {
      if (constraint instanceof NumberFormat format) {
        rules.addAll(format.bounds());
      } else if (constraint instanceof Bound
          || (constraint instanceof Constraint.MultipleOf && kind != Numeric.Kind.DOUBLE)) {
        rules.add(constraint);
      } else {
        residual.add(constraint);
      }
    }
    rules.removeIf(rule -> rule instanceof Bound bound && holdsForEvery(kind, bound));
    return new Numeric(kind, List.copyOf(rules), List.copyOf(residual));
  }

  /** Returns a {@code String}, whatever the format. */
  static Text plainText(FlatConstraints all) {
    List<Constraint> rules = new ArrayList<>();
    List<Constraint> residual = new ArrayList<>();
    for (Constraint constraint : all.about(JsonType.STRING)) {
      if (constraint instanceof Size size) {
        if (size.upper() || size.limit() > 0) {
          rules.add(size);
        }
      } else if (!(constraint instanceof Constraint.KnownValues)) {
        (constraint instanceof Constraint.OnString ? rules : residual).add(constraint);
      }
    }
    return new Text(Text.Kind.STRING, List.copyOf(rules), List.copyOf(residual));
  }

  /**
   * Returns the Java type for a string's format. It stays a {@code String} when another rule could
   * reject the spelling that the type writes.
   */
  static Text text(FlatConstraints all) {
    Text plain = plainText(all);
    Set<StringFormat> formats = EnumSet.noneOf(StringFormat.class);
    all.all(Constraint.Format.class).forEach(rule -> formats.add(rule.format()));
    if (formats.size() != 1
        || !plain.residual().isEmpty()
        || !all.all(Constraint.Pattern.class).isEmpty()) {
      return plain;
    }
    List<Size> sizes =
        plain.rules().stream().filter(Size.class::isInstance).map(Size.class::cast).toList();
    if (formats.contains(StringFormat.BASE64)) {
      return new Text(Text.Kind.BYTES, List.of(), List.copyOf(sizes));
    }
    Binding binding = BINDINGS.get(formats.iterator().next());
    if (binding == null
        || !sizes.stream().allMatch(s -> s.allows(binding.shortest) && s.allows(binding.longest))) {
      return plain;
    }
    // A timestamp that is read can have any number of fraction digits.
    boolean unbounded = binding.kind == Text.Kind.DATE_TIME;
    List<Size> residual = sizes.stream().filter(size -> unbounded && size.upper()).toList();
    return new Text(binding.kind, List.of(), List.copyOf(residual));
  }

  /** Returns whether a number of this kind can hold the value. */
  static boolean holds(Numeric.Kind kind, BigDecimal value) {
    return switch (kind) {
      case INT -> value.toBigInteger().bitLength() < Integer.SIZE;
      case LONG -> value.toBigInteger().bitLength() < Long.SIZE;
      case DOUBLE -> Double.isFinite(value.doubleValue());
      case BIG_INTEGER, DECIMAL -> true;
    };
  }

  private static Numeric.Kind decimalKind(FlatConstraints all) {
    return has(all, Width.DOUBLE) ? Numeric.Kind.DOUBLE : Numeric.Kind.DECIMAL;
  }

  private static Numeric.Kind integerKind(FlatConstraints all) {
    if (has(all, Width.INT32)) {
      return Numeric.Kind.INT;
    }
    boolean wide = passes64Bits(all, true) || passes64Bits(all, false) || listsPast64Bits(all);
    return wide && !has(all, Width.INT64) ? Numeric.Kind.BIG_INTEGER : Numeric.Kind.LONG;
  }

  /** Returns whether there are bounds on one side, and none of them is within a long's range. */
  private static boolean passes64Bits(FlatConstraints all, boolean upper) {
    List<Bound> side =
        Stream.concat(
                all.all(Bound.class).stream(),
                all.all(NumberFormat.class).stream().flatMap(format -> format.bounds().stream()))
            .filter(b -> b.upper() == upper)
            .toList();
    return !side.isEmpty() && side.stream().noneMatch(b -> holds(Numeric.Kind.LONG, b.limit()));
  }

  private static boolean listsPast64Bits(FlatConstraints all) {
    return all.all(Constraint.Values.class).stream()
        .flatMap(listed -> listed.values().stream())
        .anyMatch(v -> v instanceof JsonValue.JsonNumber n && !holds(Numeric.Kind.LONG, n.value()));
  }

  private static boolean has(FlatConstraints all, Width width) {
    return all.all(NumberFormat.class).stream().anyMatch(format -> format.width() == width);
  }

  private static boolean holdsForEvery(Numeric.Kind kind, Bound bound) {
    return switch (kind) {
      case INT -> allowsRange(bound, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case LONG -> allowsRange(bound, Long.MIN_VALUE, Long.MAX_VALUE);
      case BIG_INTEGER, DECIMAL, DOUBLE -> false;
    };
  }

  private static boolean allowsRange(Bound bound, long min, long max) {
    return bound.allows(BigDecimal.valueOf(min)) && bound.allows(BigDecimal.valueOf(max));
  }
}
