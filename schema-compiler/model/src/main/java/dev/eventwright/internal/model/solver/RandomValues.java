package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNull;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws a random value that meets a schema. Each part is guessed and then checked. Where guessing
 * fails, the part is a value that {@link Solver} finds, or else one of the given examples.
 */
public final class RandomValues {
  private static final int GUESSES = 6;

  /** Deeper than this, or after this many guesses, nothing optional is added. */
  private static final int FULL_DEPTH = 4;

  private static final int FULL_GUESSES = 500;

  /** Deeper than this, or after this many guesses, the solver finishes the value. */
  private static final int MAX_DEPTH = 24;

  private static final int MAX_GUESSES = 5_000;

  /**
   * Each sample gets new terms, because their order of creation would otherwise affect later
   * samples.
   */
  private final TermFactory terms = new TermFactory();

  private final Solver solver = new Solver(terms);
  private final Random random;
  private final RandomScalars scalars;
  private final List<JsonValue> examples;
  private int guesses;

  private RandomValues(Random random, List<JsonValue> examples) {
    this.random = random;
    this.examples = examples;
    scalars = new RandomScalars(random, solver.evaluator);
  }

  /**
   * Returns a value, or null if none was found.
   *
   * @param knownValuesOnly whether to read each extensible enum as a closed one. Under a negation
   *     that changes the schema's meaning, so the caller must check the value
   */
  public static @Nullable JsonValue sample(
      Schema schema, boolean knownValuesOnly, List<JsonValue> examples, Random random) {
    RandomValues sampler = new RandomValues(random, examples);
    Map<Schema, Term> translated =
        TermTranslator.translate(List.of(schema), sampler.terms, knownValuesOnly);
    Term goal = Objects.requireNonNull(translated.get(schema));
    try {
      return sampler.draw(goal, "", 0);
    } catch (ProofBudget.Exhausted tooHard) {
      return new Solver(sampler.terms).ask(goal).value();
    }
  }

  private @Nullable JsonValue draw(Term goal, String name, int depth) {
    if (goal.canHold().isEmpty()) {
      return null;
    }
    for (int i = 0; i < GUESSES && depth <= MAX_DEPTH && guesses < MAX_GUESSES; i++) {
      // Optional parts are what most often breaks a rule on the whole, so late guesses have none.
      boolean full = guesses++ < FULL_GUESSES && depth <= FULL_DEPTH && i < GUESSES - 2;
      JsonValue guess = guess(goal, new Spot(name, depth, full));
      if (guess != null && solver.evaluator.meets(goal, guess)) {
        return guess;
      }
    }
    SearchResult plain = solver.ask(goal);
    return plain.isFound() || plain.isNone() ? plain.value() : anyThatMeets(goal, examples);
  }

  private @Nullable JsonValue guess(Term goal, Spot spot) {
    JsonType type = typeFor(goal, spot);
    Assumptions known = choose(goal, type);
    if (known == null) {
      return null;
    }
    for (Term literal : known.literals) {
      if (literal.leaf() instanceof Constraint.Values listed) {
        return anyThatMeets(terms.all(known.literals), listed.values());
      }
    }
    return switch (type) {
      case NULL -> new JsonNull();
      case BOOLEAN -> new JsonBoolean(random.nextBoolean());
      case INTEGER, FRACTION -> scalars.number(type, known.literals);
      case STRING -> scalars.string(spot.name(), known.literals);
      case ARRAY -> array(new ArraySearch(solver, known.literals), known.literals, spot);
      case OBJECT -> object(new ObjectSearch(solver, known.literals), known.literals, spot);
    };
  }

  private JsonType typeFor(Term goal, Spot spot) {
    List<JsonType> types = Stream.of(JsonType.values()).filter(goal.canHold()::contains).toList();
    if (types.size() == JsonType.values().length) {
      // A schema that names no type is meant for those that it has rules on.
      types = types.stream().filter(goal.canFail()::contains).toList();
      return types.isEmpty() ? JsonType.STRING : pick(types);
    }
    List<JsonType> others = types.stream().filter(type -> type != JsonType.NULL).toList();
    boolean isNull = types.contains(JsonType.NULL) && (!spot.full() || random.nextInt(5) == 0);
    return isNull || others.isEmpty() ? JsonType.NULL : pick(others);
  }

  /** Makes each choice that the goal leaves open, among the options that may have a value. */
  private @Nullable Assumptions choose(Term goal, JsonType type) {
    Assumptions known = new Assumptions(type, terms, solver.budget);
    Term chosen = terms.all(goal, terms.type(type));
    for (Term next = goal; known.assume(next); ) {
      if (known.choices.isEmpty()) {
        return known;
      }
      Term before = chosen;
      next =
          shuffled(known.options(known.choices.get(0))).stream()
              .filter(option -> !solver.ask(terms.all(before, option)).isNone())
              .findFirst()
              .orElse(terms.never);
      chosen = terms.all(before, next);
    }
    return null;
  }

  private @Nullable JsonValue array(ArraySearch search, List<Term> literals, Spot spot) {
    SizeRange sizes = SizeRange.of(literals);
    List<Term> wanted = search.wantedItems();
    long least = Math.max(sizes.min(), wanted.size());
    long length = Math.min(sizes.max(), Math.max(least, spot.full() ? 1 + random.nextInt(3) : 0));
    if (length > MAX_GUESSES) {
      return null;
    }
    List<JsonValue> items = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      Term item =
          terms.all(
              search.itemAt(i),
              i < wanted.size() ? wanted.get(i) : terms.always,
              search.isUnique() ? terms.not(terms.values(items)) : terms.always);
      JsonValue value = draw(item, spot.name(), spot.depth() + 1);
      if (value == null) {
        break;
      }
      items.add(value);
    }
    return new JsonArray(items);
  }

  private @Nullable JsonValue object(ObjectSearch search, List<Term> literals, Spot spot) {
    SizeRange sizes = SizeRange.of(literals);
    Map<String, JsonValue> members = new LinkedHashMap<>();
    for (String name : search.requiredNames()) {
      if (!add(members, name, search, spot)) {
        return null;
      }
    }
    for (String name : shuffled(search.names())) {
      boolean wanted = members.size() < sizes.min() || (spot.full() && random.nextInt(4) > 0);
      if (wanted && members.size() < sizes.max() && !members.containsKey(name)) {
        add(members, name, search, spot);
      }
    }
    // Only a map, which names no member, gets more than it must have.
    int entries = spot.full() && search.names().isEmpty() ? 1 + random.nextInt(2) : 0;
    long size = Math.min(sizes.max(), Math.max(sizes.min(), entries));
    List<Term> kinds = search.kindsOfOtherNames();
    for (long i = members.size(); i < size && !kinds.isEmpty(); i++) {
      solver.budget.spend(members.size());
      Term unused = terms.all(pick(kinds), terms.noneOf(members.keySet()));
      if (draw(unused, "key", spot.depth() + 1) instanceof JsonString name) {
        add(members, name.value(), search, spot);
      }
    }
    return new JsonObject(members);
  }

  private boolean add(Map<String, JsonValue> members, String name, ObjectSearch search, Spot spot) {
    JsonValue value = draw(search.valueOf(name), name, spot.depth() + 1);
    if (value != null) {
      members.put(name, value);
    }
    return value != null;
  }

  private @Nullable JsonValue anyThatMeets(Term goal, Collection<JsonValue> values) {
    return shuffled(values).stream()
        .filter(value -> solver.evaluator.meets(goal, value))
        .findFirst()
        .orElse(null);
  }

  private <T> List<T> shuffled(Collection<T> items) {
    List<T> list = new ArrayList<>(items);
    Collections.shuffle(list, random);
    return list;
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  /** Where a value goes: under which name, how deep, and whether it gets optional parts. */
  private record Spot(String name, int depth, boolean full) {}
}
