package dev.eventwright.testkit;

/** Refuses a setting that is out of range. */
final class RangeCheck {
  private RangeCheck() {}

  static void require(String setting, long value, long least, long most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          setting + " must be from " + least + " to " + most + ", but is " + value + ".");
    }
  }
}
