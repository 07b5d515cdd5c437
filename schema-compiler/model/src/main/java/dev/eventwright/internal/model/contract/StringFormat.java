package dev.eventwright.internal.model.contract;

import dev.eventwright.spi.Formats;
import java.util.Arrays;
import java.util.Optional;

/** The string formats that contracts enforce. */
public enum StringFormat {
  DATE_TIME("date-time"),
  DATE("date"),
  TIME("time"),
  DURATION("duration"),
  UUID("uuid"),
  EMAIL("email"),
  IDN_EMAIL("idn-email"),
  HOSTNAME("hostname"),
  IDN_HOSTNAME("idn-hostname"),
  IPV4("ipv4"),
  IPV6("ipv6"),
  URI("uri"),
  URI_REFERENCE("uri-reference"),
  IRI("iri"),
  IRI_REFERENCE("iri-reference"),
  URI_TEMPLATE("uri-template"),
  JSON_POINTER("json-pointer"),
  RELATIVE_JSON_POINTER("relative-json-pointer"),
  REGEX("regex"),
  /** Also spelled {@code contentEncoding: base64} and {@code format: byte}. */
  BASE64("base64");

  private final String keyword;

  StringFormat(String keyword) {
    this.keyword = keyword;
  }

  /** Returns the format with this value of {@code format}, if contracts enforce it. */
  public static Optional<StringFormat> named(String keyword) {
    return Arrays.stream(values()).filter(format -> format.keyword.equals(keyword)).findFirst();
  }

  /** Returns the value of {@code format}. */
  public String keyword() {
    return keyword;
  }

  /** Returns whether the text is in this format, by the check that generated code calls. */
  public boolean accepts(String text) {
    return switch (this) {
      case DATE_TIME -> Formats.isDateTime(text);
      case DATE -> Formats.isDate(text);
      case TIME -> Formats.isTime(text);
      case DURATION -> Formats.isDuration(text);
      case UUID -> Formats.isUuid(text);
      case EMAIL -> Formats.isEmail(text);
      case IDN_EMAIL -> Formats.isIdnEmail(text);
      case HOSTNAME -> Formats.isHostname(text);
      case IDN_HOSTNAME -> Formats.isIdnHostname(text);
      case IPV4 -> Formats.isIpv4(text);
      case IPV6 -> Formats.isIpv6(text);
      case URI -> Formats.isUri(text);
      case URI_REFERENCE -> Formats.isUriReference(text);
      case IRI -> Formats.isIri(text);
      case IRI_REFERENCE -> Formats.isIriReference(text);
      case URI_TEMPLATE -> Formats.isUriTemplate(text);
      case JSON_POINTER -> Formats.isJsonPointer(text);
      case RELATIVE_JSON_POINTER -> Formats.isRelativeJsonPointer(text);
      case REGEX -> Formats.isRegex(text);
      case BASE64 -> Formats.isBase64(text);
    };
  }
}
