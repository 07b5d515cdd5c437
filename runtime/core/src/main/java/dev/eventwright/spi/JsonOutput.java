package dev.eventwright.spi;

import dev.eventwright.Bytes;
import dev.eventwright.JsonValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.UUID;

/**
 * Writes one payload. A value that JSON or its format cannot hold is reported as a violation. Only
 * the runtime implements this interface.
 */
public interface JsonOutput extends Validation {
  /** Starts an object. */
  void beginObject();

  /** Starts a member, whose value comes next. */
  void name(String name);

  /** Ends an object. */
  void endObject();

  /** Starts an array. */
  void beginArray();

  /** Starts an item, whose value comes next. */
  void nextItem();

  /** Ends an array. */
  void endArray();

  /** Writes null. */
  void writeNull();

  /** Writes true or false. */
  void writeBoolean(boolean value);

  /** Writes an integer. */
  void writeLong(long value);

  /** Writes an integer of any size. */
  void writeBigInteger(BigInteger value);

  /** Writes a number exactly. */
  void writeDecimal(BigDecimal value);

  /** Writes the shortest number that reads as the given double. */
  void writeDouble(double value);

  /** Writes a string. */
  void writeString(String value);

  /** Writes a string in the format {@code uuid}. */
  void writeUuid(UUID value);

  /** Writes a string in the format {@code date-time}. */
  void writeDateTime(OffsetDateTime value);

  /** Writes a string in the format {@code date}. */
  void writeDate(LocalDate value);

  /** Writes a base64 string. */
  void writeBytes(Bytes value);

  /** Writes any value. */
  void writeJson(JsonValue value);

  /** Returns the place where the next value will start, for {@link #since}. */
  int mark();

  /** Returns the value written since the mark, for a rule that needs the whole value. */
  JsonValue since(int mark);
}
