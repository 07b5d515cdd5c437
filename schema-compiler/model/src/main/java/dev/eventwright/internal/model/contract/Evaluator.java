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
 * Says whether a schema accepts a value that is known at build time: null, an enum value or a
 * default. It remembers its verdicts, so shared references cost no more than a tree would.
 */
public final class Evaluator {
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
    if (!constraint.concerns(JsonType.of(value))) {
      return true;
    } else if (constraint instanceof Constraint.Size size) {
      return size.allows(sizeOf(value));
    } else if (constraint instanceof Constraint.OnNumber rule) {
      return meetsOnNumber(rule, ((JsonNumber) value).value());
    } else if (constraint instanceof Constraint.OnString rule) {
      return meetsOnString(rule, ((JsonString) value).value());
    } else if (constraint instanceof Constraint.OnArray rule) {
      return meetsOnArray(rule, ((JsonArray) value).items());
    } else if (constraint instanceof Constraint.OnObject rule) {
      return meetsOnObject(rule, (JsonObject) value);
    } else if (constraint instanceof Constraint.Types types) {
      return types.types().contains(JsonType.of(value));
    } else if (constraint instanceof Constraint.Values values) {
      return values.values().contains(value);
    } else if (constraint instanceof Constraint.Not not) {
      return !accepts(not.schema(), value);
    } else if (constraint instanceof Constraint.Conditional rule) {
      return accepts(accepts(rule.condition(), value) ? rule.then() : rule.otherwise(), value);
    }
    int passed = 0;
    for (Schema schema : constraint.inPlace()) {
      passed += accepts(schema, value) ? 1 : 0;
    }
    if (constraint instanceof Constraint.Choice choice) {
      return choice.exclusive() ? passed == 1 : passed > 0;
    }
    return passed == constraint.inPlace().size();
  }

  private static int sizeOf(JsonValue value) {
    if (value instanceof JsonString string) {
      return string.value().codePointCount(0, string.value().length());
    }
    return value instanceof JsonArray array
        ? array.items().size()
        : ((JsonObject) value).members().size();
  }

  private static boolean meetsOnNumber(Constraint.OnNumber rule, BigDecimal number) {
    if (rule instanceof Constraint.MultipleOf multiple) {
      return PayloadValues.isMultiple(number, multiple.divisor());
    }
    return rule instanceof Constraint.NumberFormat format
        ? format.bounds().stream().allMatch(bound -> bound.allows(number))
        : ((Constraint.Bound) rule).allows(number);
  }

  private static boolean meetsOnString(Constraint.OnString rule, String text) {
    if (rule instanceof Constraint.Pattern pattern) {
      return pattern.regex().matches(text);
    }
    return !(rule instanceof Constraint.Format format) || format.format().accepts(text);
  }

  private boolean meetsOnArray(Constraint.OnArray rule, List<JsonValue> items) {
    if (rule instanceof Constraint.Items each) {
      return IntStream.range(0, items.size()).allMatch(i -> accepts(each.at(i), items.get(i)));
    }
    if (rule instanceof Constraint.Contains contains) {
      long found = items.stream().filter(item -> accepts(contains.schema(), item)).count();
      return found >= contains.min() && found <= contains.max();
    }
    return PayloadValues.areUnique(items);
  }

  private boolean meetsOnObject(Constraint.OnObject rule, JsonObject object) {
    Map<String, JsonValue> members = object.members();
    if (rule instanceof Constraint.Required required) {
      return members.keySet().containsAll(required.names());
    }
    if (rule instanceof Constraint.Dependent dependent) {
      return !members.containsKey(dependent.name()) || accepts(dependent.schema(), object);
    }
    if (rule instanceof Constraint.PropertyNames names) {
      return members.keySet().stream().allMatch(n -> accepts(names.schema(), new JsonString(n)));
    }
    for (Map.Entry<String, JsonValue> member : members.entrySet()) {
      for (Schema schema : ((Constraint.Properties) rule).schemasFor(member.getKey())) {
        if (!accepts(schema, member.getValue())) {
          return false;
        }
      }
    }
    return true;
  }
}
