package dev.eventwright.internal.model.diagnostic;

/** Which side a change breaks: new consumers of old events, or old consumers of new events. */
public enum BreakDirection {
  /** New consumers reading old events: replay and dead letters. */
  BACKWARD,
  /** Old consumers reading new events. */
  FORWARD
}
