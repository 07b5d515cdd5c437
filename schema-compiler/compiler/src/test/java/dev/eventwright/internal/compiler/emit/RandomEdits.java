package dev.eventwright.internal.compiler.emit;

import dev.eventwright.internal.model.json.JsonBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A folder of contracts with shared schemas, and random edits whose names tend to collide. */
final class RandomEdits {
  private static final List<String> NAMES =
      List.of(
          "user_id", "userId", "user-id", "line", "lines", "Line", "item", "items", "status",
          "value", "card", "money");
  private static final List<String> VALUES =
      List.of("on hold", "on-hold", "ON_HOLD", "a", "A", "a+", "open");
  private static final List<String> SHARED =
      List.of(
          "money",
          "billing/item",
          "stock/item",
          "old/stock/item",
          "line",
          "status",
          "card",
          "order-placed");
  private static final List<String> EVENTS =
      List.of("Order.Placed", "Stock.Counted", "Item", "Bill.Sent", "Money");

  private final Random random;

  /** Each shared schema by its file, and each payload by its event type. */
  private Map<String, Object> schemas = new TreeMap<>();

  private int minor;

  RandomEdits(Random random) {
    this.random = random;
    schemas.put("Order.Placed", object(2));
    schemas.put("Stock.Counted", object(2));
  }

  /** Makes an edit, and keeps it if the files are then accepted. */
  boolean tryEdit(Predicate<Map<String, String>> isAccepted) {
    Map<String, Object> before = map(copy(schemas));
    minor++;
    edit();
    boolean accepted = isAccepted.test(files());
    if (!accepted) {
      schemas = before;
      minor--;
    }
    return accepted;
  }

  Map<String, String> files() {
    Map<String, String> files = new TreeMap<>();
    schemas.forEach(
        (name, schema) -> {
          String json = JsonBuilder.toJson(schema).toString();
          if (EVENTS.contains(name)) {
            files.put(
                name + ".yaml", Sources.contract(name, json).replace("1.0.0", "1." + minor + ".0"));
          } else {
            files.put(name, json);
          }
        });
    return files;
  }

  private void edit() {
    List<Map<String, Object>> all = new ArrayList<>();
    schemas.values().forEach(schema -> collect(map(schema), all));
    Map<String, Object> properties =
        map(
            pick(all.stream().filter(one -> one.containsKey("properties")).toList())
                .get("properties"));
    Map<String, Object> any = pick(all);
    switch (random.nextInt(16)) {
      case 0 -> schemas.putIfAbsent(pick(EVENTS), object(1));
      case 1 ->
          properties.keySet().stream()
              .findFirst()
              .ifPresent(first -> properties.put(first, properties.remove(first)));
      case 2 -> any.put("title", pick(NAMES));
      case 3 -> any.put(pick(List.of("x-sensitive", "x-keep-null", "deprecated")), true);
      case 4 -> any.put("x-java-name", pick(List.of("line", "userId", "other")));
      case 5 ->
          all.forEach(
              one -> one.computeIfPresent("x-extensible-enum", (key, known) -> changed(known)));
      case 6 -> moveSharedFile();
      case 7 ->
          properties.replaceAll((name, schema) -> random.nextInt(3) == 0 ? schema(1) : schema);
      case 8 ->
          properties.replaceAll((name, schema) -> random.nextInt(3) == 0 ? share(schema) : schema);
      case 9 ->
          any.computeIfPresent(
              "oneOf", (key, branches) -> List.of(list(branches).get(1), list(branches).get(0)));
      default -> properties.putIfAbsent(pick(NAMES), schema(1));
    }
  }

  private List<Object> changed(Object known) {
    Set<Object> values = new LinkedHashSet<>(List.of(pick(VALUES)));
    values.addAll(list(known).subList(random.nextInt(8) == 0 ? 1 : 0, list(known).size()));
    return List.copyOf(values);
  }

  private void moveSharedFile() {
    String from = pick(SHARED) + ".json";
    String to = pick(SHARED) + ".json";
    if (schemas.containsKey(from) && !schemas.containsKey(to)) {
      schemas.put(to, schemas.remove(from));
      List<Map<String, Object>> all = new ArrayList<>();
      schemas.values().forEach(schema -> collect(map(schema), all));
      all.forEach(schema -> schema.replace("$ref", "/" + from, "/" + to));
    }
  }

  private Map<String, Object> share(Object schema) {
    String file = pick(SHARED) + ".json";
    if (!map(schema).containsKey("$ref")) {
      schemas.putIfAbsent(file, schema);
    }
    return schemas.containsKey(file) ? of("$ref", "/" + file) : map(schema);
  }

  private Map<String, Object> schema(int depth) {
    return switch (random.nextInt(depth > 0 ? 12 : 4)) {
      case 0 -> of("type", pick(List.of("string", "integer", "boolean")));
      case 1 -> of("type", List.of("string", pick(List.of("null", "integer"))));
      case 2 -> of("enum", List.copyOf(new TreeSet<>(List.of(pick(VALUES), pick(VALUES)))));
      case 3 -> of("type", "string", "x-extensible-enum", List.of(pick(VALUES)));
      case 4 -> object(depth - 1);
      case 5 -> of("type", "array", "items", schema(depth));
      case 6, 7, 8 -> share(random.nextInt(4) == 0 ? schema(0) : object(depth - 1));
      case 9 ->
          of("oneOf", List.of(variant("kind", "card", depth), variant("kind", "line", depth)));
      case 10 -> of("oneOf", List.of(variant("iban", "x", depth), variant("last4", "y", depth)));
      default -> {
        Map<String, Object> open = object(depth - 1);
        open.put("additionalProperties", random.nextBoolean() ? of() : of("type", "string"));
        yield open;
      }
    };
  }

  private Map<String, Object> variant(String required, String constant, int depth) {
    Map<String, Object> variant = object(depth - 1);
    map(variant.get("properties"))
        .putAll(of(required, of("const", constant), "id", of("type", "string")));
    variant.put("required", List.of(required));
    return variant;
  }

  private Map<String, Object> object(int depth) {
    Map<String, Object> properties = of();
    for (int i = random.nextInt(2) + depth; i >= 0; i--) {
      properties.put(pick(NAMES), schema(depth));
    }
    return of("type", "object", "properties", properties);
  }

  private static void collect(Map<String, Object> schema, List<Map<String, Object>> all) {
    all.add(schema);
    map(schema.getOrDefault("properties", of())).values().forEach(one -> collect(map(one), all));
    list(schema.getOrDefault("oneOf", List.of())).forEach(one -> collect(map(one), all));
    Stream.ofNullable(schema.get("items")).forEach(one -> collect(map(one), all));
  }

  private static Object copy(Object value) {
    if (value instanceof Map<?, ?>) {
      Map<String, Object> copy = of();
      map(value).forEach((key, member) -> copy.put(key, copy(member)));
      return copy;
    }
    return value instanceof List<?> items ? items.stream().map(RandomEdits::copy).toList() : value;
  }

  private <V> V pick(List<V> options) {
    return options.get(random.nextInt(options.size()));
  }

  private static Map<String, Object> of(Object... keysAndValues) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  @SuppressWarnings("unchecked")
  private static Map<String, Object> map(Object value) {
    return (Map<String, Object>) value;
  }

  private static List<?> list(Object value) {
    return (List<?>) value;
  }
}
