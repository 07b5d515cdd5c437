package dev.eventwright.internal.aws;

import dev.eventwright.internal.LogText;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.awscore.AwsClient;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.regions.Region;

/**
 * Builds one service's clients: one for each region, and for each host outside AWS. Thread-safe.
 */
final class DefaultClients<
    B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C extends AwsClient> {
  private final Supplier<B> builders;
  private final Duration silence;
  private final @Nullable String configuredRegion = AwsSetup.setting("aws.region", "AWS_REGION");
  private final Map<String, C> built = new ConcurrentHashMap<>();

  /** The clients wait for a silent server for as long as {@code silence}. */
  DefaultClients(Supplier<B> builders, Duration silence) {
    this.builders = builders;
    this.silence = silence;
    if (SnapStart.isOn()) {
      // Setting up TLS belongs in the snapshot.
      SharedParts.httpClient(silence);
    }
  }

  /** Returns the client for an address. One that names no region is in the default region. */
  C clientFor(String address) {
    String named = AddressRegion.of(address);
    // Naming what the SDK would find spares it loading every other way to look.
    String region = named != null ? named : configuredRegion;
    QueueHost host = QueueHost.unlessAws(address);
    return host == null
        ? built.computeIfAbsent(Objects.toString(region, ""), first -> builder(region).build())
        : built.computeIfAbsent(host.endpoint(), first -> buildFor(host, region));
  }

  /** The user's endpoint comes first. Only the SDK knows all the places where one can be set. */
  private C buildFor(QueueHost host, @Nullable String region) {
    C client = builder(region).build();
    if (client.serviceClientConfiguration().endpointOverride().isPresent()) {
      return client;
    }
    client.close();
    if (!host.isLoopback()) {
      // A mistyped host must not be sent events and a session token.
      String endpoint = LogText.id(host.endpoint());
      throw new WrongPlaceException(
          "The queue at "
              + endpoint
              + " is not on AWS, but the AWS SDK would send its calls to AWS. Correct the queue's"
              + " URL, or set AWS_ENDPOINT_URL_SQS to "
              + endpoint
              + ".");
    }
    return builder(region).endpointOverride(URI.create(host.endpoint())).build();
  }

  private B builder(@Nullable String region) {
    B builder = builders.get();
    builder.httpClient(new TimedHttpClient(() -> SharedParts.httpClient(silence)));
    if (region != null) {
      builder.region(Region.of(region));
    }
    if (AwsSetup.signsWithFunctionKeys()) {
      builder.credentialsProvider(EnvironmentVariableCredentialsProvider.create());
    }
    return builder;
  }
}
