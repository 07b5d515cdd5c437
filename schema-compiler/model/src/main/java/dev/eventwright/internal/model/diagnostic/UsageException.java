package dev.eventwright.internal.model.diagnostic;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.zip.ZipException;

/** The run cannot start or finish as it was asked to. The fault is not in a contract. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The message gives the cause and the fix, in whole sentences. */
  public UsageException(String message) {
    super(message);
  }

  /** Puts a file that cannot be read or written into words. */
  public static UsageException of(IOException failure) {
    // These two carry the path alone.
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
