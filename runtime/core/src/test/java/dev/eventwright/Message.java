package dev.eventwright;

import java.util.Map;

/** A delivery from a queue. Bodies are written with single quotes, which become double ones. */
record Message(String body, int attempt, String orderingGroup, Map<String, String> attributes)
    implements FirstDelivery {

  static Message of(String json) {
    return new Message(json.replace('\'', '"'), 1, null, Map.of());
  }

  static Message order(String id) {
    return of(envelope("Order.Created", "1.2.0", "{'id':'" + id + "'}"));
  }

  static String envelope(String type, String version, String payload) {
    return "{'eventId':'e-1','eventType':'%s','eventVersion':'%s','payload':%s,'meta':{'correlationId':'c-1'}}"
        .formatted(type, version, payload);
  }

  Message onAttempt(int number) {
    return new Message(body, number, orderingGroup, attributes);
  }

  Message inGroup(String group) {
    return new Message(body, attempt, group, attributes);
  }

  Message with(Map<String, String> values) {
    return new Message(body, attempt, orderingGroup, values);
  }

  @Override
  public String messageId() {
    return "m-1";
  }
}
