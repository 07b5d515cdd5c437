package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.example.shop.events.OrderCreated;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.NonRetryableException;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import dev.eventwright.lambda.SqsTrigger;
import dev.eventwright.rabbitmq.RabbitMq;
import dev.eventwright.sqs.SqsAdapter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Records what a failure leaves behind: dead letters, their exports, and copies to try again. */
final class FailureRecorder {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration BACKOFF = Duration.ofMinutes(5);

  private final String envelope = MessageRecorder.envelope(EventPublisher.builder());
  private final Release release;
  private final Path scratch;

  FailureRecorder(Release release, Path scratch) {
    this.release = release;
    this.scratch = scratch;
  }

  void record() throws Exception {
    try (SqsServer sqs = new SqsServer()) {
      sqsDeadLetter(sqs);
    }
    redrivenBarePayload("stored/redriven-message.json", 1);
    redrivenBarePayload("stored/redriven-full-message.json", 10);
    onRabbitMq();
    streamFailure();
  }

  private void sqsDeadLetter(SqsServer sqs) throws IOException {
    String letters = deadLetter(sqs, OrderCreated.CONTRACT, envelope, Map.of("region", "north"));
    Path export = scratch.resolve("sqs-export.jsonl");
    dlq(sqs, "export", "--queue=letters", "--out=" + export);
    release.writeJson("stored/sqs-dead-letter.json", StoredLetter.of(sqs.receive(letters).get(0)));

    sqs.queue("billing");
    dlq(sqs, "redrive", "--from=" + export);
    Checkout.copy(export, release.file("stored/sqs-export.jsonl"));
    Checkout.copy(Path.of(export + ".sent"), release.file("stored/sqs-export.jsonl.sent"));
  }

  /** A copy carries its first id in an attribute, or folds it into one if all ten are taken. */
  private void redrivenBarePayload(String name, int attributeCount) throws Exception {
    Map<String, String> attributes = new TreeMap<>();
    for (int i = 0; i < attributeCount; i++) {
      attributes.put("tag" + i, "value" + i);
    }
    String payload = "{\"action\":\"created:put\",\"link\":\"a.png\"}";
    try (SqsServer sqs = new SqsServer()) {
      String origin = sqs.queue("billing");
      deadLetter(sqs, release.contracts().get("FileUploaded"), payload, attributes);
      dlq(sqs, "redrive", "--queue=letters");
      release.writeJson(name, StoredLetter.of(sqs.receive(origin).get(0)));
    }
  }

  /** Has a function fail on a message from the queue "billing". Returns where its letter is. */
  private static String deadLetter(
      SqsServer sqs, EventContract<?> contract, String body, Map<String, String> attributes)
      throws IOException {
    Map<String, Object> typed = new TreeMap<>();
    attributes.forEach(
        (name, value) -> typed.put(name, Map.of("dataType", "String", "stringValue", value)));
    String event =
        """
        {"Records": [{"messageId": "m-1", "receiptHandle": "r", "body": %s,
          "attributes": {"ApproximateReceiveCount": "2"}, "messageAttributes": %s,
          "eventSource": "aws:sqs", "eventSourceARN": "arn:aws:sqs:elasticmq:000000000000:billing"}]}"""
            .formatted(
                TemplateFile.JSON.writeValueAsString(body),
                TemplateFile.JSON.writeValueAsString(typed));
    String letters = sqs.queue("letters");
    new SqsTrigger(
            throwing(contract, new NonRetryableException("The account is closed."))
                .deadLetterQueue(new SqsAdapter(sqs.client()).deadLetterQueue(letters))
                .build())
        .handleRequest(
            new ByteArrayInputStream(event.getBytes(UTF_8)), OutputStream.nullOutputStream(), null);
    return letters;
  }

  private static void dlq(SqsServer sqs, String... words) {
    Stream<String> usual = Stream.of("--region=elasticmq", "--endpoint-url=" + sqs.endpoint());
    Stream<String> check = words[0].equals("redrive") ? Stream.of("--no-validate") : Stream.of();
    Tools.eventwright(
        Stream.of(Stream.of("dlq"), Stream.of(words), usual, check)
            .flatMap(part -> part)
            .toArray(String[]::new));
  }

  private void onRabbitMq() throws Exception {
    try (Connection connection = Servers.rabbitMq()) {
      Channel channel = connection.createChannel();
      String letters =
          fail(channel, "released", new NonRetryableException("The account is closed."), ".dlq");
      Tools.eventwright(
          "dlq",
          "export",
          "--queue=" + letters,
          "--rabbitmq=" + Servers.rabbitMqUri(),
          "--out=" + scratch.resolve("rabbitmq-export.jsonl"));
      Checkout.copy(
          scratch.resolve("rabbitmq-export.jsonl"), release.file("stored/rabbitmq-export.jsonl"));
      await().atMost(PATIENCE).until(() -> channel.messageCount(letters) == 1);
      release.writeJson(
          "stored/rabbitmq-dead-letter.json", StoredLetter.of(channel.basicGet(letters, true)));

      String waiting =
          fail(channel, "retried", new IllegalStateException(), ".delay." + BACKOFF.toMillis());
      release.writeJson(
          "stored/rabbitmq-retry.json", StoredLetter.of(channel.basicGet(waiting, true)));
    }
  }

  /** Has a service fail on an event, and returns the queue with this ending once it is there. */
  private String fail(Channel channel, String service, RuntimeException failure, String ending)
      throws IOException {
    String queue = service + ".domain.events";
    PipelineBuilder pipeline = throwing(OrderCreated.CONTRACT, failure).backoff(BACKOFF, BACKOFF);
    try (RabbitMq rabbit = RabbitMq.builder(Servers.rabbitMqUri()).build();
        RunningConsumer consumer = rabbit.consumer(service, pipeline).build()) {
      consumer.start();
      await().atMost(PATIENCE).until(() -> consumer.health().status().name().equals("UP"));
      new StoredLetter(envelope, Map.of("region", "north")).sendTo(channel, queue);
      await().atMost(PATIENCE).until(() -> channel.messageCount(queue + ending) == 1);
    }
    return queue + ending;
  }

  /** The object follows AWS's documented form, since moto writes none. */
  private void streamFailure() throws IOException {
    String batch =
        """
        {"Records":[{"eventID":"s-1","dynamodb":{"NewImage":{"quantity":{"N":"7"}}},\
        "eventSourceARN":"arn:aws:dynamodb:us-east-1:123456789012:table/stock/stream/1"}]}""";
    String object =
        """
        {"requestContext":{"functionArn":"arn:aws:lambda:us-east-1:123456789012:function:stock",\
        "condition":"RetryAttemptsExhausted"},"version":"1.0","timestamp":"2026-10-06T12:00:00.000Z",\
        "DDBStreamBatchInfo":{"shardId":"shard-1","batchSize":1},"payload":%s}"""
            .formatted(TemplateFile.JSON.writeValueAsString(batch));
    Path export = scratch.resolve("s3-export.jsonl");
    try (StoredBucket bucket = new StoredBucket(release, "stream-failures")) {
      bucket.put("aws/lambda/mapping/shard-1/01", object.getBytes(UTF_8));
    }
    Tools.eventwright(
        "dlq",
        "export",
        "--s3=s3://stream-failures",
        "--region=us-east-1",
        "--endpoint-url=" + Servers.motoEndpoint(),
        "--out=" + export);
    Checkout.copy(export, release.file("stored/s3-export.jsonl"));
  }

  private static PipelineBuilder throwing(EventContract<?> contract, RuntimeException failure) {
    return ConsumerPipeline.builder("billing.orders")
        .on(
            contract,
            (event, context) -> {
              throw failure;
            });
  }
}
