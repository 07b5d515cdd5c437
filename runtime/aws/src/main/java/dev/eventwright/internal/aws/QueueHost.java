package dev.eventwright.internal.aws;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The host of a queue's URL that is not on AWS, such as an emulator's. The SDK ignores that host,
 * and calls AWS unless it has been given an endpoint. It loads no class of the SDK.
 *
 * @param endpoint the URL up to its path
 */
public record QueueHost(String endpoint, boolean isLoopback) {
  private static final Pattern URL = Pattern.compile("https?://([^/]*?)(?::[0-9]+)?(?=/|$)");
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.[0-9]+){3}|\\[::1]");

  /** SQS in each partition. See https://docs.aws.amazon.com/general/latest/gr/sqs-service.html */
  private static final Pattern ON_AWS =
      Pattern.compile(
          "(.+\\.)?(sqs|sqs-fips|queue)\\.(.+\\.)?"
              + "((amazonaws|amazonwebservices)\\.(com|com\\.cn|eu)|aws|gov|adc-e\\.uk)");

  /** Returns null for a queue on AWS, and for an address that is no URL. */
  public static @Nullable QueueHost unlessAws(String address) {
    Matcher url = URL.matcher(address);
    if (!url.lookingAt()) {
      return null;
    }
    String host = url.group(1).toLowerCase(Locale.ROOT);
    return ON_AWS.matcher(host).matches()
        ? null
        : new QueueHost(url.group(), LOOPBACK.matcher(host).matches());
  }
}
