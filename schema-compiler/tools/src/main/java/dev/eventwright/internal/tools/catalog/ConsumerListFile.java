package dev.eventwright.internal.tools.catalog;

import dev.eventwright.internal.compiler.gate.VersionHistory;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.load.SettingsSection;
import dev.eventwright.internal.tools.consumers.ConsumerRecord.Event;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads the file that lists the consumers no annotation processor sees, such as TypeScript's. */
public final class ConsumerListFile {
  /** What each way to name an event stands for: {@code type@major}, or the type alone. */
  private final Map<String, Set<Event>> meanings = new TreeMap<>();

  /** Prepares to read consumers of these events. */
  public ConsumerListFile(List<List<VersionHistory.Entry>> events) {
    for (List<VersionHistory.Entry> versions : events) {
      for (VersionHistory.Entry entry : versions) {
        String type = entry.contract().eventType();
        Event event = new Event(type, "", entry.contract().version().major());
        meaningOf(type + "@" + event.major()).add(event);
        if (!entry.retired()) {
          meaningOf(type).add(event);
        }
      }
    }
  }

  /** Returns the file's consumers. Its mistakes go to the section's diagnostics. */
  public List<CatalogConsumer> read(SettingsSection file) {
    List<CatalogConsumer> consumers = new ArrayList<>();
    for (String name : file.keys()) {
      SettingsSection consumer = file.section(name, "consumer");
      List<Event> handles = events(consumer, "handles");
      consumers.add(
          new CatalogConsumer(name, null, null, handles, List.of(), events(consumer, "publishes")));
    }
    file.reportUnknownKeys();
    return consumers;
  }

  private List<Event> events(SettingsSection consumer, String key) {
    Set<Event> events = new LinkedHashSet<>();
    for (String name : consumer.texts(key).keySet()) {
      Set<Event> meant = meanings.get(name);
      if (meant == null) {
        consumer.invalid(
            key,
            "The catalog has no event " + Suggestions.quote(name) + ".",
            Suggestions.didYouMean(
                name,
                meanings.keySet(),
                "Write its type, or type@major, and add its contracts to the catalog."));
      } else {
        events.addAll(meant);
      }
    }
    return List.copyOf(events);
  }

  private Set<Event> meaningOf(String name) {
    return meanings.computeIfAbsent(name, unused -> new LinkedHashSet<>());
  }
}
