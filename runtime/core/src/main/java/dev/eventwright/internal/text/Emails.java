package dev.eventwright.internal.text;

import java.text.Normalizer;

/** Checks email addresses by RFC 5321, and internationalized ones by RFC 6531. */
public final class Emails {
  private static final String ATOM_PUNCTUATION = "!#$%&'*+-/=?^_`{|}~";

  private Emails() {}

  /** Returns whether the text is one ASCII address, with no display name. */
  public static boolean isEmail(String text) {
    return isMailbox(text, false);
  }

  /** Returns whether the text is one address, which may hold Unicode on either side. */
  public static boolean isIdnEmail(String text) {
    return isMailbox(text, true);
  }

  private static boolean isMailbox(String text, boolean unicode) {
    int at = text.lastIndexOf('@');
    if (at < 1) {
      return false;
    }
    boolean local =
        text.charAt(0) == '"' ? isQuoted(text, at, unicode) : isDottedAtoms(text, at, unicode);
    return local && isDomain(text.substring(at + 1), unicode);
  }

  private static boolean isDottedAtoms(String text, int end, boolean unicode) {
    char previous = '.';
    for (int i = 0; i < end; i++) {
      char c = text.charAt(i);
      boolean allowed =
          Ascii.isLetterOrDigit(c)
              || (c == '.' && previous != '.')
              || ATOM_PUNCTUATION.indexOf(c) >= 0
              || (unicode && c >= 0x80);
      if (!allowed) {
        return false;
      }
      previous = c;
    }
    return previous != '.';
  }

  private static boolean isQuoted(String text, int end, boolean unicode) {
    boolean escaped = false;
    for (int i = 1; i < end; i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == 0x7F || (c >= 0x80 && (escaped || !unicode))) {
        return false;
      }
      if (c == '"' && !escaped) {
        return i == end - 1;
      }
      escaped = c == '\\' && !escaped;
    }
    return false;
  }

  private static boolean isDomain(String domain, boolean unicode) {
    if (domain.startsWith("[") && domain.endsWith("]")) {
      String address = domain.substring(1, domain.length() - 1);
      return address.regionMatches(true, 0, "IPv6:", 0, 5)
          ? IpAddresses.isIpv6(address.substring(5))
          : IpAddresses.isIpv4(address);
    }
    if (!unicode) {
      return Hostnames.isHostname(domain);
    }
    // Normalizing a long run of marks is quadratic, and at most four characters compose into one.
    return domain.length() <= 4 * Hostnames.MAX_LENGTH
        && IdnHostnames.isIdnHostname(Normalizer.normalize(domain, Normalizer.Form.NFC));
  }
}
