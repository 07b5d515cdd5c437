package dev.eventwright.internal.model.contract;

import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Location;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a contract's {@code waivers}: one finding of the gate that the owner accepts.
 *
 * @param location where the entry stands
 * @param rule the finding's rule id
 * @param path the finding's place in the payload, as the finding prints it; empty when left out
 * @param direction the finding's direction, or null when left out
 * @param reason why the break is acceptable
 */
public record Waiver(
    Location location,
    String rule,
    String path,
    @Nullable BreakDirection direction,
    String reason) {}
