package dev.eventwright.rabbitmq;

import dev.eventwright.Transport;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.spi.JsonOutput;
import java.util.function.Function;

/** Stands for the generated codec of an event whose payload is one string. */
class OneFieldCodec<T> extends ContractCodec<T> {
  /** The string's name in JSON, and how it goes into and out of the event. */
  record Field<T>(
      Class<T> owner, String name, Function<String, T> create, Function<T, String> get) {}

  private final Field<T> field;

  OneFieldCodec(Field<T> field, String type, String version, String source) {
    super(field.owner(), type, version, source, Transport.RABBITMQ);
    this.field = field;
  }

  @Override
  public T read(JsonInput in) {
    T event = field.create().apply(in.peekTag(field.name()));
    in.skip();
    return event;
  }

  @Override
  public void write(T event, JsonOutput out) {
    out.beginObject();
    out.name(field.name());
    out.writeString(field.get().apply(event));
    out.endObject();
  }
}
