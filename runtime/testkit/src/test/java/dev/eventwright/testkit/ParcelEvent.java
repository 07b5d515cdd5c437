package dev.eventwright.testkit;

import dev.eventwright.EventContract;
import dev.eventwright.Transport;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.spi.JsonOutput;

/** Stands for a generated event. Its id is its ordering key. */
record ParcelEvent(String id, long step) {
  static final EventContract<ParcelEvent> MOVED = new Codec("Parcel.Moved", "1.2.0", Transport.SQS);
  static final EventContract<ParcelEvent> NOTED = new Codec("Parcel.Noted", "1.0.0", Transport.SQS);

  static class Codec extends ContractCodec<ParcelEvent> {
    Codec(String eventType, String version, Transport transport) {
      super(ParcelEvent.class, eventType, version, "depot", transport);
    }

    @Override
    public ParcelEvent read(JsonInput in) {
      if (!in.beginObject()) {
        return null;
      }
      String id = null;
      long step = 0;
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        switch (name) {
          case "id" -> id = in.readString();
          case "step" -> step = in.readLong();
          default -> in.skip();
        }
      }
      if (id == null) {
        in.missing("id");
      }
      return in.failed() ? null : new ParcelEvent(id, step);
    }

    @Override
    public void write(ParcelEvent parcel, JsonOutput out) {
      out.beginObject();
      out.name("id");
      out.writeString(parcel.id());
      out.name("step");
      out.writeLong(parcel.step());
      out.endObject();
    }

    @Override
    public String orderingKey(ParcelEvent parcel) {
      return parcel.id();
    }

    @Override
    public String schemaForSamples() {
      return """
          {"type": "object", "required": ["id", "step"], "properties": {
            "id": {"type": "string", "pattern": "^P-[0-9]{4}$"},
            "step": {"type": "integer", "minimum": 1, "maximum": 9}}}""";
    }
  }
}
