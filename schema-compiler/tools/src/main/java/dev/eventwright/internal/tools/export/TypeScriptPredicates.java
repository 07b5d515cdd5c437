package dev.eventwright.internal.tools.export;

import static dev.eventwright.internal.tools.export.TypeScriptText.list;
import static dev.eventwright.internal.tools.export.TypeScriptText.regExp;
import static dev.eventwright.internal.tools.export.TypeScriptText.string;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.StringFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes constraints as TypeScript functions of any JSON value, for all that Zod has no word for.
 */
final class TypeScriptPredicates {
  private final TypeScriptHelpers helpers;
  private final Map<Schema, String> schemaNames;
  private final Set<Schema> referenced = new HashSet<>();
  private final Deque<Schema> undeclared = new ArrayDeque<>();

  TypeScriptPredicates(TypeScriptHelpers helpers, Map<Schema, String> schemaNames) {
    this.helpers = helpers;
    this.schemaNames = schemaNames;
  }

  /** Returns a constant for each target of a reference. They may be declared in any order. */
  List<String> declarations() {
    List<String> declarations = new ArrayList<>();
    while (!undeclared.isEmpty()) {
      Schema target = undeclared.remove();
      declarations.add(
          "const %s: %s = %s;"
              .formatted(
                  nameOf(target),
                  helpers.use("JsonRule"),
                  helpers.call("onFirstUse", "() => " + of(target))));
    }
    return declarations;
  }

  /** Returns what an issue says when the constraint is broken. */
  static String message(Constraint rule) {
    if (rule instanceof Constraint.Format format) {
      return "Invalid " + format.format().keyword();
    } else if (rule instanceof Constraint.Size size) {
      return "Breaks " + size.keyword() + " " + size.limit();
    } else if (rule instanceof Constraint.MultipleOf multiple) {
      return "Breaks multipleOf " + multiple.divisor();
    }
    return "Breaks " + keyword(rule);
  }

  private static String keyword(Constraint rule) {
    if (rule instanceof Constraint.Choice choice) {
      return choice.exclusive() ? "oneOf" : "anyOf";
    } else if (rule instanceof Constraint.Bound bound) {
      return bound.keyword();
    }
    String kind = rule.getClass().getSimpleName();
    return switch (kind) {
      case "Types" -> "type";
      case "Values" -> "enum";
      case "NumberFormat" -> "format";
      case "Conditional" -> "if";
      case "Dependent" -> "dependencies";
      default -> Character.toLowerCase(kind.charAt(0)) + kind.substring(1);
    };
  }

  String of(Constraint rule) {
    if (rule instanceof Constraint.OnNumber number) {
      return onNumber(number);
    } else if (rule instanceof Constraint.OnString text) {
      return onString(text);
    } else if (rule instanceof Constraint.OnArray array) {
      return onArray(array);
    } else if (rule instanceof Constraint.OnObject object) {
      return onObject(object);
    } else if (rule instanceof Constraint.Size size) {
      return helpers.call(
          size.upper() ? "sizeAtMost" : "sizeAtLeast", kind(size.of()), "" + size.limit());
    } else if (rule instanceof Constraint.Types types) {
      return helpers.call("ofKind", list(types.types(), TypeScriptPredicates::kind));
    } else if (rule instanceof Constraint.Values values) {
      return helpers.call("among", list(values.values(), TypeScriptText::value));
    } else if (rule instanceof Constraint.Ref ref) {
      if (referenced.add(ref.target())) {
        undeclared.add(ref.target());
      }
      return nameOf(ref.target());
    } else if (rule instanceof Constraint.Not not) {
      return helpers.call("notOf", of(not.schema()));
    } else if (rule instanceof Constraint.Conditional when) {
      return helpers.call(
          "ifThenElse", of(when.condition()), of(when.then()), of(when.otherwise()));
    }
    return helpers.call(keyword(rule), list(rule.inPlace(), this::of));
  }

  private String of(@Nullable Schema schema) {
    return allOf(schema == null ? List.of() : schema.constraints());
  }

  private String allOf(List<? extends Constraint> rules) {
    if (rules.isEmpty()) {
      return helpers.use("anyValue");
    }
    return rules.size() == 1
        ? of(rules.get(0))
        : helpers.call("allOf", list(rules, rule -> of(rule)));
  }

  private String onNumber(Constraint.OnNumber rule) {
    if (rule instanceof Constraint.MultipleOf multiple) {
      return helpers.call("divisibleBy", string(multiple.divisor().toString()));
    } else if (rule instanceof Constraint.Bound bound) {
      String operator = (bound.upper() ? "<" : ">") + (bound.exclusive() ? "" : "=");
      return helpers.call("onNumber", "(n) => n " + operator + " " + bound.limit());
    }
    return allOf(((Constraint.NumberFormat) rule).bounds());
  }

  private String onString(Constraint.OnString rule) {
    if (rule instanceof Constraint.Pattern pattern) {
      return helpers.call("matching", regExp(pattern.regex()));
    }
    return rule instanceof Constraint.Format format
        ? helpers.call("onString", check(format.format()))
        : helpers.use("anyValue");
  }

  /** Returns the function that says whether a string is in the format. */
  String check(StringFormat format) {
    StringBuilder name = new StringBuilder("is");
    for (String word : format.keyword().split("-", -1)) {
      name.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
    }
    return helpers.use(name.toString());
  }

  private String onArray(Constraint.OnArray rule) {
    if (rule instanceof Constraint.Items items) {
      return helpers.call("eachItem", list(items.prefix(), this::of), of(items.rest()));
    } else if (rule instanceof Constraint.Contains contains) {
      String max = contains.max() == Integer.MAX_VALUE ? "Infinity" : "" + contains.max();
      return helpers.call("containing", of(contains.schema()), "" + contains.min(), max);
    }
    return helpers.use("hasNoRepeats");
  }

  private String onObject(Constraint.OnObject rule) {
    if (rule instanceof Constraint.Required required) {
      return helpers.call("requiring", list(required.names(), TypeScriptText::string));
    } else if (rule instanceof Constraint.PropertyNames names) {
      return helpers.call("eachName", of(names.schema()));
    } else if (rule instanceof Constraint.Dependent dependent) {
      return helpers.call("whenPresent", string(dependent.name()), of(dependent.schema()));
    }
    Constraint.Properties members = (Constraint.Properties) rule;
    return helpers.call(
        "eachMember",
        list(
            members.named().entrySet(),
            it -> "[" + string(it.getKey()) + ", " + of(it.getValue()) + "]"),
        list(
            members.patterns().entrySet(),
            it -> "[" + regExp(it.getKey()) + ", " + of(it.getValue()) + "]"),
        of(members.additional()));
  }

  private String nameOf(Schema target) {
    return "meets" + schemaNames.get(target);
  }

  private static String kind(JsonType type) {
    return string(type.name().toLowerCase(Locale.ROOT));
  }
}
