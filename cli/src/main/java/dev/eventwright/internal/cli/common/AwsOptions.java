package dev.eventwright.internal.cli.common;

import dev.eventwright.internal.aws.AwsCalls;
import dev.eventwright.internal.aws.QueueHost;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.s3.S3Adapter;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** The options that say where AWS is, and the clients that follow. Each is built on first use. */
public final class AwsOptions implements AutoCloseable {
  /** A function may run for 15 minutes. */
  private static final Duration LONGEST_INVOCATION = Duration.ofMinutes(16);

  @Option(
      names = "--region",
      paramLabel = "REGION",
      description = "Default: that of the URL or ARN, else the AWS SDK's.")
  @Nullable String region;

  @Option(
      names = "--endpoint-url",
      paramLabel = "URL",
      description = "Where to send every call, in place of AWS.")
  @Nullable URI endpoint;

  private final Map<Class<?>, SdkAutoCloseable> clients = new HashMap<>();

  /** Has the clients call the region of an address, if it names one. Call it before any is used. */
  public void useRegion(@Nullable String ofAddress) {
    if (ofAddress == null) {
      return;
    }
    if (region != null && !region.isBlank() && !region.strip().equals(ofAddress)) {
      throw new UsageException(
          "The address is in " + ofAddress + ", but --region is " + region.strip() + ".");
    }
    region = ofAddress;
  }

  public @Nullable URI endpoint() {
    if (endpoint != null && endpoint.getHost() == null) {
      throw new UsageException("--endpoint-url must look like http://host:port.");
    }
    return endpoint;
  }

  /** Returns the URL of the queue with this name, URL or ARN, and chooses its region. */
  public String findQueue(String queue) {
    QueueAddress address = QueueAddress.of(queue);
    String name = address == null ? queue : address.name();
    if (!name.matches("[\\w.-]+")) {
      throw new UsageException("--queue takes an SQS queue's name, URL or ARN.");
    }
    useRegion(address == null ? null : address.region());
    requireEndpointFor(queue);
    return queueUrl(name, address == null ? null : address.account());
  }

  /** Without one, the calls for an emulator's queue would go to AWS. */
  void requireEndpointFor(String queue) {
    QueueHost host = QueueHost.unlessAws(queue);
    if (host != null && sqs().serviceClientConfiguration().endpointOverride().isEmpty()) {
      throw new UsageException(
          "The queue is not on AWS. Add --endpoint-url " + host.endpoint() + " to reach it.");
    }
  }

  /** Asks SQS for a queue's URL. A null account stands for the caller's. */
  public String queueUrl(String name, @Nullable String account) {
    return AwsCalls.make(
            "sqs:GetQueueUrl",
            name,
            () -> sqs().getQueueUrl(call -> call.queueName(name).queueOwnerAWSAccountId(account)))
        .queueUrl();
  }

  public SqsClient sqs() {
    return client(SqsClient.class, SqsClient::builder, AwsCalls.httpClient());
  }

  public SnsClient sns() {
    return client(SnsClient.class, SnsClient::builder, AwsCalls.httpClient());
  }

  public EventBridgeClient eventBridge() {
    return client(EventBridgeClient.class, EventBridgeClient::builder, AwsCalls.httpClient());
  }

  public StsClient sts() {
    return client(StsClient.class, StsClient::builder, AwsCalls.httpClient());
  }

  /** An emulator has no host name for each bucket. */
  public S3Client s3() {
    return client(
        S3Client.class,
        () -> S3Client.builder().forcePathStyle(endpoint != null),
        AwsCalls.httpClient());
  }

  /** The adapter's own client finds a bucket in any region, so it is used unless AWS is not. */
  public S3Adapter largeEvents() {
    return endpoint() == null ? new S3Adapter() : new S3Adapter(s3());
  }

  public LambdaClient lambda() {
    return client(
        LambdaClient.class,
        LambdaClient::builder,
        AwsCalls.httpClient().socketTimeout(LONGEST_INVOCATION));
  }

  private <
          B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C extends SdkAutoCloseable>
      C client(Class<C> type, Supplier<B> builders, UrlConnectionHttpClient.Builder http) {
    return type.cast(
        clients.computeIfAbsent(type, first -> build(builders.get().httpClientBuilder(http))));
  }

  private <B extends AwsClientBuilder<B, C>, C> C build(B builder) {
    if (region != null && !region.isBlank()) {
      builder.region(Region.of(region.strip()));
    }
    if (endpoint() != null) {
      builder.endpointOverride(endpoint);
    }
    try {
      return builder.build();
    } catch (SdkException e) {
      throw new UsageException(
          "The AWS client cannot be set up. Give --region, or set AWS_REGION. " + e.getMessage());
    }
  }

  @Override
  public void close() {
    clients.values().forEach(SdkAutoCloseable::close);
    clients.clear();
  }
}
