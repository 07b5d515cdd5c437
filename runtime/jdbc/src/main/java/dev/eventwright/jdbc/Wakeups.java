package dev.eventwright.jdbc;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Tells the relays of this process which lanes a commit has added to. Other processes poll, since
 * PostgreSQL's NOTIFY would make all commits queue on one lock.
 */
final class Wakeups {
  private final List<RelayLoop> relays = new CopyOnWriteArrayList<>();

  void add(RelayLoop relay) {
    relays.add(relay);
  }

  void remove(RelayLoop relay) {
    relays.remove(relay);
  }

  void wake(int lanes) {
    for (RelayLoop relay : relays) {
      relay.wake(lanes);
    }
  }
}
