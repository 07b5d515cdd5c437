package dev.eventwright.jdbc;

import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;

/**
 * What an operator asks of an outbox. It is safe on many threads, and beside running relays. A
 * service has it in its {@link JdbcOutbox}, and a separate tool opens it:
 *
 * <pre>{@code
 * OutboxAdmin outbox = OutboxAdmin.open(dataSource, "eventwright_");
 * outbox.parked(0, 100).forEach(parked -> outbox.retry(parked.id()));
 * }</pre>
 */
public interface OutboxAdmin {
  /**
   * Opens the tables of any service, and leaves them that service's. It throws what {@link
   * EventDatabase.Builder#tablePrefix} and {@link EventDatabase.Builder#build} do.
   */
  static OutboxAdmin open(DataSource dataSource, String tablePrefix) {
    Database database =
        Database.connect(Objects.requireNonNull(dataSource), Tables.checkedPrefix(tablePrefix));
    new Tables(database).check(false);
    return new JdbcOutbox(database, null);
  }

  /** Counts the events in the table. It reads every row, so call it every few seconds at most. */
  Backlog backlog();

  /**
   * Returns parked events in the order of their ids. Large events make a page shorter than {@code
   * limit}, so go on from its last id until a page is empty.
   *
   * @param afterId 0 for the first page
   */
  List<ParkedEvent> parked(long afterId, int limit);

  /** Has a parked event tried again, still ahead of its key. Returns false if it is not parked. */
  boolean retry(long id);

  /**
   * Deletes an event that is parked, or that has failed and waits for another try, and lets its key
   * go on. Returns false if there is no such event.
   */
  boolean discard(long id);
}
