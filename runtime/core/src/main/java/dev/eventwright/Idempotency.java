package dev.eventwright;

/** Who notices that an event has been handled before. */
public enum Idempotency {
  /**
   * The handler, as with a conditional write, and it calls {@link EventContext#markDuplicate()}.
   * Only this, or an {@linkplain PipelineBuilder#inbox inbox}, can make the work and its record one
   * atomic step.
   */
  DOMAIN,
  /** The pipeline, which claims each event's key in a store before it calls the handler. */
  STORE
}
