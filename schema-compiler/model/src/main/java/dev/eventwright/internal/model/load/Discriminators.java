package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.contract.SchemaOrigin;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies OpenAPI's <a href="https://spec.openapis.org/oas/v3.1.0#discriminator-object">{@code
 * discriminator}</a>. Beside {@code oneOf} or {@code anyOf}, each branch gets the tags that choose
 * it. On a parent, a reference to the parent comes to mean any of its children, or itself.
 */
final class Discriminators {
  /** One use of the keyword, with the tags that its mapping gives to each schema. */
  private record Use(
      Location at,
      Schema schema,
      String tag,
      Map<Schema, Set<JsonValue>> mapped,
      Set<Schema> heirs) {
    Constraint tagMeets(Constraint rule) {
      return new Constraint.Properties(
          at, Map.of(tag, Schema.of(at, List.of(rule))), Map.of(), null);
    }

    /** Without a mapping, a schema's tag is its name, unless it lists other values itself. */
    Set<JsonValue> tagsOf(Schema target) {
      Set<JsonValue> name = Set.of(new JsonValue.JsonString(target.origin().name()));
      Set<JsonValue> listed = listedIn(target);
      return mapped.getOrDefault(
          target, listed.isEmpty() || listed.containsAll(name) ? name : listed);
    }

    /** Returns the shortest list of values that the schema gives for the tag, or none. */
    Set<JsonValue> listedIn(Schema target) {
      List<Schema> declarations =
          alwaysApplied(List.of(target), Constraint.Properties.class)
              .flatMap(members -> Stream.ofNullable(members.named().get(tag)))
              .toList();
      return alwaysApplied(declarations, Constraint.Values.class)
          .map(Constraint.Values::values)
          .min(Comparator.comparing(Set::size))
          .orElse(Set.of());
    }
  }

  private final SchemaLinker linker;
  private final Diagnostics diagnostics;
  private final List<Use> uses = new ArrayList<>();

  Discriminators(SchemaLinker linker, Diagnostics diagnostics) {
    this.linker = linker;
    this.diagnostics = diagnostics;
  }

  /** Notes a schema's discriminator, and links the schemas that it can choose. */
  void read(NodeAtPath place, Schema schema) {
    NodeAtPath keyword = place.child("discriminator");
    if (keyword == null) {
      return;
    }
    // AsyncAPI and Swagger 2 give the property's name alone.
    NodeAtPath name = Objects.requireNonNullElse(keyword.child("propertyName"), keyword);
    if (!(name.node().toJson() instanceof JsonValue.JsonString tag)) {
      // Other tools have a keyword of this name too.
      return;
    }
    Use use =
        new Use(keyword.location(), schema, tag.value(), new HashMap<>(), new LinkedHashSet<>());
    NodeAtPath mapping = keyword.child("mapping");
    for (NodeAtPath entry : mapping == null ? List.<NodeAtPath>of() : mapping.children()) {
      Schema target = entry.node() instanceof ParsedNode.Scalar text ? find(text, place) : null;
      if (target == null) {
        warn(
            entry.location(),
            "The mapping of " + Suggestions.quote(entry.key()) + " leads to no schema.",
            "Write it as a $ref would be written.");
      } else {
        use.heirs.add(target);
        use.mapped
            .computeIfAbsent(target, unused -> new LinkedHashSet<>())
            .add(new JsonValue.JsonString(entry.key()));
      }
    }
    NodeAtPath definitions = place.parent();
    if (definitions != null) {
      definitions.children().stream()
          .filter(sibling -> extendsSibling(sibling, place.key()))
          .forEach(sibling -> use.heirs.add(linker.schemaAt(sibling)));
    }
    uses.add(use);
  }

  void apply(List<Schema> usable, Set<Schema> unusable) {
    Map<Schema, Schema> families = new HashMap<>();
    Set<Schema> extending = new HashSet<>();
    for (Use use : uses) {
      if (unusable.contains(use.schema) || !Collections.disjoint(unusable, use.heirs)) {
        continue;
      }
      if (use.schema.constraints().stream().anyMatch(Constraint.Choice.class::isInstance)) {
        tagBranches(use);
      } else {
        use.heirs.removeIf(
            heir ->
                heir.equals(use.schema)
                    || !SchemaGraph.withAllOf(List.of(heir)).contains(use.schema));
        if (!use.heirs.isEmpty()) {
          families.put(use.schema, family(use));
          // One contract that builds on a reference to the parent changes it for all.
          linker.links.markDependsOnUsers(use.at);
          extending.addAll(SchemaGraph.withAllOf(use.heirs));
        }
      }
    }
    if (!families.isEmpty()) {
      usable.stream()
          .filter(Discriminators::addsToReference)
          .forEach(schema -> extending.addAll(SchemaGraph.withAllOf(List.of(schema))));
      usable.stream()
          .filter(one -> !extending.contains(one))
          .forEach(one -> redirect(one, families));
    }
  }

  /** A mapping holds a reference, or the bare name of a definition. */
  private @Nullable Schema find(ParsedNode.Scalar entry, NodeAtPath from) {
    return Stream.of("", "#/components/schemas/", "#/$defs/", "#/definitions/")
        .map(start -> new RefResolver.Reference(start + entry.text(), entry.location(), from))
        .flatMap(ref -> Stream.ofNullable(linker.follow(ref, new LoadReporter(new Diagnostics()))))
        .findFirst()
        .orElse(null);
  }

  private static boolean extendsSibling(NodeAtPath place, String parent) {
    NodeAtPath parts = place.child("allOf");
    return parts != null
        && parts.children().stream()
            .anyMatch(
                part ->
                    part.node() instanceof ParsedNode.Mapping keywords
                        && Objects.toString(keywords.string("$ref"), "").endsWith("/" + parent));
  }

  private static void tagBranches(Use use) {
    List<Constraint> constraints = new ArrayList<>(use.schema.constraints());
    constraints.replaceAll(
        rule ->
            rule instanceof Constraint.Choice choice
                ? new Constraint.Choice(
                    choice.location(),
                    choice.branches().stream().map(branch -> tagged(use, branch)).toList(),
                    choice.exclusive())
                : rule);
    if (!constraints.equals(use.schema.constraints())) {
      use.schema.refine(constraints);
    }
  }

  /** A branch that already says which tags it has stays as it is, and so keeps its Java type. */
  private static Schema tagged(Use use, Schema branch) {
    for (Constraint constraint : branch.constraints()) {
      if (constraint instanceof Constraint.Ref ref) {
        Set<JsonValue> tags = use.tagsOf(ref.target());
        Set<JsonValue> listed = use.listedIn(branch);
        if (listed.isEmpty()
            || (!tags.containsAll(listed) && !Collections.disjoint(tags, listed))) {
          Constraint parts = new Constraint.AllOf(use.at, List.of(branch));
          return Schema.of(
              branch.location(), List.of(parts, use.tagMeets(new Constraint.Values(use.at, tags))));
        }
      }
    }
    return branch;
  }

  /** An object whose tag names no child is still a valid parent. */
  private static Schema family(Use use) {
    List<Schema> branches = new ArrayList<>();
    Set<JsonValue> taken = new LinkedHashSet<>();
    for (Schema heir : use.heirs) {
      Set<JsonValue> tags = new LinkedHashSet<>(use.tagsOf(heir));
      tags.removeAll(taken);
      if (taken.addAll(tags)) {
        branches.add(
            Schema.of(
                heir.location(),
                List.of(
                    new Constraint.Ref(use.at, heir),
                    new Constraint.Required(use.at, List.of(use.tag)),
                    use.tagMeets(new Constraint.Values(use.at, tags)))));
      }
    }
    Schema known = Schema.of(use.at, List.of(new Constraint.Values(use.at, taken)));
    Schema other = new Schema(use.at, SchemaOrigin.NONE, SchemaAnnotations.titled("Other"));
    other.define(
        List.of(
            new Constraint.Ref(use.at, use.schema),
            use.tagMeets(new Constraint.Not(use.at, known))));
    branches.add(other);
    Schema family =
        new Schema(use.schema.location(), use.schema.origin(), use.schema.annotations());
    family.define(List.of(new Constraint.Choice(use.at, branches, true)));
    return family;
  }

  /** Returns whether the schema builds on what it refers to, and is not a mere use of it. */
  private static boolean addsToReference(Schema schema) {
    return schema.constraints().stream()
        .anyMatch(
            rule ->
                rule instanceof Constraint.Properties
                    || (rule instanceof Constraint.AllOf all && all.schemas().size() > 1));
  }

  private static void redirect(Schema schema, Map<Schema, Schema> families) {
    List<Constraint> constraints = new ArrayList<>(schema.constraints());
    constraints.replaceAll(
        rule ->
            rule instanceof Constraint.Ref ref
                ? new Constraint.Ref(
                    ref.location(), families.getOrDefault(ref.target(), ref.target()))
                : rule);
    if (!constraints.equals(schema.constraints())) {
      schema.refine(constraints);
    }
  }

  private static <C extends Constraint> Stream<C> alwaysApplied(
      List<Schema> schemas, Class<C> kind) {
    return SchemaGraph.constraintsOf(SchemaGraph.withAllOf(schemas), kind).stream();
  }

  private void warn(Location at, String message, String fix) {
    diagnostics.report(LoadRule.KEYWORD_WITHOUT_EFFECT, at, message, fix);
  }
}
