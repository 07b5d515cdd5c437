package dev.eventwright.eventbridge;

import dev.eventwright.internal.aws.AwsSetup;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.regions.EndpointTag;
import software.amazon.awssdk.regions.PartitionEndpointKey;
import software.amazon.awssdk.regions.PartitionMetadata;
import software.amazon.awssdk.regions.Region;

/**
 * Where the calls to an enhanced bus go.
 *
 * @param override the address for every bus, if there is one
 */
record EnhancedBusEndpoint(@Nullable URI override, boolean fips, boolean dualStack) {
  /**
   * Reads the SDK's settings. Its own reader of them differs from version to version. See
   * https://docs.aws.amazon.com/sdkref/latest/guide/feature-ss-endpoints.html
   */
  static EnhancedBusEndpoint fromSettings() {
    ProfileFile file = ProfileFile.defaultProfileFile();
    Map<String, String> profile =
        file.profile(ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow())
            .map(Profile::properties)
            .orElse(Map.of());
    String url =
        first(
            AwsSetup.setting("aws.endpointUrlEventBridgeV2", "AWS_ENDPOINT_URL_EVENTBRIDGEV2"),
            AwsSetup.setting("aws.endpointUrl", "AWS_ENDPOINT_URL"),
            file.getSection("services", profile.getOrDefault("services", ""))
                .flatMap(services -> services.property("eventbridgev2.endpoint_url"))
                .orElse(null),
            profile.get("eventbridgev2.endpoint_url"),
            profile.get("endpoint_url"));
    String fips =
        first(
            AwsSetup.setting("aws.useFipsEndpoint", "AWS_USE_FIPS_ENDPOINT"),
            profile.get("use_fips_endpoint"));
    String dualStack =
        first(
            AwsSetup.setting("aws.useDualstackEndpoint", "AWS_USE_DUALSTACK_ENDPOINT"),
            profile.get("use_dualstack_endpoint"));
    return new EnhancedBusEndpoint(
        url == null ? null : URI.create(url),
        Boolean.parseBoolean(fips),
        Boolean.parseBoolean(dualStack));
  }

  URI of(EnhancedBusArn bus) {
    if (override != null) {
      return override;
    }
    PartitionMetadata partition = PartitionMetadata.of(Region.of(bus.region()));
    String domain =
        dualStack
            ? partition.dnsSuffix(
                PartitionEndpointKey.builder().tags(EndpointTag.DUALSTACK).build())
            : partition.dnsSuffix();
    String service = fips ? "eventsv2-fips" : "eventsv2";
    return URI.create("https://" + String.join(".", bus.account(), service, bus.region(), domain));
  }

  private static @Nullable String first(@Nullable String... values) {
    return Stream.of(values).filter(Objects::nonNull).findFirst().orElse(null);
  }
}
