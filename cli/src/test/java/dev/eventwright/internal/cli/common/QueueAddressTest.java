package dev.eventwright.internal.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueAddressTest {
  @ParameterizedTest
  @CsvSource({
    "arn:aws:sqs:eu-west-1:111122223333:orders, eu-west-1",
    "https://sqs.eu-west-1.amazonaws.com/111122223333/orders, eu-west-1",
    "https://sqs-fips.us-east-2.amazonaws.com/111122223333/orders, us-east-2",
    "https://vpce-0a1b.sqs.eu-west-1.vpce.amazonaws.com/111122223333/orders, eu-west-1",
    "https://eu-west-1.queue.amazonaws.com/111122223333/orders, eu-west-1",
    "http://127.0.0.1:9324/111122223333/orders/,"
  })
  void findsTheRegionInEachFormOfAnAddress(String address, String region) {
    assertThat(QueueAddress.of(address))
        .isEqualTo(new QueueAddress("orders", "111122223333", region));
  }
}
