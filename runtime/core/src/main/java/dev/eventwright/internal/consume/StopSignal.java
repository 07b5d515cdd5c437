package dev.eventwright.internal.consume;

/** Tells a consumer's shutdown from a handler that interrupts its own thread. */
public interface StopSignal {
  /** For a host that never interrupts a handler, such as Lambda. */
  StopSignal NEVER =
      new StopSignal() {
        @Override
        public boolean isStopping() {
          return false;
        }
      };

  /** Returns whether the consumer has been told to stop. */
  boolean isStopping();
}
