package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.transport.Delivery.Capabilities;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdempotencyKeysTest extends ConsumerFixture {
  private static final String HANDLED = "ACKNOWLEDGE HANDLED";
  private static final String DUPLICATE = "ACKNOWLEDGE DUPLICATE";

  private final InMemoryIdempotencyStore store = new InMemoryIdempotencyStore();

  @BeforeEach
  void useTheStore() {
    consumer.idempotencyStore(store);
  }

  @Test
  void eachTenantHasItsOwnBusinessKeysAndNoKeyCanPassForAnothers() {
    assertThat(
            process(
                invoice("e-1", "acme", "INV-1"),
                invoice("e-2", "globex", "INV-1"),
                invoice("e-3", null, "INV-1"),
                invoice("e-4", null, "tenant:\\\"acme\\\":INV-1"),
                invoice("e-5", "initech", "INV-1"),
                invoice("e-1", "acme", "INV-1")))
        .containsExactly(HANDLED, HANDLED, HANDLED, HANDLED, HANDLED, DUPLICATE);
  }

  @ParameterizedTest
  @CsvSource({
    "2026-01-02T03:00:00Z, ACKNOWLEDGE DUPLICATE",
    "2026-01-02T03:02:01Z, ACKNOWLEDGE HANDLED",
    "2026-01-02T03:05:01Z, ACKNOWLEDGE HANDLED"
  })
  void aKeyThatWasCompletedWithNoTenantCountsOnlyForAnEventThatIsOldEnough(
      String published, String outcome) {
    Instant leaseEnd = Instant.parse("2026-01-02T03:02:00Z");
    consumer.idempotencyStore(
        new FaultyStore() {
          @Override
          public Claim claim(Key key, Lease lease) throws Exception {
            return key.value().equals("INV-1")
                ? new Claim(State.COMPLETED, 0, leaseEnd)
                : super.claim(key, lease);
          }
        });
    String body = invoice("e-1", "acme", "INV-1").body();

    assertThat(process(Message.of("{'timestamp':'" + published + "'," + body.substring(1))))
        .containsExactly(outcome);
  }

  @Test
  void onlyADuplicateWithAnotherEventIdIsLoggedAndNeverItsKey() {
    process(invoice("e-1", "acme", "INV-1"));

    assertThat(Printed.by(() -> process(invoice("e-1", "acme", "INV-1"))).err()).isEmpty();
    assertThat(Printed.by(() -> process(invoice("e-2", "acme", "INV-1"))).err())
        .contains("WARN", "eventId=e-2 handledEventId=e-1")
        .doesNotContain("INV-1");
  }

  @ParameterizedTest
  @CsvSource({", 30", "365, 365"})
  void aKeyOutlivesEveryDeadLetterAndReplay(String variable, int days) {
    consumer.environment(
        variable == null ? Map.of() : Map.of("IDEMPOTENCY_RETENTION_DAYS", variable));
    process(Message.order("a"));

    timing.pass(Duration.ofDays(days).toMillis());
    assertThat(process(Message.order("a"))).containsExactly(DUPLICATE);
    timing.pass(Duration.ofHours(1).toMillis());
    assertThat(process(Message.order("a"))).containsExactly(HANDLED);
  }

  @Test
  void aRedrivenEventGetsAllItsAttemptsAgain() {
    handlerThrows(new IOException());
    ConsumerPipeline pipeline = consumer.build();

    for (int delivery = 0; delivery < 6; delivery++) {
      pipeline.process(List.of(Received.of("a").on(Capabilities.PUSH)));
    }

    assertThat(contexts).extracting(EventContext::attempt).containsExactly(1, 2, 3, 1, 2, 3);
    assertThat(deadLetters).hasSize(2);
  }

  @Test
  @Timeout(30)
  void aRunningHandlerKeepsItsLease() {
    CountDownLatch renewed = new CountDownLatch(1);
    List<String> meanwhile = new ArrayList<>();
    consumer.idempotencyLease(Duration.ofMillis(30));
    consumer.idempotencyStore(
        new FaultyStore() {
          @Override
          public void renew(Key key, Lease lease) throws Exception {
            super.renew(key, lease);
            if (lease.start().isAfter(leases.get(0).start())) {
              renewed.countDown();
            }
          }
        });
    handler =
        (order, context) -> {
          if (seen.size() == 1) {
            timing.pass(25);
            renewed.await();
            timing.pass(25);
            meanwhile.addAll(process(Message.order("a")));
          }
        };

    assertThat(process(Message.order("a"))).containsExactly(HANDLED);
    assertThat(meanwhile).containsExactly("NEEDS_TRANSPORT_RETRY IN_PROGRESS");
  }

  private static Message invoice(String id, String tenant, String key) {
    return Message.of(
        "{'eventId':'%s','eventType':'Order.Created','eventVersion':'1.0.0','idempotencyKey':'%s','payload':{'id':'a'},'meta':{%s}}"
            .formatted(id, key, tenant == null ? "" : "'tenantId':'" + tenant + "'"));
  }
}
