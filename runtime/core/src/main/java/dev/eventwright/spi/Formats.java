package dev.eventwright.spi;

import dev.eventwright.internal.text.Base64Text;
import dev.eventwright.internal.text.Durations;
import dev.eventwright.internal.text.EcmaPatterns;
import dev.eventwright.internal.text.Emails;
import dev.eventwright.internal.text.Hostnames;
import dev.eventwright.internal.text.IdnHostnames;
import dev.eventwright.internal.text.IpAddresses;
import dev.eventwright.internal.text.JsonPointerSyntax;
import dev.eventwright.internal.text.Timestamps;
import dev.eventwright.internal.text.UriTemplates;
import dev.eventwright.internal.text.Uris;
import dev.eventwright.internal.text.Uuids;

/**
 * The checks that generated validators call for JSON Schema's {@code format}. Each looks only at
 * the text, is thread-safe, and loads its code on first use.
 */
public final class Formats {
  private Formats() {}

  /** Returns whether the text is an RFC 3339 timestamp, such as {@code 2026-03-01T09:30:00Z}. */
  public static boolean isDateTime(String text) {
    return Timestamps.isDateTime(text);
  }

  /** Returns whether the text is an RFC 3339 date, such as {@code 2026-03-01}. */
  public static boolean isDate(String text) {
    return Timestamps.isDate(text);
  }

  /** Returns whether the text is an RFC 3339 time with an offset, such as {@code 09:30:00Z}. */
  public static boolean isTime(String text) {
    return Timestamps.isTime(text);
  }

  /** Returns whether the text is an RFC 3339 duration, such as {@code P1DT12H}. */
  public static boolean isDuration(String text) {
    return Durations.isDuration(text);
  }

  /** Returns whether the text is a UUID in 8-4-4-4-12 form, of any version and letter case. */
  public static boolean isUuid(String text) {
    return Uuids.isUuid(text);
  }

  /** Returns whether the text is one RFC 5321 address, with no display name. */
  public static boolean isEmail(String text) {
    return Emails.isEmail(text);
  }

  /** Returns whether the text is one RFC 6531 address, which may hold Unicode. */
  public static boolean isIdnEmail(String text) {
    return Emails.isIdnEmail(text);
  }

  /** Returns whether the text is an RFC 1123 host name, with no trailing dot. */
  public static boolean isHostname(String text) {
    return Hostnames.isHostname(text);
  }

  /** Returns whether the text is an RFC 5890 host name, which may hold Unicode. */
  public static boolean isIdnHostname(String text) {
    return IdnHostnames.isIdnHostname(text);
  }

  /** Returns whether the text is four dotted numbers up to 255, with no leading zeros. */
  public static boolean isIpv4(String text) {
    return IpAddresses.isIpv4(text);
  }

  /** Returns whether the text is an RFC 4291 address, with no zone or brackets. */
  public static boolean isIpv6(String text) {
    return IpAddresses.isIpv6(text);
  }

  /** Returns whether the text is an RFC 3986 URI, which has a scheme. */
  public static boolean isUri(String text) {
    return Uris.isUri(text);
  }

  /** Returns whether the text is an RFC 3986 URI or relative reference. */
  public static boolean isUriReference(String text) {
    return Uris.isUriReference(text);
  }

  /** Returns whether the text is an RFC 3987 IRI: a URI that may hold Unicode. */
  public static boolean isIri(String text) {
    return Uris.isIri(text);
  }

  /** Returns whether the text is an RFC 3987 IRI or relative reference. */
  public static boolean isIriReference(String text) {
    return Uris.isIriReference(text);
  }

  /** Returns whether the text is an RFC 6570 template. */
  public static boolean isUriTemplate(String text) {
    return UriTemplates.isUriTemplate(text);
  }

  /** Returns whether the text is an RFC 6901 pointer, such as {@code /items/0}. */
  public static boolean isJsonPointer(String text) {
    return JsonPointerSyntax.isJsonPointer(text);
  }

  /** Returns whether the text is a relative JSON Pointer, such as {@code 1/name}. */
  public static boolean isRelativeJsonPointer(String text) {
    return JsonPointerSyntax.isRelativeJsonPointer(text);
  }

  /** Returns whether the text is an ECMA-262 pattern within the limits of length and nesting. */
  public static boolean isRegex(String text) {
    return EcmaPatterns.isWellFormed(text);
  }

  /** Returns whether the text is padded, standard RFC 4648 base64 whose spare bits are zero. */
  public static boolean isBase64(String text) {
    return Base64Text.isBase64(text);
  }
}
