package dev.eventwright.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.eventwright.InvalidEventException;
import dev.eventwright.Violation;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Runs a generated reader or writer over one payload. */
public final class Payloads {
  static final String PAST_LIMITS =
      "is past a limit: arrays and objects nest 128 deep, a number has 1,000 digits each side of"
          + " its point, a name 50,000 characters and a string 20,000,000";

  private Payloads() {}

  /** Reads a payload from UTF-8. */
  public static <T> T read(ContractCodec<T> codec, byte[] json) {
    String text;
    try {
      text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(json)).toString();
    } catch (CharacterCodingException malformed) {
      throw invalid(codec, new Violation("", "json", "is not UTF-8"));
    }
    return read(codec, Json.withoutByteOrderMark(text));
  }

  /** Reads a text that holds a payload and nothing else. */
  public static <T> T read(ContractCodec<T> codec, String json) {
    try (JsonParser parser = Json.parser(json, 0)) {
      if (parser.nextToken() == null) {
        throw invalid(codec, new Violation("", "json", "is empty"));
      }
      T event = read(codec, parser, json);
      if (parser.nextToken() != null) {
        throw invalid(codec, new Violation("", "json", "is followed by more JSON"));
      }
      return event;
    } catch (IOException malformed) {
      throw invalid(codec, describe(malformed));
    }
  }

  /**
   * Reads the payload whose first token the parser stands on, and ends on its last token, whether
   * it is valid or not.
   *
   * @param text all that the parser reads, for rules that read a value twice
   * @throws InvalidEventException if the payload breaks the contract
   * @throws IOException if the text is not JSON; its message can quote the text
   */
  public static <T> T read(ContractCodec<T> codec, JsonParser parser, CharSequence text)
      throws IOException {
    int outside =
        parser.getParsingContext().getNestingDepth()
            - (parser.currentToken().isStructStart() ? 1 : 0);
    PayloadReader in = new PayloadReader(codec, parser, text);
    try {
      T event = codec.read(in);
      in.throwIfFailed();
      return Objects.requireNonNull(event);
    } catch (UncheckedIOException malformed) {
      throw Objects.requireNonNull(malformed.getCause());
    } catch (InvalidEventException invalid) {
      while (parser.getParsingContext().getNestingDepth() > outside) {
        parser.nextToken();
      }
      throw invalid;
    }
  }

  /** Validates an event and returns its payload as JSON text. */
  public static <T> String write(ContractCodec<T> codec, T event) {
    PayloadWriter out = new PayloadWriter(codec);
    codec.write(Objects.requireNonNull(event, "event"), out);
    out.throwIfFailed();
    return out.text();
  }

  /** Returns an input that stands on a value that the compiler has checked. */
  public static JsonInput constant(String json) {
    try {
      // Over its own array the parser borrows no pooled input buffer, so nothing needs closing.
      JsonParser parser = Json.FACTORY.createParser(json.toCharArray());
      parser.nextToken();
      return new PayloadReader(null, parser, json);
    } catch (IOException malformed) {
      throw new UncheckedIOException(malformed);
    }
  }

  /** Says why a text could not be parsed, without the parser's message, which quotes the text. */
  public static Violation describe(IOException failure) {
    if (failure instanceof StreamConstraintsException) {
      return new Violation("", "limit", PAST_LIMITS);
    }
    JsonLocation at = failure instanceof JsonProcessingException json ? json.getLocation() : null;
    String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    return new Violation("", "json", "is not valid JSON" + where);
  }

  private static InvalidEventException invalid(ContractCodec<?> codec, Violation violation) {
    return new InvalidEventException(codec.eventType(), List.of(violation));
  }
}
