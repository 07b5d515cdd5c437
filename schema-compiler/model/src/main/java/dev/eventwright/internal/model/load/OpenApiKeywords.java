package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns the keywords that OpenAPI adds to JSON Schema into ordinary constraints, so that the gate,
 * the lock and the exports need not know them. It works on schemas that are already linked.
 */
final class OpenApiKeywords {
  private final SchemaLinker linker;
  private final Discriminators discriminators;
  private final Map<Schema, Location> nullable = new LinkedHashMap<>();
  private final Map<Schema, Location> unsigned = new LinkedHashMap<>();

  OpenApiKeywords(SchemaLinker linker, Diagnostics diagnostics) {
    this.linker = linker;
    this.discriminators = new Discriminators(linker, diagnostics);
  }

  /** Returns whether null must also get past other schemas, which {@code type} cannot arrange. */
  static boolean refersToOthers(ParsedNode.Mapping schema) {
    return Stream.of("$ref", "allOf", "anyOf", "oneOf").anyMatch(schema::has);
  }

  /** Notes the keywords of one schema. */
  void read(NodeAtPath place, Schema schema) {
    if (!(place.node() instanceof ParsedNode.Mapping keywords)) {
      return;
    }
    if (keywords.isTrue("nullable") && refersToOthers(keywords)) {
      nullable.put(schema, place.location());
    }
    // Protobuf's JSON has this format on strings, where it sets no range.
    if ("uint64".equals(keywords.string("format")) && !"string".equals(keywords.string("type"))) {
      unsigned.put(schema, Objects.requireNonNull(place.child("format")).location());
    }
    discriminators.read(place, schema);
  }

  /** Changes the schemas that have no error. */
  void apply(List<Schema> usable, Set<Schema> unusable) {
    discriminators.apply(usable, unusable);
    unsigned.forEach(
        (schema, at) -> {
          List<Constraint> constraints = new ArrayList<>(schema.constraints());
          constraints.add(new Constraint.NumberFormat(at, Constraint.NumberFormat.Width.UINT64));
          schema.refine(constraints.stream().filter(linker::isEnforced).toList());
        });
    nullable.forEach(
        (schema, at) -> {
          Schema onlyNull = Schema.of(at, List.of(new Constraint.Types(at, Set.of(JsonType.NULL))));
          List<Schema> branches = List.of(Schema.of(at, schema.constraints()), onlyNull);
          schema.refine(List.of(new Constraint.Choice(at, branches, false)));
        });
  }
}
