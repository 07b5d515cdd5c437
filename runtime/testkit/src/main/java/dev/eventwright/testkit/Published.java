package dev.eventwright.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.eventwright.EventContract;
import dev.eventwright.JsonValue;
import dev.eventwright.transport.OutgoingEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The events of one contract that had been published when {@link TestBus#published} was called,
 * read back from their envelopes. Each {@code assert} method throws {@link AssertionError}.
 *
 * <pre>{@code
 * InvoiceIssued invoice = bus.published(InvoiceIssued.CONTRACT).assertOne();
 * }</pre>
 *
 * @param <T> the event's generated type
 */
public final class Published<T> {
  private final EventContract<T> contract;
  private final List<OutgoingEvent> messages;

  Published(EventContract<T> contract, List<OutgoingEvent> messages) {
    this.contract = contract;
    this.messages = messages;
  }

  /** Returns the events, in the order in which they were published. */
  public List<T> events() {
    return messages.stream().map(this::read).toList();
  }

  /** Returns the same events as they were sent, with their ids and envelopes. */
  public List<OutgoingEvent> messages() {
    return messages;
  }

  /** Returns those of the events that meet a condition. */
  public Published<T> where(Predicate<? super T> condition) {
    return new Published<>(
        contract, messages.stream().filter(message -> condition.test(read(message))).toList());
  }

  /** Asserts that there is just one event, and returns it. */
  public T assertOne() {
    return assertCount(1).events().get(0);
  }

  /** Asserts that there is no event. */
  public void assertNone() {
    assertCount(0);
  }

  /** Asserts that there are this many events. */
  public Published<T> assertCount(int count) {
    assertEquals(
        count, messages.size(), () -> "The number of %s in %s".formatted(contract, payloads()));
    return this;
  }

  /** Asserts that the events are these, in this order. They compare as JSON, so 1.5 is 1.50. */
  @SafeVarargs
  public final Published<T> assertExactly(T... expected) {
    List<JsonValue> wanted = new ArrayList<>();
    for (T event : expected) {
      wanted.add(Envelopes.payload(contract, event));
    }
    assertEquals(wanted, payloads(), () -> "The published " + contract);
    return this;
  }

  /** Asserts that there are events, and that all belong to this flow. */
  public Published<T> assertCorrelatedWith(String correlationId) {
    assertEquals(
        List.of(correlationId),
        messages.stream().map(OutgoingEvent::correlationId).distinct().toList(),
        () -> "The correlation ids of " + contract);
    return this;
  }

  private List<JsonValue> payloads() {
    return messages.stream().map(Envelopes::payload).toList();
  }

  private T read(OutgoingEvent message) {
    return contract.fromJson(Envelopes.payload(message).toString().getBytes(UTF_8));
  }
}
