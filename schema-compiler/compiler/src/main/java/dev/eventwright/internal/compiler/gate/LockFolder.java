package dev.eventwright.internal.compiler.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.compiler.emit.FolderApis;
import dev.eventwright.internal.compiler.emit.GeneratedApi;
import dev.eventwright.internal.compiler.output.ContentHash;
import dev.eventwright.internal.compiler.output.ProjectFiles;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.ContractVersions;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.load.ContractLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reads and writes the folder {@code events.lock}, which records the released contract versions.
 * Each has a file of its own, so branches that lock different versions never conflict. A file's
 * content identifies its version, not its name.
 */
public final class LockFolder {
  private static final String SUFFIX = ".lock";
  private static final int LONGEST_STEM = 100;

  private final Path folder;
  private final Diagnostics diagnostics;
  private final List<Release> releases = new ArrayList<>();
  private final Map<String, Path> filesByRelease = new HashMap<>();

  /** In lower case, as some file systems see them. */
  private final Set<String> namesTaken = new HashSet<>();

  private boolean sound = true;
  private boolean partial;

  private record Entry(Path file, Optional<Release> release) {
    static Entry read(Path file, Map<String, Contract> loaded, Diagnostics diagnostics) {
      try (InputStream in = Files.newInputStream(file)) {
        byte[] bytes = in.readNBytes(ContractLoader.BYTES_READ);
        return new Entry(file, LockEntry.read(file.toString(), bytes, loaded, diagnostics));
      } catch (IOException unreadable) {
        throw new UncheckedIOException(unreadable);
      }
    }
  }

  private LockFolder(Path folder, Diagnostics diagnostics) {
    this.folder = folder;
    this.diagnostics = diagnostics;
  }

  /** Reads the lock in a contracts folder. Where there is none, it is empty. */
  public static LockFolder read(Path contractsFolder, Diagnostics diagnostics) {
    return read(contractsFolder, List.of(), diagnostics);
  }

  /** Does the same, faster, when the folder's contracts are loaded already. */
  public static LockFolder read(
      Path contractsFolder, List<Contract> contracts, Diagnostics diagnostics) {
    return read(contractsFolder, contracts, path -> true, diagnostics);
  }

  /** Reads only the entries whose paths from the contracts folder are wanted. */
  public static LockFolder read(
      Path contractsFolder,
      List<Contract> contracts,
      Predicate<String> wanted,
      Diagnostics diagnostics) {
    LockFolder lock = new LockFolder(contractsFolder.resolve(Baseline.LOCK_NAME), diagnostics);
    if (Files.notExists(lock.folder, LinkOption.NOFOLLOW_LINKS)) {
      return lock;
    }
    try {
      Map<String, Contract> loaded = new HashMap<>();
      contracts.forEach(contract -> loaded.put(contract.id(), contract));
      List<Path> entries = new ArrayList<>(entriesOf(lock.folder));
      lock.partial = entries.removeIf(file -> !wanted.test(pathOf(file)));
      diagnostics
          .mapInParallel(entries, (file, found) -> Entry.read(file, loaded, found))
          .forEach(lock::add);
    } catch (IOException | UncheckedIOException unreadable) {
      lock.refuse(
          lock.folder,
          "The lock is not a folder of files that can be read.",
          "Check its permissions, or restore it from version control.");
    }
    return lock;
  }

  /** Returns the bytes of each entry of a contracts folder's lock, by its path from that folder. */
  public static Map<String, byte[]> files(Path contractsFolder) throws IOException {
    Path folder = contractsFolder.resolve(Baseline.LOCK_NAME);
    Map<String, byte[]> entries = new HashMap<>();
    if (Files.isDirectory(folder)) {
      for (Path file : entriesOf(folder)) {
        entries.put(pathOf(file), Files.readAllBytes(file));
      }
    }
    return entries;
  }

  /** Returns the versions that were locked when the folder was read. */
  public Baseline baseline() {
    List<Release> locked = List.copyOf(releases);
    return new Baseline(locked, sound, locked, partial);
  }

  /**
   * Records contracts that have passed the gate: all of them or, after reporting why, none.
   *
   * @return those whose entry was added or rewritten
   */
  public List<Contract> record(List<Contract> contracts) throws IOException {
    Map<Path, String> pending = new LinkedHashMap<>();
    List<Contract> recorded = new ArrayList<>();
    FolderApis apis = new FolderApis(contracts, baseline().lockedApis());
    Set<Contract> newest = Set.copyOf(ContractVersions.newestOfEachMajor(contracts));
    Map<String, Release> locked = new HashMap<>();
    releases.forEach(release -> locked.put(release.contract().id(), release));
    for (Contract contract : contracts) {
      Release release = locked.get(contract.id());
      if (release != null && release.isUneditedSinceFirstRelease(contract)) {
        continue;
      }
      // No code comes from an older minor any more, so its names stay as they were released.
      GeneratedApi java =
          release == null || newest.contains(contract)
              ? apis.of(contract)
              : Objects.requireNonNull(release.java());
      Path file = filesByRelease.computeIfAbsent(contract.id(), key -> newFile(contract));
      String text = LockEntry.write(contract, java);
      if (!holds(file, text)) {
        byte[] bytes = text.getBytes(UTF_8);
        if (LockEntry.read(file.toString(), bytes, Map.of(), new Diagnostics()).isEmpty()) {
          refuse(
              Path.of(contract.location().file()),
              contract
                  + " is too large or too deep to be locked, once its references are resolved.",
              "Split the event, or leave parts of it as free-form objects.");
          return List.of();
        }
        pending.put(file, text);
        recorded.add(contract);
      }
    }
    for (Map.Entry<Path, String> entry : pending.entrySet()) {
      ProjectFiles.writeWhole(entry.getKey(), entry.getValue());
    }
    return recorded;
  }

  private static List<Path> entriesOf(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(LockFolder::isEntry).sorted().toList();
    }
  }

  private static String pathOf(Path entry) {
    return Baseline.LOCK_NAME + "/" + entry.getFileName();
  }

  private static boolean isEntry(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(SUFFIX) && !name.startsWith(".");
  }

  private void add(Entry entry) {
    Path file = entry.file();
    namesTaken.add(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT));
    Optional<Release> release = entry.release();
    if (release.isEmpty()) {
      sound = false;
      return;
    }
    Contract contract = release.get().contract();
    Path first = filesByRelease.putIfAbsent(contract.id(), file);
    if (first == null) {
      releases.add(release.get());
    } else {
      refuse(
          file,
          "%s is locked twice: here and in %s.".formatted(contract, first.getFileName()),
          "Remove the file that was not released.");
    }
  }

  /** A checkout may have changed the line ends, which is no reason to rewrite a file. */
  private static boolean holds(Path file, String text) throws IOException {
    return Files.exists(file)
        && new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n").equals(text);
  }

  private Path newFile(Contract contract) {
    String type = contract.eventName();
    String stem = type.replaceAll("[^A-Za-z0-9._-]", "_");
    stem = stem.substring(0, Math.min(stem.length(), LONGEST_STEM));
    String ending = "-" + contract.version() + SUFFIX;
    boolean plain = stem.equals(type) && namesTaken.add((stem + ending).toLowerCase(Locale.ROOT));
    return folder.resolve(
        stem + (plain ? "" : "-" + ContentHash.ofText(type).substring(0, 8)) + ending);
  }

  private void refuse(Path file, String message, String fix) {
    sound = false;
    diagnostics.report(GateRule.LOCK_UNREADABLE, Location.startOf(file.toString()), message, fix);
  }
}
