package dev.eventwright.it;

import dev.eventwright.transport.Destination;
import dev.eventwright.transport.OutgoingEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Lists what it is sent. A faulty one refuses the id "refused", and throttles the id "throttled".
 */
record ListingBroker(boolean faulty, List<OutgoingEvent> sent) implements Destination {
  ListingBroker(boolean faulty) {
    this(faulty, new CopyOnWriteArrayList<>());
  }

  List<String> ids() {
    return sent.stream().map(OutgoingEvent::eventId).toList();
  }

  @Override
  public int maxBatchSize() {
    return 10;
  }

  @Override
  public long maxBatchBytes() {
    return 1 << 20;
  }

  @Override
  public long sizeOf(OutgoingEvent event) {
    return event.body().length();
  }

  @Override
  public boolean ordered() {
    return true;
  }

  @Override
  public void check(OutgoingEvent event) {
    if (faulty && event.eventId().equals("refused")) {
      throw new IllegalArgumentException("The broker takes no such event.");
    }
  }

  @Override
  public List<Rejection> send(List<OutgoingEvent> batch) {
    List<Rejection> rejections = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      if (faulty && batch.get(i).eventId().equals("throttled")) {
        rejections.add(new Rejection(i, "Throttling", true));
      } else {
        sent.add(batch.get(i));
      }
    }
    return rejections;
  }
}
