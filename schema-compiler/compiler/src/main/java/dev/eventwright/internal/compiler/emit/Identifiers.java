package dev.eventwright.internal.compiler.emit;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** Turns names from a contract into Java names. These rules are part of every user's API. */
final class Identifiers {
  private static final int LONGEST = 64;

  private static final Pattern SEGMENT =
      Pattern.compile("\\p{L}[\\p{L}\\p{Mn}\\p{Mc}\\p{Nd}]*|\\p{Nd}[\\p{L}\\p{Nd}]*");
  private static final Pattern HUMP =
      Pattern.compile(
          "(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu}\\p{Ll})|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");
  private static final Pattern NOT_ASCII = Pattern.compile("[^\\x00-\\x7F]");
  private static final Pattern SIGNED = Pattern.compile("[+-]\\d.*");

  /** A member called {@code java} would hide the package from qualified names. */
  private static final Set<String> TAKEN_MEMBERS =
      Set.of(
          "clone",
          "equals",
          "finalize",
          "getClass",
          "hashCode",
          "notify",
          "notifyAll",
          "toString",
          "wait",
          "build",
          "builder",
          "toBuilder",
          "additionalProperties",
          "java");

  /** Types that generated code calls beside users' variables, and Windows' device names. */
  private static final Set<String> TAKEN_TYPES =
      Set.of("builder", "patch", "payloadvalues", "con", "prn", "aux", "nul");

  private Identifiers() {}

  /** Returns an accessor's name: {@code ship_to} gives {@code shipTo}. */
  static String member(String wireName) {
    List<String> segments = segments(wireName);
    String first = words(segments.get(0)).get(0);
    String name = lowerCase(first) + camel(segments).substring(first.length());
    String legal = startingWithLetter(shortened(name));
    return isTakenMember(legal) ? legal + "_" : legal;
  }

  /**
   * Returns an accessor's name for an {@code x-java-name}, which may have been meant for a type.
   */
  static String chosenMember(String javaName) {
    String name = decapitalized(shortened(javaName));
    return isTakenMember(name) ? name + "_" : name;
  }

  /** Returns a type's name. It is ASCII, since it is also the name of a file. */
  static String type(String wireName) {
    String ascii = isOneSegment(wireName) ? camel(List.of(wireName)) : asciiCamel(wireName);
    String name = shortened(Character.isDigit(ascii.charAt(0)) ? "Value" + ascii : ascii);
    return TAKEN_TYPES.contains(name.toLowerCase(Locale.ROOT)) ? name + "Type" : name;
  }

  /** Returns a constant's name: {@code on-hold} gives {@code ON_HOLD}. */
  static String constant(String wireValue) {
    String name =
        segments(wireValue).stream()
            .flatMap(segment -> words(segment).stream())
            .map(word -> word.toUpperCase(Locale.ROOT))
            .collect(Collectors.joining("_"));
    return startingWithLetter(shortened(name));
  }

  static String capitalized(String name) {
    int first = name.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + name.substring(Character.charCount(first));
  }

  static String decapitalized(String name) {
    int first = name.codePointAt(0);
    return Character.toString(Character.toLowerCase(first))
        + name.substring(Character.charCount(first));
  }

  private static String asciiCamel(String name) {
    String plain = ACCENTS.matcher(Normalizer.normalize(name, Normalizer.Form.NFD)).replaceAll("");
    return NOT_ASCII
        .matcher(camel(segments(plain)))
        .replaceAll(letter -> String.format(Locale.ROOT, "U%04X", letter.group().codePointAt(0)));
  }

  /** Most names are ASCII letters and digits alone, and need none of the slow patterns. */
  private static boolean isOneSegment(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) >= 0x80 || !Character.isLetterOrDigit(name.charAt(i))) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  /**
   * Splits at punctuation. Punctuation is spelled out only where nothing else tells names apart.
   */
  private static List<String> segments(String name) {
    if (isOneSegment(name)) {
      return List.of(name);
    }
    String signed =
        SIGNED.matcher(name).matches() ? (name.startsWith("+") ? "plus " : "minus ") + name : name;
    List<String> segments = SEGMENT.matcher(signed).results().map(MatchResult::group).toList();
    if (!segments.isEmpty()) {
      return segments;
    }
    String spelled =
        name.codePoints().limit(4).mapToObj(Identifiers::spell).collect(Collectors.joining(" "));
    return name.isEmpty() ? List.of("empty") : segments(spelled);
  }

  private static String spell(int symbol) {
    // Beyond ASCII, the names that a JDK knows depend on its version.
    return symbol < 128 ? Character.getName(symbol) : "u" + Integer.toHexString(symbol);
  }

  private static List<String> words(String segment) {
    return List.of(HUMP.split(segment));
  }

  private static String camel(List<String> segments) {
    StringBuilder camel = new StringBuilder();
    for (String segment : segments) {
      boolean hasLowerCase =
          Character.isLowerCase(segment.charAt(0))
              || segment.codePoints().anyMatch(Character::isLowerCase);
      camel.append(capitalized(hasLowerCase ? segment : lowerCase(segment)));
    }
    return camel.toString();
  }

  /** Letter by letter, so that the length stays. */
  private static String lowerCase(String text) {
    StringBuilder lower = new StringBuilder(text.length());
    text.codePoints().forEach(letter -> lower.appendCodePoint(Character.toLowerCase(letter)));
    return lower.toString();
  }

  private static String startingWithLetter(String name) {
    return Character.isDigit(name.codePointAt(0)) ? "_" + name : name;
  }

  private static String shortened(String name) {
    boolean fits = name.codePointCount(0, name.length()) <= LONGEST;
    return fits ? name : name.substring(0, name.offsetByCodePoints(0, LONGEST));
  }

  private static boolean isTakenMember(String name) {
    return TAKEN_MEMBERS.contains(name) || SourceVersion.isKeyword(name, SourceVersion.RELEASE_17);
  }
}
