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
final class TermTranslator implements Constraint.Visitor<Term> {
  /** Deeper schemas are queued and translated later, which keeps the stack short. */
  private static final int MAX_DEPTH = 50;

  private final TermFactory terms;
  private final boolean knownValuesOnly;
  private final Map<Schema, Term> translated = new HashMap<>();
  private final Map<Schema, Term> placeholders = new HashMap<>();
  private final Set<Schema> open = new HashSet<>();
  private final Deque<Schema> waiting = new ArrayDeque<>();

  private TermTranslator(TermFactory terms, boolean knownValuesOnly) {
    this.terms = terms;
    this.knownValuesOnly = knownValuesOnly;
  }

  /**
   * Returns each schema's term. Schemas with the same structure get one term, recursive ones too.
   */
  static Map<Schema, Term> translate(List<Schema> schemas, TermFactory terms) {
    return translate(schemas, terms, false);
  }

  /** With {@code knownValuesOnly}, an extensible enum rejects the strings that it does not list. */
  static Map<Schema, Term> translate(
      List<Schema> schemas, TermFactory terms, boolean knownValuesOnly) {
    TermTranslator translator = new TermTranslator(terms, knownValuesOnly);
    List<Term> roots = schemas.stream().map(translator::of).toList();
    while (!translator.waiting.isEmpty()) {
      Schema schema = translator.waiting.remove();
      Term term = translator.of(schema);
      Objects.requireNonNull(translator.placeholders.get(schema)).parts = List.of(term);
    }
    if (!translator.placeholders.isEmpty()) {
      roots = TermMerger.minimize(roots, terms);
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
      parts.add(constraint.accept(this));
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

  @Override
  public Term visitTypes(Constraint.Types types) {
    return terms.types(types.types());
  }

  @Override
  public Term visitValues(Constraint.Values values) {
    return terms.values(values.values());
  }

  @Override
  public Term visitBound(Constraint.Bound bound) {
    BigDecimal limit = bound.limit().stripTrailingZeros();
    return terms.leaf(
        new Constraint.Bound(TermFactory.NOWHERE, bound.upper(), limit, bound.exclusive()));
  }

  @Override
  public Term visitMultipleOf(Constraint.MultipleOf multiple) {
    return terms.leaf(
        new Constraint.MultipleOf(TermFactory.NOWHERE, multiple.divisor().stripTrailingZeros()));
  }

  @Override
  public Term visitNumberFormat(Constraint.NumberFormat format) {
    return format.equals(InclusionProver.EXACT_DOUBLE)
        ? terms.leaf(format)
        : terms.all(format.bounds().stream().map(this::visitBound).toList());
  }

  @Override
  public Term visitSize(Constraint.Size size) {
    return terms.size(size.of(), size.upper(), size.limit());
  }

  @Override
  public Term visitPattern(Constraint.Pattern pattern) {
    return terms.leaf(new Constraint.Pattern(TermFactory.NOWHERE, pattern.regex()));
  }

  @Override
  public Term visitFormat(Constraint.Format format) {
    return terms.leaf(new Constraint.Format(TermFactory.NOWHERE, format.format()));
  }

  @Override
  public Term visitKnownValues(Constraint.KnownValues known) {
    return knownValuesOnly
        ? terms.implies(terms.type(JsonType.STRING), terms.not(terms.noneOf(known.values())))
        : terms.always;
  }

  @Override
  public Term visitItems(Constraint.Items items) {
    List<Term> parts = new ArrayList<>();
    for (Term item : each(items.prefix())) {
      parts.add(terms.items(parts.size(), parts.size() + 1, item));
    }
    parts.add(terms.items(parts.size(), TermFactory.ENDLESS, of(items.rest())));
    return terms.all(parts);
  }

  @Override
  public Term visitContains(Constraint.Contains contains) {
    Term item = of(contains.schema());
    Term tooMany =
        contains.max() == TermFactory.ENDLESS
            ? terms.never
            : terms.withItems(contains.max() + 1, item);
    Term enough = terms.withItems(contains.min(), item);
    return terms.implies(terms.type(JsonType.ARRAY), terms.all(enough, terms.not(tooMany)));
  }

  @Override
  public Term visitUniqueItems(Constraint.UniqueItems unique) {
    return terms.leaf(new Constraint.UniqueItems(TermFactory.NOWHERE));
  }

  @Override
  public Term visitProperties(Constraint.Properties properties) {
    List<Term> parts = new ArrayList<>();
    List<Term> additional = new ArrayList<>(List.of(terms.noneOf(properties.named().keySet())));
    for (Map.Entry<String, Schema> named : properties.named().entrySet()) {
      parts.add(terms.member(named.getKey(), of(named.getValue())));
    }
    for (Map.Entry<Regex, Schema> pattern : properties.patterns().entrySet()) {
      Term matches = visitPattern(new Constraint.Pattern(TermFactory.NOWHERE, pattern.getKey()));
      parts.add(terms.members(matches, of(pattern.getValue())));
      additional.add(terms.not(matches));
    }
    parts.add(terms.members(terms.all(additional), of(properties.additional())));
    return terms.all(parts);
  }

  @Override
  public Term visitRequired(Constraint.Required required) {
    return terms.all(required.names().stream().map(terms::has).toList());
  }

  @Override
  public Term visitPropertyNames(Constraint.PropertyNames names) {
    return terms.members(terms.not(of(names.schema())), terms.never);
  }

  @Override
  public Term visitDependent(Constraint.Dependent dependent) {
    return terms.implies(terms.withMember(dependent.name(), terms.always), of(dependent.schema()));
  }

  @Override
  public Term visitRef(Constraint.Ref ref) {
    return terms.all(List.of(of(ref.target())));
  }

  @Override
  public Term visitAllOf(Constraint.AllOf all) {
    return terms.all(each(all.schemas()));
  }

  @Override
  public Term visitChoice(Constraint.Choice choice) {
    List<Term> parts = each(choice.branches());
    return terms.all(terms.any(parts), choice.exclusive() ? exclusion(parts) : terms.always);
  }

  @Override
  public Term visitNot(Constraint.Not not) {
    return terms.not(of(not.schema()));
  }

  @Override
  public Term visitConditional(Constraint.Conditional rule) {
    Term condition = of(rule.condition());
    return terms.all(
        terms.implies(condition, of(rule.then())),
        terms.implies(terms.not(condition), of(rule.otherwise())));
  }

  /**
   * Returns "at most one holds". For objects with distinct tags that is a given, and needs no
   * proof.
   */
  private Term exclusion(List<Term> parts) {
    Term atMostOne = terms.atMostOne(parts);
    return parts.size() > 1 && BranchSelectors.areToldApart(parts, terms)
        ? terms.implies(terms.not(terms.type(JsonType.OBJECT)), atMostOne)
        : atMostOne;
  }
}
