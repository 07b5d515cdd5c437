package dev.eventwright;

import dev.eventwright.internal.consume.OwnQueue;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Delivery.Capabilities;
import dev.eventwright.transport.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * An SQS queue with its redrive policy, or a stream's shard, on a fake clock. It is made of lines
 * that deliver in order: one for each message of a standard queue, one for each group of a FIFO
 * queue, and one for the shard.
 */
final class SimulatedQueue implements OwnQueue {
  private static final Duration VISIBILITY_TIMEOUT = Duration.ofSeconds(120);

  enum Kind {
    STANDARD,
    FIFO,
    STREAM
  }

  /** The bodies that the redrive policy has moved to the dead-letter queue. */
  final List<String> redriven = new ArrayList<>();

  /** Whether old and new instances read the queue, as pollers do. */
  boolean sharedByVersions;

  /** Runs before each call of the consumer's, and may throw. */
  Runnable beforeCall = () -> {};

  private final Kind kind;
  private final int maxReceiveCount;
  private final FakeTiming timing;
  private final Map<String, Line> lines = new HashMap<>();
  private final Queue<Line> due =
      new PriorityQueue<>(Comparator.comparing(Line::visibleAt).thenComparing(Line::name));
  private final List<Line> inFlight = new ArrayList<>();
  private final List<Stored> batch = new ArrayList<>();
  private int sent;

  SimulatedQueue(Kind kind, int maxReceiveCount, FakeTiming timing) {
    this.kind = kind;
    this.maxReceiveCount = maxReceiveCount;
    this.timing = timing;
  }

  void send(String group, String body) {
    send(group, body, Duration.ZERO);
  }

  /** Returns when the next message can be received, or null if there is none. */
  Instant nextDue() {
    return due.isEmpty() ? null : due.peek().visibleAt();
  }

  /** Waits for a message, and takes as many as are visible then. The batch must be settled next. */
  List<Stored> receive(int batchSize) {
    batch.clear();
    while (batch.size() < batchSize && !due.isEmpty()) {
      if (nextDue().isAfter(timing.now)) {
        if (!batch.isEmpty()) {
          break;
        }
        timing.now = nextDue();
      }
      take(due.poll(), batchSize);
    }
    return List.copyOf(batch);
  }

  /** Deletes what is settled. A process that died has no outcomes. */
  void settle(List<Outcome> outcomes) {
    for (int i = 0; i < outcomes.size(); i++) {
      if (outcomes.get(i).settled()) {
        batch.get(i).line.messages().remove(batch.get(i));
      } else if (kind == Kind.STREAM) {
        break;
      }
    }
    inFlight.forEach(this::putBack);
    inFlight.clear();
  }

  @Override
  public synchronized void change(List<Change> changes) {
    beforeCall.run();
    for (Change change : changes) {
      for (Stored message : batch) {
        if (message.id.equals(change.receipt())) {
          message.visibleAt = timing.now.plus(change.hiddenFor());
        }
      }
    }
  }

  @Override
  public synchronized void delete(List<Delivery> messages) {
    beforeCall.run();
    messages.forEach(message -> ((Stored) message).line.messages().remove(message));
  }

  @Override
  public synchronized void sendAgain(
      List<Delivery> messages, Duration delay, Consumer<Delivery> confirmed) {
    beforeCall.run();
    for (Delivery message : messages) {
      send(null, message.body(), delay);
      confirmed.accept(message);
    }
  }

  private void send(String group, String body, Duration delay) {
    String id = "m" + sent++;
    String name = kind == Kind.STREAM ? "shard" : kind == Kind.FIFO ? group : id;
    Line line = lines.computeIfAbsent(name, any -> new Line(name, new LinkedList<>()));
    line.messages().add(new Stored(id, line, group, body, timing.now.plus(delay)));
    if (line.messages().size() == 1) {
      due.add(line);
    }
  }

  private void take(Line line, int batchSize) {
    while (!line.messages().isEmpty() && line.messages().getFirst().receives >= maxReceiveCount) {
      redriven.add(line.messages().removeFirst().body);
    }
    if (line.messages().isEmpty()) {
      putBack(line);
      return;
    }
    inFlight.add(line);
    for (Stored message : line.messages()) {
      if (batch.size() == batchSize) {
        break;
      }
      message.receives++;
      // Lambda's waits on a stream are not documented, so these are short ones.
      Duration hidden = kind == Kind.STREAM ? Duration.ofSeconds(2) : VISIBILITY_TIMEOUT;
      message.visibleAt = timing.now.plus(hidden);
      batch.add(message);
    }
  }

  private void putBack(Line line) {
    if (line.messages().isEmpty()) {
      lines.remove(line.name());
    } else {
      due.add(line);
    }
  }

  private record Line(String name, LinkedList<Stored> messages) {
    Instant visibleAt() {
      return messages.getFirst().visibleAt;
    }
  }

  /** A message in the queue. */
  final class Stored implements Delivery {
    final String id;
    final String group;
    final String body;
    int receives;
    private final Line line;
    private Instant visibleAt;

    private Stored(String id, Line line, String group, String body, Instant visibleAt) {
      this.id = id;
      this.line = line;
      this.group = group;
      this.body = body;
      this.visibleAt = visibleAt;
    }

    @Override
    public String messageId() {
      return id;
    }

    @Override
    public String body() {
      return body;
    }

    @Override
    public Map<String, String> attributes() {
      return Map.of();
    }

    @Override
    public int attempt() {
      return kind == Kind.STREAM ? 1 : receives;
    }

    @Override
    public String orderingGroup() {
      return kind == Kind.STANDARD ? null : group;
    }

    @Override
    public String origin() {
      return "simulation";
    }

    @Override
    public Capabilities capabilities() {
      return kind == Kind.STREAM ? Capabilities.STREAM : Capabilities.QUEUE;
    }

    @Override
    public String receipt() {
      return kind == Kind.STREAM ? null : id;
    }

    @Override
    public boolean isExpected(String eventType) {
      return sharedByVersions;
    }
  }
}
