package shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.Bytes;
import dev.eventwright.InMemoryBus;
import dev.eventwright.InvalidEventException;
import dev.eventwright.JsonValue;
import dev.eventwright.Patch;
import dev.eventwright.PublishOptions;
import dev.eventwright.Violation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import shop.events.Money;
import shop.events.OrderCreated;
import shop.events.OrderCreatedPublisher;
import shop.events.OrderCreatedV2;
import shop.events.OrderCreatedV2Publisher;
import shop.events.OrderCreatedValidator;

/** A user's program. It prints {@code expected.txt}. */
public final class Main {
  private static final OrderCreated ORDER =
      OrderCreated.builder()
          .orderId(new UUID(0, 1))
          .total(Money.builder().amount(new BigDecimal("12.50")).currency("EUR").build())
          .placedAt(OffsetDateTime.parse("2026-10-06T12:00:01+02:00"))
          .due(LocalDate.of(2026, 11, 5))
          .serial(new BigInteger("12345678901234567890"))
          .weight(1.5)
          .wrapped(true)
          .seal(Bytes.of(new byte[] {1, 2, 3}))
          .email("buyer@example.com")
          .status(OrderCreated.Status.ON_HOLD)
          .channel(OrderCreated.Channel.WEB)
          .tags(List.of("a", "b"))
          .stock(Map.of("bolt", 7L))
          .note(Patch.of(null))
          .extra(JsonValue.parse("[1]"))
          .payment(OrderCreated.Payment.Card.builder().build())
          .build();

  public static void main(String[] arguments) throws Exception {
    writeAndRead();
    validate();
    publishAndConsume();
    invoke(
        new BillingLambda(),
        """
        {"Records": [{"messageId": "m-1", "receiptHandle": "r", "eventSource": "aws:sqs",
          "eventSourceARN": "arn:aws:sqs:us-east-1:000000000000:billing",
          "attributes": {"ApproximateReceiveCount": "1"},
          "body": "{'type':'Order.Created','version':'2.0','payload':{'reference':'r-2','by':'post'}}"}]}"""
            .replace("'", "\\\""));
    invoke(
        new StockLambda(new Stock()),
        """
        {"Records": [{"eventID": "e-1", "eventName": "INSERT", "eventSource": "aws:dynamodb",
          "eventSourceARN": "arn:aws:dynamodb:us-east-1:000000000000:table/stock/stream/1",
          "dynamodb": {"SequenceNumber": "1", "Keys": {"id": {"S": "bolt"}},
            "NewImage": {"quantity": {"N": "7"}}}}]}""");
    Parcels.run();
    new Orders().run();
  }

  private static void writeAndRead() {
    byte[] json = OrderCreated.CONTRACT.toJson(ORDER);
    OrderCreated read = OrderCreated.CONTRACT.fromJson(json);
    System.out.println(new String(json, UTF_8));
    System.out.println("read back the same: " + read.equals(ORDER));
    System.out.println("shows the address: " + read.toString().contains("buyer@"));
  }

  private static void validate() {
    print(OrderCreatedValidator.validate(ORDER.toBuilder().email("nobody").build()));
    String json =
        """
        {"total": {"amount": 0.001, "currency": "eur"}, "due": "2026-02-30", "count": 1.5,
         "status": "lost", "tags": ["a", "a"], "extra": "text"}""";
    try {
      OrderCreated.CONTRACT.fromJson(json.getBytes(UTF_8));
    } catch (InvalidEventException e) {
      print(e.violations());
    }
  }

  private static void print(List<Violation> violations) {
    violations.stream()
        .map(violation -> "violated " + violation.pointer() + " " + violation.rule())
        .sorted()
        .forEach(System.out::println);
  }

  private static void publishAndConsume() {
    InMemoryBus bus = new InMemoryBus().subscribe(BillingPipeline.builder(new Billing()));
    PublishOptions options = PublishOptions.defaults().withCorrelationId("c-1");
    new OrderCreatedPublisher(bus.publisher()).publish(ORDER, options);
    bus.drain();
    new OrderCreatedV2Publisher(bus.publisher())
        .publishAll(List.of(OrderCreatedV2.builder().reference("unpaid").build()), options);
    bus.drain();
    System.out.println("ordered by " + bus.published().get(1).orderingKey());
    System.out.println("dead letters: " + bus.deadLetters().size());
  }

  private static void invoke(RequestStreamHandler function, String event) throws IOException {
    ByteArrayOutputStream response = new ByteArrayOutputStream();
    function.handleRequest(new ByteArrayInputStream(event.getBytes(UTF_8)), response, null);
    System.out.println(response.toString(UTF_8));
  }
}
