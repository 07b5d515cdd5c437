package dev.eventwright.spring;

import dev.eventwright.jdbc.JdbcOutbox;
import dev.eventwright.transport.Outbox;
import dev.eventwright.transport.PreparedEvent;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Stores the events that are published inside a Spring transaction. Others are sent at once.
 *
 * @param outbox found late, since what creates the tables may itself depend on a publisher
 */
record TransactionalOutbox(SpringTransactions transactions, Supplier<JdbcOutbox> outbox)
    implements Outbox {
  @Override
  public boolean takesEvents() {
    if (!transactions.isUndecided()) {
      TransactionGuard.refuseInReactiveTransaction();
      return false;
    }
    if (transactions.current(outbox.get()) != null) {
      return true;
    }
    throw new IllegalStateException(
        (TransactionSynchronizationManager.isCurrentTransactionReadOnly()
                ? "This event is published inside a read-only transaction, which cannot store it. Remove readOnly, or publish outside the transaction."
                : "This event is published inside a transaction that is not on the outbox's DataSource, so the two cannot commit together. Name the right one in eventwright.outbox.data-source.")
            + TransactionGuard.OR_SEND_AT_ONCE);
  }

  @Override
  public void add(List<PreparedEvent> events) {
    outbox.get().add(events);
  }

  @Override
  public boolean keepsDelays() {
    return true;
  }
}
