package dev.eventwright.internal.service;

/** The transport's half of one {@link ConsumerRun}: it receives messages and settles them. */
public interface MessageSource {
  /**
   * Receives messages and submits them to the run. It is called again and again until the run is
   * stopping, after a wait if it threw. Nothing interrupts it, since that could drop an answer.
   */
  void receive() throws Exception;

  /** Returns how many messages are received and not settled. It never blocks. */
  int inFlight();

  /** Settles what has ended and lets the rest go. It is called once, after the drain. */
  void close() throws InterruptedException;
}
