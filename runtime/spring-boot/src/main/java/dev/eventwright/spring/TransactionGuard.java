package dev.eventwright.spring;

import dev.eventwright.transport.Outbox;
import dev.eventwright.transport.PreparedEvent;
import java.util.List;

/** Stands where the outbox would, and refuses an event that its transaction could not take back. */
final class TransactionGuard implements Outbox {
  static final String OR_SEND_AT_ONCE =
      " Or set eventwright.publisher.allow-inside-transaction=true to send at once, whatever the transaction does.";

  @Override
  public boolean takesEvents() {
    if (TrackedTransaction.isUndecided()) {
      throw new IllegalStateException(
          "This event is published inside a transaction, and would stay published if that rolls back. Add dev.eventwright:eventwright-jdbc and a DataSource, whose outbox sends it after the commit."
              + OR_SEND_AT_ONCE);
    }
    refuseInReactiveTransaction();
    return false;
  }

  /** No outbox can join such a transaction, since it has no JDBC connection. */
  static void refuseInReactiveTransaction() {
    ReactiveMark mark = ReactiveMark.current();
    if (mark != null && mark.isUncommitted()) {
      throw new IllegalStateException(
          "This event is published inside a reactive transaction, and would stay published if that rolls back. Publish once its Mono or Flux has completed, or use a JDBC transaction and the outbox of eventwright-jdbc."
              + OR_SEND_AT_ONCE);
    }
  }

  @Override
  public void add(List<PreparedEvent> events) {
    throw new UnsupportedOperationException("It takes no events.");
  }
}
