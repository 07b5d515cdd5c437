package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.ConstraintText;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.shape.Shape.Numeric;
import dev.eventwright.spi.Formats;
import dev.eventwright.spi.PayloadValues;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Writes the Java statements that check a string, a number, or the size of a list or map. They read
 * the variable {@code value}.
 */
final class ScalarChecks {
  private final ValidatorConstants constants;
  private final String stem;
  private final Numeric.Kind kind;

  /** The kind is the Java type of {@code value}, if that is a number. */
  ScalarChecks(ValidatorConstants constants, String stem, Numeric.Kind kind) {
    this.constants = constants;
    this.stem = stem;
    this.kind = kind;
  }

  static CodeBlock failIf(CodeBlock broken, String rule, String message) {
    return CodeBlock.builder()
        .beginControlFlow("if ($L)", broken)
        .add(fail(rule, message))
        .endControlFlow()
        .build();
  }

  static CodeBlock fail(String rule, String message) {
    return CodeBlock.builder()
        .addStatement("validation.fail($S,$W$L)", rule, JavaEscapes.literal(message))
        .build();
  }

  CodeBlock pattern(Constraint.Pattern pattern) {
    return CodeBlock.builder()
        .addStatement("validation.pattern($L, value)", constants.pattern(pattern.regex(), stem))
        .build();
  }

  CodeBlock format(Constraint.Format format) {
    String method = "is" + Identifiers.type(NameWords.word(format.format()));
    return failIf(
        CodeBlock.of("!$T.$L(value)", Formats.class, method),
        "format",
        "must be in " + ConstraintText.of(format));
  }

  CodeBlock size(Constraint.Size size) {
    String count = size.of() == JsonType.STRING ? "codePointCount(0, value.length())" : "size()";
    CodeBlock broken =
        size.limit() == 1 && !size.upper()
            ? CodeBlock.of("value.isEmpty()")
            : CodeBlock.of("value." + count + (size.upper() ? " > " : " < ") + size.limit());
    return failIf(broken, size.keyword(), "must have " + ConstraintText.of(size));
  }

  CodeBlock bound(Constraint.Bound bound) {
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
    return failIf(broken, bound.keyword(), "must be " + ConstraintText.of(bound));
  }

  CodeBlock multipleOf(Constraint.MultipleOf multiple) {
    BigDecimal divisor = multiple.divisor();
    CodeBlock broken =
        isPrimitive(kind) && isLong(divisor)
            ? CodeBlock.of("value % $L != 0", NumberLiterals.ofInteger(divisor.toBigInteger()))
            : CodeBlock.of(
                "!$T.isMultiple($L, $L)",
                PayloadValues.class,
                asDecimal(kind),
                constants.decimal(divisor, stem + " step"));
    return failIf(broken, "multipleOf", "must be " + ConstraintText.of(multiple));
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
