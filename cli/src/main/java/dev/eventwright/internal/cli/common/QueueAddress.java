package dev.eventwright.internal.cli.common;

import dev.eventwright.internal.aws.AddressRegion;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An SQS queue's URL or ARN, taken apart.
 *
 * @param region null for a URL that names none, such as an emulator's
 */
public record QueueAddress(String name, String account, @Nullable String region) {
  private static final Pattern QUEUE_ARN = Pattern.compile("arn:[^:]+:sqs:([^:]+):([^:]+):([^:]+)");
  private static final Pattern QUEUE_URL = Pattern.compile("https?://[^/]+/([^/]+)/([^/]+)/?");

  /** Returns null for any other text. */
  public static @Nullable QueueAddress of(String address) {
    Matcher arn = QUEUE_ARN.matcher(address);
    if (arn.matches()) {
      return new QueueAddress(arn.group(3), arn.group(2), arn.group(1));
    }
    Matcher url = QUEUE_URL.matcher(address);
    return url.matches()
        ? new QueueAddress(url.group(2), url.group(1), AddressRegion.of(address))
        : null;
  }
}
