package dev.eventwright.testkit;

import dev.eventwright.DeliveryReport;
import dev.eventwright.EventContext;
import dev.eventwright.EventHooks;
import dev.eventwright.internal.SafeToLog;
import dev.eventwright.transport.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A hook in each consumer's pipeline, which injects failures and records how every try ended. */
final class DeliveryRecorder implements EventHooks {
  private static final int SHOWN = 20;

  /** How one try ended. */
  record Try(
      String operation,
      String eventType,
      int number,
      Outcome outcome,
      @Nullable Throwable failure) {
    @Override
    public String toString() {
      String ending = outcome.disposition() + ", " + outcome.reason();
      return "%s: %s, attempt %s: %s%s"
          .formatted(
              operation,
              eventType,
              number,
              ending.toLowerCase(Locale.ROOT),
              failure == null ? "" : " (" + failure + ")");
    }
  }

  private final Faults faults;
  private final List<Try> tries = new ArrayList<>();
  private long limit = Long.MAX_VALUE;

  DeliveryRecorder(Faults faults) {
    this.faults = faults;
  }

  @Override
  public void aroundHandler(Object event, EventContext context, Next next) throws Exception {
    failAt(Faults.Stage.BEFORE_HANDLER, event);
    next.proceed();
    failAt(Faults.Stage.AFTER_HANDLER, event);
  }

  private void failAt(Faults.Stage stage, Object event) throws InjectedFailure {
    if (faults.takeFailure(stage, contract -> contract.type().isInstance(event))) {
      throw new InjectedFailure(stage);
    }
  }

  @Override
  public synchronized void onDelivery(DeliveryReport report) {
    tries.add(
        new Try(
            report.operation(),
            report.eventType(),
            report.attempt(),
            report.outcome(),
            report.failure()));
    if (tries.size() > limit) {
      // The pipeline only logs what a hook throws, but an interrupt ends the drain.
      Thread.currentThread().interrupt();
    }
  }

  /** Throws if there were more tries than {@link #allow} allowed, and lifts that limit. */
  synchronized void endLimit() {
    boolean passed = tries.size() > limit;
    limit = Long.MAX_VALUE;
    if (passed) {
      Thread.interrupted();
      throw failure("The deliveries do not end. Do the handlers publish in a circle?", 0);
    }
  }

  /** Ends the drain once this many more tries have been made. */
  synchronized void allow(long more) {
    limit = tries.size() + more;
  }

  synchronized int count() {
    return tries.size();
  }

  synchronized List<Try> since(int count) {
    return List.copyOf(tries.subList(count, tries.size()));
  }

  /** Returns an error that lists the latest tries, and has the latest exception as its cause. */
  AssertionError failure(String problem, int since) {
    Throwable cause = null;
    for (Try one : since(since)) {
      cause = one.failure() != null ? one.failure() : cause;
    }
    return new AssertionError(problem + transcript(since), cause);
  }

  synchronized String transcript(int since) {
    int first = Math.max(since, tries.size() - SHOWN);
    String earlier = first > since ? "\n  ... " + (first - since) + " earlier deliveries" : "";
    return since(first).stream()
        .map(one -> "\n  " + one)
        .collect(Collectors.joining("", earlier, ""));
  }

  /** Checked, so that a consumer's rule for runtime exceptions does not take it for its own. */
  private static final class InjectedFailure extends Exception implements SafeToLog {
    private static final long serialVersionUID = 1L;

    InjectedFailure(Faults.Stage stage) {
      // Its stack would only fill the log of a test that passes.
      super("Injected at " + stage, null, false, false);
    }
  }
}
