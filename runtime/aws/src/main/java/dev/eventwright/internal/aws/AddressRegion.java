package dev.eventwright.internal.aws;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the region in an ARN or a queue's URL. */
public final class AddressRegion {
  /** The form of AWS's own names. Emulators put words such as "elasticmq" in their place. */
  private static final String REGION =
      "([a-z]{2,4}(?:-[a-z]+)?-(?:north|south|east|west|central){1,2}-[0-9]+)";

  /**
   * An ARN, the host of SQS or of a VPC endpoint for it, and SQS's older host. See
   * https://docs.aws.amazon.com/general/latest/gr/sqs-service.html
   */
  private static final Pattern ADDRESS =
      Pattern.compile(
          String.join(
              "|",
              "arn:[^:]*:[^:]*:" + REGION + ":",
              "https?://(?:[^/]*\\.)?sqs(?:-fips)?\\." + REGION + "\\.",
              "https?://" + REGION + "\\.queue\\."));

  private AddressRegion() {}

  /** Returns null for an address that names none, such as a table's name or a loopback URL. */
  public static @Nullable String of(String address) {
    Matcher parts = ADDRESS.matcher(address);
    if (parts.lookingAt()) {
      for (int group = 1; group <= parts.groupCount(); group++) {
        if (parts.group(group) != null) {
          return parts.group(group);
        }
      }
    }
    return address.startsWith("https://queue.amazonaws.com/") ? "us-east-1" : null;
  }
}
