package dev.eventwright.testkit;

import dev.eventwright.EventContract;
import dev.eventwright.PublishOptions;
import dev.eventwright.transport.OutgoingEvent;
import java.util.ArrayList;
import java.util.List;

/** The events that a subscriber of the enhanced bus delivers at once, with their metadata. */
public final class BusBatch extends LambdaEvent {
  private final List<AcceptedEvent> events = new ArrayList<>();
  private boolean replay;

  BusBatch() {}

  /** Adds an event. */
  public <T> BusBatch add(EventContract<T> contract, T event) {
    return add(contract, event, PublishOptions.defaults());
  }

  /** Adds an event with a chosen correlation id, event id or timestamp. */
  public <T> BusBatch add(EventContract<T> contract, T event, PublishOptions options) {
    OutgoingEvent message = wrap(contract, event, options);
    events.add(AwsWrappers.onBus(message, message.body(), events.size()));
    return this;
  }

  /** Marks every event as a replay. */
  public BusBatch replay() {
    return replay(true);
  }

  /** Turns {@link #replay()} on or off. */
  public BusBatch replay(boolean on) {
    replay = on;
    return this;
  }

  @Override
  public String json() {
    return JsonObjectText.array(events.stream().map(event -> event.withMetadata(replay)));
  }

  @Override
  int size() {
    return events.size();
  }
}
