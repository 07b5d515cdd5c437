package dev.eventwright.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;

/**
 * Creates JSON parsers for untrusted messages. A Jackson factory caches thousands of member names
 * of any length, which could fill the heap, so this class replaces its factory before that happens.
 */
final class MessageParserFactory {
  private static final int MOST_REMEMBERED_CHARACTERS = 1 << 20;

  // Wider than a payload's limits, to leave room for envelopes and exponents.
  private static final int MAX_DEPTH = 4 * Json.MAX_DEPTH;
  private static final int MAX_NUMBER_LENGTH = 2 * Json.MAX_DIGITS + 100;

  private static volatile JsonFactory factory = newFactory();

  private MessageParserFactory() {}

  static JsonFactory factory() {
    return factory;
  }

  static JsonFactoryBuilder builder() {
    return new JsonFactoryBuilder()
        .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
        .streamReadConstraints(limits());
  }

  private static JsonFactory newFactory() {
    // Interned names would stay in a cache that all factories share.
    JsonFactoryBuilder builder = builder().disable(JsonFactory.Feature.INTERN_FIELD_NAMES);
    boolean countsNames = limits() instanceof Limits;
    return builder.configure(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES, countsNames).build();
  }

  private static StreamReadConstraints limits() {
    try {
      return new Limits();
    } catch (NoSuchMethodError jackson215) {
      // It does not report names, so its factory must remember none.
      return StreamReadConstraints.builder()
          .maxNestingDepth(MAX_DEPTH)
          .maxNumberLength(MAX_NUMBER_LENGTH)
          .maxStringLength(StreamReadConstraints.DEFAULT_MAX_STRING_LEN)
          .build();
    }
  }

  /** Counts the characters of the names that a factory remembers. */
  private static final class Limits extends StreamReadConstraints {
    private static final long serialVersionUID = 1L;

    /** Threads may lose an update, which only puts the replacement off a little. */
    private int remembered;

    @SuppressWarnings("deprecation") // Its successor would need Jackson 2.18.
    Limits() {
      super(
          MAX_DEPTH,
          DEFAULT_MAX_DOC_LEN,
          MAX_NUMBER_LENGTH,
          DEFAULT_MAX_STRING_LEN,
          DEFAULT_MAX_NAME_LEN);
    }

    /** The parser calls this for each name that it has not seen. */
    @Override
    public void validateNameLength(int length) throws StreamConstraintsException {
      super.validateNameLength(length);
      remembered += length;
      if (remembered > MOST_REMEMBERED_CHARACTERS) {
        remembered = 0;
        factory = newFactory();
      }
    }
  }
}
