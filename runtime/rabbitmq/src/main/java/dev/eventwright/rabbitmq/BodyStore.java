package dev.eventwright.rabbitmq;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicLong;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Holds the bodies of a consumer's unacknowledged messages, within a limit of memory. RabbitMQ <a
 * href="https://www.rabbitmq.com/docs/specification#method-status-basic.qos">limits a prefetch only
 * by count</a>, so what arrives past the limit waits in an encrypted temporary file, while the
 * consumer lowers its prefetch. Thread-safe.
 */
final class BodyStore {
  /** Roughly what the objects around a body take. */
  private static final int BYTES_AROUND_A_BODY = 512;

  private static final int SMALLEST_FILE = 4_096;
  private static final int MESSAGES_REMEMBERED = 500;

  private final long limit;
  private final AtomicLong held = new AtomicLong();
  private final AtomicLong inMemory = new AtomicLong();
  private long largestOfEarlier;
  private long largestOfLatest = BYTES_AROUND_A_BODY;
  private int latest;

  BodyStore(long limitBytes) {
    limit = limitBytes;
  }

  Body add(byte[] bytes, int headerBytes) {
    long size = (long) bytes.length + headerBytes + BYTES_AROUND_A_BODY;
    remember(size);
    held.addAndGet(size);
    long used = inMemory.get();
    if (used > 0 && used + size > limit && bytes.length >= SMALLEST_FILE) {
      try {
        return new Body(null, EncryptedFile.of(bytes), size, size - bytes.length);
      } catch (IOException e) {
        LoggerFactory.getLogger(RabbitMq.class)
            .warn(
                "A large message stays in memory, for want of a temporary file: {}", e.toString());
      }
    }
    return new Body(bytes, null, size, size);
  }

  /** Returns the largest prefetch, up to the one given, that suits the size of recent messages. */
  int suitablePrefetch(int most) {
    return (int) Math.max(1, Math.min(most, limit / 2 / largestRecent()));
  }

  /** Returns how many more messages of that size fit. */
  int room() {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(0, limit - held.get()) / largestRecent());
  }

  /** Returns the part of the limit that a body takes, where 1 is all of it. */
  double shareOf(Body body) {
    return (double) body.size / limit;
  }

  private synchronized void remember(long size) {
    if (++latest > MESSAGES_REMEMBERED) {
      largestOfEarlier = largestOfLatest;
      largestOfLatest = 0;
      latest = 0;
    }
    largestOfLatest = Math.max(largestOfLatest, size);
  }

  /** Rounded up to a power of two, so that the prefetch seldom changes. */
  private synchronized long largestRecent() {
    return Long.highestOneBit(Math.max(largestOfEarlier, largestOfLatest) - 1) * 2;
  }

  /** One body, in memory or in a file. */
  final class Body {
    private final long size;
    private final long memory;
    private byte @Nullable [] bytes;
    private @Nullable EncryptedFile file;

    private Body(byte @Nullable [] bytes, @Nullable EncryptedFile file, long size, long memory) {
      this.bytes = bytes;
      this.file = file;
      this.size = size;
      this.memory = memory;
      inMemory.addAndGet(memory);
    }

    synchronized byte[] read() throws IOException {
      if (file != null) {
        return file.read();
      }
      if (bytes == null) {
        throw new BrokerException("The message has gone back to its queue.");
      }
      return bytes;
    }

    /** Frees the body's room. A second call does nothing. */
    synchronized void release() {
      if (bytes != null || file != null) {
        held.addAndGet(-size);
        inMemory.addAndGet(-memory);
      }
      if (file != null) {
        file.delete();
      }
      bytes = null;
      file = null;
    }
  }

  /** The key is never stored, so a payload's sensitive values do not reach the disk. */
  private record EncryptedFile(FileChannel channel, SecretKey key, int length) {
    static EncryptedFile of(byte[] bytes) throws IOException {
      SecretKey key;
      try {
        key = KeyGenerator.getInstance("AES").generateKey();
      } catch (GeneralSecurityException e) {
        throw new IOException(e);
      }
      FileChannel channel =
          FileChannel.open(Files.createTempFile("eventwright", null), READ, WRITE, DELETE_ON_CLOSE);
      EncryptedFile file = new EncryptedFile(channel, key, bytes.length);
      try {
        Channels.newOutputStream(channel).write(file.crypt(Cipher.ENCRYPT_MODE, bytes));
        return file;
      } catch (IOException e) {
        file.delete();
        throw e;
      }
    }

    byte[] read() throws IOException {
      byte[] stored = Channels.newInputStream(channel.position(0)).readNBytes(length);
      return crypt(Cipher.DECRYPT_MODE, stored);
    }

    void delete() {
      try {
        channel.close();
      } catch (IOException e) {
        LoggerFactory.getLogger(RabbitMq.class).debug("A temporary file did not close cleanly", e);
      }
    }

    private byte[] crypt(int mode, byte[] input) throws IOException {
      try {
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        // Each key is used for one body, so the counter can start at zero.
        cipher.init(mode, key, new IvParameterSpec(new byte[16]));
        return cipher.doFinal(input);
      } catch (GeneralSecurityException e) {
        throw new IOException(e);
      }
    }
  }
}
