package dev.eventwright.spi;

/**
 * How much of a violation's JSON Pointer may be shown, as {@link ContractCodec#visibility} returns
 * it. The keys of a sensitive map are data, so a pointer must stop before them.
 */
public final class PointerVisibility {
  /** This step and all after it may be shown. */
  public static final int SHOWN = -1;

  /** This step leads to a sensitive value. It may be shown, and none after it. */
  public static final int HIDDEN_BELOW = -2;

  /** This step is itself sensitive. */
  public static final int HIDDEN = -3;

  private PointerVisibility() {}
}
