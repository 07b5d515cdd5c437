package dev.eventwright.internal.large;

import com.fasterxml.jackson.core.JsonParser;
import dev.eventwright.NonRetryableException;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.Payloads;
import dev.eventwright.transport.LargeEventStore;
import dev.eventwright.transport.LargeEventStore.Location;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message that points to its event, or to its payload, in a bucket. The object's text belongs
 * between {@code before} and {@code after}, which are empty if it is the whole event.
 *
 * @param attributes those of the SNS notification around the pointer, if there is one
 * @param notificationId that notification's id
 */
public record Pointer(
    Location location,
    String before,
    String after,
    Map<String, String> attributes,
    @Nullable String notificationId) {

  Pointer(Location location, String before, String after) {
    this(location, before, after, Map.of(), null);
  }

  /**
   * Returns the pointer in a body, inside any wrappers of SNS and EventBridge, or null if it has
   * none.
   *
   * @throws NonRetryableException if it has one that names no object in S3
   */
  public static @Nullable Pointer find(String body) {
    return PointerReader.find(Json.withoutByteOrderMark(body));
  }

  /**
   * Returns the body with the object in the pointer's place, and with no SNS notification around
   * it. It throws what {@link LargeEventStore#get} does.
   */
  public String resolve(LargeEventStore store) {
    String object = Json.withoutByteOrderMark(store.get(location));
    if (before.isEmpty()) {
      return object;
    }
    // Anything but one value would change the envelope around it.
    try (JsonParser parser = Json.parser(object, 0)) {
      if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
        throw new NonRetryableException("The object " + this + " is not one JSON value.");
      }
    } catch (IOException malformed) {
      throw new NonRetryableException(
          "The object " + this + " " + Payloads.describe(malformed).message() + ".");
    }
    return before + object + after;
  }

  /** Says what a reader that has no store must do. */
  public String howToFetch() {
    return "The event is in "
        + this
        + ". If that bucket is to be trusted, name it in "
        + LargeEvents.READ_FROM_VARIABLE
        + ", and have the dependency "
        + LargeEvents.MODULE
        + ".";
  }

  /** Names the object, and leaves the message out. */
  @Override
  public String toString() {
    return LogText.id(location.toString());
  }
}
