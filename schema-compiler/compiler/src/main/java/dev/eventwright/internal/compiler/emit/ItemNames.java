package dev.eventwright.internal.compiler.emit;

import dev.eventwright.internal.model.contract.NameWords;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names one item after its list: {@code Lines} gives {@code Line}, and {@code Data} a suffix. */
final class ItemNames {
  private static final Pattern LAST_WORD = Pattern.compile("(.*?)(\\p{Lu}?\\p{Ll}+)");

  /** The plurals that the endings below would get wrong or pass over, each with its singular. */
  private static final Map<String, String> IRREGULAR =
      pairs(
          """
          aliases:alias analyses:analysis axes:axis biases:bias bonuses:bonus buses:bus caches:cache
          calories:calorie campuses:campus canvases:canvas children:child cookies:cookie
          crises:crisis criteria:criterion diagnoses:diagnosis echoes:echo halves:half heroes:hero
          hypotheses:hypothesis indices:index knives:knife leaves:leaf lives:life matrices:matrix
          menus:menu movies:movie niches:niche people:person pies:pie quizzes:quiz selfies:selfie
          shelves:shelf shoes:shoe skus:sku statuses:status ties:tie tranches:tranche uris:uri
          vertices:vertex viruses:virus zombies:zombie appendices:appendix apis:api cpus:cpu
          avalanches:avalanche headaches:headache brownies:brownie hoodies:hoodie rookies:rookie
          smoothies:smoothie goalies:goalie freebies:freebie newbies:newbie sorties:sortie
          causes:cause clauses:clause pauses:pause uses:use abuses:abuse excuses:excuse
          """);

  /** Words in s that are no plural, or whose singular no ending tells. */
  private static final Pattern NO_SINGULAR =
      Pattern.compile(
          "series|species|news|alias|bias|canvas|atlas|gas|gases|lens|lenses|chaos|kudos|goods|means|"
              + "dns|aws|sms|sns|sqs|tls|https|cors|ios|os|plus|always|this|has|was|"
              + ".*(ss|us|is|oes|[^o]uses|[ey]ses|[lr]ves|eaves|ieves|ytics|istics|omics|ysics)");

  private static final Pattern ACRONYMS = Pattern.compile(".*\\p{Lu}{2}s");
  private static final Pattern IN_VE = Pattern.compile(".*(valves|serves|curves|solves|nerves)");
  private static final Pattern IN_ES = Pattern.compile(".+(ss|x|zz|ch|sh)es");

  private ItemNames() {}

  static String of(String listName, String suffix) {
    if (ACRONYMS.matcher(listName).matches()) {
      return Identifiers.type(listName.substring(0, listName.length() - 1));
    }
    Matcher name = LAST_WORD.matcher(listName);
    String singular = name.matches() ? singular(name.group(2).toLowerCase(Locale.ROOT)) : null;
    return Identifiers.type(
        singular == null
            ? listName + suffix
            : name.group(1) + name.group(2).charAt(0) + singular.substring(1));
  }

  private static @Nullable String singular(String word) {
    int length = word.length();
    if (IRREGULAR.containsKey(word)) {
      return IRREGULAR.get(word);
    } else if (length < 2
        || !word.endsWith("s")
        || (NO_SINGULAR.matcher(word).matches() && !IN_VE.matcher(word).matches())) {
      return null;
    } else if (word.endsWith("ies")) {
      return length > 4 ? word.substring(0, length - 3) + "y" : null;
    }
    return word.substring(0, length - (IN_ES.matcher(word).matches() ? 2 : 1));
  }

  private static Map<String, String> pairs(String text) {
    return NameWords.setOf(text).stream()
        .map(pair -> pair.split(":", -1))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
