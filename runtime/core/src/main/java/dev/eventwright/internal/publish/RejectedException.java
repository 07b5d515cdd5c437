package dev.eventwright.internal.publish;

import dev.eventwright.transport.Destination.Rejection;
import java.util.List;
import java.util.Locale;

/** The broker answered a call, and did not accept this entry of it. */
final class RejectedException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  /**
   * Parts of the codes that blame the sender for a permission, a key, a queue or a binding that is
   * missing. A second try at once is useless, but the event is healthy and goes when that is fixed.
   */
  private static final List<String> SET_UP_FAULTS =
      List.of(
          "access", "authoriz", "forbidden", "kms", "no_route", "notfound", "not_found", "exist");

  private final boolean blamesEvent;

  RejectedException(Rejection rejection) {
    super("The broker answered " + rejection.code() + ".");
    String code = rejection.code().toLowerCase(Locale.ROOT);
    blamesEvent = !rejection.retryable() && SET_UP_FAULTS.stream().noneMatch(code::contains);
  }

  boolean blamesEvent() {
    return blamesEvent;
  }
}
