package dev.eventwright.internal.model.contract;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.spi.PayloadValues;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a value against a schema at build time, such as a default or an enum value. It caches its
 * results, so a schema that is referred to many times is checked once.
 */
public final class SchemaEvaluator {
  private record Question(Schema schema, JsonValue value) {}

  private final Map<Question, Boolean> verdicts = new HashMap<>();

  /** Returns whether the schema accepts the value. No schema accepts everything. */
  public boolean accepts(@Nullable Schema schema, JsonValue value) {
    if (schema == null) {
      return true;
    }
    Question question = new Question(schema, value);
    Boolean verdict = verdicts.get(question);
    if (verdict == null) {
      verdict = meetsAll(schema.constraints(), value);
      verdicts.put(question, verdict);
    }
    return verdict;
  }

  /** Returns whether the value meets every constraint. */
  public boolean meetsAll(Collection<? extends Constraint> constraints, JsonValue value) {
    for (Constraint constraint : constraints) {
      if (!meets(constraint, value)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the value meets the constraint. */
  public boolean meets(Constraint constraint, JsonValue value) {
    return !constraint.concerns(JsonType.of(value)) || constraint.accept(new Check(value));
  }

  /** Checks one value, which is of a type that the visited constraint concerns. */
  private final class Check implements Constraint.Visitor<Boolean> {
    private final JsonValue value;

    Check(JsonValue value) {
      this.value = value;
    }

    @Override
    public Boolean visitTypes(Constraint.Types types) {
      return types.types().contains(JsonType.of(value));
    }

    @Override
    public Boolean visitValues(Constraint.Values values) {
      return values.values().contains(value);
    }

    @Override
    public Boolean visitBound(Constraint.Bound bound) {
      return bound.allows(number());
    }

    @Override
    public Boolean visitMultipleOf(Constraint.MultipleOf multiple) {
      return PayloadValues.isMultiple(number(), multiple.divisor());
    }

    @Override
    public Boolean visitNumberFormat(Constraint.NumberFormat format) {
      return meetsAll(format.bounds(), value);
    }

    @Override
    public Boolean visitSize(Constraint.Size size) {
      if (value instanceof JsonString) {
        return size.allows(text().codePointCount(0, text().length()));
      }
      return size.allows(value instanceof JsonArray ? elements().size() : members().size());
    }

    @Override
    public Boolean visitPattern(Constraint.Pattern pattern) {
      return pattern.regex().matches(text());
    }

    @Override
    public Boolean visitFormat(Constraint.Format format) {
      return format.format().accepts(text());
    }

    @Override
    public Boolean visitKnownValues(Constraint.KnownValues known) {
      return true;
    }

    @Override
    public Boolean visitItems(Constraint.Items items) {
      return IntStream.range(0, elements().size())
          .allMatch(i -> accepts(items.at(i), elements().get(i)));
    }

    @Override
    public Boolean visitContains(Constraint.Contains contains) {
      long found = elements().stream().filter(item -> accepts(contains.schema(), item)).count();
      return found >= contains.min() && found <= contains.max();
    }

    @Override
    public Boolean visitUniqueItems(Constraint.UniqueItems unique) {
      return PayloadValues.areUnique(elements());
    }

    @Override
    public Boolean visitProperties(Constraint.Properties properties) {
      for (Map.Entry<String, JsonValue> member : members().entrySet()) {
        for (Schema schema : properties.schemasFor(member.getKey())) {
          if (!accepts(schema, member.getValue())) {
            return false;
          }
        }
      }
      return true;
    }

    @Override
    public Boolean visitRequired(Constraint.Required required) {
      return members().keySet().containsAll(required.names());
    }

    @Override
    public Boolean visitPropertyNames(Constraint.PropertyNames names) {
      return members().keySet().stream()
          .allMatch(name -> accepts(names.schema(), new JsonString(name)));
    }

    @Override
    public Boolean visitDependent(Constraint.Dependent dependent) {
      return !members().containsKey(dependent.name()) || accepts(dependent.schema(), value);
    }

    @Override
    public Boolean visitRef(Constraint.Ref ref) {
      return accepts(ref.target(), value);
    }

    @Override
    public Boolean visitAllOf(Constraint.AllOf all) {
      return matches(all.schemas()) == all.schemas().size();
    }

    @Override
    public Boolean visitChoice(Constraint.Choice choice) {
      int matches = matches(choice.branches());
      return choice.exclusive() ? matches == 1 : matches > 0;
    }

    @Override
    public Boolean visitNot(Constraint.Not not) {
      return !accepts(not.schema(), value);
    }

    @Override
    public Boolean visitConditional(Constraint.Conditional rule) {
      return accepts(accepts(rule.condition(), value) ? rule.then() : rule.otherwise(), value);
    }

    private int matches(List<Schema> schemas) {
      int matches = 0;
      for (Schema schema : schemas) {
        matches += accepts(schema, value) ? 1 : 0;
      }
      return matches;
    }

    private BigDecimal number() {
      return ((JsonNumber) value).value();
    }

    private String text() {
      return ((JsonString) value).value();
    }

    private List<JsonValue> elements() {
      return ((JsonArray) value).items();
    }

    private Map<String, JsonValue> members() {
      return ((JsonObject) value).members();
    }
  }
}
