package dev.eventwright.jdbc;

import java.time.Duration;

/**
 * What an outbox holds at one moment. Alarm on {@code oldestAge} and on {@code parked}.
 *
 * @param waiting how many events are due and not yet sent, those behind a parked one included
 * @param oldestAge how long the oldest of those has been due; zero if there is none
 * @param parked how many events can never be sent, and wait for you to retry or discard them
 * @param delayed how many events are not due yet
 */
public record Backlog(long waiting, Duration oldestAge, long parked, long delayed) {}
