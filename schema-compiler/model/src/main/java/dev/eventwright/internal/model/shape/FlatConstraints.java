package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.sensitive.PayloadPosition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the constraints on one value as a flat list, with {@code $ref} and {@code allOf} expanded.
 */
final class FlatConstraints {
  /** A constraint, and the {@code $ref} targets that led to it, outermost first. */
  private record Clause(Constraint constraint, List<Schema> definitions) {}

  private final Location location;
  private final List<Clause> clauses = new ArrayList<>();
  private final Map<Schema, List<Schema>> definitionsOfSchemas = new LinkedHashMap<>();

  private FlatConstraints(Location location) {
    this.location = location;
  }

  /** Returns the intersection of the schemas. The location serves when there are none. */
  static FlatConstraints of(List<Schema> schemas, Location location) {
    FlatConstraints all =
        new FlatConstraints(schemas.isEmpty() ? location : schemas.get(0).location());
    schemas.forEach(schema -> all.open(schema, List.of()));
    return all;
  }

  /** Returns what a value must meet if any one of the schemas may describe it. */
  static FlatConstraints ofAny(Collection<Schema> schemas, Location location) {
    Map<Schema, Schema> byTarget = new LinkedHashMap<>();
    for (Schema schema : schemas) {
      List<Constraint> own = schema.constraints();
      boolean refers = own.size() == 1 && own.get(0) instanceof Constraint.Ref;
      byTarget.putIfAbsent(refers ? own.get(0).inPlace().get(0) : schema, schema);
    }
    List<Schema> distinct = List.copyOf(byTarget.values());
    if (distinct.size() == 1) {
      return of(distinct, location);
    }
    Location at = distinct.isEmpty() ? location : distinct.get(0).location();
    return new FlatConstraints(at).and(new Constraint.Choice(at, distinct, false));
  }

  /** Returns this with one more constraint. */
  FlatConstraints and(Constraint constraint) {
    FlatConstraints more = new FlatConstraints(location);
    more.definitionsOfSchemas.putAll(definitionsOfSchemas);
    more.clauses.addAll(clauses);
    more.clauses.add(new Clause(constraint, List.of()));
    return more;
  }

  /** Returns this with a choice replaced by one of its branches. */
  FlatConstraints choose(Constraint.Choice choice, Schema branch) {
    FlatConstraints chosen = new FlatConstraints(location);
    chosen.definitionsOfSchemas.putAll(definitionsOfSchemas);
    for (Clause clause : clauses) {
      if (clause.constraint().equals(choice)) {
        chosen.open(branch, clause.definitions());
      } else {
        chosen.clauses.add(clause);
      }
    }
    return chosen;
  }

  /** Returns the same constraints without names and notes, which a union keeps for itself. */
  FlatConstraints anonymous() {
    FlatConstraints copy = new FlatConstraints(location);
    clauses.forEach(clause -> copy.clauses.add(new Clause(clause.constraint(), List.of())));
    return copy;
  }

  Location location() {
    return location;
  }

  List<Constraint> constraints() {
    return select(Constraint.class, unused -> true);
  }

  /** Returns the constraints that still apply to a value once its type is known. */
  List<Constraint> about(JsonType type) {
    return select(Constraint.class, isAbout(type));
  }

  <C extends Constraint> List<C> all(Class<C> kind) {
    return select(kind, unused -> true);
  }

  /** Returns the value's position, as far as these schemas and constraints describe it. */
  PayloadPosition position() {
    List<Schema> schemas = new ArrayList<>(definitionsOfSchemas.keySet());
    schemas.add(Schema.of(location, constraints()));
    return PayloadPosition.of(schemas);
  }

  /** Returns the position of a value that only these of its constraints describe. */
  PayloadPosition positionUnder(List<Constraint> constraints) {
    return PayloadPosition.of(Schema.of(location, constraints));
  }

  Set<Schema> schemas() {
    return definitionsOfSchemas.keySet();
  }

  /** Returns whether any of the schemas carries the mark. */
  boolean isMarked(Predicate<SchemaAnnotations> mark) {
    return isMarked(definitionsOfSchemas.keySet(), mark);
  }

  /** Returns an annotation's value in the outermost schema that has it. */
  <T> @Nullable T first(Function<SchemaAnnotations, @Nullable T> annotation) {
    return first(definitionsOfSchemas.keySet(), annotation);
  }

  /** Returns the notes for a property. A referenced schema describes it, but does not name it. */
  DeclarationNotes propertyNotes() {
    DeclarationNotes own = notes(location, schemasWithin(null));
    String description =
        own.description() != null ? own.description() : first(SchemaAnnotations::description);
    return new DeclarationNotes(location, description, own.javaName(), own.deprecated());
  }

  /** Returns the source of a type that is made of the matching constraints. */
  NamedShape.Source source(Predicate<Constraint> madeOf) {
    List<Schema> shared = null;
    for (Clause clause : clauses) {
      if (madeOf.test(clause.constraint())) {
        shared = shared == null ? clause.definitions() : commonStart(shared, clause.definitions());
      }
    }
    Schema definition = shared == null ? null : last(shared);
    Location at = definition == null ? location : definition.location();
    return new NamedShape.Source(definition, notes(at, schemasWithin(definition)));
  }

  static Predicate<Constraint> isAbout(JsonType type) {
    return constraint -> constraint.concerns(type) && !(constraint instanceof Constraint.Types);
  }

  /** This runs many times for every property, and a stream would cost more than the work. */
  private <C extends Constraint> List<C> select(Class<C> kind, Predicate<Constraint> isWanted) {
    List<C> selected = new ArrayList<>(clauses.size());
    for (Clause clause : clauses) {
      if (kind.isInstance(clause.constraint()) && isWanted.test(clause.constraint())) {
        selected.add(kind.cast(clause.constraint()));
      }
    }
    return selected;
  }

  private void open(Schema schema, List<Schema> definitions) {
    if (definitionsOfSchemas.putIfAbsent(schema, definitions) != null) {
      return;
    }
    for (Constraint constraint : schema.constraints()) {
      if (constraint instanceof Constraint.Ref ref) {
        open(ref.target(), Stream.concat(definitions.stream(), Stream.of(ref.target())).toList());
      } else if (constraint instanceof Constraint.AllOf all) {
        all.schemas().forEach(part -> open(part, definitions));
      } else {
        clauses.add(new Clause(constraint, definitions));
      }
    }
  }

  private List<Schema> schemasWithin(@Nullable Schema definition) {
    List<Schema> within = new ArrayList<>(definitionsOfSchemas.size());
    definitionsOfSchemas.forEach(
        (schema, definitions) -> {
          if (Objects.equals(last(definitions), definition)) {
            within.add(schema);
          }
        });
    return within;
  }

  private static DeclarationNotes notes(Location location, List<Schema> schemas) {
    String description = first(schemas, SchemaAnnotations::description);
    return new DeclarationNotes(
        location,
        description != null ? description : first(schemas, SchemaAnnotations::title),
        first(schemas, SchemaAnnotations::javaName),
        isMarked(schemas, SchemaAnnotations::deprecated));
  }

  private static boolean isMarked(Collection<Schema> schemas, Predicate<SchemaAnnotations> mark) {
    for (Schema schema : schemas) {
      if (mark.test(schema.annotations())) {
        return true;
      }
    }
    return false;
  }

  private static <T> @Nullable T first(
      Collection<Schema> schemas, Function<SchemaAnnotations, @Nullable T> annotation) {
    for (Schema schema : schemas) {
      T value = annotation.apply(schema.annotations());
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private static List<Schema> commonStart(List<Schema> one, List<Schema> other) {
    int length = 0;
    while (length < Math.min(one.size(), other.size())
        && one.get(length).equals(other.get(length))) {
      length++;
    }
    return one.subList(0, length);
  }

  private static @Nullable Schema last(List<Schema> schemas) {
    return schemas.isEmpty() ? null : schemas.get(schemas.size() - 1);
  }
}
