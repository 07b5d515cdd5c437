package dev.eventwright.spi;

import dev.eventwright.Bytes;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.json.Payloads;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads one payload as a stream of JSON values. The input always stands on a value; {@link
 * #nextName()} and {@link #nextItem} move it on. Only the runtime implements this interface.
 *
 * <p>A {@code read} method that finds the wrong kind of value reports it, skips it and returns a
 * placeholder. Whatever is then reported about the placeholder is dropped, so that one fault gives
 * one violation and reading goes on.
 */
public interface JsonInput extends Validation {
  /** Returns an input that stands on the given JSON value: a default from the contract. */
  static JsonInput of(String json) {
    return Payloads.constant(json);
  }

  /** Returns whether any violation has been reported. */
  boolean failed();

  /** Returns whether the value is null. */
  boolean isNull();

  /** Returns whether the value is true or false. */
  boolean isBoolean();

  /** Returns whether the value is a number. */
  boolean isNumber();

  /** Returns whether the value is a string. */
  boolean isString();

  /** Returns whether the value is an array. */
  boolean isArray();

  /** Returns whether the value is an object. */
  boolean isObject();

  /** Enters an object. Returns false, after reporting and skipping it, for any other value. */
  boolean beginObject();

  /** Moves to the next member's value and returns its name, or leaves the object with null. */
  @Nullable String nextName();

  /** Does what {@link #nextName()} does, and is faster where the names come as expected. */
  @Nullable String nextName(MemberNames expected);

  /** Enters an array. Returns false, after reporting and skipping it, for any other value. */
  boolean beginArray();

  /** Moves to the next item, or leaves the array and returns false. */
  boolean nextItem();

  /** Skips the value. */
  void skip();

  /** Reports that the value breaks a rule, and skips it. */
  void reject(String rule, String message);

  /** Reads true or false. */
  boolean readBoolean();

  /** Reads an integer of 32 bits. */
  int readInt();

  /** Reads an integer of 64 bits. */
  long readLong();

  /** Reads an integer of any size. */
  BigInteger readBigInteger();

  /** Reads a number exactly. */
  BigDecimal readDecimal();

  /** Reads a number as the nearest double. */
  double readDouble();

  /** Reads a string. */
  String readString();

  /** Reads a string in the format {@code uuid}. */
  UUID readUuid();

  /** Reads a string in the format {@code date-time}. */
  OffsetDateTime readDateTime();

  /** Reads a string in the format {@code date}. */
  LocalDate readDate();

  /** Reads a base64 string. */
  Bytes readBytes();

  /** Reads any value. */
  JsonValue readJson();

  /** Returns the value without moving past it, for a rule that needs the whole value. */
  JsonValue peek();

  /** Returns a string member of the object without entering it, or null when there is none. */
  @Nullable String peekTag(String name);
}
