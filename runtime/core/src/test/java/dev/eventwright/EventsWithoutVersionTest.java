package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.spi.JsonOutput;
import dev.eventwright.transport.Delivery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A consumer of two majors receives events of AWS's services, and a table's items. */
class EventsWithoutVersionTest extends ConsumerFixture {
  private static final EventContract<Renamed> V2 = new RenamedCodec();

  private final List<Renamed> renamed = new ArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id':'a','buyer':'bo'}              | 2
          {'id':'a','customer':'bo'}           | 1
          {'id':'a'}                           | 2
          {'id':'a','buyer':7}                 | 1
          {'id':'a','customer':7,'quantity':2} | 2
          """)
  void theMajorThatAcceptsAndKeepsTheMostReadsIt(String payload, int major) {
    consumer.on(V2, (event, context) -> renamed.add(event));
    Delivery item = new ChangedItem("orders", ItemChange.Kind.INSERT, payload.replace('\'', '"'));

    assertThat(describe(consumer.build().process(List.of(busEvent(payload), item))))
        .containsOnly("ACKNOWLEDGE HANDLED");
    assertThat(seen).hasSize(major == 1 ? 2 : 0);
    assertThat(renamed).hasSize(major == 2 ? 2 : 0);
  }

  @Test
  void anOldOneReachesTheHandlerThroughItsUpcaster() {
    ConsumerPipeline.builder("billing")
        .environment(Map.of())
        .on(V2, (event, context) -> renamed.add(event))
        .upcast(Order.CONTRACT, V2, (order, context) -> new Renamed(order.id(), order.customer()))
        .build()
        .process(
            List.of(busEvent("{'id':'a','customer':'bo'}"), busEvent("{'id':'b','buyer':'cy'}")));

    assertThat(renamed).containsExactly(new Renamed("a", "bo"), new Renamed("b", "cy"));
  }

  @Test
  void oneThatNoMajorAcceptsIsInvalidForTheNewest() {
    consumer.on(V2, (event, context) -> renamed.add(event));

    assertThat(process(busEvent("{'id':'a','customer':7,'buyer':7}")))
        .containsExactly("DEAD_LETTER INVALID");
    assertThat(deadLetters.get(0).error()).contains("/buyer");
  }

  private static Message busEvent(String detail) {
    return Message.of("{'detail':" + detail + ",'detail-type':'Order.Created','source':'aws.x'}");
  }

  /** Order.Created 2.0.0, in which the optional customer is the buyer. */
  private record Renamed(String id, String buyer) {}

  private static final class RenamedCodec extends ContractCodec<Renamed> {
    RenamedCodec() {
      super(Renamed.class, "Order.Created", "2.0.0", "orders", Transport.SQS);
    }

    @Override
    public Renamed read(JsonInput in) {
      String id = "";
      String buyer = "nobody";
      in.beginObject();
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        switch (name) {
          case "id" -> id = in.readString();
          case "buyer" -> buyer = in.readString();
          default -> in.skip();
        }
      }
      return in.failed() ? null : new Renamed(id, buyer);
    }

    @Override
    public void write(Renamed event, JsonOutput out) {
      out.beginObject();
      out.name("id");
      out.writeString(event.id());
      out.name("buyer");
      out.writeString(event.buyer());
      out.endObject();
    }
  }
}
