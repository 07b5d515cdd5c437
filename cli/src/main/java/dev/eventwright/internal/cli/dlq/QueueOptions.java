package dev.eventwright.internal.cli.dlq;

import com.rabbitmq.client.ConnectionFactory;
import dev.eventwright.internal.aws.AwsCalls;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.rabbitmq.BrokerUri;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.sqs.SqsClient;

/** Names the dead-letter queue, and opens it. */
final class QueueOptions {
  private static final int LONGEST_HOLD = 43_200;
  private static final String FROM_VARIABLE = "RABBITMQ_URL";

  @Option(
      names = "--queue",
      required = true,
      paramLabel = "QUEUE",
      description = "The dead-letter queue: its name, or on SQS also its URL or ARN.")
  String queue = "";

  @Option(
      names = "--rabbitmq",
      arity = "0..1",
      fallbackValue = FROM_VARIABLE,
      paramLabel = "URI",
      description = "The queue is on this RabbitMQ broker. With no URI, on that of RABBITMQ_URL.")
  @Nullable String rabbitMq;

  @Option(
      names = "--region",
      paramLabel = "REGION",
      description = "Default: that of the queue's URL or ARN, else the AWS SDK's.")
  @Nullable String region;

  @Option(
      names = "--endpoint-url",
      paramLabel = "URL",
      description = "Where to call SQS and Lambda, in place of AWS.")
  @Nullable URI endpoint;

  @Option(
      names = "--hold",
      paramLabel = "SECONDS",
      description =
          "How long SQS hides a letter that was read, if this command is killed. Default: 300.")
  int holdSeconds = 300;

  LetterSource open(Map<String, String> environment) {
    return rabbitMq == null ? openSqs() : openRabbitMq(rabbitMq, environment);
  }

  private LetterSource openRabbitMq(String option, Map<String, String> environment) {
    String uri =
        option.equals(FROM_VARIABLE) ? environment.getOrDefault(FROM_VARIABLE, "") : option;
    if (uri.isBlank()) {
      throw new UsageException("Give --rabbitmq the broker's URI, or set " + FROM_VARIABLE + ".");
    }
    ConnectionFactory factory;
    try {
      factory = BrokerUri.toFactory(uri);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "The broker's URI must look like amqp://user:password@host:5672/vhost, or start with amqps. Percent-encode the password and the virtual host.");
    }
    return new RabbitMqLetterSource(factory, queue.strip());
  }

  private LetterSource openSqs() {
    if (holdSeconds < 1 || holdSeconds > LONGEST_HOLD) {
      throw new UsageException("--hold must be from 1 to 43200 seconds.");
    }
    RedriveTarget target =
        Objects.requireNonNullElse(
            RedriveTarget.at(queue.strip()), RedriveTarget.queue(queue.strip()));
    if (target.kind() != RedriveTarget.Kind.QUEUE || !target.name().matches("[\\w.-]+")) {
      throw new UsageException(
          "--queue takes an SQS queue's name, URL or ARN. For a queue on RabbitMQ, add --rabbitmq.");
    }
    if (endpoint != null && endpoint.getHost() == null) {
      throw new UsageException("--endpoint-url must look like http://host:port.");
    }
    String chosenRegion = region == null || region.isBlank() ? target.region() : region.strip();
    if (target.region() != null && !target.region().equals(chosenRegion)) {
      throw new UsageException(
          "The queue is in " + target.region() + ", but --region is " + chosenRegion + ".");
    }
    LambdaInvoker functions =
        new LambdaInvoker(
            () ->
                build(
                    LambdaClient.builder()
                        .httpClientBuilder(
                            UrlConnectionHttpClient.builder()
                                .socketTimeout(LambdaInvoker.LONGEST_CALL)),
                    chosenRegion));
    SqsClient client =
        build(SqsClient.builder().httpClientBuilder(AwsCalls.httpClient()), chosenRegion);
    try {
      return new SqsLetterSource(client, functions, target, holdSeconds);
    } catch (RuntimeException e) {
      client.close();
      throw e;
    }
  }

  private <B extends AwsClientBuilder<B, C>, C> C build(B builder, @Nullable String chosenRegion) {
    if (chosenRegion != null) {
      builder.region(Region.of(chosenRegion));
    }
    if (endpoint != null) {
      builder.endpointOverride(endpoint);
    }
    try {
      return builder.build();
    } catch (SdkException e) {
      throw new UsageException(
          "The AWS client cannot be set up. Give --region, or set AWS_REGION. " + e.getMessage());
    }
  }
}
