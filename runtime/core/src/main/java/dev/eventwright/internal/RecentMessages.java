package dev.eventwright.internal;

import java.util.Set;

/** Bounds what a consumer remembers about messages that may come again. */
public final class RecentMessages {
  private static final int MOST = 10_000;

  private RecentMessages() {}

  /** Removes the oldest ids past the limit, from a set that has the oldest first. */
  public static void forgetOldest(Set<String> ids) {
    while (ids.size() > MOST) {
      ids.remove(ids.iterator().next());
    }
  }
}
