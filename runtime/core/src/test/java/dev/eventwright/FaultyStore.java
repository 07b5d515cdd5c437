package dev.eventwright;

import dev.eventwright.transport.IdempotencyStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The in-memory store, whose calls fail by name. Like a database, it quotes the key when so. */
class FaultyStore implements IdempotencyStore {
  final Set<String> failing = new HashSet<>();
  boolean interrupts;
  final List<Key> keys = new ArrayList<>();
  final List<Lease> leases = new ArrayList<>();
  private final IdempotencyStore store = new InMemoryIdempotencyStore();

  @Override
  public Claim claim(Key key, Lease lease) throws Exception {
    keys.add(key);
    leases.add(lease);
    check("claim", key);
    return store.claim(key, lease);
  }

  @Override
  public void complete(Key key, Lease lease) throws Exception {
    check("complete", key);
    store.complete(key, lease);
  }

  @Override
  public void release(Key key, Lease lease) throws Exception {
    check("release", key);
    store.release(key, lease);
  }

  @Override
  public void renew(Key key, Lease lease) throws Exception {
    check("renew", key);
    store.renew(key, lease);
  }

  private void check(String call, Key key) throws IOException, InterruptedException {
    if (interrupts && failing.contains(call)) {
      throw new InterruptedException();
    }
    if (failing.contains(call) || Thread.currentThread().isInterrupted()) {
      throw new IOException("Cannot " + call + " " + key.value());
    }
  }
}
