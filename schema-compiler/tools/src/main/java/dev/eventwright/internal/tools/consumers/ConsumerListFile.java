package dev.eventwright.internal.tools.consumers;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.load.SettingsSection;
import dev.eventwright.internal.tools.consumers.ConsumerRecord.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the file that lists the consumers no annotation processor sees, such as TypeScript's. */
public final class ConsumerListFile {
  /** What each way to name an event stands for: its type, with or without a source and a major. */
  private final Map<String, Set<Event>> meanings = new TreeMap<>();

  private final Set<String> foreign = new TreeSet<>();
  private final boolean allowsForeign;

  /**
   * Prepares to read a list.
   *
   * @param allowsForeign whether it may name events that are not added, as one that many producers
   *     share does
   */
  public ConsumerListFile(boolean allowsForeign) {
    this.allowsForeign = allowsForeign;
  }

  /** Lets the list name an event, of which these versions are current and those are retired. */
  public void add(List<Contract> current, List<Contract> retired) {
    for (Contract contract : Stream.concat(current.stream(), retired.stream()).toList()) {
      Event event = new Event(contract.eventType(), contract.source(), contract.version().major());
      for (String name : List.of(contract.eventType(), contract.typeAndSource())) {
        meaningOf(name + "@" + event.major()).add(event);
        if (current.isEmpty() || current.contains(contract)) {
          meaningOf(name).add(event);
        }
      }
    }
  }

  /** Returns the file's consumers, and reports its mistakes. */
  public List<KnownConsumer> read(Path path, Diagnostics diagnostics) throws IOException {
    SettingsSection file = SettingsSection.read(path, "list of consumers", diagnostics);
    List<KnownConsumer> consumers = new ArrayList<>();
    for (String name : file.keys()) {
      SettingsSection consumer = file.section(name, "consumer");
      List<Event> handles = events(consumer, "handles");
      consumers.add(
          new KnownConsumer(name, null, null, handles, List.of(), events(consumer, "publishes")));
    }
    file.reportUnknownKeys();
    return consumers;
  }

  /** Throws {@link UsageException} unless the path, if there is one, is a file. */
  public static void requireFile(@Nullable Path path) {
    if (path != null && !Files.isRegularFile(path)) {
      throw new UsageException(path + " is not a file. Name the list of consumers.");
    }
  }

  /** Returns the names that were passed over as other producers' events. */
  Set<String> foreign() {
    return foreign;
  }

  private List<Event> events(SettingsSection consumer, String key) {
    Set<Event> events = new LinkedHashSet<>();
    for (String name : consumer.texts(key).keySet()) {
      Set<Event> meant = meanings.get(name);
      if (meant != null) {
        events.addAll(meant);
      } else if (allowsForeign && !meanings.containsKey(name.replaceFirst("@v?[0-9.x]+$", ""))) {
        foreign.add(name);
      } else {
        consumer.invalid(
            key,
            (allowsForeign ? "The contracts have" : "The catalog has")
                + " no event "
                + Suggestions.quote(name)
                + ".",
            Suggestions.didYouMean(
                name,
                meanings.keySet(),
                allowsForeign
                    ? "Write its type, or type@major."
                    : "Write its type, or type@major, and add its contracts to the catalog."));
      }
    }
    return List.copyOf(events);
  }

  private Set<Event> meaningOf(String name) {
    return meanings.computeIfAbsent(name, unused -> new LinkedHashSet<>());
  }
}
