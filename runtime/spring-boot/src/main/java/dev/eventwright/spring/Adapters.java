package dev.eventwright.spring;

import dev.eventwright.Transport;
import dev.eventwright.transport.Adapter;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** The context's adapters, in the order in which they are asked. */
record Adapters(List<Adapter> all) {
  static Adapters in(BeanFactory beans) {
    return new Adapters(beans.getBeanProvider(Adapter.class).orderedStream().toList());
  }

  static IllegalStateException missing(Transport service) {
    return new IllegalStateException(
        "It needs the dependency dev.eventwright:eventwright-"
            + service.name().toLowerCase(Locale.ROOT)
            + (service == Transport.RABBITMQ ? " and eventwright.rabbitmq.uri." : "."));
  }

  /** Returns the first adapter's result that is not null. With none, it names what to add. */
  <T> T find(Transport service, Function<Adapter, @Nullable T> lookup) {
    for (Adapter adapter : all) {
      T found = lookup.apply(adapter);
      if (found != null) {
        return found;
      }
    }
    throw missing(service);
  }

  /** Adds them in reverse, since a builder prefers the adapter that it was given last. */
  void addTo(Consumer<Adapter> builder) {
    for (int i = all.size() - 1; i >= 0; i--) {
      builder.accept(all.get(i));
    }
  }
}
