package dev.eventwright.eventbridge;

import dev.eventwright.Timing;
import dev.eventwright.transport.Destination;

/** Reaches a setting that is not API, for the tests in another package. */
public final class Clocks {
  private Clocks() {}

  public static Destination busOn(Timing clock, EventBridgeAdapter adapter, String name) {
    return new ClassicBusDestination(adapter, name, true, clock);
  }

  public static EnhancedBusHttpClient.Builder clientOn(Timing clock) {
    return EnhancedBusHttpClient.builder().timing(clock);
  }
}
