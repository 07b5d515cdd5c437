package dev.eventwright.internal.cli.common;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class AwsOptionsTest {
  /** It makes no call. */
  @Test
  void anEmulatorsQueueNeedsAnEndpoint() {
    try (AwsOptions aws = new AwsOptions()) {
      aws.region = "us-east-1";

      assertThatThrownBy(() -> aws.requireEndpointFor("http://127.0.0.1:9324/000000000000/dead"))
          .hasMessage(
              "The queue is not on AWS. Add --endpoint-url http://127.0.0.1:9324 to reach it.");
    }
  }
}
