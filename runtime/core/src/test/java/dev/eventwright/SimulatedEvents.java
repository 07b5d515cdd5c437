package dev.eventwright;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The numbered events of a {@link Simulation}: which are bad, and what became of each. */
final class SimulatedEvents {
  /** The promises that were broken. */
  final Set<String> broken = new TreeSet<>();

  final BitSet handled = new BitSet();
  final BitSet deadLettered = new BitSet();

  private final Map<String, Integer> lastOfGroup = new HashMap<>();
  private final Simulation.SetUp setUp;

  SimulatedEvents(Simulation.SetUp setUp) {
    this.setUp = setUp;
  }

  /** Every tenth is of a type that only new instances handle. */
  String body(int event) {
    String payload = "{'id':'" + event + "','quantity':" + (isInvalid(event) ? "'x'" : "1") + "}";
    String type = event % 10 == 0 ? "Order.Shipped" : "Order.Created";
    return Message.of(Message.envelope(type, "1.0.0", payload))
        .body()
        .replace("e-1", Integer.toString(event));
  }

  static int numberIn(String body) {
    int start = "{\"eventId\":\"".length();
    return Integer.parseInt(body.substring(start, body.indexOf('"', start)));
  }

  /** Runs of three, so that a batch holds several events of one group. A group has about 50. */
  static String groupOf(int event) {
    return "g" + (event / 500 * 10 + event / 3 % 10);
  }

  boolean isRefused(int event) {
    return event % 211 == 0;
  }

  /** Each of these stops a stream's shard for a quarter of an hour, so a stream has fewer. */
  boolean alwaysFails(int event) {
    return event % (setUp.kind == SimulatedQueue.Kind.STREAM ? 9973 : 223) == 7;
  }

  boolean killsTheProcess(int event) {
    return setUp.hasKillers && event % 1009 == 11;
  }

  void noteHandled(int event) {
    // A dead letter leaves its group's order: its duplicate may succeed after later events.
    if (setUp.kind != SimulatedQueue.Kind.STANDARD
        && !handled.get(event)
        && !deadLettered.get(event)) {
      Integer last = lastOfGroup.put(groupOf(event), event);
      if (last != null && event < last) {
        broken.add("out of order");
      }
    }
    handled.set(event);
  }

  void noteDeadLetter(int event) {
    if (!isInvalid(event) && !isRefused(event) && !alwaysFails(event) && !killsTheProcess(event)) {
      broken.add("healthy event dead-lettered");
    }
    deadLettered.set(event);
  }

  void checkThatNoneIsLost(int events) {
    BitSet ended = (BitSet) handled.clone();
    ended.or(deadLettered);
    if (ended.cardinality() != events) {
      broken.add("lost");
    }
  }

  private static boolean isInvalid(int event) {
    return event % 199 == 0;
  }
}
