package dev.eventwright.lambda;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.JsonCursor;
import dev.eventwright.internal.json.Payloads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads one trigger's Lambda event into deliveries, in one pass.
 *
 * <p>Anything else is refused as a whole: to another trigger, a normal answer would mean that all
 * went well.
 */
abstract class EventReader<T> {
  private final String kind;
  private final String invoker;

  /** Takes what to call the event and its rightful sender, each with its article. */
  EventReader(String kind, String invoker) {
    this.kind = kind;
    this.invoker = invoker;
  }

  /** Returns the whole input, for a reader that keeps parts of it as they came. */
  static String text(InputStream input) throws IOException {
    return Json.withoutByteOrderMark(new String(input.readAllBytes(), StandardCharsets.UTF_8));
  }

  final List<T> read(InputStream input) throws IOException {
    return read(Json.FACTORY.createParser(input));
  }

  final List<T> read(String text) throws IOException {
    return read(UnlimitedParser.parser(text));
  }

  final List<T> read(JsonParser parser) throws IOException {
    try (parser) {
      JsonCursor json = new JsonCursor(parser);
      return parser.nextToken() == JsonToken.START_OBJECT ? readEvent(json) : readNonObject(json);
    } catch (JsonProcessingException malformed) {
      // No cause: the parser's message quotes the input.
      throw refusal("it " + Payloads.describe(malformed).message());
    }
  }

  /** Reads the event's members. Most events are a list of {@code Records}. */
  List<T> readEvent(JsonCursor json) throws IOException {
    List<T> records = null;
    for (String name = json.firstMember(); name != null; name = json.nextMember()) {
      if (name.equals("Records") && json.parser().isExpectedStartArrayToken()) {
        records = records == null ? new ArrayList<>() : records;
        while (json.parser().nextToken() != JsonToken.END_ARRAY) {
          records.add(readRecord(json));
        }
      } else {
        readOtherMember(name, json);
      }
    }
    if (records == null) {
      throw refusal("it has no list of Records");
    }
    return records;
  }

  List<T> readNonObject(JsonCursor json) throws IOException {
    throw refusal("it is not a JSON object");
  }

  abstract T readRecord(JsonCursor json) throws IOException;

  void readOtherMember(String name, JsonCursor json) throws IOException {
    json.skip();
  }

  final IOException refusal(String why) {
    return new IOException(
        "The input is not "
            + kind
            + ": "
            + why
            + ". Invoke this function only through "
            + invoker
            + ".");
  }
}
