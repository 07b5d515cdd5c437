package dev.eventwright.testkit;

/** The made-up account, region and ARNs in the events that the test kit builds. */
final class LocalArns {
  static final String REGION = "us-east-1";
  static final String ACCOUNT = "000000000000";
  private static final String GENERATED_ID = "0".repeat(25);
  static final String BUS = arn("events", "event-busv2/local/" + GENERATED_ID);

  private LocalArns() {}

  static String subscriber(String name) {
    return arn("events", "subscriber/" + name + "/" + GENERATED_ID);
  }

  /** Its partition is not one of AWS's, so that no adapter calls SQS for a retry's backoff. */
  static String queue(String name) {
    return String.join(":", "arn:local:sqs", REGION, ACCOUNT, name);
  }

  static String function(String name) {
    return arn("lambda", "function:" + name);
  }

  static String arn(String service, String resource) {
    return String.join(":", "arn:aws", service, REGION, ACCOUNT, resource);
  }
}
