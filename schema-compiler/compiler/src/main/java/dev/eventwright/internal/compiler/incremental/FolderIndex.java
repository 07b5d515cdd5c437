package dev.eventwright.internal.compiler.incremental;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.compiler.emit.GeneratedUnit;
import dev.eventwright.internal.compiler.gate.Baseline;
import dev.eventwright.internal.compiler.lint.LintRule;
import dev.eventwright.internal.compiler.output.ContentHash;
import dev.eventwright.internal.model.contract.Reachable;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.load.FileLinks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a run has learned of each file that it compiled, for {@link EditedPart} to use in the next.
 *
 * @param files by their paths below the contracts folder
 */
public record FolderIndex(NavigableMap<String, Entry> files) {
  /**
   * One file. {@link FileLinks} explains the names, the lookups and the two marks.
   *
   * @param digest of its content
   * @param outline the digest of its events' outlines, or empty if it has no event
   */
  record Entry(
      String digest,
      Set<String> names,
      Set<String> lookups,
      String outline,
      boolean dependsOnUsers,
      boolean dependsOnFolder) {}

  /** Returns the index of a run that had no error, unless a finding belongs to no file. */
  public static Optional<FolderIndex> of(Path folder, Map<String, String> digests, Compiled run) {
    FileLinks links = run.links();
    // All the versions of an event are checked together, the locked ones included.
    run.locked().forEach(one -> links.addName(one.location(), "event " + one.eventType()));
    run.contracts().forEach(one -> links.addName(one.location(), "event " + one.eventType()));
    run.contracts().forEach(one -> links.addLookup(one.location(), "event " + one.eventType()));
    for (Diagnostic finding : run.findings()) {
      // Which contract a warning is about, and how it is worded, depends on who uses its schema.
      links.markDependsOnUsers(finding.location());
      if (finding.rule() == LintRule.EVENT_NAME_MIXED) {
        links.markDependsOnFolder(finding.location());
      }
    }
    Map<String, String> outlines = new HashMap<>();
    for (GeneratedUnit unit : run.units()) {
      outlines.merge(unit.definedAt().file(), unit.outline(), String::concat);
    }

    NavigableMap<String, Entry> files = new TreeMap<>();
    Set<String> known = new HashSet<>();
    inputsAmong(digests)
        .forEach(
            (path, digest) -> {
              String file = displayed(folder, path);
              String outline = outlines.getOrDefault(file, "");
              known.add(file);
              files.put(
                  path,
                  new Entry(
                      digest,
                      links.namesOf(file),
                      links.lookupsOf(file),
                      outline.isEmpty() ? "" : ContentHash.ofText(outline),
                      links.dependsOnUsers(file),
                      links.dependsOnFolder(file)));
            });
    boolean placed =
        run.findings().stream().allMatch(finding -> known.contains(finding.location().file()))
            && known.containsAll(links.files());
    return placed ? Optional.of(new FolderIndex(files)) : Optional.empty();
  }

  /** Leaves out the files that no run looks at, such as an editor's backups. */
  static Map<String, String> inputsAmong(Map<String, String> digests) {
    Map<String, String> inputs = new HashMap<>(digests);
    inputs.keySet().removeIf(path -> !isInLock(path) && !ContractLoader.notices(path));
    return inputs;
  }

  /** Returns a file as {@link Location#file} has it. */
  static String displayed(Path folder, String path) {
    return isInLock(path) && !ContractLoader.notices(path)
        ? folder.resolve(Baseline.LOCK_NAME)
            + path.substring(Baseline.LOCK_NAME.length())
                .replace("/", folder.getFileSystem().getSeparator())
        : ContractLoader.displayed(folder, path);
  }

  private static boolean isInLock(String path) {
    return path.startsWith(Baseline.LOCK_NAME);
  }

  /** Reads what {@link #text} wrote. */
  static FolderIndex parse(String text) {
    NavigableMap<String, Entry> files = new TreeMap<>();
    JsonPaths.members(JsonValue.parse(text))
        .forEach(
            (path, stored) -> {
              List<JsonValue> parts = ((JsonValue.JsonArray) stored).items();
              files.put(
                  path,
                  new Entry(
                      text(parts.get(0)),
                      texts(parts.get(1)),
                      texts(parts.get(2)),
                      text(parts.get(3)),
                      ((JsonValue.JsonBoolean) parts.get(4)).value(),
                      ((JsonValue.JsonBoolean) parts.get(5)).value()));
            });
    return new FolderIndex(files);
  }

  /** Returns the index as JSON. Only the compiler that wrote it ever reads it. */
  public String text() {
    JsonBuilder stored = new JsonBuilder();
    files.forEach(
        (path, file) ->
            stored.put(
                path,
                List.of(
                    file.digest(),
                    file.names(),
                    file.lookups(),
                    file.outline(),
                    file.dependsOnUsers(),
                    file.dependsOnFolder())));
    return stored.build().toString();
  }

  Entry get(String path) {
    return Objects.requireNonNull(files.get(path));
  }

  /** Returns these files and all that they need, directly or not. */
  Set<String> withNeeded(Collection<String> start) {
    return follow(start, Entry::lookups, Entry::names);
  }

  /** Returns these files and all that need them, directly or not. */
  Set<String> withUsers(Collection<String> start) {
    return follow(start, Entry::names, Entry::lookups);
  }

  private Set<String> follow(
      Collection<String> start,
      Function<Entry, Set<String>> from,
      Function<Entry, Set<String>> to) {
    Map<String, List<String>> byName = new HashMap<>();
    files.forEach(
        (path, file) -> {
          for (String name : to.apply(file)) {
            byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(path);
          }
        });
    // Removed, so that a name which many files look up is followed once.
    return Reachable.from(
        start,
        path ->
            from.apply(get(path)).stream()
                .flatMap(name -> Stream.ofNullable(byName.remove(name)))
                .flatMap(List::stream)
                .toList());
  }

  private static String text(JsonValue value) {
    return ((JsonValue.JsonString) value).value();
  }

  private static Set<String> texts(JsonValue list) {
    Set<String> texts = new TreeSet<>();
    ((JsonValue.JsonArray) list).items().forEach(item -> texts.add(text(item)));
    return texts;
  }
}
