package dev.eventwright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.InMemoryIdempotencyStore;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Claim;
import dev.eventwright.transport.IdempotencyStore.Key;
import dev.eventwright.transport.IdempotencyStore.Lease;
import dev.eventwright.transport.IdempotencyStore.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class IdempotencyStoreTest extends DatabaseFixture {
  private static final Key KEY = key("k");

  @Test
  void aClaimIsHeldRenewedTakenOverAndCompleted() throws Exception {
    IdempotencyStore store = database.idempotencyStore();

    assertThat(store.claim(KEY, lease("slow", 0))).isEqualTo(Claim.acquired(1));
    store.renew(KEY, lease("slow", 3));
    assertThat(store.claim(KEY, lease("next", 7))).isEqualTo(Claim.held(Instant.ofEpochSecond(8)));
    assertThat(store.claim(KEY, lease("next", 8))).isEqualTo(Claim.acquired(2));
    store.complete(KEY, lease("slow", 3));
    store.complete(KEY, lease("next", 8));
    assertThat(store.claim(KEY, lease("late", 28))).isEqualTo(Claim.completedBy("of next"));
    assertThat(store.claim(KEY, lease("late", 29))).isEqualTo(Claim.acquired(1));
  }

  @Test
  void itAnswersAsTheStoreInMemoryDoes() throws Exception {
    IdempotencyStore store = database.idempotencyStore();
    IdempotencyStore model = new InMemoryIdempotencyStore();
    Random random = new Random(1);
    long second = 0;

    for (int step = 0; step < 500; step++) {
      second += random.nextInt(3);
      Key key = key("k" + random.nextInt(2));
      Lease lease = lease("owner " + random.nextInt(2), second);
      int call = random.nextInt(8);
      assertThat(call(store, call, key, lease))
          .as("step %d", step)
          .isEqualTo(call(model, call, key, lease));
    }
  }

  @Test
  void ofManyClaimsAtOnceOneWins() throws Exception {
    for (int round = 0; round < 20; round++) {
      List<Callable<Claim>> claims = new ArrayList<>();
      for (int owner = 0; owner < 8; owner++) {
        // Each key is won twice: when it is new, and when that lease has ended.
        Key key = key("k" + round / 2);
        Lease lease = lease(round + " " + owner, round % 2 * 10);
        claims.add(() -> database.idempotencyStore().claim(key, lease));
      }

      List<State> states = new ArrayList<>();
      for (Future<Claim> claim : threads.invokeAll(claims)) {
        states.add(claim.get().state());
      }
      assertThat(states).containsOnlyOnce(State.ACQUIRED);
    }
  }

  @Test
  void expiredRowsGoAPageAtATimeButNotByAClockThatIsAhead() throws Exception {
    long now = Instant.now().getEpochSecond();
    for (int i = 0; i < 510; i++) {
      database.idempotencyStore().claim(key("old " + i), lease("old", 0));
    }
    database.idempotencyStore().claim(key("live"), lease("live", now + 3600));
    IdempotencyStore ahead =
        EventDatabase.builder(dataSource, "ledger").tablePrefix(prefix).build().idempotencyStore();

    ahead.claim(KEY, lease("ahead", now + 86_400));
    assertThat(column("SELECT holder FROM @inbox")).hasSize(12);
    ahead.claim(KEY, lease("ahead", now + 86_400));
    assertThat(column("SELECT holder FROM @inbox")).containsExactlyInAnyOrder("live", "ahead");
  }

  private static Claim call(IdempotencyStore store, int call, Key key, Lease lease)
      throws Exception {
    switch (call) {
      case 0 -> store.complete(key, lease);
      case 1 -> store.release(key, lease);
      case 2 -> store.renew(key, lease);
      case 3 -> store.reset(key, lease);
      default -> {
        return store.claim(key, lease);
      }
    }
    return null;
  }

  private static Key key(String value) {
    return new Key("billing", "Entry.Booked", value);
  }

  private static Lease lease(String owner, long second) {
    Instant start = Instant.ofEpochSecond(second);
    return new Lease(owner, start, start.plusSeconds(5), start.plusSeconds(20), "of " + owner);
  }
}
