package dev.eventwright.internal.tools.cost;

import java.math.BigDecimal;

/**
 * The traffic on a bus in one month.
 *
 * @param events how many are published
 * @param sizeKb the size of each
 * @param subscribers how many take every event
 * @param retentionDays how long the bus keeps them
 * @param replayDays how many days' events one subscriber reads again; 0 for no replay
 * @param jsonata how many of the subscribers have a transform
 */
public record MonthlyTraffic(
    long events,
    BigDecimal sizeKb,
    int subscribers,
    int retentionDays,
    int replayDays,
    int jsonata) {}
