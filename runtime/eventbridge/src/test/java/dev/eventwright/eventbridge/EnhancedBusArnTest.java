package dev.eventwright.eventbridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnhancedBusArnTest {
  private static final String BUS = ":111122223333:event-busv2/orders/abcdefghij0123456789klmno";

  @ParameterizedTest
  @CsvSource({
    "arn:aws:events:eu-west-1, false, false, https://111122223333.eventsv2.eu-west-1.amazonaws.com",
    "arn:aws:events:us-east-1, true, false, https://111122223333.eventsv2-fips.us-east-1.amazonaws.com",
    "arn:aws:events:us-east-1, false, true, https://111122223333.eventsv2.us-east-1.api.aws",
    "arn:aws-cn:events:cn-north-1, false, false, https://111122223333.eventsv2.cn-north-1.amazonaws.com.cn"
  })
  void theHostComesFromTheArn(String start, boolean fips, boolean dualStack, String endpoint) {
    assertThat(new EnhancedBusEndpoint(null, fips, dualStack).of(EnhancedBusArn.parse(start + BUS)))
        .hasToString(endpoint);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "arn:aws:events:us-east-1:111122223333:event-busv2/orders",
        "arn:aws:events:us-east-1:111122223333:event-busv2/orders/short",
        "arn:aws:eventsv2:us-east-1" + BUS,
        "arn:aws:events:us.east/1" + BUS
      })
  void refusesAMalformedArn(String arn) {
    assertThatThrownBy(() -> EnhancedBusArn.parse(arn))
        .hasMessageContaining("is not the ARN of an enhanced event bus")
        .hasMessageContaining("event-busv2/NAME/ID");
  }
}
