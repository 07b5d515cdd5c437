package dev.eventwright.internal.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.impl.AMQConnection;
import dev.eventwright.internal.DeadLetterAttributes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * Copes with headers that nearly fill the one <a
 * href="https://www.rabbitmq.com/docs/configure#config-items">frame</a> that AMQP allows them.
 */
public final class LargeHeaders {
  /** On a copy whose headers did not all fit, the number that were left out. */
  public static final String DROPPED = DeadLetterAttributes.DROPPED_HEADERS;

  /** The broker adds headers of its own to a message that it returns or dead-letters. */
  private static final int ROOM_FOR_THE_BROKER = 2_048;

  /** Keeps the headers that say why a message failed, unless they are the cause. */
  private static final int LARGEST_OWN_HEADER = 2_048;

  private LargeHeaders() {}

  /**
   * Lets a connection receive a message that the broker's own headers have pushed past the frame
   * size. The client would close the connection, each time that the message is delivered.
   */
  public static void acceptOn(Connection connection) {
    try {
      if (connection instanceof AMQConnection client) {
        client.getFrameHandler().setFrameMax(0);
      }
    } catch (NoSuchMethodError e) {
      LoggerFactory.getLogger(LargeHeaders.class).debug("This older client has no such limit", e);
    }
  }

  /** Returns the properties, less their largest headers if they would not fit a frame. */
  public static AMQP.BasicProperties fit(AMQP.BasicProperties properties, int frameBytes) {
    int excess = sizeOf(properties) + ROOM_FOR_THE_BROKER - frameBytes;
    if (frameBytes == 0 || excess <= 0 || properties.getHeaders() == null) {
      return properties;
    }
    Map<String, Object> kept = new HashMap<>(properties.getHeaders());
    List<Header> largestFirst =
        kept.entrySet().stream()
            .map(Header::of)
            .sorted(Comparator.comparing(Header::isOurs).thenComparing(header -> -header.bytes))
            .toList();
    int dropped = 0;
    while (excess > 0 && dropped < largestFirst.size()) {
      Header header = largestFirst.get(dropped++);
      kept.remove(header.name);
      excess -= header.bytes;
    }
    kept.put(DROPPED, dropped);
    return properties.builder().headers(kept).build();
  }

  /** Returns the bytes that properties take on the wire. */
  public static int sizeOf(AMQP.BasicProperties properties) {
    try {
      return properties.toFrame(0, 0).size();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record Header(String name, int bytes) {
    private static final int OF_NO_HEADERS = sizeOf(withOnly(Map.of()));

    static Header of(Map.Entry<String, Object> header) {
      Map<String, Object> alone = Collections.singletonMap(header.getKey(), header.getValue());
      return new Header(header.getKey(), sizeOf(withOnly(alone)) - OF_NO_HEADERS);
    }

    boolean isOurs() {
      return name.startsWith(DeadLetterAttributes.PREFIX) && bytes <= LARGEST_OWN_HEADER;
    }

    private static AMQP.BasicProperties withOnly(Map<String, Object> headers) {
      return new AMQP.BasicProperties.Builder().headers(headers).build();
    }
  }
}
