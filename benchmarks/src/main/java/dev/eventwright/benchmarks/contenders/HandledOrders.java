package dev.eventwright.benchmarks.contenders;

import java.util.Arrays;
import java.util.List;

/** Where every contender's handler puts its orders: it only stores the reference. */
public final class HandledOrders {
  private static final Object[] LATEST = new Object[32];
  private static int count;

  private HandledOrders() {}

  public static void add(Object order) {
    LATEST[count++ & (LATEST.length - 1)] = order;
  }

  /** Returns how many orders came since the last call. */
  public static int takeCount() {
    int taken = count;
    count = 0;
    return taken;
  }

  /** Returns the orders of one batch, and empties the inbox. */
  public static List<Object> take() {
    return List.of(Arrays.copyOf(LATEST, takeCount()));
  }
}
