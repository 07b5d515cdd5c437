package dev.eventwright.jdbc;

import dev.eventwright.transport.Destination;
import dev.eventwright.transport.OutgoingEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A destination that records what it accepts, and fails as a test tells it to. */
class ScriptedBroker implements Destination {
  final List<OutgoingEvent> accepted = Collections.synchronizedList(new ArrayList<>());
  final AtomicInteger calls = new AtomicInteger();

  /** The code with which to reject an event id. Only "Busy" is retryable. */
  final Map<String, String> rejects = new ConcurrentHashMap<>();

  volatile Script beforeCall = batch -> {};
  volatile long limit = 2_000_000;

  interface Script {
    void run(List<OutgoingEvent> batch) throws Exception;
  }

  List<String> ids() {
    return List.copyOf(accepted).stream().map(OutgoingEvent::eventId).toList();
  }

  List<String> idsOf(String key) {
    return ids().stream().filter(id -> id.startsWith(key)).toList();
  }

  @Override
  public int maxBatchSize() {
    return 10;
  }

  @Override
  public long maxBatchBytes() {
    return limit;
  }

  @Override
  public long sizeOf(OutgoingEvent event) {
    return event.body().length();
  }

  @Override
  public boolean ordered() {
    return false;
  }

  @Override
  public List<Rejection> send(List<OutgoingEvent> batch) {
    calls.incrementAndGet();
    try {
      beforeCall.run(batch);
    } catch (Exception e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
    List<Rejection> rejections = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      String code = rejects.get(batch.get(i).eventId());
      if (code == null) {
        accepted.add(batch.get(i));
      } else {
        rejections.add(new Rejection(i, code, code.equals("Busy")));
      }
    }
    return rejections;
  }
}
