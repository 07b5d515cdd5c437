package dev.eventwright.internal.cli.dlq;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a dead-letter queue, and the way back to its consumers. A letter that was read
 * stays in the queue, hidden, until it is deleted or the pass ends, by {@link #close} or by a
 * crash. A call that fails as a whole throws {@link dev.eventwright.internal.ServiceException}.
 */
interface LetterSource extends AutoCloseable {
  int BATCH = 10;

  String queueName();

  /** Returns about how many letters were waiting at the start. */
  long depth();

  /** Returns up to {@code most} letters that this pass has not returned yet, or none at its end. */
  List<Letter> next(int most);

  /**
   * Returns why nothing is sent to a target, or null. {@code chosen} is true if a user named it.
   */
  @Nullable String reasonToRefuse(RedriveTarget target, boolean chosen);

  /** Returns the letters whose arrival is not confirmed, by handle, each with the reason. */
  Map<String, String> send(RedriveTarget target, List<Letter> letters);

  /** Deletes letters of the last batch, and returns how many of them may still be there. */
  int delete(List<Letter> letters);

  /** Says what the pass did not reach, once it has ended. */
  List<String> gaps();

  @Override
  void close();
}
