package dev.eventwright.internal.consume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.EnvelopeFormat;
import dev.eventwright.Transport;
import dev.eventwright.spi.ContractCodec;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class UnwrapperTest {
  private static final String EVENT =
      "{\"eventId\":\"e-1\",\"eventType\":\"Order.Paid\",\"eventVersion\":\"%s\",\"payload\":{\"a\":1}}";

  private static final Supplier<ContractCodec<?>> NOT_NEEDED =
      () -> {
        throw new AssertionError("An envelope is read without generated code");
      };

  private final Unwrapper unwrapper =
      new Unwrapper(Map.of(major(1), NOT_NEEDED, major(29), NOT_NEEDED));

  private static Unwrapper.Known major(int major) {
    return new Unwrapper.Known(
        "Order.Paid", "shop", major, false, Transport.SQS, EnvelopeFormat.EVENTWRIGHT, null);
  }

  @Test
  void givesThePayloadOfAKnownMajor() throws Exception {
    Unwrapper.Event event = unwrapper.read(EVENT.formatted("29.1.0"));

    assertThat(event.known().major()).isEqualTo(29);
    assertThat(event.payload()).hasToString("{\"a\":1}");
  }

  @Test
  void givesOnlyTheEnvelopeOfAnother() throws Exception {
    Unwrapper.Event event = unwrapper.read(EVENT.formatted("2.0.0"));

    assertThat(event.envelope()).hasToString("Order.Paid 2.0.0 e-1");
    assertThat(event.known()).isNull();
    assertThat(event.payload()).isNull();
  }

  @Test
  void saysWhenABodyHoldsNoEvent() {
    assertThatThrownBy(() -> unwrapper.read("[]")).hasMessage("The message is not a JSON object");
  }
}
