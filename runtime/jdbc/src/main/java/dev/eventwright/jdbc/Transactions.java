package dev.eventwright.jdbc;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Connects the outbox and the inbox to a framework that manages transactions. Plain JDBC needs
 * none, and the Spring Boot module brings its own. It must be safe on many threads.
 *
 * <pre>{@code
 * EventDatabase.builder(dataSource, "orders").transactions(new MyFrameworksTransactions()).build();
 * }</pre>
 */
public interface Transactions {
  /**
   * Returns this thread's transaction, or null if it has none. Make it with {@link
   * JdbcOutbox#join}, once for each transaction, and tell it of the commit or rollback.
   */
  @Nullable OutboxTransaction current(JdbcOutbox outbox);

  /**
   * Runs {@code work} on this thread in a transaction of its own, which has committed when this
   * returns. Whatever the work throws rolls it back, and is thrown on unchanged.
   */
  void inNewTransaction(Callable<?> work) throws Exception;
}
