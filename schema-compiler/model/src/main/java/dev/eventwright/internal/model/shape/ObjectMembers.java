package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Constraint.Properties;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Sorts an object's constraints into those on named properties, those on other members, and the
 * {@linkplain Shape#residual residual}.
 */
final class ObjectMembers {
  private static final Schema ANYTHING = Schema.of(Location.startOf(""), List.of());

  /** The usual ways to write a pattern that every name matches. */
  private static final Set<String> ANY_NAME = Set.of("", "^", ".*", "^.*", "(.*)", "^[\\s\\S]*$");

  private final FlatConstraints all;
  private final List<Properties> parts;
  private final Predicate<Schema> isImpossible;
  private final Set<String> declared = new LinkedHashSet<>();
  private final Set<String> required = new LinkedHashSet<>();
  private boolean hasNoData;
  private List<Constraint> overlapping = List.of();

  ObjectMembers(FlatConstraints all, AllowedTypes allowedTypes) {
    this.all = all;
    this.parts = all.all(Properties.class);
    this.isImpossible = allowedTypes::isImpossible;
    parts.forEach(part -> declared.addAll(part.named().keySet()));
    all.all(Constraint.Required.class).forEach(names -> required.addAll(names.names()));
  }

  /**
   * Returns the members of a whole payload. There, {@code properties: {}} alone means an event with
   * no data yet. Further down, schemas also use it for an object of any content.
   */
  static ObjectMembers ofPayload(FlatConstraints all, AllowedTypes allowedTypes) {
    ObjectMembers members = new ObjectMembers(all, allowedTypes);
    members.hasNoData =
        !members.parts.isEmpty()
            && members.parts.stream().allMatch(part -> part.nested().isEmpty())
            && members.required.isEmpty()
            && members.residual().isEmpty();
    return members;
  }

  /** Returns the members of a branch of an {@code anyOf}, whose other branches may match too. */
  static ObjectMembers ofOverlapping(
      FlatConstraints branch, Constraint.Choice choice, AllowedTypes allowedTypes) {
    Constraint keepsOthers = new Properties(choice.location(), Map.of(), Map.of(), ANYTHING);
    ObjectMembers members = new ObjectMembers(branch.and(keepsOthers), allowedTypes);
    members.overlapping = List.of(choice);
    return members;
  }

  /** Returns the rules that may describe a member without its Java type knowing them. */
  List<Constraint> unseenByTypes() {
    return Stream.concat(residual().stream(), overlapping.stream()).toList();
  }

  FlatConstraints constraints() {
    return all;
  }

  /** Returns the names under {@code properties}, then those that are only required. */
  Set<String> names() {
    Set<String> names = new LinkedHashSet<>(declared);
    names.addAll(required);
    return names;
  }

  Set<String> declared() {
    return declared;
  }

  /** Returns whether {@code additionalProperties} is written, and is not {@code false}. */
  boolean invitesOthers() {
    return parts.stream().anyMatch(part -> part.additional() != null && !forbidsOthers(part));
  }

  /** Returns whether the property is declared, and no part forbids it by name. */
  boolean isMeantToOccur(String name) {
    return declared.contains(name)
        && parts.stream()
            .flatMap(part -> Stream.ofNullable(part.named().get(name)))
            .noneMatch(isImpossible);
  }

  /** Returns where a declared property is first written. */
  Location declarationOf(String name) {
    return parts.stream()
        .flatMap(part -> Stream.ofNullable(part.named().get(name)))
        .findFirst()
        .orElseThrow()
        .location();
  }

  Set<String> required() {
    return required;
  }

  /** Returns all that the member with this name must meet. */
  FlatConstraints member(String name) {
    List<Schema> schemas = new ArrayList<>();
    parts.forEach(part -> schemas.addAll(part.schemasFor(name)));
    return conjunction(schemas);
  }

  /** Returns what every member without a declared name must meet. */
  FlatConstraints others() {
    List<Schema> schemas = new ArrayList<>();
    for (Properties part : parts) {
      if (part.patterns().isEmpty() && part.additional() != null) {
        schemas.add(part.additional());
      } else if (part.patterns().size() == 1 && forbidsOthers(part)) {
        schemas.addAll(part.patterns().values());
      } else {
        part.patterns().entrySet().stream()
            .filter(pattern -> ANY_NAME.contains(pattern.getKey().source()))
            .forEach(pattern -> schemas.add(pattern.getValue()));
      }
    }
    if (schemas.isEmpty()
        && parts.size() == 1
        && hasPatterns()
        && parts.get(0).additional() != null) {
      // A member meets the schema of some pattern, or else the additional one.
      List<Schema> any = new ArrayList<>(parts.get(0).patterns().values());
      any.add(parts.get(0).additional());
      if (any.stream().noneMatch(schema -> schema.constraints().isEmpty())) {
        return FlatConstraints.ofAny(any, all.location());
      }
    }
    return conjunction(schemas);
  }

  boolean isClosed() {
    return parts.stream().anyMatch(part -> part.patterns().isEmpty() && forbidsOthers(part));
  }

  /**
   * Returns whether the schema declares no property, so that all its members are additional ones.
   */
  boolean isFreeForm() {
    return declared.isEmpty() && !hasNoData;
  }

  boolean hasPatterns() {
    return parts.stream().anyMatch(part -> !part.patterns().isEmpty());
  }

  /** Returns the constraints that reading member by member does not check. */
  List<Constraint> residual() {
    List<Constraint> residual = new ArrayList<>();
    for (Constraint constraint : all.about(JsonType.OBJECT)) {
      if (constraint instanceof Properties part) {
        if (!part.patterns().isEmpty() && !isClosed()) {
          residual.add(withoutNamedSchemas(part));
        }
      } else if (!(constraint instanceof Constraint.Required) && !followsFromNames(constraint)) {
        residual.add(constraint);
      }
    }
    return List.copyOf(residual);
  }

  private boolean followsFromNames(Constraint constraint) {
    return constraint instanceof Constraint.Size size
        && (size.upper()
            ? isClosed() && size.allows(names().size())
            : size.allows(required.size()));
  }

  private boolean forbidsOthers(Properties part) {
    return part.additional() != null && isImpossible.test(part.additional());
  }

  private FlatConstraints conjunction(List<Schema> schemas) {
    return FlatConstraints.of(schemas, all.location());
  }

  /** The names stay, since they decide which members are additional. */
  private static Properties withoutNamedSchemas(Properties part) {
    Schema anything = Schema.of(part.location(), List.of());
    Map<String, Schema> named = new LinkedHashMap<>();
    part.named().keySet().forEach(name -> named.put(name, anything));
    return new Properties(part.location(), named, part.patterns(), part.additional());
  }
}
