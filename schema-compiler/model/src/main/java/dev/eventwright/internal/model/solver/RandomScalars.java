package dev.eventwright.internal.model.solver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.StringFormat;
import dev.eventwright.internal.text.PatternTree;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes random strings and numbers that look realistic and seldom repeat. They may be invalid, so
 * the caller checks them.
 */
final class RandomScalars {
  private static final int GUESSES = 8;
  private static final int WORD_LENGTH = 6;
  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";
  private static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);

  private final Random random;
  private final TermEvaluator evaluator;
  private final Map<String, List<String>> charactersBySet = new HashMap<>();

  RandomScalars(Random random, TermEvaluator evaluator) {
    this.random = random;
    this.evaluator = evaluator;
  }

  @Nullable JsonValue number(JsonType type, List<Term> literals) {
    boolean whole = type == JsonType.INTEGER;
    BigDecimal point = pointWithin(literals, BigDecimal.valueOf(whole ? 100_000 : 1_000));
    JsonValue rounded = new JsonNumber(point.setScale(whole ? 0 : 2, RoundingMode.HALF_UP));
    if (evaluator.meetsAll(literals, rounded)) {
      return rounded;
    }
    List<Term> above = new ArrayList<>(literals);
    Constraint floor = new Constraint.Bound(TermFactory.NOWHERE, false, point, false);
    above.add(new TermFactory().leaf(floor));
    return new NumberSearch(evaluator, type, above).run().value();
  }

  /** Uses all of a narrow range, and of a wide one the span that is positive and nearest to 0. */
  private BigDecimal pointWithin(List<Term> literals, BigDecimal span) {
    BigDecimal low = null;
    BigDecimal high = null;
    for (Term literal : literals) {
      if (literal.leaf() instanceof Constraint.Bound bound && bound.upper()) {
        high = high == null ? bound.limit() : high.min(bound.limit());
      } else if (literal.leaf() instanceof Constraint.Bound bound) {
        low = low == null ? bound.limit() : low.max(bound.limit());
      }
    }
    if (low == null || high == null || high.subtract(low).compareTo(span) > 0) {
      if (high != null && high.compareTo(BigDecimal.ONE) <= 0) {
        low = high.subtract(span);
      } else {
        low = low == null ? BigDecimal.ONE : low.max(BigDecimal.ONE);
        high = high == null ? low.add(span) : high.min(low.add(span));
      }
    }
    return low.add(high.subtract(low).multiply(BigDecimal.valueOf(random.nextInt(1_000_000), 6)));
  }

  @Nullable JsonValue string(String name, List<Term> literals) {
    SizeRange sizes = SizeRange.of(literals);
    if (sizes.min() > Math.min(sizes.max(), SearchResult.MAX_WEIGHT)) {
      return null;
    }
    List<Constraint> forms =
        literals.stream()
            .map(Term::leaf)
            .filter(Constraint.OnString.class::isInstance)
            .map(Constraint.class::cast)
            .toList();
    for (int i = 0; i < GUESSES; i++) {
      Constraint form = forms.isEmpty() ? null : forms.get(i % forms.size());
      StringBuilder text = new StringBuilder();
      if (form instanceof Constraint.Format format) {
        text.append(inFormat(format.format(), sizes));
      } else if (form instanceof Constraint.Pattern pattern) {
        PatternTree tree = PatternTree.of(pattern.regex().source());
        walk(tree, sizes, text);
        // A pattern such as ^INV- leaves room for a part that tells two samples apart.
        JsonValue longer = new JsonString(text + word(WORD_LENGTH));
        if (evaluator.meetsAll(literals, longer)) {
          return longer;
        }
      } else {
        text.append(named(name, sizes));
      }
      JsonValue guess = new JsonString(text.toString());
      if (evaluator.meetsAll(literals, guess)) {
        return guess;
      }
    }
    return null;
  }

  private String named(String name, SizeRange sizes) {
    String label = name + "-";
    return label.length() + WORD_LENGTH > sizes.max()
        ? word(Math.max(sizes.min(), Math.min(WORD_LENGTH, sizes.max())))
        : label + word(Math.max(WORD_LENGTH, sizes.min() - label.length()));
  }

  private String inFormat(StringFormat format, SizeRange sizes) {
    return switch (format) {
      case DATE_TIME -> date() + "T" + time();
      case DATE -> date();
      case TIME -> time();
      case DURATION -> "PT" + (1 + random.nextInt(600)) + "M";
      case UUID -> UUID.nameUUIDFromBytes(word(16).getBytes(UTF_8)).toString();
      case HOSTNAME, IDN_HOSTNAME -> word(WORD_LENGTH) + ".example.com";
      case IPV4 -> "192.0.2." + (1 + random.nextInt(254));
      case IPV6 -> "2001:db8::" + Integer.toHexString(1 + random.nextInt(0xFFFF));
      case BASE64 ->
          Base64.getEncoder()
              .encodeToString(word(Math.max(WORD_LENGTH, sizes.min() * 3 / 4)).getBytes(UTF_8));
      default -> {
        String outline = FormatFacts.samples(format).get(0);
        yield outline.replace("*", word(Math.max(WORD_LENGTH, sizes.min() - outline.length() + 1)));
      }
    };
  }

  private String date() {
    return FIRST_DAY.plusDays(random.nextInt(365)).toString();
  }

  private String time() {
    LocalTime time = LocalTime.ofSecondOfDay(random.nextInt(86_400));
    return DateTimeFormatter.ISO_LOCAL_TIME.format(time) + "Z";
  }

  /** Takes one way through a pattern. It passes over lookarounds and backreferences. */
  private void walk(PatternTree piece, SizeRange sizes, StringBuilder text) {
    List<PatternTree> children = piece.children();
    switch (piece.kind()) {
      case CHARACTER -> {
        List<String> characters = charactersBySet.computeIfAbsent(piece.text(), this::charactersIn);
        text.append(characters.isEmpty() ? "" : characters.get(random.nextInt(characters.size())));
      }
      case CHOICE -> walk(children.get(random.nextInt(children.size())), sizes, text);
      case SEQUENCE -> children.forEach(child -> walk(child, sizes, text));
      case REPEAT -> {
        long more = random.nextInt(Math.min(piece.max() - piece.min(), WORD_LENGTH) + 1);
        long rounds = Math.min(piece.max(), Math.max(piece.min() + more, shortfall(sizes, text)));
        for (long round = 0; round < rounds; round++) {
          evaluator.budget.spend(1);
          // Optional rounds inside one another would multiply.
          if (round >= piece.min() && text.length() >= Math.min(sizes.max(), sizes.min() + 64)) {
            break;
          }
          walk(children.get(0), sizes, text);
        }
      }
      case START, END, ASSERTION, BACKREFERENCE -> {}
    }
  }

  private long shortfall(SizeRange sizes, StringBuilder text) {
    return random.nextBoolean() ? sizes.min() - text.length() : 0;
  }

  /** Returns the most readable characters that a set has, if any is in the first plane. */
  private List<String> charactersIn(String set) {
    Pattern pattern = Pattern.compile(set);
    List<String> ascii = matching(pattern, IntStream.rangeClosed(' ', '~'));
    List<String> plain =
        ascii.stream().filter(one -> Character.isLetterOrDigit(one.charAt(0))).toList();
    if (ascii.isEmpty()) {
      return matching(pattern, IntStream.range(0, Character.MIN_SURROGATE));
    }
    return plain.isEmpty() ? ascii : plain;
  }

  private static List<String> matching(Pattern set, IntStream points) {
    return points.mapToObj(Character::toString).filter(set.asMatchPredicate()).limit(128).toList();
  }

  private String word(long length) {
    StringBuilder word = new StringBuilder();
    while (word.length() < length) {
      word.append(LETTERS.charAt(random.nextInt(LETTERS.length())));
    }
    return word.toString();
  }
}
