package dev.eventwright.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.JsonValue.JsonString;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.elasticmq.rest.sqs.SQSRestServer;
import org.elasticmq.rest.sqs.SQSRestServerBuilder;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** An ElasticMQ server on the loopback address, and a model of Lambda's event source mapping. */
final class LocalSqs implements AutoCloseable {
  private final SQSRestServer server =
      SQSRestServerBuilder.withInterface("127.0.0.1").withDynamicPort().start();
  final String endpoint = "http://127.0.0.1:" + server.waitUntilStarted().localAddress().getPort();
  final SqsClient client = clientFor(endpoint);

  /** What Lambda gives a function. With none there is no deadline. */
  Context context;

  private int queues;

  static Context withMillisLeft(int millis) {
    return (Context)
        Proxy.newProxyInstance(
            LocalSqs.class.getClassLoader(),
            new Class<?>[] {Context.class},
            (proxy, method, arguments) -> method.getReturnType() == int.class ? millis : null);
  }

  static SqsClient clientFor(String endpoint) {
    return SqsClient.builder()
        .endpointOverride(URI.create(endpoint))
        .region(Region.US_EAST_1)
        .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("a", "b")))
        .httpClientBuilder(UrlConnectionHttpClient.builder())
        .build();
  }

  String newQueue(boolean fifo) {
    String name = "queue-" + ++queues + (fifo ? ".fifo" : "");
    Map<QueueAttributeName, String> attributes =
        fifo ? Map.of(QueueAttributeName.FIFO_QUEUE, "true") : Map.of();
    return client.createQueue(r -> r.queueName(name).attributes(attributes)).queueUrl();
  }

  /** Has SQS itself move a message to {@code deadLetters} after so many receives. */
  void redrive(String queue, String deadLetters, int receives) {
    String policy =
        "{\"deadLetterTargetArn\":\"arn:aws:sqs:elasticmq:000000000000:%s\",\"maxReceiveCount\":\"%d\"}"
            .formatted(deadLetters.substring(deadLetters.lastIndexOf('/') + 1), receives);
    client.setQueueAttributes(
        r -> r.queueUrl(queue).attributes(Map.of(QueueAttributeName.REDRIVE_POLICY, policy)));
  }

  /** Receives and deletes all that a queue holds. */
  List<Message> empty(String queue) {
    List<Message> all = new ArrayList<>();
    for (List<Message> batch = receive(queue); !batch.isEmpty(); batch = receive(queue)) {
      batch.forEach(
          m -> client.deleteMessage(r -> r.queueUrl(queue).receiptHandle(m.receiptHandle())));
      all.addAll(batch);
    }
    return all;
  }

  /**
   * Invokes the function on one batch, deletes what it does not report, and shows the rest again.
   */
  boolean invokeOnce(String queue, RequestStreamHandler function) throws IOException {
    List<Message> batch = receive(queue);
    String response = invoke(queue, batch, function);
    for (Message m : batch) {
      if (response.contains(m.messageId())) {
        client.changeMessageVisibility(
            r -> r.queueUrl(queue).receiptHandle(m.receiptHandle()).visibilityTimeout(0));
      } else {
        client.deleteMessage(r -> r.queueUrl(queue).receiptHandle(m.receiptHandle()));
      }
    }
    return !batch.isEmpty();
  }

  /** Returns the function's answer to a batch, and settles nothing. */
  String invoke(String queue, List<Message> batch, RequestStreamHandler function)
      throws IOException {
    String event =
        batch.stream()
            .map(message -> toRecord(queue, message))
            .collect(Collectors.joining(",", "{\"Records\":[", "]}"));
    ByteArrayOutputStream response = new ByteArrayOutputStream();
    function.handleRequest(new ByteArrayInputStream(event.getBytes(UTF_8)), response, context);
    return response.toString(UTF_8);
  }

  void invokeUntilEmpty(String queue, RequestStreamHandler function) throws IOException {
    for (int invocations = 0; invokeOnce(queue, function); invocations++) {
      assertThat(invocations).as("invocations").isLessThan(20);
    }
  }

  List<Message> receive(String queue) {
    return client
        .receiveMessage(
            r ->
                r.queueUrl(queue)
                    .maxNumberOfMessages(10)
                    .messageAttributeNames("All")
                    .messageSystemAttributeNames(MessageSystemAttributeName.ALL))
        .messages();
  }

  private static String toRecord(String queue, Message message) {
    return """
        {"messageId": "%s", "receiptHandle": "%s", "body": %s,
         "attributes": %s, "messageAttributes": %s,
         "eventSourceARN": "arn:aws:sqs:us-east-1:000000000000:%s"}"""
        .formatted(
            message.messageId(),
            message.receiptHandle(),
            new JsonString(message.body()),
            toObject(message.attributesAsStrings(), value -> new JsonString(value).toString()),
            toObject(
                message.messageAttributes(),
                value -> "{\"stringValue\":" + new JsonString(value.stringValue()) + "}"),
            queue.substring(queue.lastIndexOf('/') + 1));
  }

  private static <V> String toObject(Map<String, V> members, Function<V, String> toJson) {
    return members.entrySet().stream()
        .map(member -> "\"" + member.getKey() + "\":" + toJson.apply(member.getValue()))
        .collect(Collectors.joining(",", "{", "}"));
  }

  @Override
  public void close() {
    client.close();
    server.stopAndWait();
  }
}
