package dev.eventwright.eventbridge;

import dev.eventwright.internal.aws.BatchAnswer;
import dev.eventwright.transport.Destination.Rejection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the call has in common on the classic bus and the enhanced one. */
final class PutEvents {
  static final String ACTION = "events:PutEvents";

  private PutEvents() {}

  /** Returns those of a call's entries that its results do not confirm. */
  static <R> List<Rejection> rejections(
      int entries,
      List<R> results,
      Function<R, @Nullable String> errorCode,
      Predicate<R> accepted) {
    BatchAnswer answer = new BatchAnswer(entries);
    // Results match entries only by position, so a list of another length confirms nothing.
    for (int i = 0; results.size() == entries && i < entries; i++) {
      String code = errorCode.apply(results.get(i));
      if (code != null) {
        // The documentation has InternalFailure, InternalError and InternalException.
        answer.failed(BatchAnswer.entryId(i), code, !code.startsWith("Internal"));
      } else if (accepted.test(results.get(i))) {
        answer.accepted(BatchAnswer.entryId(i));
      }
    }
    return answer.rejections();
  }
}
