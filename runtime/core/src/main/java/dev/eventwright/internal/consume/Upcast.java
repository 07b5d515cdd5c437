package dev.eventwright.internal.consume;

import dev.eventwright.EventContext;
import dev.eventwright.EventHandler;
import dev.eventwright.InvalidEventException;
import dev.eventwright.NonRetryableException;
import dev.eventwright.Upcaster;
import dev.eventwright.Violation;
import dev.eventwright.spi.ContractCodec;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One step from a major version to a later one. */
public record Upcast<A, B>(
    ContractCodec<A> from, ContractCodec<B> to, Upcaster<? super A, ? extends B> upcaster) {

  public Upcast {
    Objects.requireNonNull(upcaster);
    if (!from.eventType().equals(to.eventType())
        || from.major() >= to.major()
        || (from.sharesType() && !from.source().equals(to.source()))) {
      throw new IllegalArgumentException(
          from + " cannot be upcast to " + to + ", which is not a later major of the same type.");
    }
  }

  /**
   * Returns the routes, and one more for each upcast: through any further steps to a handler.
   *
   * @throws IllegalStateException if a step leads to no handler
   */
  public static List<Route<?>> addTo(List<Route<?>> handled, List<Upcast<?, ?>> upcasts) {
    List<Route<?>> routes = new ArrayList<>(handled);
    List<Upcast<?, ?>> waiting = new ArrayList<>(upcasts);
    for (int i = 0; i < routes.size() && !waiting.isEmpty(); i++) {
      for (Iterator<Upcast<?, ?>> steps = waiting.iterator(); steps.hasNext(); ) {
        Route<?> route = steps.next().into(routes.get(i));
        if (route != null) {
          routes.add(route);
          steps.remove();
        }
      }
    }
    if (!waiting.isEmpty()) {
      throw new IllegalStateException(waiting.get(0) + " leads to no handler. Add one.");
    }
    return routes;
  }

  private @Nullable Route<A> into(Route<?> target) {
    if (target.codec() != to) {
      return null;
    }
    @SuppressWarnings("unchecked") // It has the same codec, and so the same type.
    EventHandler<? super B> handler = ((Route<B>) target).handler();
    return new Route<>(
        from,
        new EventHandler<A>() {
          @Override
          public void handle(A event, EventContext context) throws Exception {
            B upcast = checked(upcaster.upcast(event, context));
            if (context.envelope() instanceof ReceivedEvent received) {
              received.upcast = upcast;
            }
            handler.handle(upcast, context);
          }
        });
  }

  /** A handler relies on its contract, wherever its event came from. */
  private B checked(@Nullable B event) {
    if (event == null) {
      throw new NonRetryableException(this + " returned null");
    }
    List<Violation> violations = to.validate(event);
    if (!violations.isEmpty()) {
      String problems = new InvalidEventException(to.eventType(), violations).getMessage();
      throw new NonRetryableException(this + " broke the contract. " + problems);
    }
    return event;
  }

  @Override
  public String toString() {
    return "The upcaster from " + from + " to " + to;
  }
}
