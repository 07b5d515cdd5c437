package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.JsonTrees;
import dev.eventwright.internal.model.diagnostic.Location;
import java.math.BigDecimal;

/**
 * The limits on the size and nesting of a contract file. docs/contracts.md states the same figures.
 */
final class LoaderLimits {
  static final int FILE_MEBIBYTES = 8;
  static final int FILE_BYTES = FILE_MEBIBYTES << 20;

  /** Levels of mappings and lists, with aliases expanded. */
  static final int NESTING = 128;

  /** How many values the aliases of one file may add. Their text may add {@link #FILE_BYTES}. */
  static final int ALIASED_VALUES = 100_000;

  /**
   * The longest chain of references and combinators on one value. Later stages recurse along it.
   */
  static final int IN_PLACE_CHAIN = 200;

  private LoaderLimits() {}

  static LoadException tooDeep(Location location) {
    return new LoadException(
        LoadRule.LIMIT_EXCEEDED,
        location,
        "The file nests more than " + NESTING + " levels deep.",
        "Move inner schemas to $defs, and refer to them with $ref.");
  }

  static LoadException numberTooLong(Location location) {
    return new LoadException(
        LoadRule.LIMIT_EXCEEDED,
        location,
        "The number has more than " + Json.MAX_DIGITS + " digits on one side of its point.",
        "Shorten it, or put it in quotes if it is text.");
  }

  /** Reads a decimal number with every digit. */
  static JsonNumber number(String text, Location location) throws LoadException {
    try {
      // Parsing is quadratic in the length, so the length comes first.
      if (text.length() <= 3 * Json.MAX_DIGITS) {
        BigDecimal number = new BigDecimal(text);
        if (JsonTrees.withinLimits(number)) {
          return new JsonNumber(number);
        }
      }
    } catch (NumberFormatException exponentOverflow) {
      throw numberTooLong(location);
    }
    throw numberTooLong(location);
  }
}
