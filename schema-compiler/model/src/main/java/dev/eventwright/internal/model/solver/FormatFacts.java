package dev.eventwright.internal.model.solver;

import dev.eventwright.internal.model.contract.StringFormat;
import java.util.List;
import java.util.Set;

/**
 * What the solver knows about each string format: a pattern that it implies, wider formats, and
 * samples.
 */
final class FormatFacts {
  private static final String DATE = "\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])";
  private static final String CLOCK = "([01]\\d|2[0-3]):[0-5]\\d";
  private static final String TIME = CLOCK + ":([0-5]\\d|60)(\\.\\d+)?([Zz]|[+-]" + CLOCK + ")";
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

  private FormatFacts() {}

  /** Returns a pattern that every text in the format matches. */
  static String outline(StringFormat format) {
    return switch (format) {
      case DATE_TIME -> "^" + DATE + "[Tt]" + TIME + "$";
      case DATE -> "^" + DATE + "$";
      case TIME -> "^" + TIME + "$";
      case DURATION -> "^[Pp][0-9A-Za-z]{2,}$";
      case UUID -> "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$";
      case EMAIL, IDN_EMAIL -> "^[^]+@[^]+$";
      case HOSTNAME -> "^[0-9A-Za-z.-]+$";
      case IDN_HOSTNAME -> "^[^]";
      case IPV4 -> "^" + OCTET + "(\\." + OCTET + "){3}$";
      case IPV6 -> "^[0-9A-Fa-f:.]{2,45}$";
      case URI, IRI -> "^[A-Za-z][0-9A-Za-z+.-]*:";
      case JSON_POINTER -> "^(/|$)";
      case RELATIVE_JSON_POINTER -> "^\\d";
      case BASE64 -> "^[0-9A-Za-z+/]*={0,2}$";
      case URI_REFERENCE, IRI_REFERENCE, URI_TEMPLATE, REGEX -> "";
    };
  }

  /** Returns whether only texts in the format match its outline. */
  static boolean isOutlineExact(StringFormat format) {
    return format == StringFormat.UUID || format == StringFormat.IPV4;
  }

  /** Returns the other formats that every text in this one is in. */
  static Set<StringFormat> wider(StringFormat format) {
    return switch (format) {
      case URI -> Set.of(StringFormat.URI_REFERENCE, StringFormat.IRI, StringFormat.IRI_REFERENCE);
      case URI_REFERENCE, IRI -> Set.of(StringFormat.IRI_REFERENCE);
      case EMAIL -> Set.of(StringFormat.IDN_EMAIL);
      default -> Set.of();
    };
  }

  /** Returns texts in the format. A {@code *} marks where letters can make one longer. */
  static List<String> samples(StringFormat format) {
    return switch (format) {
      case DATE_TIME -> List.of("2020-01-01T00:00:00Z", "2020-01-01T00:00:00.123456789+01:00");
      case DATE -> List.of("2020-01-01", "1999-12-31");
      case TIME -> List.of("00:00:00Z", "12:30:00.5+01:00");
      case DURATION -> List.of("P1D", "PT1H30M");
      case UUID -> List.of("3f2b8c1e-5a47-4d0e-9c3a-7b1d2e4f6a80");
      case EMAIL -> List.of("a*@example.com", "a@b.c");
      case IDN_EMAIL -> List.of("a*@example.com", "é@example.com");
      case HOSTNAME -> List.of("example.com", "a*");
      case IDN_HOSTNAME -> List.of("example.com", "a*", "é.example.com");
      case IPV4 -> List.of("192.0.2.1");
      case IPV6 -> List.of("2001:db8::1", "::");
      case URI -> List.of("https://example.com/*", "urn:a*");
      case IRI -> List.of("https://example.com/*", "https://example.com/é");
      case URI_REFERENCE -> List.of("https://example.com/*", "/a*");
      case IRI_REFERENCE -> List.of("https://example.com/*", "/a*", "/é");
      case URI_TEMPLATE -> List.of("/a*", "/{a}");
      case JSON_POINTER -> List.of("/a*");
      case RELATIVE_JSON_POINTER -> List.of("0", "0/a*");
      case REGEX -> List.of("a*", "[a-z]+");
      case BASE64 -> List.of("YQ==", "aaaa*");
    };
  }
}
