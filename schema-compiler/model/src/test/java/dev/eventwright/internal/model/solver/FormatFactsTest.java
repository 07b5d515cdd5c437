package dev.eventwright.internal.model.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.contract.Regex;
import dev.eventwright.internal.model.contract.StringFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A wrong fact would make a proof wrong, so each is held to the check that generated code calls.
 */
class FormatFactsTest {
  private static final String CHARACTERS = "aAfZzTtPp0123569:.-+/@=_~%#?[]{}\"\\ é";

  @ParameterizedTest
  @EnumSource(StringFormat.class)
  void holdForTheSamplesAndForTextsNearThem(StringFormat format) {
    Regex outline = new Regex(FormatFacts.outline(format));
    List<String> valid = new ArrayList<>();
    FormatFacts.samples(format).forEach(sample -> valid.add(sample.replace("*", "")));
    assertThat(valid).allMatch(format::accepts);
    Random random = new Random(1);

    for (int i = 0; i < 3000; i++) {
      String text = near(valid.get(random.nextInt(valid.size())), random);
      if (format.accepts(text)) {
        valid.add(text);
        assertThat(outline.matches(text)).as(text).isTrue();
        assertThat(FormatFacts.wider(format)).as(text).allMatch(wider -> wider.accepts(text));
      } else if (FormatFacts.isOutlineExact(format)) {
        assertThat(outline.matches(text)).as(text).isFalse();
      }
    }
  }

  private static String near(String text, Random random) {
    int at = random.nextInt(text.length() + 1);
    int kind = random.nextInt(3);
    String added = kind == 0 ? "" : "" + CHARACTERS.charAt(random.nextInt(CHARACTERS.length()));
    int removed = kind == 1 || at == text.length() ? 0 : 1;
    return text.substring(0, at) + added + text.substring(at + removed);
  }
}
