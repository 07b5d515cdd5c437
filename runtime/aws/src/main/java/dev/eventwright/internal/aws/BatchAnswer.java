package dev.eventwright.internal.aws;

import dev.eventwright.transport.Destination.Rejection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Collects the answer to a batch call. An entry has failed until the answer confirms it. */
public final class BatchAnswer {
  private final Map<String, Rejection> unconfirmed = new LinkedHashMap<>();

  public BatchAnswer(int entries) {
    for (int i = 0; i < entries; i++) {
      unconfirmed.put(entryId(i), new Rejection(i, "nothing about this entry", true));
    }
  }

  /** Returns the id to send with the entry at {@code index}. */
  public static String entryId(int index) {
    return Integer.toString(index);
  }

  /** Returns the entries of a batch call, each made from its id and its item. */
  public static <T, E> List<E> entries(List<T> items, BiFunction<String, T, E> entry) {
    List<E> entries = new ArrayList<>(items.size());
    for (T item : items) {
      entries.add(entry.apply(entryId(entries.size()), item));
    }
    return entries;
  }

  public void accepted(String entryId) {
    unconfirmed.remove(entryId);
  }

  /** Takes only the code of an error, since its message may quote the body. */
  public void failed(String entryId, @Nullable String code, boolean sendersFault) {
    String name = String.valueOf(code);
    // Throttling passes, whoever is blamed for it.
    boolean retryable = !sendersFault || name.contains("Throttl");
    unconfirmed.put(entryId, new Rejection(Integer.parseInt(entryId), name, retryable));
  }

  public List<Rejection> rejections() {
    return List.copyOf(unconfirmed.values());
  }
}
