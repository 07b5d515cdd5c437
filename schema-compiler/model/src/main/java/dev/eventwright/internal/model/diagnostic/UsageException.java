package dev.eventwright.internal.model.diagnostic;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.zip.ZipException;

/**
 * Thrown when a command cannot run, for example because a folder is missing. A problem in a
 * contract is a {@link Diagnostic} instead.
 */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The message gives the cause and the fix, in whole sentences. */
  public UsageException(String message) {
    super(message);
  }

  /** Returns an exception that explains why a file cannot be read or written. */
  public static UsageException of(IOException failure) {
    // The messages of these two exceptions hold only the path.
    if (failure instanceof AccessDeniedException) {
      return new UsageException(
          failure.getMessage() + ": access is denied. Check its permissions.");
    }
    if (failure instanceof FileAlreadyExistsException) {
      return new UsageException(failure.getMessage() + " is a file. Name a folder.");
    }
    if (failure.getCause() instanceof ZipException) {
      return new UsageException(failure.getMessage() + ". Name a jar or a folder.");
    }
    return new UsageException("A file cannot be read or written: " + failure.getMessage() + ".");
  }
}
