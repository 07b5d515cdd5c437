package dev.eventwright.internal.aws;

import dev.eventwright.internal.SafeToLog;

/** A client would send its calls to another region or host than an address names. */
final class WrongPlaceException extends IllegalArgumentException implements SafeToLog {
  private static final long serialVersionUID = 1L;

  WrongPlaceException(String message) {
    super(message);
  }
}
