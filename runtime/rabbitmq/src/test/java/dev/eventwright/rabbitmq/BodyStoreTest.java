package dev.eventwright.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BodyStoreTest {
  private final BodyStore store = new BodyStore(1 << 20);

  @Test
  void keepsNoArrayPastItsLimitAndStillReturnsTheBytes() throws Exception {
    byte[] first = new byte[600_000];
    byte[] second = new byte[600_000];
    new Random(1).nextBytes(second);
    byte[] expected = second.clone();

    BodyStore.Body inMemory = store.add(first, 0);
    BodyStore.Body inFile = store.add(second, 0);
    Arrays.fill(second, (byte) 0);

    assertThat(inMemory.read()).isSameAs(first);
    assertThat(inFile.read()).isEqualTo(expected);
    assertThat(inFile.read()).isEqualTo(expected);
    assertThat(store.room()).isZero();
    inMemory.release();
    inFile.release();
    assertThat(store.add(second, 0).read()).isSameAs(second);
  }

  @Test
  void lowersThePrefetchForLargeMessagesAndRaisesItOnceTheyHaveStopped() {
    assertThat(store.suitablePrefetch(100)).isEqualTo(100);

    store.add(new byte[100_000], 0).release();
    assertThat(store.suitablePrefetch(100)).isEqualTo(4);

    for (int i = 0; i < 1_001; i++) {
      store.add(new byte[1_000], 0).release();
    }
    assertThat(store.suitablePrefetch(100)).isEqualTo(100);
  }
}
