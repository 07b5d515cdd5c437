package dev.eventwright.internal.model.diagnostic;

/** Who a change can break. */
public enum BreakDirection {
  /** New consumers reading old events: replay and dead letters. */
  BACKWARD,
  /** Old consumers reading new events. */
  FORWARD
}
