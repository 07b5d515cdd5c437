package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.internal.json.JsonTrees;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.spi.PayloadValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a number that meets a list of {@linkplain Term literals}, or proves that there is none. */
final class NumberSearch {
  /** Beyond the values that are ruled out by name. */
  private static final int MAX_TRIES = 200;

  /** Past this many digits, a power of ten reads better than the number next to a bound. */
  private static final int READABLE_DIGITS = 30;

  private final TermEvaluator evaluator;
  private final List<Term> literals;
  private final List<Constraint.Bound> bounds = new ArrayList<>();
  private final List<BigDecimal> notMultipleOf = new ArrayList<>();
  private @Nullable BigDecimal step;
  private int tries = MAX_TRIES;

  NumberSearch(TermEvaluator evaluator, JsonType type, List<Term> literals) {
    this.evaluator = evaluator;
    this.literals = literals;
    noteMultiple(BigDecimal.ONE, type == JsonType.FRACTION);
    for (Term literal : literals) {
      boolean negated = literal.is(TermOperator.Logic.NOT);
      Constraint rule = literal.atom().leaf();
      if (rule instanceof Constraint.Bound b) {
        bounds.add(
            new Constraint.Bound(
                b.location(), b.upper() != negated, b.limit(), b.exclusive() != negated));
      } else if (rule instanceof Constraint.MultipleOf multiple) {
        noteMultiple(multiple.divisor(), negated);
      } else if (rule instanceof Constraint.Values excluded) {
        tries += excluded.values().size();
      }
    }
  }

  SearchResult run() {
    BigDecimal given = step;
    if (given != null) {
      boolean contradicts =
          notMultipleOf.stream().anyMatch(d -> PayloadValues.isMultiple(given, d));
      return contradicts ? SearchResult.NONE : amongMultiplesOf(given);
    }
    int scale =
        Stream.concat(bounds.stream().map(Constraint.Bound::limit), notMultipleOf.stream())
            .mapToInt(BigDecimal::scale)
            .reduce(0, Math::max);
    SearchResult answer = amongMultiplesOf(new BigDecimal("0.5"));
    for (int finer = 0; finer <= 3; finer++) {
      BigDecimal unit = BigDecimal.ONE.movePointLeft(scale + finer);
      answer = answer.or(() -> amongMultiplesOf(unit));
    }
    // Only a range that is empty, or one point, has no more to offer than the finest step found.
    return hasWidth() ? answer.asGuess() : answer;
  }

  private boolean hasWidth() {
    for (Constraint.Bound upper : bounds) {
      for (Constraint.Bound lower : bounds) {
        if (upper.upper() && !lower.upper() && upper.limit().compareTo(lower.limit()) <= 0) {
          return false;
        }
      }
    }
    return true;
  }

  /** Tries the multiples within the bounds, outwards from the one nearest to zero. */
  private SearchResult amongMultiplesOf(BigDecimal unit) {
    BigDecimal start = BigDecimal.ZERO;
    for (Constraint.Bound bound : bounds) {
      if (!bound.allows(start)) {
        start = bound.limit().divide(unit, 0, RoundingMode.DOWN).multiply(unit);
        start = bound.allows(start) ? start : start.add(bound.upper() ? unit.negate() : unit);
      }
    }
    int digits = start.precision() - start.scale();
    BigDecimal round = BigDecimal.valueOf(start.signum()).scaleByPowerOfTen(digits);
    if (digits > READABLE_DIGITS && PayloadValues.isMultiple(round, unit) && fits(round)) {
      return SearchResult.ofScalar(new JsonNumber(round));
    }
    for (int i = 0; i < tries; i++) {
      BigDecimal distance = unit.multiply(BigDecimal.valueOf(i));
      List<BigDecimal> next =
          Stream.of(start.add(distance), start.subtract(distance)).filter(this::inRange).toList();
      if (next.isEmpty()) {
        return SearchResult.NONE;
      }
      for (BigDecimal number : next) {
        if (!JsonTrees.withinLimits(number)) {
          return SearchResult.UNKNOWN;
        } else if (fits(number)) {
          BigDecimal shortest = number.stripTrailingZeros();
          return SearchResult.ofScalar(
              new JsonNumber(shortest.setScale(Math.max(shortest.scale(), 0))));
        }
      }
    }
    return SearchResult.UNKNOWN;
  }

  private boolean inRange(BigDecimal number) {
    return bounds.stream().allMatch(bound -> bound.allows(number));
  }

  private boolean fits(BigDecimal number) {
    return notMultipleOf.stream().noneMatch(divisor -> PayloadValues.isMultiple(number, divisor))
        && evaluator.meetsAll(literals, new JsonNumber(number));
  }

  private void noteMultiple(BigDecimal divisor, boolean negated) {
    if (negated) {
      notMultipleOf.add(divisor);
    } else {
      step = step == null ? divisor : leastCommonMultiple(step, divisor);
    }
  }

  private static BigDecimal leastCommonMultiple(BigDecimal one, BigDecimal other) {
    int scale = Math.max(one.scale(), other.scale());
    BigInteger a = one.setScale(scale).unscaledValue();
    BigInteger b = other.setScale(scale).unscaledValue();
    return new BigDecimal(a.divide(a.gcd(b)).multiply(b), scale);
  }
}
