package dev.eventwright.internal.model.contract;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.diagnostic.Location;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One validation rule of a schema, such as a bound or a pattern, in a form that all JSON Schema
 * dialects share. Keywords that only work together, such as {@code if} and {@code then}, are one
 * constraint. As in JSON Schema, a constraint on one type of value lets all other types pass.
 */
public sealed interface Constraint {
  /** Returns where the keyword stands. */
  Location location();

  /** Calls the visitor's method for this kind of constraint. */
  <R> R accept(Visitor<R> visitor);

  /** Returns whether the constraint can reject a value of this kind. */
  default boolean concerns(JsonType type) {
    return true;
  }

  /** Returns the schemas that apply to the same value. */
  default List<Schema> inPlace() {
    return List.of();
  }

  /** Returns the schemas that apply to the value's members, names or items. */
  default List<Schema> nested() {
    return List.of();
  }

  /**
   * Handles every kind of constraint. No method has a default, so that javac lists each place that
   * a new kind must reach. Code that asks about one kind only can use {@code instanceof}.
   *
   * @param <R> what a constraint is turned into
   */
  interface Visitor<R> {
    R visitTypes(Types types);

    R visitValues(Values values);

    R visitBound(Bound bound);

    R visitMultipleOf(MultipleOf multiple);

    R visitNumberFormat(NumberFormat format);

    R visitSize(Size size);

    R visitPattern(Pattern pattern);

    R visitFormat(Format format);

    R visitKnownValues(KnownValues known);

    R visitItems(Items items);

    R visitContains(Contains contains);

    R visitUniqueItems(UniqueItems unique);

    R visitProperties(Properties properties);

    R visitRequired(Required required);

    R visitPropertyNames(PropertyNames names);

    R visitDependent(Dependent dependent);

    R visitRef(Ref ref);

    R visitAllOf(AllOf all);

    R visitChoice(Choice choice);

    R visitNot(Not not);

    R visitConditional(Conditional rule);
  }

  /** A constraint on numbers. */
  sealed interface OnNumber extends Constraint {
    @Override
    default boolean concerns(JsonType type) {
      return type == JsonType.INTEGER || type == JsonType.FRACTION;
    }
  }

  /** A constraint on strings. */
  sealed interface OnString extends Constraint {
    @Override
    default boolean concerns(JsonType type) {
      return type == JsonType.STRING;
    }
  }

  /** A constraint on arrays. */
  sealed interface OnArray extends Constraint {
    @Override
    default boolean concerns(JsonType type) {
      return type == JsonType.ARRAY;
    }
  }

  /** A constraint on objects. */
  sealed interface OnObject extends Constraint {
    @Override
    default boolean concerns(JsonType type) {
      return type == JsonType.OBJECT;
    }
  }

  /** The allowed types; with none, the schema {@code false}. FRACTION comes with INTEGER. */
  record Types(Location location, Set<JsonType> types) implements Constraint {
    /** Copies the set, in a fixed order. */
    public Types {
      types = types.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(types));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTypes(this);
    }
  }

  /** {@code enum} and {@code const}. */
  record Values(Location location, Set<JsonValue> values) implements Constraint {
    /** Copies the set, in its order. */
    public Values {
      values = Collections.unmodifiableSet(new LinkedHashSet<>(values));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitValues(this);
    }
  }

  /** {@code minimum}, {@code maximum} and their exclusive forms. */
  record Bound(Location location, boolean upper, BigDecimal limit, boolean exclusive)
      implements OnNumber {
    /** Returns the keyword, in today's spelling. */
    public String keyword() {
      return exclusive
          ? (upper ? "exclusiveMaximum" : "exclusiveMinimum")
          : (upper ? "maximum" : "minimum");
    }

    /** Returns whether the number is on the right side of the limit. */
    public boolean allows(BigDecimal number) {
      int room = upper ? limit.compareTo(number) : number.compareTo(limit);
      return exclusive ? room > 0 : room >= 0;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBound(this);
    }
  }

  /** {@code multipleOf}. */
  record MultipleOf(Location location, BigDecimal divisor) implements OnNumber {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitMultipleOf(this);
    }
  }

  /** {@code format} on a number. It chooses the Java type, and the integer ones set a range. */
  record NumberFormat(Location location, Width width) implements OnNumber {
    /** {@code int32}, {@code int64}, {@code uint64} and {@code double}. */
    public enum Width {
      INT32,
      INT64,
      UINT64,
      DOUBLE;

      /** Returns the value of {@code format}. */
      public String keyword() {
        return NameWords.word(this);
      }
    }

    /** Returns the range that the format sets. */
    public List<Bound> bounds() {
      return switch (width) {
        case INT32 -> range(Integer.MIN_VALUE, Integer.MAX_VALUE);
        case INT64 -> range(Long.MIN_VALUE, Long.MAX_VALUE);
        case UINT64 ->
            List.of(
                new Bound(location, false, BigDecimal.ZERO, false),
                new Bound(location, true, new BigDecimal("18446744073709551615"), false));
        case DOUBLE -> List.of();
      };
    }

    private List<Bound> range(long min, long max) {
      return List.of(
          new Bound(location, false, BigDecimal.valueOf(min), false),
          new Bound(location, true, BigDecimal.valueOf(max), false));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNumberFormat(this);
    }
  }

  /**
   * A limit on the code points of a STRING, the items of an ARRAY or the members of an OBJECT. A
   * limit past the range of {@code int} is held as its largest value.
   */
  record Size(Location location, JsonType of, boolean upper, int limit) implements Constraint {
    /** Returns the keyword. */
    public String keyword() {
      String unit =
          of == JsonType.STRING ? "Length" : of == JsonType.ARRAY ? "Items" : "Properties";
      return (upper ? "max" : "min") + unit;
    }

    /** Returns whether the size is on the right side of the limit. */
    public boolean allows(int size) {
      return upper ? size <= limit : size >= limit;
    }

    @Override
    public boolean concerns(JsonType type) {
      return type == of;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSize(this);
    }
  }

  /** {@code pattern}. */
  record Pattern(Location location, Regex regex) implements OnString {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitPattern(this);
    }
  }

  /** A known {@code format} on a string, or {@code contentEncoding: base64}. */
  record Format(Location location, StringFormat format) implements OnString {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitFormat(this);
    }
  }

  /** {@code x-extensible-enum}: the values known so far. It rejects nothing. */
  record KnownValues(Location location, List<String> values) implements OnString {
    /** Copies the list. */
    public KnownValues {
      values = List.copyOf(values);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitKnownValues(this);
    }
  }

  /** {@code prefixItems} and {@code items}, or {@code items} and {@code additionalItems}. */
  record Items(Location location, List<Schema> prefix, @Nullable Schema rest) implements OnArray {
    /** Copies the list. */
    public Items {
      prefix = List.copyOf(prefix);
    }

    /** Returns the schema for the item at this index, or null when anything goes. */
    public @Nullable Schema at(int index) {
      return index < prefix.size() ? prefix.get(index) : rest;
    }

    @Override
    public List<Schema> nested() {
      return Stream.concat(prefix.stream(), Stream.ofNullable(rest)).toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitItems(this);
    }
  }

  /** {@code contains}, {@code minContains} (else 1) and {@code maxContains} (else the largest). */
  record Contains(Location location, Schema schema, int min, int max) implements OnArray {
    @Override
    public List<Schema> nested() {
      return List.of(schema);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitContains(this);
    }
  }

  /** {@code uniqueItems: true}. */
  record UniqueItems(Location location) implements OnArray {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitUniqueItems(this);
    }
  }

  /** {@code properties}, {@code patternProperties} and {@code additionalProperties}. */
  record Properties(
      Location location,
      Map<String, Schema> named,
      Map<Regex, Schema> patterns,
      @Nullable Schema additional)
      implements OnObject {
    /** Copies the maps, in their order. */
    public Properties {
      named = Collections.unmodifiableMap(new LinkedHashMap<>(named));
      patterns = Collections.unmodifiableMap(new LinkedHashMap<>(patterns));
    }

    /** Returns the schemas that a member with this name must meet. */
    public List<Schema> schemasFor(String name) {
      List<Schema> found = new ArrayList<>(1);
      if (named.containsKey(name)) {
        found.add(named.get(name));
      }
      patterns.forEach(
          (pattern, schema) -> {
            if (pattern.matches(name)) {
              found.add(schema);
            }
          });
      return found.isEmpty() && additional != null ? List.of(additional) : found;
    }

    @Override
    public List<Schema> nested() {
      List<Schema> all = new ArrayList<>(named.values());
      all.addAll(patterns.values());
      if (additional != null) {
        all.add(additional);
      }
      return all;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitProperties(this);
    }
  }

  /** {@code required}. */
  record Required(Location location, List<String> names) implements OnObject {
    /** Copies the list. */
    public Required {
      names = List.copyOf(names);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitRequired(this);
    }
  }

  /** {@code propertyNames}. */
  record PropertyNames(Location location, Schema schema) implements OnObject {
    @Override
    public List<Schema> nested() {
      return List.of(schema);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitPropertyNames(this);
    }
  }

  /**
   * One entry of {@code dependencies}, {@code dependentSchemas} or {@code dependentRequired}. A
   * list of names is held as a schema that requires them.
   */
  record Dependent(Location location, String name, Schema schema) implements OnObject {
    @Override
    public List<Schema> inPlace() {
      return List.of(schema);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDependent(this);
    }
  }

  /** {@code $ref}. */
  record Ref(Location location, Schema target) implements Constraint {
    @Override
    public List<Schema> inPlace() {
      return List.of(target);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitRef(this);
    }
  }

  /** {@code allOf}. */
  record AllOf(Location location, List<Schema> schemas) implements Constraint {
    /** Copies the list. */
    public AllOf {
      schemas = List.copyOf(schemas);
    }

    @Override
    public List<Schema> inPlace() {
      return schemas;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAllOf(this);
    }
  }

  /** {@code anyOf}, and when exclusive {@code oneOf}. */
  record Choice(Location location, List<Schema> branches, boolean exclusive) implements Constraint {
    /** Copies the list. */
    public Choice {
      branches = List.copyOf(branches);
    }

    /** Returns the keyword. */
    public String keyword() {
      return exclusive ? "oneOf" : "anyOf";
    }

    @Override
    public List<Schema> inPlace() {
      return branches;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitChoice(this);
    }
  }

  /** {@code not}. */
  record Not(Location location, Schema schema) implements Constraint {
    @Override
    public List<Schema> inPlace() {
      return List.of(schema);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNot(this);
    }
  }

  /** {@code if}, with at least one of {@code then} and {@code else}. */
  record Conditional(
      Location location, Schema condition, @Nullable Schema then, @Nullable Schema otherwise)
      implements Constraint {
    @Override
    public List<Schema> inPlace() {
      return Stream.of(condition, then, otherwise).filter(Objects::nonNull).toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitConditional(this);
    }
  }
}
