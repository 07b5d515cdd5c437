package dev.eventwright.internal.aws;

import java.util.ArrayList;
import java.util.List;

/** Splits a list for a call that takes only so many entries. */
public final class Batches {
  private Batches() {}

  /** Returns views of the list, in order. Only the last may be smaller than {@code size}. */
  public static <T> List<List<T>> of(List<T> items, int size) {
    List<List<T>> batches = new ArrayList<>();
    for (int from = 0; from < items.size(); from += size) {
      batches.add(items.subList(from, Math.min(from + size, items.size())));
    }
    return batches;
  }
}
