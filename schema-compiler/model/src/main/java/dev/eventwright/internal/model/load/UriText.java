package dev.eventwright.internal.model.load;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits and resolves URI references as plain strings. {@code java.net.URI} follows an older RFC,
 * cannot resolve against a URN, and refuses the spaces in file names.
 */
final class UriText {
  /** RFC 3986, appendix B, without the fragment. */
  private static final Pattern PARTS =
      Pattern.compile("([^:/?]+:)?(//[^/?]*)?([^?]*)(\\?.*)?", Pattern.DOTALL);

  private static final Pattern LONE_PERCENT = Pattern.compile("%(?![0-9a-fA-F]{2})");

  private UriText() {}

  static String beforeFragment(String reference) {
    int hash = reference.indexOf('#');
    return hash < 0 ? reference : reference.substring(0, hash);
  }

  /** Returns the decoded fragment, which is empty when there is none. */
  static String fragment(String reference) {
    int hash = reference.indexOf('#');
    return hash < 0 ? "" : decode(reference.substring(hash + 1));
  }

  static String decode(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    String strict = LONE_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B");
    return URLDecoder.decode(strict, StandardCharsets.UTF_8);
  }

  /** Returns one spelling for equal names: macOS stores an accent apart from its letter. */
  static String canonical(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  /** Resolves a reference with no fragment, by RFC 3986, section 5.2. */
  static String resolve(String base, String reference) {
    Parts from = Parts.of(base);
    Parts to = Parts.of(reference);
    String start;
    String path = to.path();
    if (!to.scheme().isEmpty()) {
      start = to.scheme() + to.authority();
    } else if (!to.authority().isEmpty()) {
      start = from.scheme() + to.authority();
    } else {
      start = from.scheme() + from.authority();
      if (path.isEmpty()) {
        return start + from.path() + (to.query().isEmpty() ? from.query() : to.query());
      }
      if (!path.startsWith("/")) {
        String folder = folderOf(from.path());
        path = (folder.isEmpty() && !from.authority().isEmpty() ? "/" : folder) + path;
      }
    }
    return start + withoutDots(path).replaceFirst("^/(?:\\.\\./)++", "/") + to.query();
  }

  static boolean hasScheme(String reference) {
    return !Parts.of(reference).scheme().isEmpty();
  }

  /** Returns the path up to and with its last slash. */
  static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  /** Removes {@code .} and {@code ..}, but for those that lead above the path's start. */
  static String withoutDots(String path) {
    boolean absolute = path.startsWith("/");
    Deque<String> kept = new ArrayDeque<>();
    for (String segment : path.substring(absolute ? 1 : 0).split("/", -1)) {
      if (segment.equals("..") && !kept.isEmpty() && !kept.getLast().equals("..")) {
        kept.removeLast();
      } else if (!segment.equals(".")) {
        kept.addLast(segment);
      }
    }
    return (absolute ? "/" : "") + String.join("/", kept);
  }

  private record Parts(String scheme, String authority, String path, String query) {
    static Parts of(String uri) {
      Matcher parts = PARTS.matcher(uri);
      if (!parts.matches()) {
        throw new AssertionError("The pattern matches any text");
      }
      return new Parts(
          Objects.toString(parts.group(1), "").toLowerCase(Locale.ROOT),
          Objects.toString(parts.group(2), ""),
          parts.group(3),
          Objects.toString(parts.group(4), ""));
    }
  }
}
