package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.shape.Shape.Numeric;
import dev.eventwright.spi.Formats;
import dev.eventwright.spi.PayloadValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;

/** Writes the checks on a variable {@code value} that holds a string, a number, a list or a map. */
final class ValueChecks {
  private final RuleConstants constants;
  private final String stem;
  private final CodeBlock.Builder code;

  ValueChecks(RuleConstants constants, String stem, CodeBlock.Builder code) {
    this.constants = constants;
    this.stem = stem;
    this.code = code;
  }

  static void failIf(CodeBlock.Builder code, CodeBlock broken, String rule, String message) {
    code.beginControlFlow("if ($L)", broken).addStatement(fail(rule, message)).endControlFlow();
  }

  static CodeBlock fail(String rule, String message) {
    return CodeBlock.of("validation.fail($S,$W$L)", rule, SourceText.literal(message));
  }

  /** Adds a constraint's check, if it is one of these. The kind matters only for a number. */
  void add(Constraint constraint, Numeric.Kind kind) {
    if (constraint instanceof Constraint.Size size) {
      size(size);
    } else if (constraint instanceof Constraint.Pattern pattern) {
      code.addStatement("validation.pattern($L, value)", constants.pattern(pattern.regex(), stem));
    } else if (constraint instanceof Constraint.Format format) {
      String method = "is" + Identifiers.type(format.format().name().toLowerCase(Locale.ROOT));
      String message = "must be in the format " + format.format().keyword();
      failIf(code, CodeBlock.of("!$T.$L(value)", Formats.class, method), "format", message);
    } else if (constraint instanceof Constraint.Bound bound) {
      bound(bound, kind);
    } else if (constraint instanceof Constraint.NumberFormat format) {
      format.bounds().forEach(bound -> bound(bound, kind));
    } else if (constraint instanceof Constraint.MultipleOf multiple) {
      multipleOf(multiple.divisor(), kind);
    }
  }

  private void size(Constraint.Size size) {
    boolean one = size.limit() == 1;
    String unit =
        switch (size.of()) {
          case STRING -> one ? "character" : "characters";
          case ARRAY -> one ? "item" : "items";
          default -> one ? "property" : "properties";
        };
    String count = size.of() == JsonType.STRING ? "codePointCount(0, value.length())" : "size()";
    CodeBlock broken =
        one && !size.upper()
            ? CodeBlock.of("value.isEmpty()")
            : CodeBlock.of("value.$L $L $L", count, size.upper() ? ">" : "<", size.limit());
    String side = size.upper() ? "at most " : "at least ";
    failIf(code, broken, size.keyword(), "must have " + side + size.limit() + " " + unit);
  }

  private void bound(Constraint.Bound bound, Numeric.Kind kind) {
    String operator = (bound.upper() ? ">" : "<") + (bound.exclusive() ? "=" : "");
    BigDecimal limit = bound.limit();
    CodeBlock broken;
    if (kind == Numeric.Kind.DOUBLE) {
      broken = CodeBlock.of("value $L $L", operator, NumberLiterals.of(kind, limit));
    } else if (isPrimitive(kind) && isLong(limit)) {
      broken =
          CodeBlock.of("value $L $L", operator, NumberLiterals.ofInteger(limit.toBigInteger()));
    } else {
      String constant = constants.decimal(limit, stem + " " + bound.keyword());
      broken = CodeBlock.of("$L.compareTo($L) $L 0", asDecimal(kind), constant, operator);
    }
    String side =
        bound.exclusive()
            ? (bound.upper() ? "less than " : "greater than ")
            : (bound.upper() ? "at most " : "at least ");
    failIf(code, broken, bound.keyword(), "must be " + side + limit);
  }

  private void multipleOf(BigDecimal divisor, Numeric.Kind kind) {
    CodeBlock broken =
        isPrimitive(kind) && isLong(divisor)
            ? CodeBlock.of("value % $L != 0", NumberLiterals.ofInteger(divisor.toBigInteger()))
            : CodeBlock.of(
                "!$T.isMultiple($L, $L)",
                PayloadValues.class,
                asDecimal(kind),
                constants.decimal(divisor, stem + " step"));
    failIf(code, broken, "multipleOf", "must be a multiple of " + divisor);
  }

  private static boolean isPrimitive(Numeric.Kind kind) {
    return kind == Numeric.Kind.INT || kind == Numeric.Kind.LONG;
  }

  private static boolean isLong(BigDecimal number) {
    BigInteger whole = number.toBigInteger();
    return whole.bitLength() < Long.SIZE && number.compareTo(new BigDecimal(whole)) == 0;
  }

  private static CodeBlock asDecimal(Numeric.Kind kind) {
    return kind == Numeric.Kind.DECIMAL
        ? CodeBlock.of("value")
        : CodeBlock.of("new $T(value)", BigDecimal.class);
  }
}
