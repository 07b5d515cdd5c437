package dev.eventwright.internal.tools.importer;

import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.load.ExternalSchemaFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the messages of an AsyncAPI 2 or 3 document, of a file that is one message, or of a file of
 * messages by name.
 *
 * @see <a href="https://github.com/asyncapi/spec/blob/v2.6.0/spec/asyncapi.md">AsyncAPI 2.6</a>
 * @see <a href="https://github.com/asyncapi/spec/blob/master/spec/asyncapi.md">AsyncAPI 3</a>
 */
final class AsyncApiDocument {
  private final Place root;
  private final Map<Place, AsyncApiMessage> messages = new LinkedHashMap<>();

  private AsyncApiDocument(Place root) {
    this.root = root;
  }

  /** Returns each message once. Any other kind of file has none. */
  static List<AsyncApiMessage> messagesIn(Place root) {
    AsyncApiDocument document = new AsyncApiDocument(root);
    if (isDocument(root)) {
      document.addChannels(root.child("channels"));
      document.addChannels(root.child("components").get("channels"));
      root.child("components").get("messages").children().forEach(document::addUnused);
    } else if (isMessage(root)) {
      document.addUnused(root);
    } else if (!root.child("properties").exists()
        && root.children().stream().allMatch(AsyncApiDocument::isMessage)) {
      root.children().forEach(document::addUnused);
    }
    return List.copyOf(document.messages.values());
  }

  static boolean isDocument(Place root) {
    return root.child("asyncapi").exists();
  }

  /** A contract and a sample event have a payload too. */
  private static boolean isMessage(Place place) {
    return Stream.of("eventType", "type", "source").noneMatch(place.members()::containsKey)
        && place.child("payload").value() instanceof JsonObject payload
        && (ExternalSchemaFile.isSchema(payload)
            || payload.members().containsKey("schemaFormat")
            || place.child("schemaFormat").exists());
  }

  private void addChannels(Place channels) {
    Map<Place, List<Place>> operations =
        root.child("operations").children().stream()
            .collect(Collectors.groupingBy(operation -> operation.get("channel").followed()));
    for (Place channel : channels.children()) {
      List<Place> own = operations.getOrDefault(channel.followed(), List.of());
      Place sender =
          own.stream()
              .filter(it -> "send".equals(it.get("action").text()))
              .findFirst()
              .orElse(null);
      Place operation = sender != null || own.isEmpty() ? sender : own.get(0);
      channel
          .get("messages")
          .children()
          .forEach(message -> add(message, channel, operation, sender != null));

      // In version 2, "subscribe" means that the application sends.
      for (String verb : List.of("subscribe", "publish")) {
        Place message = channel.get(verb).get("message");
        List<Place> choices = message.get("oneOf").children();
        for (Place one : choices.isEmpty() && message.exists() ? List.of(message) : choices) {
          add(one, channel, channel.get(verb), verb.equals("subscribe"));
        }
      }
    }
  }

  private void addUnused(Place message) {
    add(message, null, null, false);
  }

  private void add(
      Place message, @Nullable Place channel, @Nullable Place operation, boolean sent) {
    Place place = message.followed();
    messages.merge(
        place,
        new AsyncApiMessage(root, place, channel, operation, sent),
        AsyncApiMessage::orIfSent);
  }
}
