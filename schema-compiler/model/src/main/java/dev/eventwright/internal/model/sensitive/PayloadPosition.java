package dev.eventwright.internal.model.sensitive;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.json.JsonPaths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A position in a payload, with every schema that may describe the value there.
 *
 * <p>The position is sensitive if any of those schemas says so, through whichever keyword it
 * applies. A branch that a value does not match counts too, because an invalid value may match
 * none.
 *
 * <pre>{@code
 * PayloadPosition.of(contract.payload()).member("card").member("number").isSensitive()
 * }</pre>
 *
 * <p>Not thread-safe. Two positions are equal when the same schemas describe them.
 */
public final class PayloadPosition {
  private final Set<Schema> schemas;

  /** The schemas that apply whichever branches the payload takes. */
  private final Set<Schema> certain;

  private final boolean secretName;
  private final SensitiveSchemas graph;

  private PayloadPosition(
      Collection<Schema> declared,
      Collection<Schema> certain,
      boolean secretName,
      SensitiveSchemas graph) {
    this.schemas = SchemaGraph.withInPlace(declared);
    this.certain = SchemaGraph.withAllOf(certain);
    this.secretName = secretName;
    this.graph = graph;
  }

  /** Returns the position of a value that this schema describes. */
  public static PayloadPosition of(Schema schema) {
    return of(List.of(schema));
  }

  /** Returns the position of a value that all these schemas describe. */
  public static PayloadPosition of(Collection<Schema> schemas) {
    return new PayloadPosition(schemas, schemas, false, new SensitiveSchemas(schemas));
  }

  /** Returns the position of the member with this name, in an object here. */
  public PayloadPosition member(String name) {
    return below(name, rule -> ofMember(rule, name));
  }

  /** Returns the position of the item at this index, in an array here. */
  public PayloadPosition item(int index) {
    return below(null, rule -> ofItem(rule, index));
  }

  /** Returns the position after one step of a JSON Pointer, which may be a name or an index. */
  public PayloadPosition step(String step) {
    int index = JsonPaths.index(step, -1);
    return below(
        step,
        rule ->
            index < 0 || rule instanceof Constraint.OnObject
                ? ofMember(rule, step)
                : ofItem(rule, index));
  }

  /** Returns the names and the tuple indexes that the schemas here spell out. */
  public Set<String> namedSteps() {
    Set<String> steps = new LinkedHashSet<>();
    for (Constraint rule : constraints()) {
      if (rule instanceof Constraint.Properties properties) {
        steps.addAll(properties.named().keySet());
      } else if (rule instanceof Constraint.Required required) {
        steps.addAll(required.names());
      } else if (rule instanceof Constraint.Items items) {
        IntStream.range(0, items.prefix().size()).forEach(i -> steps.add(String.valueOf(i)));
      }
    }
    return steps;
  }

  /** Returns one position that stands for all the steps that are not among {@link #namedSteps}. */
  public PayloadPosition otherSteps() {
    List<Schema> declared = new ArrayList<>();
    for (Constraint rule : constraints()) {
      if (rule instanceof Constraint.Properties properties) {
        declared.addAll(properties.patterns().values());
        Stream.ofNullable(properties.additional()).forEach(declared::add);
      } else {
        declared.addAll(ofItem(rule, Integer.MAX_VALUE));
      }
    }
    return new PayloadPosition(declared, List.of(), false, graph);
  }

  /** Returns every schema that may describe the value here. */
  public List<Schema> schemas() {
    return List.copyOf(schemas);
  }

  /** Returns whether the value here is sensitive as a whole, by a mark or by its name. */
  public boolean isSensitive() {
    return secretName || schemas.stream().anyMatch(schema -> schema.annotations().sensitive());
  }

  /** Returns whether {@code propertyNames} marks the names of an object here as sensitive. */
  public boolean hasSensitiveNames() {
    return constraints().stream()
        .anyMatch(
            rule ->
                rule instanceof Constraint.PropertyNames names
                    && graph.leadsToSensitive(names.schema()));
  }

  /** Returns whether a schema marks this value, or anything inside it is sensitive. */
  public boolean holdsSensitive() {
    return schemas.stream().anyMatch(graph::leadsToSensitive);
  }

  /** Returns whether the contract says what a value here looks like, and allows one. */
  boolean isDescribed() {
    return !constraints().isEmpty() && schemas.stream().noneMatch(Schema::isFalse);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PayloadPosition that
        && schemas.equals(that.schemas)
        && certain.equals(that.certain)
        && secretName == that.secretName;
  }

  @Override
  public int hashCode() {
    return schemas.hashCode();
  }

  private PayloadPosition below(@Nullable String name, Function<Constraint, List<Schema>> select) {
    List<Schema> declared = new ArrayList<>();
    List<Schema> always = new ArrayList<>();
    for (Schema schema : schemas) {
      for (Constraint rule : schema.constraints()) {
        List<Schema> selected = select.apply(rule);
        declared.addAll(selected);
        if (certain.contains(schema) && !(rule instanceof Constraint.Contains)) {
          always.addAll(selected);
        }
      }
    }
    boolean secret = name != null && SecretNames.isSecret(name, always) && !allOptOut(declared);
    return new PayloadPosition(declared, always, secret, graph);
  }

  /** A property that only branches declare is public if each of them says so. */
  private static boolean allOptOut(List<Schema> declared) {
    return !declared.isEmpty()
        && declared.stream()
            .allMatch(
                one ->
                    SchemaGraph.withAllOf(List.of(one)).stream()
                        .anyMatch(part -> part.annotations().notSensitive()));
  }

  private List<Constraint> constraints() {
    return SchemaGraph.constraintsOf(schemas);
  }

  private static List<Schema> ofMember(Constraint rule, String name) {
    return rule instanceof Constraint.Properties properties
        ? properties.schemasFor(name)
        : List.of();
  }

  private static List<Schema> ofItem(Constraint rule, int index) {
    if (rule instanceof Constraint.Items items) {
      return Stream.ofNullable(items.at(index)).toList();
    }
    return rule instanceof Constraint.OnArray ? rule.nested() : List.of();
  }
}
