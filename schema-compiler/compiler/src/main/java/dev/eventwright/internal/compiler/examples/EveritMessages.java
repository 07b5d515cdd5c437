package dev.eventwright.internal.compiler.examples;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.everit.json.schema.EnumSchema;
import org.everit.json.schema.ValidationException;
import org.json.JSONObject;

/** Rewrites everit's validation errors as messages for users. */
final class EveritMessages {
  private static final int MAX_ALTERNATIVES_SHOWN = 4;
  private static final int MAX_VALUES_SHOWN = 10;

  private EveritMessages() {}

  static List<Verdict.Problem> of(ValidationException rejection) {
    return problems(rejection, true);
  }

  private static List<Verdict.Problem> problems(ValidationException failure, boolean withReasons) {
    String keyword = Objects.toString(failure.getKeyword(), "");
    boolean choice = keyword.equals("anyOf") || keyword.equals("oneOf");
    List<ValidationException> causes = failure.getCausingExceptions();
    if (!causes.isEmpty() && !choice) {
      return problems(causes, withReasons);
    }
    String pointer = Objects.toString(failure.getPointerToViolation(), "#").substring(1);
    String message = wording(keyword, failure.getErrorMessage()) + allowedValues(failure);
    boolean noneFits = message.startsWith("no subschema") || message.startsWith("0 subschemas");
    if (choice && noneFits) {
      message = "fits none of the alternatives" + (withReasons ? reasons(pointer, causes) : "");
    }
    return List.of(new Verdict.Problem(pointer, message));
  }

  private static List<Verdict.Problem> problems(
      List<ValidationException> failures, boolean withReasons) {
    return failures.stream()
        .flatMap(failure -> problems(failure, withReasons).stream())
        .distinct()
        .sorted(
            Comparator.comparing(Verdict.Problem::pointer).thenComparing(Verdict.Problem::message))
        .toList();
  }

  /** Replaces the messages that are empty, or that speak of the library's own classes. */
  private static String wording(String keyword, String message) {
    return switch (keyword) {
      case "enum", "const" -> "is not one of the allowed values";
      case "not" -> "fits a schema that it must not fit";
      case "false" -> "no value is allowed here";
      case "type" ->
          message
              .replace("JSON", "")
              .replace("BigDecimal", "number")
              .replace("BigInteger", "integer")
              .toLowerCase(Locale.ROOT);
      default -> message.replaceFirst("^#\\S*: ", "");
    };
  }

  private static String allowedValues(ValidationException failure) {
    if (!(failure.getViolatedSchema() instanceof EnumSchema allowed)) {
      return "";
    }
    List<Object> values = allowed.getPossibleValuesAsList();
    return values.stream()
        .limit(MAX_VALUES_SHOWN)
        .map(JSONObject::valueToString)
        .collect(Collectors.joining(", ", ": ", values.size() > MAX_VALUES_SHOWN ? ", ..." : ""));
  }

  private static String reasons(String pointer, List<ValidationException> causes) {
    return problems(causes, false).stream()
        .limit(MAX_ALTERNATIVES_SHOWN)
        .map(
            cause ->
                (cause.pointer().equals(pointer) ? "" : cause.pointer() + ": ") + cause.message())
        .collect(Collectors.joining("; ", " (", ")"));
  }
}
