package dev.eventwright.jdbc;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a row of the outbox stands. The numbers are part of the tables' format. A set of lanes is
 * an {@code int} with a bit for each.
 *
 * <p>A key's rows start in one of the ready lanes. When one of them fails, it moves to {@link
 * #RETRY} or {@link #PARKED}, and its key is <em>stopped</em>: the rows behind it move to {@link
 * #HELD} as relays meet them, and come back when it has gone. So a relay reads no stuck row twice.
 */
final class Lanes {
  /** The ready lanes are numbered from 0, and this is how many there are. */
  static final int READY = 16;

  static final int RETRY = 16;
  static final int DELAYED = 17;
  static final int HELD = 18;
  static final int PARKED = 19;

  /** How many lanes, from 0, relays send from. */
  static final int LEASED = 18;

  static final int ALL_READY = (1 << READY) - 1;

  /** The lanes of rows that have failed, as a list for {@code IN}. */
  static final String FAILED = "(" + RETRY + ", " + PARKED + ")";

  private Lanes() {}

  static int of(int lane) {
    return 1 << lane;
  }

  static int of(List<Long> lanes) {
    return lanes.stream().mapToInt(lane -> of(lane.intValue())).reduce(0, (a, b) -> a | b);
  }

  /** Returns the set as a list for {@code IN}. */
  static String list(int lanes) {
    return Sql.list(
        IntStream.range(0, LEASED).filter(lane -> (lanes & of(lane)) != 0).boxed().toList());
  }
}
