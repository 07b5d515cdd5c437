package dev.eventwright.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import dev.eventwright.internal.rabbitmq.MessageCopies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Counts how often a process has died while it was running a message. The broker cannot tell that
 * from a message that was only prefetched.
 *
 * <p>Before a run, the consumer puts a note with the message's fingerprint in a queue, and takes it
 * out without acknowledging it. After the run it acknowledges the note. If the process dies in
 * between, the broker puts the note back for the next consumer to find. Thread-safe.
 */
final class CrashNotes {
  private static final int TRIES_TO_FIND_A_NOTE = 3;

  private final BrokerConnection connection;
  private final ConfirmingSender sender;
  private final String queue;
  private final String author;
  private final Set<Note> open = ConcurrentHashMap.newKeySet();
  private @Nullable Channel channel;

  /**
   * @param author names this process. Its own notes come back after a lost connection, and tell of
   *     no crash
   */
  CrashNotes(BrokerConnection connection, ConfirmingSender sender, String queue, String author) {
    this.connection = connection;
    this.sender = sender;
    this.queue = queue;
    this.author = author;
  }

  synchronized int crashesOf(String fingerprint) throws IOException {
    int crashes = 0;
    for (Note note : takeAll()) {
      if (note.isBy(author)) {
        note.withdraw();
      } else {
        crashes += note.isAbout(fingerprint) ? 1 : 0;
        note.putBack();
      }
    }
    return crashes;
  }

  /** Writes a note that stands until it is withdrawn. Returns null if it cannot be held. */
  synchronized @Nullable Note write(String fingerprint) throws IOException, InterruptedException {
    AMQP.BasicProperties properties =
        new AMQP.BasicProperties.Builder()
            .deliveryMode(MessageCopies.PERSISTENT)
            .messageId(fingerprint)
            .appId(author)
            .build();
    OutgoingMessage message = new OutgoingMessage("", queue, properties, new byte[0]);
    if (!sender.sendUnlessBlocked(List.of(message)).isEmpty()) {
      return null;
    }
    for (int tries = 1; tries <= TRIES_TO_FIND_A_NOTE; tries++) {
      List<Note> written = take(note -> note.isBy(author) && note.isAbout(fingerprint));
      if (!written.isEmpty()) {
        written.subList(1, written.size()).forEach(Note::withdraw);
        open.add(written.get(0));
        return written.get(0);
      }
      // Another instance is looking through the notes, and will put this one back.
      Thread.sleep(20L * tries);
    }
    return null;
  }

  /** Forgets the crashes of a message that has left its queue. */
  synchronized void clear(String fingerprint) throws IOException {
    take(note -> note.isAbout(fingerprint)).forEach(Note::withdraw);
  }

  /** Withdraws the notes of the handlers that are still running: a stop is no crash. */
  void close() {
    open.forEach(Note::withdraw);
    Channel last = channel;
    if (last != null && last.isOpen()) {
      connection.closeQuietly(last);
    }
  }

  private List<Note> take(Predicate<Note> wanted) throws IOException {
    List<Note> taken = new ArrayList<>();
    for (Note note : takeAll()) {
      if (wanted.test(note)) {
        taken.add(note);
      } else {
        note.putBack();
      }
    }
    return taken;
  }

  private List<Note> takeAll() throws IOException {
    Channel on = channel != null && channel.isOpen() ? channel : connection.openChannel();
    channel = on;
    List<Note> notes = new ArrayList<>();
    for (GetResponse next; (next = connection.call(() -> on.basicGet(queue, false))) != null; ) {
      notes.add(new Note(on, next));
    }
    return notes;
  }

  /** A note that this consumer holds, and that no other can see meanwhile. */
  final class Note {
    private final Channel on;
    private final GetResponse message;
    private boolean withdrawn;

    private Note(Channel on, GetResponse message) {
      this.on = on;
      this.message = message;
    }

    synchronized void withdraw() {
      open.remove(this);
      try {
        if (!withdrawn) {
          withdrawn = true;
          connection.run(() -> on.basicAck(message.getEnvelope().getDeliveryTag(), false));
        }
      } catch (IOException e) {
        LoggerFactory.getLogger(RabbitMq.class).debug("A note is left for the next look", e);
      }
    }

    private void putBack() throws IOException {
      connection.run(() -> on.basicNack(message.getEnvelope().getDeliveryTag(), false, true));
    }

    private boolean isBy(String someone) {
      return someone.equals(message.getProps().getAppId());
    }

    private boolean isAbout(String fingerprint) {
      return fingerprint.equals(message.getProps().getMessageId());
    }
  }
}
