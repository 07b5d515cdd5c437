package dev.eventwright.internal.cli.dlq.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.json.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The three ways in which an export holds a body. */
final class BodyText {
  /** The body as JSON in its own right, which is the easiest to repair. */
  static final String JSON = "body";

  static final String TEXT = "bodyText";
  static final String BASE64 = "bodyBase64";

  /** RabbitMQ's largest message, 512 MiB, is this long in base64. */
  private static final int LONGEST_STRING = 716_000_000;

  static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(LONGEST_STRING).build())
          .build();

  private BodyText() {}

  /** Returns the member for a body: the first of the three that gives back the same bytes. */
  static String member(byte[] body) {
    String text = asText(body);
    if (text == null) {
      return "\"" + BASE64 + "\":\"" + Base64.getEncoder().encodeToString(body) + "\"";
    }
    return survivesAsJson(text)
        ? "\"" + JSON + "\":" + text
        : "\"" + TEXT + "\":" + new JsonString(text);
  }

  /** Returns null unless the bytes are UTF-8. */
  static @Nullable String asText(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return Arrays.equals(text.getBytes(UTF_8), bytes) ? text : null;
  }

  private static boolean survivesAsJson(String text) {
    if (!text.startsWith("{") && !text.startsWith("[")) {
      return false;
    }
    // The brackets stand for the letter around it, which counts towards the depth.
    try (JsonParser parser = FACTORY.createParser("[" + text + "]")) {
      parser.nextToken();
      parser.nextToken();
      return copy(parser).equals(text);
    } catch (IOException notJson) {
      return false;
    }
  }

  /** Returns the value that the parser stands on, compact. A tree would lose repeated names. */
  static String copy(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = FACTORY.createGenerator(text)) {
      do {
        if (parser.currentToken().isNumeric()) {
          copy.writeNumber(parser.getText());
        } else {
          copy.copyCurrentEvent(parser);
        }
      } while (!copy.getOutputContext().inRoot() && parser.nextToken() != null);
    }
    return Json.escapeUnsafe(text.toString());
  }
}
