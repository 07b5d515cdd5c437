package dev.eventwright.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.text.Sha256;
import java.security.MessageDigest;
import java.util.HexFormat;

/** Keeps names, routing keys and message properties within the 255 bytes that AMQP allows. */
final class AmqpNames {
  private static final int MAX_BYTES = 255;

  private AmqpNames() {}

  static boolean fits(String text) {
    return text.length() <= MAX_BYTES / 3 || text.getBytes(UTF_8).length <= MAX_BYTES;
  }

  /** Returns 16 hexadecimal digits that stand for the parts, the same in every process. */
  static String digest(byte[]... parts) {
    MessageDigest sha = Sha256.newDigest();
    for (byte[] part : parts) {
      sha.update(part);
    }
    return HexFormat.of().formatHex(sha.digest(), 0, 8);
  }

  static String checked(String kind, String name) {
    if (name.isBlank() || !fits(name)) {
      throw new IllegalArgumentException(
          "The " + kind + " name must have 1 to 255 bytes, and not be blank: " + LogText.id(name));
    }
    return name;
  }
}
