package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.sqs.model.Message;

/** A message as its queue holds it. On RabbitMQ, the attributes are the headers. */
record StoredLetter(String body, Map<String, Object> attributes) {
  static StoredLetter of(Message message) {
    Map<String, Object> attributes = new TreeMap<>();
    message.messageAttributes().forEach((name, value) -> attributes.put(name, value.stringValue()));
    return new StoredLetter(message.body(), attributes);
  }

  static StoredLetter of(GetResponse message) {
    Map<String, Object> headers = new TreeMap<>(message.getProps().getHeaders());
    headers.replaceAll((name, value) -> value instanceof Number ? value : value.toString());
    return new StoredLetter(new String(message.getBody(), UTF_8), headers);
  }

  Map<String, String> textAttributes() {
    Map<String, String> texts = new TreeMap<>();
    attributes.forEach((name, value) -> texts.put(name, (String) value));
    return texts;
  }

  void sendTo(Channel channel, String queue) throws IOException {
    channel.basicPublish(
        "",
        queue,
        new AMQP.BasicProperties.Builder().headers(attributes).build(),
        body.getBytes(UTF_8));
  }
}
