package dev.eventwright.internal.large;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.eventwright.NonRetryableException;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.JsonCursor;
import dev.eventwright.transport.LargeEventStore.Location;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a pointer where an event or a payload could stand. It never looks inside a payload, so
 * an event may well carry a pointer as its data.
 */
final class PointerReader {
  private static final int MAX_WRAPPERS = 4;
  private static final int ABSENT = -1;

  private final String text;
  private final JsonParser parser;
  private final JsonCursor json;

  private PointerReader(String text, JsonParser parser) {
    this.text = text;
    this.parser = parser;
    this.json = new JsonCursor(parser);
  }

  static @Nullable Pointer find(String body) {
    return find(body, 0);
  }

  private static @Nullable Pointer find(String text, int wrappers) {
    try (JsonParser parser = Json.parser(text, 0)) {
      parser.nextToken();
      Pointer found = new PointerReader(text, parser).readEvent(wrappers);
      return parser.nextToken() == null ? found : null;
    } catch (IOException notJson) {
      return null;
    }
  }

  /** Reads a value that may be a pointer, an envelope, a wrapper, or one of them as a string. */
  private @Nullable Pointer readEvent(int wrappers) throws IOException {
    if (wrappers > MAX_WRAPPERS) {
      json.skip();
      return null;
    }
    if (parser.hasToken(JsonToken.VALUE_STRING)) {
      return find(parser.getText(), wrappers + 1);
    }
    return parser.isExpectedStartObjectToken() ? readObject(wrappers) : readPointer();
  }

  private @Nullable Pointer readObject(int wrappers) throws IOException {
    Pointer inner = null;
    boolean notification = false;
    String message = "";
    String id = "";
    Map<String, String> attributes = Map.of();
    boolean cloudEvent = false;
    String dataref = "";
    boolean hasData = false;
    int nullData = ABSENT;
    for (String name = json.firstMember(); name != null; name = json.nextMember()) {
      switch (name) {
        case "payload" -> inner = either(inner, readPointer());
        case "detail", "Data" -> inner = either(inner, readEvent(wrappers + 1));
        case "Type" -> notification = json.text().equals("Notification");
        case "Message" -> message = json.text();
        case "MessageId" -> id = json.text();
        case "MessageAttributes" -> attributes = json.textAttributes();
        case "specversion" -> cloudEvent = !json.text().isEmpty();
        case LargeEvents.DATAREF -> dataref = json.text();
        case "data", "data_base64" -> {
          boolean isNull = parser.hasToken(JsonToken.VALUE_NULL);
          hasData |= !isNull;
          nullData = isNull && name.equals("data") ? json.offset() : nullData;
          json.skip();
        }
        default -> json.skip();
      }
    }
    if (cloudEvent) {
      return hasData || dataref.isEmpty() ? null : atData(locationOf(dataref), nullData);
    }
    Pointer sent = notification ? find(message, wrappers + 1) : null;
    return sent == null
        ? inner
        : new Pointer(
            sent.location(), sent.before(), sent.after(), attributes, Json.unlessBlank(id));
  }

  /** The parser stands at the end of a CloudEvent. */
  private Pointer atData(Location location, int nullData) {
    if (nullData != ABSENT) {
      return replacing(location, nullData, nullData + "null".length());
    }
    int end = json.offset();
    return new Pointer(location, text.substring(0, end) + ",\"data\":", text.substring(end));
  }

  /** Reads any value, and returns it if it is an array that starts with the pointer's class. */
  private @Nullable Pointer readPointer() throws IOException {
    if (!parser.isExpectedStartArrayToken()) {
      json.skip();
      return null;
    }
    int start = json.offset();
    boolean isPointer = false;
    String bucket = "";
    String key = "";
    for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
      if (i == 0) {
        String type = json.text();
        isPointer =
            type.equals(LargeEvents.POINTER_CLASS) || type.equals(LargeEvents.OLD_POINTER_CLASS);
      } else if (i == 1 && isPointer) {
        for (String name = json.firstMember(); name != null; name = json.nextMember()) {
          switch (name) {
            case "s3BucketName" -> bucket = json.text();
            case "s3Key" -> key = json.text();
            default -> json.skip();
          }
        }
      } else {
        json.skip();
      }
    }
    if (isPointer && (bucket.isEmpty() || key.isEmpty())) {
      throw new NonRetryableException(
          "The message's pointer has no " + (bucket.isEmpty() ? "s3BucketName." : "s3Key."));
    }
    return isPointer ? replacing(new Location(bucket, key), start, json.offset() + 1) : null;
  }

  private Pointer replacing(Location location, int start, int end) {
    return new Pointer(location, text.substring(0, start).strip(), text.substring(end).strip());
  }

  private static Location locationOf(String dataref) {
    try {
      URI uri = new URI(dataref);
      if ("s3".equalsIgnoreCase(uri.getScheme())
          && uri.getAuthority() != null
          && uri.getPath().length() > 1
          && uri.getQuery() == null
          && uri.getFragment() == null) {
        return new Location(uri.getAuthority(), uri.getPath().substring(1));
      }
    } catch (URISyntaxException notAUri) {
      // Refused below, without the text: a URL may hold a signature.
    }
    throw new NonRetryableException(
        "The CloudEvent has no data, and its dataref is not of the form s3://bucket/key.");
  }

  private static @Nullable Pointer either(@Nullable Pointer first, @Nullable Pointer second) {
    return first != null ? first : second;
  }
}
