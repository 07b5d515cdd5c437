package dev.eventwright.internal.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.eventwright.Bytes;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.text.Timestamps;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A {@link JsonOutput} that writes to a string. A rule that needs a whole value can read back what
 * was written.
 */
final class PayloadWriter extends PayloadValidation implements JsonOutput {
  private final StringBuilder json = new StringBuilder(512);

  PayloadWriter(ContractCodec<?> codec) {
    super(codec);
  }

  String text() {
    return Json.escapeUnsafe(json.toString());
  }

  @Override
  public void beginObject() {
    descend();
    json.append('{');
  }

  @Override
  public void name(String name) {
    separate(name);
    Json.quote(name, json);
    json.append(':');
  }

  @Override
  public void endObject() {
    ascend();
    json.append('}');
  }

  @Override
  public void beginArray() {
    descend();
    json.append('[');
  }

  @Override
  public void nextItem() {
    separate(null);
  }

  @Override
  public void endArray() {
    ascend();
    json.append(']');
  }

  @Override
  public void writeNull() {
    json.append("null");
  }

  @Override
  public void writeBoolean(boolean value) {
    json.append(value);
  }

  @Override
  public void writeLong(long value) {
    json.append(value);
  }

  @Override
  public void writeBigInteger(BigInteger value) {
    writeDecimal(new BigDecimal(value));
  }

  @Override
  public void writeDecimal(BigDecimal value) {
    if (!JsonTrees.withinLimits(value)) {
      throw pastLimits();
    }
    json.append(value);
  }

  @Override
  public void writeDouble(double value) {
    if (Double.isFinite(value)) {
      // Before JDK 19, Double.toString does not always give the shortest digits.
      json.append(NumberOutput.toString(value, true));
    } else {
      unwritable("must be a finite number");
    }
  }

  @Override
  public void writeString(String value) {
    Json.quote(value, json);
  }

  @Override
  public void writeUuid(UUID value) {
    writePlain(value.toString());
  }

  @Override
  public void writeDateTime(OffsetDateTime value) {
    writeDay(Timestamps.format(value));
  }

  @Override
  public void writeDate(LocalDate value) {
    writeDay(Timestamps.format(value));
  }

  @Override
  public void writeBytes(Bytes value) {
    writePlain(value.toBase64());
  }

  @Override
  public void writeJson(JsonValue value) {
    if (value instanceof JsonObject object) {
      beginObject();
      for (Map.Entry<String, JsonValue> member : object.members().entrySet()) {
        name(member.getKey());
        writeJson(member.getValue());
      }
      endObject();
    } else if (value instanceof JsonArray array) {
      beginArray();
      for (JsonValue item : array.items()) {
        nextItem();
        writeJson(item);
      }
      endArray();
    } else if (value instanceof JsonString string) {
      writeString(string.value());
    } else if (value instanceof JsonNumber number) {
      writeDecimal(number.value());
    } else {
      json.append(value);
    }
  }

  @Override
  public int mark() {
    return json.length();
  }

  @Override
  public JsonValue since(int mark) {
    forgetVerdicts();
    try {
      return JsonTrees.parse(json.substring(mark));
    } catch (IllegalArgumentException nameOrStringTooLong) {
      throw pastLimits();
    }
  }

  private void separate(@Nullable String name) {
    if (advance(name) > 0) {
      json.append(',');
    }
  }

  private void writeDay(@Nullable String text) {
    if (text == null) {
      unwritable("must have a year from 0000 to 9999");
    } else {
      writePlain(text);
    }
  }

  private void writePlain(String textWithoutEscapes) {
    json.append('"').append(textWithoutEscapes).append('"');
  }

  private void unwritable(String message) {
    failValue("range", message);
    writeNull();
  }
}
