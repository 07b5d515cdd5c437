package dev.eventwright.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.EventContract;
import dev.eventwright.Transport;
import org.junit.jupiter.api.Test;

class SamplesTest {
  @Test
  void aSeedGivesTheSameEventsWhateverElseIsSampled() {
    Samples samples = new Samples(7);
    samples.next(ParcelEvent.NOTED);

    assertThat(samples.next(ParcelEvent.MOVED, 2))
        .doesNotHaveDuplicates()
        .isEqualTo(new Samples(7).next(ParcelEvent.MOVED, 2))
        .isNotEqualTo(new Samples(8).next(ParcelEvent.MOVED, 2));
  }

  @Test
  void idempotencyKeysRepeatOnlyOnceTheyRunOut() {
    EventContract<ParcelEvent> keyedByStep =
        new ParcelEvent.Codec("Parcel.Moved", "1.0.0", Transport.SQS) {
          @Override
          public String idempotencyKey(ParcelEvent parcel) {
            return Long.toString(parcel.step());
          }
        };
    Samples samples = new Samples(0);

    assertThat(samples.next(keyedByStep, 7)).extracting(ParcelEvent::step).doesNotHaveDuplicates();
    assertThat(samples.next(keyedByStep, 7)).hasSize(7);
  }

  @Test
  void aContractWithNoSampleIsNamed() {
    String impossible =
        "{\"required\":[\"id\"],\"properties\":{\"id\":{\"const\":\"a\",\"minLength\":2}}}";

    assertThatThrownBy(() -> new Samples(0).next(withSchema(impossible)))
        .hasMessage(
            "No valid sample of Parcel.Moved 1.0.0 was found. Add an entry to the contract's"
                + " `examples`.");
    assertThatThrownBy(() -> new Samples(0).next(withSchema(null)))
        .hasMessageStartingWith("Parcel.Moved 1.0.0 carries no schema.");
  }

  private static EventContract<ParcelEvent> withSchema(String schema) {
    return new ParcelEvent.Codec("Parcel.Moved", "1.0.0", Transport.SQS) {
      @Override
      public String schemaForSamples() {
        return schema;
      }
    };
  }
}
