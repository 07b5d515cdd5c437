package dev.eventwright.internal.cli.dlq;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.LogText;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Groups letters by type, version, cause and consumer. It keeps counts and a few examples. */
final class ListJob implements LetterJob {
  private static final int LONGEST_PAYLOAD_LINE = 2000;

  private final RedrivePlanner planner;
  private final Settings settings;
  private final Map<Key, Group> groups = new HashMap<>();

  record Settings(int examples, boolean showsErrors, boolean json) {}

  private record Key(String type, String version, String cause, String consumer) {}

  /** {@code message} is empty if there is none to show. */
  private record Example(String id, String eventId, String message, @Nullable JsonValue payload) {}

  /** {@code going} counts by target, and {@code staying} by reason. */
  private record Group(
      Key key, OutcomeCounts going, OutcomeCounts staying, List<Example> examples) {
    long size() {
      return going.total() + staying.total();
    }
  }

  ListJob(RedrivePlanner planner, Settings settings) {
    this.planner = planner;
    this.settings = settings;
  }

  @Override
  public int nextBatchSize() {
    return LetterSource.BATCH;
  }

  @Override
  public void take(List<CheckedLetter> batch) {
    for (CheckedLetter checked : batch) {
      Letter letter = checked.letter();
      FailureCause cause = letter.cause();
      Group group =
          groups.computeIfAbsent(
              new Key(checked.type(), checked.version(), cause.summary(), letter.consumer()),
              key -> new Group(key, new OutcomeCounts(), new OutcomeCounts(), new ArrayList<>()));
      RedrivePlanner.Plan plan = planner.plan(checked);
      (plan.target() == null ? group.staying() : group.going()).add(plan.text());
      if (group.examples().size() < settings.examples()) {
        String message = cause.safe() || settings.showsErrors() ? cause.message() : "";
        group
            .examples()
            .add(new Example(letter.id(), checked.eventId(), message, checked.shown().get()));
      }
    }
  }

  @Override
  public int report(PrintWriter out) {
    List<Group> sorted =
        groups.values().stream()
            .sorted(
                Comparator.comparingLong((Group group) -> -group.size())
                    .thenComparing(group -> group.key().toString()))
            .toList();
    long total = sorted.stream().mapToLong(Group::size).sum();
    String queue = planner.broker().queueName();
    if (settings.json()) {
      Map<String, JsonValue> report = texts("queue", queue);
      report.put("count", number(total));
      report.put("groups", new JsonArray(sorted.stream().map(ListJob::toJson).toList()));
      ReportText.print(out, new JsonObject(report).toString());
    } else {
      ReportText.print(out, ReportText.letters(total) + " in " + queue);
      sorted.forEach(group -> print(out, group));
    }
    return 0;
  }

  private static void print(PrintWriter out, Group group) {
    Key key = group.key();
    String indent = " ".repeat(9);
    out.println();
    ReportText.print(
        out,
        OutcomeCounts.line(
            group.size(),
            (key.type() + " " + key.version()).strip()
                + "  "
                + key.cause()
                + "  in "
                + key.consumer()));
    group.going().lines(" would go to ").forEach(line -> ReportText.print(out, indent + line));
    group.staying().lines(" would stay: ").forEach(line -> ReportText.print(out, indent + line));
    for (Example example : group.examples()) {
      ReportText.print(
          out,
          indent
              + "example "
              + example.id()
              + (example.message().isEmpty() ? "" : ": " + example.message()));
      if (example.payload() != null) {
        ReportText.print(
            out, indent + "  " + LogText.line(example.payload().toString(), LONGEST_PAYLOAD_LINE));
      }
    }
  }

  private static JsonValue toJson(Group group) {
    Key key = group.key();
    Map<String, JsonValue> json =
        texts(
            "eventType",
            key.type(),
            "eventVersion",
            key.version(),
            "cause",
            key.cause(),
            "consumer",
            key.consumer());
    json.put("count", number(group.size()));
    json.put("wouldGo", toJson("target", group.going()));
    json.put("wouldStay", toJson("reason", group.staying()));
    json.put("examples", new JsonArray(group.examples().stream().map(ListJob::toJson).toList()));
    return new JsonObject(json);
  }

  private static JsonValue toJson(String key, OutcomeCounts tally) {
    List<JsonValue> entries = new ArrayList<>();
    for (Map.Entry<String, Long> each : tally.largestFirst()) {
      Map<String, JsonValue> entry = texts(key, each.getKey());
      entry.put("count", number(each.getValue()));
      entries.add(new JsonObject(entry));
    }
    return new JsonArray(entries);
  }

  private static JsonValue toJson(Example example) {
    Map<String, JsonValue> json =
        texts("id", example.id(), "eventId", example.eventId(), "error", example.message());
    if (example.payload() != null) {
      json.put("payload", example.payload());
    }
    return new JsonObject(json);
  }

  /** Takes names and values in turn, and leaves the empty values out. */
  private static Map<String, JsonValue> texts(String... pairs) {
    Map<String, JsonValue> members = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      if (!pairs[i + 1].isEmpty()) {
        members.put(pairs[i], new JsonString(pairs[i + 1]));
      }
    }
    return members;
  }

  private static JsonValue number(long count) {
    return new JsonNumber(BigDecimal.valueOf(count));
  }
}
