package dev.eventwright.internal.model.solver;

/**
 * Limits the work of the solver, so that every proof ends. It counts steps and not time, so results
 * are the same on every machine.
 */
final class ProofBudget {
  private static final long PER_QUESTION = 2_000_000;
  private static final long IN_ALL = 20_000_000;

  /** Ends a question that has used up its steps. */
  static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exhausted() {
      super(null, null, false, false);
    }
  }

  private long spent;
  private long limit = IN_ALL;

  void startQuestion() {
    limit = Math.min(spent + PER_QUESTION, IN_ALL);
  }

  void spend(long steps) {
    spent += steps;
    if (spent > limit) {
      throw new Exhausted();
    }
  }

  long spent() {
    return spent;
  }

  boolean isUsedUp() {
    return spent > IN_ALL;
  }
}
