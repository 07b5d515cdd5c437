package dev.eventwright.internal.compiler.emit;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.palantir.javapoet.CodeBlock;
import dev.eventwright.internal.model.shape.Shape.Numeric;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Writes numbers as Java expressions. */
final class NumberLiterals {
  private NumberLiterals() {}

  /** Returns an expression of the given kind, for a value that the kind can hold. */
  static CodeBlock of(Numeric.Kind kind, BigDecimal value) {
    return switch (kind) {
      case INT -> CodeBlock.of("$L", value.toBigInteger());
      case LONG -> CodeBlock.of("$LL", value.toBigInteger());
      case BIG_INTEGER -> CodeBlock.of("new $T($S)", BigInteger.class, value.toBigInteger());
      case DECIMAL -> CodeBlock.of("new $T($S)", BigDecimal.class, value);
      case DOUBLE -> ofDouble(value.doubleValue());
    };
  }

  /** Returns the shortest literal for an integer of up to 64 bits. */
  static CodeBlock ofInteger(BigInteger value) {
    return CodeBlock.of(value.bitLength() < Integer.SIZE ? "$L" : "$LL", value);
  }

  private static CodeBlock ofDouble(double value) {
    if (Double.isInfinite(value)) {
      return CodeBlock.of("$T.$L_INFINITY", Double.class, value > 0 ? "POSITIVE" : "NEGATIVE");
    }
    // Double.toString differs between JDKs.
    return CodeBlock.of("$L", NumberOutput.toString(value, true));
  }
}
