package dev.eventwright.internal.aws;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.TimeLimit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsClient;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.AwsServiceClientConfiguration;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.regions.Region;

/**
 * The SDK clients of one service: the user's own, or {@link DefaultClients}. Every call goes
 * through {@link #call}, which picks the client by the address and limits the time. Thread-safe.
 */
public final class AwsClients<C extends AwsClient> {
  private final Function<String, C> clientForAddress;
  private final long limitMillis;

  private AwsClients(Function<String, C> clientForAddress, Duration limit) {
    this.clientForAddress = clientForAddress;
    this.limitMillis = limit.toMillis();
  }

  /** Returns the user's client, or default ones if that is null. */
  public static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C extends AwsClient>
      AwsClients<C> usersOrDefault(@Nullable C usersClient, Supplier<B> builders) {
    return usersClient == null ? defaults(builders, Duration.ZERO) : of(usersClient, Duration.ZERO);
  }

  /**
   * Returns default clients, each built when its region or host is first called.
   *
   * @param longPoll how long the service may hold back its answer on purpose
   */
  public static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C extends AwsClient>
      AwsClients<C> defaults(Supplier<B> builders, Duration longPoll) {
    DefaultClients<B, C> clients =
        new DefaultClients<>(builders, AwsCalls.LONGEST_SILENCE.plus(longPoll));
    return new AwsClients<>(clients::clientFor, AwsCalls.LONGEST_CALL.plus(longPoll));
  }

  /** Returns the user's client. If it has an {@code apiCallTimeout}, that replaces our limit. */
  public static <C extends AwsClient> AwsClients<C> of(C client, Duration longPoll) {
    AwsServiceClientConfiguration settings = settingsOf(Objects.requireNonNull(client));
    Duration limit = AwsCalls.LONGEST_CALL.plus(longPoll);
    return settings == null
        ? new AwsClients<>(address -> client, limit)
        : new AwsClients<>(
            address -> {
              requireRegion(address, settings.region());
              return client;
            },
            settings.overrideConfiguration().apiCallTimeout().orElse(limit));
  }

  /** A test double or a wrapper need not have any. */
  private static @Nullable AwsServiceClientConfiguration settingsOf(AwsClient client) {
    try {
      return client.serviceClientConfiguration();
    } catch (UnsupportedOperationException e) {
      return null;
    }
  }

  /**
   * Gets ready for calls to an address: checks the user's client, or builds the default one. An
   * empty address stands for the default region.
   *
   * @throws IllegalArgumentException if the client would call another place than the address names
   */
  public void prepare(String address) {
    clientFor(address);
  }

  /**
   * Makes one call, as {@link AwsCalls#make} does.
   *
   * @param call must set the given configuration on its request, for that holds the time limit
   * @throws ServiceException if the call fails or runs out of time
   */
  public <R> R call(
      String action, String address, BiFunction<C, AwsRequestOverrideConfiguration, R> call) {
    Duration limit = Duration.ofMillis(Math.max(1, Math.min(limitMillis, TimeLimit.millisLeft())));
    AwsRequestOverrideConfiguration timed =
        AwsRequestOverrideConfiguration.builder().apiCallTimeout(limit).build();
    return AwsCalls.make(action, address, () -> call.apply(clientFor(address), timed));
  }

  /**
   * Does what {@link #call} does, for a call that reads its answer as a stream. It always runs on a
   * helper thread, where the default HTTP client does not first read the whole answer into memory.
   */
  public <R> R download(
      String action, String address, BiFunction<C, AwsRequestOverrideConfiguration, R> call) {
    return call(
        action,
        address,
        (client, limit) -> {
          try {
            return HelperThreads.isCurrent()
                ? call.apply(client, limit)
                : HelperThreads.await(limitMillis, () -> call.apply(client, limit));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private C clientFor(String address) {
    return clientForAddress.apply(address);
  }

  /** A client calls its own region whatever the address says, and may find the same name there. */
  private static void requireRegion(String address, @Nullable Region onlyRegion) {
    String region = AddressRegion.of(address);
    if (region != null && onlyRegion != null && !onlyRegion.id().equals(region)) {
      throw new WrongPlaceException(
          LogText.id(address)
              + " is in "
              + region
              + ", but the adapter's client is for "
              + onlyRegion.id()
              + ". Give the adapter a client for "
              + region
              + ", or none.");
    }
  }
}
