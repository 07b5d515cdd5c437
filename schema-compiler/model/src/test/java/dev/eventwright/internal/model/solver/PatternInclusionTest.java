package dev.eventwright.internal.model.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Regex;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Compares random patterns, and checks each verdict by trying every short word. */
@Tag("slow")
class PatternInclusionTest {
  private static final int PAIRS = Integer.getInteger("pairs", 120);
  private static final List<String> ATOMS =
      List.of(
          "a", "b", "0", ".", "[ab]", "[^a]", "\\d", "\\w", "\\S", "é", "[à-ü]", "[^]", "^", "$",
          "\\b", "(?!a)");
  private static final List<String> QUANTIFIERS = List.of("", "", "?", "*", "+", "{2}", "{0,2}?");

  private final Random random = new Random(Long.getLong("seed", 1));

  @Test
  void aProofLeavesNoWordOutAndOnlyAssertionsLeaveItUndecided() {
    List<String> words = new ArrayList<>(List.of(""));
    for (int i = 0; words.get(i).length() < 3; i++) {
      for (char letter : "ab0é\n".toCharArray()) {
        words.add(words.get(i) + letter);
      }
    }
    int proved = 0;
    for (int i = 0; i < PAIRS; i++) {
      Regex inner = regex("^%s$");
      Regex outer = regex("%s");
      List<Schema> schemas = List.of(strings(inner), strings(outer));
      List<Rejection> found =
          new InclusionProver(schemas).rejections(schemas.get(0), schemas.get(1));
      String pair = inner + " in " + outer;
      Predicate<String> escapes = word -> inner.matches(word) && !outer.matches(word);
      if (found.isEmpty()) {
        proved++;
        assertThat(words).as(pair).noneMatch(escapes);
      } else if (found.get(0).witness() instanceof JsonString witness) {
        assertThat(witness.value()).as(pair).matches(escapes);
      } else {
        assertThat(pair).containsAnyOf("\\b", "(?!");
      }
    }
    assertThat(proved).isBetween(PAIRS / 10, PAIRS * 9 / 10);
  }

  private Regex regex(String frame) {
    try {
      return new Regex(frame.formatted(pattern(2)));
    } catch (PatternSyntaxException refusedByTheLoader) {
      return regex(frame);
    }
  }

  private String pattern(int depth) {
    String part = ATOMS.get(random.nextInt(ATOMS.size()));
    if (depth > 0) {
      part = pattern(depth - 1) + (random.nextInt(3) == 0 ? "|" : "") + pattern(depth - 1);
    }
    return "(?:"
        + part
        + ")"
        + QUANTIFIERS.get(random.nextInt(depth == 0 ? QUANTIFIERS.size() : 3));
  }

  private static Schema strings(Regex regex) {
    Location at = Location.startOf("test");
    return Schema.of(
        at,
        List.of(
            new Constraint.Types(at, Set.of(JsonType.STRING)), new Constraint.Pattern(at, regex)));
  }
}
