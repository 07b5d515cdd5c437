package dev.eventwright;

import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.spi.JsonOutput;

/** An event as the compiler would generate it. Its customer is the ordering key. */
record Order(String id, String customer, long quantity) {
  static final EventContract<Order> CONTRACT = new Codec("Order.Created", "1.2.0");
  static final EventContract<Order> CONTRACT_V2 = new Codec("Order.Created", "2.0.0");
  static final EventContract<Order> SHIPPED = new Codec("Order.Shipped", "1.0.0");

  static Order of(String id) {
    return new Order(id, "ann", 1);
  }

  static class Codec extends ContractCodec<Order> {
    Codec(String eventType, String version) {
      this(eventType, version, Transport.SQS);
    }

    Codec(String eventType, String version, Transport transport) {
      this(eventType, version, "orders", transport);
    }

    Codec(String eventType, String version, String source, Transport transport) {
      super(Order.class, eventType, version, source, transport);
    }

    @Override
    public Order read(JsonInput in) {
      if (!in.beginObject()) {
        return null;
      }
      String id = null;
      String customer = "ann";
      long quantity = 1;
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        switch (name) {
          case "id" -> id = in.readString();
          case "customer" -> customer = in.readString();
          case "quantity" -> quantity = in.readLong();
          default -> in.skip();
        }
      }
      if (id == null) {
        in.missing("id");
      }
      return in.failed() ? null : new Order(id, customer, quantity);
    }

    @Override
    public void write(Order order, JsonOutput out) {
      out.beginObject();
      out.name("id");
      out.writeString(order.id());
      out.name("customer");
      out.writeString(order.customer());
      out.name("quantity");
      if (order.quantity() < 1) {
        out.fail("minimum", "must be at least 1");
      }
      out.writeLong(order.quantity());
      out.endObject();
    }

    @Override
    public String orderingKey(Order order) {
      return order.customer();
    }
  }
}
