package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.compiler.gate.PositionPairs.Pair;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.contract.SchemaOrigin;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.sensitive.PayloadPosition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the properties that a newer version declares, in objects that listed their properties
 * before. A producer sends only what it declares there, so old events do not have them.
 *
 * <p>A record says that by itself. This class says it for every other place too, such as an object
 * in a tuple, or one that keeps unknown members in order to count them.
 */
final class NewProperties {
  private final Location at;
  private final List<Pair> pairs;
  private final Set<Schema> inTests;

  /** For each position, its new names with the schemas that declare them. */
  private final Map<Pair, Map<String, List<Schema>>> added = new LinkedHashMap<>();

  NewProperties(Schema old, Schema payload) {
    at = payload.location();
    pairs = PositionPairs.of(old, payload);
    inTests = inTests(payload);
    pairs.stream().filter(pair -> listsItsProperties(pair.before)).forEach(this::findNames);
  }

  /** Returns the schemas under {@code if} or {@code not}, which test members and declare none. */
  static Set<Schema> inTests(Schema payload) {
    List<Schema> tests = new ArrayList<>();
    for (Constraint rule : rulesOf(SchemaGraph.reachableFrom(List.of(payload))).toList()) {
      if (rule instanceof Constraint.Conditional conditional) {
        tests.add(conditional.condition());
      } else if (rule instanceof Constraint.Not not) {
        tests.add(not.schema());
      }
    }
    return SchemaGraph.reachableFrom(tests);
  }

  boolean isEmpty() {
    return added.isEmpty();
  }

  List<Change> changes() {
    List<Change> changes = new ArrayList<>();
    added.forEach(
        (pair, names) ->
            names.forEach(
                (name, declared) -> {
                  String path = JsonPaths.append(pair.path, name);
                  String text = "the property " + path + " is added";
                  changes.add(Change.safe(path, text, declared.get(0).location()));
                }));
    return changes;
  }

  /** Narrows the older version's payloads to those that have none of the new properties. */
  Schema absentFrom(Schema writer) {
    return narrow(writer, declared -> schema(new Constraint.Types(at, Set.of())));
  }

  /** Narrows the newer version's payloads to those whose new properties are as it declares them. */
  Schema asDeclaredIn(Schema writer) {
    return narrow(writer, declared -> schema(new Constraint.Choice(at, declared, false)));
  }

  private void findNames(Pair pair) {
    Set<String> known = pair.before.namedSteps();
    Map<String, List<Schema>> names = new LinkedHashMap<>();
    for (Constraint rule : rulesOf(pair.after.schemas()).toList()) {
      if (rule instanceof Constraint.Properties properties) {
        properties
            .named()
            .forEach((name, own) -> names.computeIfAbsent(name, n -> new ArrayList<>()).add(own));
      }
    }
    names.values().removeIf(declared -> declared.stream().anyMatch(inTests::contains));
    names.keySet().removeIf(name -> known.contains(name) || isMapEntry(pair.before.member(name)));
    if (!names.isEmpty()) {
      added.put(pair, names);
    }
  }

  /** A pattern or a schema for additional properties invites members that have no declared name. */
  private static boolean isMapEntry(PayloadPosition member) {
    return member.schemas().stream()
        .anyMatch(one -> !one.constraints().isEmpty() && !one.isFalse());
  }

  private static boolean listsItsProperties(PayloadPosition position) {
    List<Schema> schemas = position.schemas();
    return rulesOf(schemas).anyMatch(NewProperties::declaresNames)
        && schemas.stream().noneMatch(NewProperties::isFreeForm)
        && rulesOf(schemas).noneMatch(rule -> needsOtherMembers(rule, position));
  }

  private static boolean isFreeForm(Schema schema) {
    boolean describesObject =
        schema.constraints().isEmpty()
            || rulesOf(List.of(schema))
                .anyMatch(
                    rule ->
                        rule instanceof Constraint.Types allowed
                            && allowed.types().contains(JsonType.OBJECT));
    return describesObject
        && rulesOf(SchemaGraph.withInPlace(List.of(schema)))
            .noneMatch(rule -> declaresNames(rule) || rule instanceof Constraint.Required);
  }

  private static boolean needsOtherMembers(Constraint rule, PayloadPosition position) {
    if (rule instanceof Constraint.Size size) {
      return size.of() == JsonType.OBJECT
          && !size.upper()
          && size.limit() > position.namedSteps().size();
    }
    return rule instanceof Constraint.Values listed
        && listed.values().stream().anyMatch(value -> JsonType.of(value) == JsonType.OBJECT);
  }

  private static boolean declaresNames(Constraint rule) {
    return rule instanceof Constraint.Properties properties && !properties.named().isEmpty();
  }

  private Schema narrow(Schema writer, Function<List<Schema>, Schema> ofNewProperty) {
    Map<Pair, Schema> limits = new HashMap<>();
    pairs.forEach(
        pair -> limits.put(pair, new Schema(at, SchemaOrigin.NONE, SchemaAnnotations.NONE)));
    Schema anything = schema();
    Function<@Nullable Pair, Schema> limitOf = pair -> limits.getOrDefault(pair, anything);
    for (Pair pair : pairs) {
      Map<String, Schema> named = new LinkedHashMap<>();
      pair.named.forEach((step, below) -> named.put(step, limitOf.apply(below)));
      List<Schema> tuple = new ArrayList<>();
      while (named.containsKey(String.valueOf(tuple.size()))) {
        tuple.add(named.get(String.valueOf(tuple.size())));
      }
      added
          .getOrDefault(pair, Map.of())
          .forEach((name, declared) -> named.put(name, ofNewProperty.apply(declared)));
      Schema others = limitOf.apply(pair.others);
      limitOf
          .apply(pair)
          .define(
              List.of(
                  new Constraint.Properties(at, named, Map.of(), others),
                  new Constraint.Items(at, tuple, others)));
    }
    return schema(new Constraint.AllOf(at, List.of(writer, limitOf.apply(pairs.get(0)))));
  }

  private Schema schema(Constraint... rules) {
    return Schema.of(at, List.of(rules));
  }

  private static Stream<Constraint> rulesOf(Collection<Schema> schemas) {
    return SchemaGraph.constraintsOf(schemas).stream();
  }
}
