package dev.eventwright;

import dev.eventwright.JsonValue.JsonString;
import java.util.Map;

/** A delivery with a chosen id. With a routing key, it comes from an exchange. */
record Arrival(String messageId, String body, Map<String, String> attributes, String routingKey)
    implements FirstDelivery {

  /** Single quotes become double ones. */
  static Arrival of(String messageId, String json) {
    return new Arrival(messageId, json.replace('\'', '"'), Map.of(), null);
  }

  /** Returns an SNS notification, with at most one attribute. */
  static String notification(String id, String json, String... attribute) {
    String attributes =
        attribute.length == 0
            ? ""
            : "'%s':{'Type':'String','Value':%s}".formatted(attribute[0], quoted(attribute[1]));
    return "{'Type':'Notification','MessageId':'%s','Message':%s,'MessageAttributes':{%s}}"
        .formatted(id, quoted(json), attributes);
  }

  static String quoted(String json) {
    return new JsonString(json.replace('\'', '"')).toString();
  }

  Arrival with(Map<String, String> values) {
    return new Arrival(messageId, body, values, routingKey);
  }

  Arrival routedBy(String key) {
    return new Arrival(messageId, body, attributes, key);
  }

  @Override
  public Capabilities capabilities() {
    return routingKey == null ? Capabilities.QUEUE : Capabilities.EXCHANGE;
  }
}
