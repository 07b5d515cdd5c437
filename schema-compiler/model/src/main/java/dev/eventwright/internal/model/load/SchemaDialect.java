package dev.eventwright.internal.model.load;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The JSON Schema draft that {@code $schema} names. It changes only a few details, since every
 * keyword works in every draft.
 */
enum SchemaDialect {
  /** Older than draft-04, and refused. */
  UNSUPPORTED,
  DRAFT_4,
  DRAFT_6_OR_7,
  /** 2019-09 and 2020-12. */
  CURRENT,
  /** No {@code $schema}, or a vendor's. */
  UNDECLARED;

  private static final Pattern STANDARD =
      Pattern.compile(
          "(?:https?://)?(?:www\\.)?json-schema\\.org/draft(?:-0(\\d)|/\\d{4}-\\d\\d)/.*");

  static SchemaDialect of(String uri) {
    Matcher matcher = STANDARD.matcher(uri.strip());
    if (!matcher.matches()) {
      return UNDECLARED;
    }
    if (matcher.group(1) == null) {
      return CURRENT;
    }
    int draft = Integer.parseInt(matcher.group(1));
    return draft < 4 ? UNSUPPORTED : draft < 6 ? DRAFT_4 : DRAFT_6_OR_7;
  }

  boolean skipsRefSiblings() {
    return this == DRAFT_4 || this == DRAFT_6_OR_7;
  }
}
