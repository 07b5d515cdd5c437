package dev.eventwright.internal.cli.dlq;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/**
 * Gives each test an empty dead-letter queue {@code dlq} and a consumer's queue {@code billing}.
 */
abstract class SqsFixture {
  static LocalAws aws;

  String dlq;
  String billing;

  @BeforeAll
  static void startServers() {
    aws = new LocalAws();
  }

  @AfterAll
  static void stopServers() {
    aws.close();
  }

  @BeforeEach
  void createQueues() {
    aws.reset();
    dlq = aws.create("dlq");
    billing = aws.create("billing");
  }

  Dlq run(String command, String... options) {
    return Dlq.run(List.of(command, "--queue", dlq, "--contracts", Dlq.CONTRACTS), options);
  }

  String deadLetter(String body, String... more) {
    return deadLetterFrom(
        LocalAws.queueArn("billing"), body, "retryable_error", "java.io.IOException", more);
  }

  String deadLetterFrom(String origin, String body, String reason, String error, String... more) {
    Stream<String> attributes =
        Stream.of(
            "eventwright.reason",
            reason,
            "eventwright.error",
            error,
            "eventwright.consumer",
            "billing.orders",
            "eventwright.origin",
            origin);
    return aws.send(dlq, body, Stream.concat(attributes, Stream.of(more)).toArray(String[]::new));
  }
}
