package dev.eventwright.jdbc;

import dev.eventwright.internal.text.Sha256;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/**
 * Turns keys of any length and alphabet into values that every database compares exactly, whatever
 * its collation. The results are stored, so they must never change.
 */
final class Hashes {
  private Hashes() {}

  /** Returns a number that is not negative. Two keys that shared one would only share an order. */
  static long ofOrderingKey(String key) {
    return ByteBuffer.wrap(of(key)).getLong() >>> 1;
  }

  /** Returns the SHA-256 of the parts, each as its length and its UTF-16 code units. */
  static byte[] of(String... parts) {
    MessageDigest sha256 = Sha256.newDigest();
    for (String part : parts) {
      ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + Character.BYTES * part.length());
      bytes.putInt(part.length()).asCharBuffer().put(part);
      sha256.update(bytes.array());
    }
    return sha256.digest();
  }
}
