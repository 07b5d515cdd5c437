package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class DemoTest {
  @Test
  void showsAFlowARetryADuplicateAndADeadLetter() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();

    new Demo(new PrintStream(printed, true, UTF_8)).run();

    assertThat(printed.toString(UTF_8))
        .isEqualToNormalizingNewlines(
            """

            An order flows through billing to the ledger
              orders          published Order.Created   correlation id checkout-1
              billing         published Invoice.Issued  correlation id checkout-1
              billing.orders  received  Order.Created   attempt 1: HANDLED -> ACKNOWLEDGE
              ledger.invoices received  Invoice.Issued  attempt 1: HANDLED -> ACKNOWLEDGE

            The ledger's database fails once
              orders          published Order.Created   correlation id checkout-2
              billing         published Invoice.Issued  correlation id checkout-2
              billing.orders  received  Order.Created   attempt 1: HANDLED -> ACKNOWLEDGE
              ledger.invoices received  Invoice.Issued  attempt 1: RETRYABLE_ERROR -> NEEDS_TRANSPORT_RETRY
              ledger.invoices received  Invoice.Issued  attempt 2: HANDLED -> ACKNOWLEDGE

            The first invoice arrives again
              ledger.invoices received  Invoice.Issued  attempt 1: DUPLICATE -> ACKNOWLEDGE

            Another producer sends an order that breaks the contract
              billing.orders  received  Order.Created   attempt 1: INVALID -> DEAD_LETTER
              dead letter: Invalid Order.Created: /orderId must be in the format uuid (format)

            The ledger has 2 entries.
            """);
  }

  @Test
  void showsARollbackThatPublishesNothing() throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();

    new Demo(new PrintStream(printed, true, UTF_8)).runOnADatabase();

    assertThat(printed.toString(UTF_8))
        .isEqualToNormalizingNewlines(
            """

            With an outbox on H2: an order is saved and published, and then its card is declined
              0 events left the outbox. The tables hold 0 order(s) and 0 invoice(s).

            The next order commits
              orders          published Order.Created   correlation id checkout-4
              billing.orders  received  Order.Created   attempt 1: HANDLED -> ACKNOWLEDGE
              billing         published Invoice.Issued  correlation id checkout-4
              2 events left the outbox. The tables hold 1 order(s) and 1 invoice(s).

            It arrives again at billing's inbox
              billing.orders  received  Order.Created   attempt 1: DUPLICATE -> ACKNOWLEDGE
              0 events left the outbox. The tables hold 1 order(s) and 1 invoice(s).
            """);
  }
}
