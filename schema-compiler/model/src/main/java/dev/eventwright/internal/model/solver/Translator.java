package dev.eventwright.internal.model.solver;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Regex;
import dev.eventwright.internal.model.contract.Schema;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns schemas into terms. */
final class Translator {
  /** Deeper schemas wait their turn, which keeps the stack short. */
  private static final int MAX_DEPTH = 50;

  private final Terms terms;
  private final boolean knownValuesOnly;
  private final Map<Schema, Term> translated = new HashMap<>();
  private final Map<Schema, Term> placeholders = new HashMap<>();
  private final Set<Schema> open = new HashSet<>();
  private final Deque<Schema> waiting = new ArrayDeque<>();

  private Translator(Terms terms, boolean knownValuesOnly) {
    this.terms = terms;
    this.knownValuesOnly = knownValuesOnly;
  }

  /** Returns each schema's term. Schemas that unfold alike get one term, recursive ones too. */
  static Map<Schema, Term> translate(List<Schema> schemas, Terms terms) {
    return translate(schemas, terms, false);
  }

  /** With {@code knownValuesOnly}, an extensible enum rejects the strings that it does not list. */
  static Map<Schema, Term> translate(List<Schema> schemas, Terms terms, boolean knownValuesOnly) {
    Translator translator = new Translator(terms, knownValuesOnly);
    List<Term> roots = schemas.stream().map(translator::of).toList();
    while (!translator.waiting.isEmpty()) {
      Schema schema = translator.waiting.remove();
      Term term = translator.of(schema);
      Objects.requireNonNull(translator.placeholders.get(schema)).parts = List.of(term);
    }
    if (!translator.placeholders.isEmpty()) {
      roots = Minimizer.minimize(roots, terms);
    }
    Map<Schema, Term> bySchema = new HashMap<>();
    for (int i = 0; i < schemas.size(); i++) {
      bySchema.put(schemas.get(i), roots.get(i));
    }
    return bySchema;
  }

  private Term of(@Nullable Schema schema) {
    Term term = schema == null ? terms.always : translated.get(schema);
    if (term != null) {
      return term;
    }
    Objects.requireNonNull(schema);
    if (open.size() >= MAX_DEPTH || !open.add(schema)) {
      if (!placeholders.containsKey(schema)) {
        waiting.add(schema);
      }
      return placeholders.computeIfAbsent(schema, unused -> terms.placeholder());
    }
    List<Term> parts = new ArrayList<>();
    for (Constraint constraint : schema.constraints()) {
      parts.add(of(constraint));
    }
    open.remove(schema);
    term = terms.all(parts);
    translated.put(schema, term);
    return term;
  }

  private List<Term> each(List<Schema> schemas) {
    List<Term> each = new ArrayList<>();
    for (Schema schema : schemas) {
      each.add(of(schema));
    }
    return each;
  }

  private Term of(Constraint constraint) {
    if (constraint instanceof Constraint.Types types) {
      return terms.types(types.types());
    } else if (constraint instanceof Constraint.Values listed) {
      return terms.values(listed.values());
    } else if (constraint instanceof Constraint.Size size) {
      return terms.size(size.of(), size.upper(), size.limit());
    } else if (constraint instanceof Constraint.OnNumber rule) {
      return onNumber(rule);
    } else if (constraint instanceof Constraint.OnString rule) {
      return onString(rule);
    } else if (constraint instanceof Constraint.OnArray rule) {
      return onArray(rule);
    } else if (constraint instanceof Constraint.OnObject rule) {
      return onObject(rule);
    } else if (constraint instanceof Constraint.Not not) {
      return terms.not(of(not.schema()));
    } else if (constraint instanceof Constraint.Conditional rule) {
      Term condition = of(rule.condition());
      return terms.all(
          terms.implies(condition, of(rule.then())),
          terms.implies(terms.not(condition), of(rule.otherwise())));
    }
    List<Term> parts = each(constraint.inPlace());
    if (constraint instanceof Constraint.Choice choice) {
      return terms.all(terms.any(parts), choice.exclusive() ? exclusion(parts) : terms.always);
    }
    return terms.all(parts);
  }

  /** Tags save a proof for every pair of alternatives. */
  private Term exclusion(List<Term> parts) {
    Term atMostOne = terms.atMostOne(parts);
    return parts.size() > 1 && Guards.areToldApart(parts, terms)
        ? terms.implies(terms.not(terms.type(JsonType.OBJECT)), atMostOne)
        : atMostOne;
  }

  private Term onNumber(Constraint.OnNumber rule) {
    if (rule instanceof Constraint.Bound bound) {
      BigDecimal limit = bound.limit().stripTrailingZeros();
      return terms.leaf(
          new Constraint.Bound(Terms.NOWHERE, bound.upper(), limit, bound.exclusive()));
    } else if (rule instanceof Constraint.MultipleOf multiple) {
      BigDecimal divisor = multiple.divisor().stripTrailingZeros();
      return terms.leaf(new Constraint.MultipleOf(Terms.NOWHERE, divisor));
    } else if (rule.equals(Inclusion.EXACT_DOUBLE)) {
      return terms.leaf(rule);
    }
    return terms.all(
        ((Constraint.NumberFormat) rule).bounds().stream().map(this::onNumber).toList());
  }

  private Term onString(Constraint.OnString rule) {
    if (rule instanceof Constraint.Pattern pattern) {
      return terms.leaf(new Constraint.Pattern(Terms.NOWHERE, pattern.regex()));
    } else if (knownValuesOnly && rule instanceof Constraint.KnownValues known) {
      return terms.implies(terms.type(JsonType.STRING), terms.not(terms.noneOf(known.values())));
    }
    return rule instanceof Constraint.Format format
        ? terms.leaf(new Constraint.Format(Terms.NOWHERE, format.format()))
        : terms.always;
  }

  private Term onArray(Constraint.OnArray rule) {
    if (rule instanceof Constraint.Items items) {
      List<Term> parts = new ArrayList<>();
      for (Term item : each(items.prefix())) {
        parts.add(terms.items(parts.size(), parts.size() + 1, item));
      }
      parts.add(terms.items(parts.size(), Terms.ENDLESS, of(items.rest())));
      return terms.all(parts);
    } else if (rule instanceof Constraint.Contains contains) {
      Term item = of(contains.schema());
      Term tooMany =
          contains.max() == Terms.ENDLESS ? terms.never : terms.withItems(contains.max() + 1, item);
      Term enough = terms.withItems(contains.min(), item);
      return terms.implies(terms.type(JsonType.ARRAY), terms.all(enough, terms.not(tooMany)));
    }
    return terms.leaf(new Constraint.UniqueItems(Terms.NOWHERE));
  }

  private Term onObject(Constraint.OnObject rule) {
    if (rule instanceof Constraint.Required required) {
      return terms.all(required.names().stream().map(terms::has).toList());
    } else if (rule instanceof Constraint.PropertyNames names) {
      return terms.members(terms.not(of(names.schema())), terms.never);
    } else if (rule instanceof Constraint.Dependent dependent) {
      Term present = terms.withMember(dependent.name(), terms.always);
      return terms.implies(present, of(dependent.schema()));
    }
    Constraint.Properties properties = (Constraint.Properties) rule;
    List<Term> parts = new ArrayList<>();
    List<Term> additional = new ArrayList<>(List.of(terms.noneOf(properties.named().keySet())));
    for (Map.Entry<String, Schema> named : properties.named().entrySet()) {
      parts.add(terms.member(named.getKey(), of(named.getValue())));
    }
    for (Map.Entry<Regex, Schema> pattern : properties.patterns().entrySet()) {
      Term matches = onString(new Constraint.Pattern(Terms.NOWHERE, pattern.getKey()));
      parts.add(terms.members(matches, of(pattern.getValue())));
      additional.add(terms.not(matches));
    }
    parts.add(terms.members(terms.all(additional), of(properties.additional())));
    return terms.all(parts);
  }
}
