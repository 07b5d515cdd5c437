package dev.eventwright.it;

import dev.eventwright.JsonValue.JsonString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.elasticmq.rest.sqs.SQSRestServer;
import org.elasticmq.rest.sqs.SQSRestServerBuilder;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/** ElasticMQ on a free loopback port. Hold it in an {@code @AutoClose} field. */
final class SqsServer implements AutoCloseable {
  private final SQSRestServer server =
      SQSRestServerBuilder.withInterface("127.0.0.1").withDynamicPort().start();
  private final String endpoint =
      "http://127.0.0.1:" + server.waitUntilStarted().localAddress().getPort();
  private final SqsClient client = clientFor(endpoint);

  static SqsClient clientFor(String endpoint) {
    return Servers.client(SqsClient.builder(), endpoint);
  }

  /** Returns the variables that point a child process's AWS clients at {@code endpoint}. */
  static Map<String, String> variablesFor(String endpoint) {
    return Map.of(
        "AWS_ENDPOINT_URL",
        endpoint,
        "AWS_REGION",
        "us-east-1",
        "AWS_ACCESS_KEY_ID",
        "dummy",
        "AWS_SECRET_ACCESS_KEY",
        "dummy");
  }

  String endpoint() {
    return endpoint;
  }

  SqsClient client() {
    return client;
  }

  /** Creates a standard queue, and returns its URL. */
  String queue(String name) {
    return client.createQueue(request -> request.queueName(name)).queueUrl();
  }

  /** Takes up to ten messages, with all their attributes. */
  List<Message> receive(String queue) {
    return client
        .receiveMessage(
            request ->
                request
                    .queueUrl(queue)
                    .maxNumberOfMessages(10)
                    .messageAttributeNames("All")
                    .messageSystemAttributeNames(MessageSystemAttributeName.ALL))
        .messages();
  }

  /** Returns the variables that point a child process's AWS clients here, and {@code more}. */
  Map<String, String> variables(Map<String, String> more) {
    return variables(endpoint, more);
  }

  /** Does the same for another local server. */
  static Map<String, String> variables(String endpoint, Map<String, String> more) {
    Map<String, String> variables = new HashMap<>(more);
    variables.putAll(variablesFor(endpoint));
    return variables;
  }

  /** Returns the event in which Lambda would hand these messages' bodies to a function. */
  static String lambdaEvent(String queue, List<Message> batch) {
    String record =
        """
        {"messageId": "%s", "receiptHandle": "%s", "body": %s,
         "attributes": {"ApproximateReceiveCount": "%s"},
         "eventSource": "aws:sqs", "eventSourceARN": "arn:aws:sqs:us-east-1:000000000000:%s"}""";
    return batch.stream()
        .map(
            message ->
                record.formatted(
                    message.messageId(),
                    message.receiptHandle(),
                    new JsonString(message.body()),
                    message.attributes().get(MessageSystemAttributeName.APPROXIMATE_RECEIVE_COUNT),
                    queue.substring(queue.lastIndexOf('/') + 1)))
        .collect(Collectors.joining(",", "{\"Records\": [", "]}"));
  }

  @Override
  public void close() {
    client.close();
    server.stopAndWait();
  }
}
