package dev.eventwright.internal.compiler.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes the generated files of one contracts folder, and removes the stale ones. Other runs and
 * the user may keep files in the same folder, so it removes only those in its {@link
 * LastRunRecord}.
 */
public final class OutputFolder {
  private static final String RECEIPTS = ".eventwright";

  /** In a receipt, where no contracts folder is: a folder that exists as long as the receipt. */
  private static final String PRODUCERS = ".";

  private final Path root;
  private final String contracts;
  private final Map<String, String> inputs;
  private final String contractsDigest;
  private final String settingsDigest;
  private final Path receiptFile;
  private final @Nullable LastRunRecord last;

  /** The files that a run wrote and removed. */
  public record Changes(List<Path> written, List<Path> removed) {}

  /**
   * Reads the contracts folder as it is now, so call this before loading it.
   *
   * @param slot tells apart runs that put the same contracts here under several packages
   * @param settings all else that the output depends on, or null if that cannot be known
   */
  public OutputFolder(Path root, Path contracts, int slot, @Nullable String settings) {
    this(
        root,
        ProjectFiles.relative(root, contracts),
        inputsOf(contracts),
        Integer.toString(slot),
        settings);
  }

  private OutputFolder(
      Path root,
      String contracts,
      Map<String, String> inputs,
      String slot,
      @Nullable String settings) {
    this.root = root.toAbsolutePath().normalize();
    this.contracts = contracts;
    this.inputs = inputs;
    this.contractsDigest = digestOf(inputs);
    this.settingsDigest = settings == null ? "" : ContentHash.ofText(settings);
    String name = ContentHash.ofText(slot + " " + contracts).substring(0, 16);
    this.receiptFile = this.root.resolve(RECEIPTS).resolve(name);
    this.last = read(receiptFile).orElse(null);
  }

  /**
   * Returns the files that come from other services' contracts. A jar's path changes with each
   * release, so their receipt goes by a name.
   *
   * @param inputs all that the output depends on, or null if that cannot be known
   */
  public static OutputFolder forProducers(Path root, String name, @Nullable String inputs) {
    return new OutputFolder(root, PRODUCERS, Map.of(PRODUCERS, ""), name, inputs);
  }

  /** Returns whether an earlier run has left files here. */
  public boolean hasReceipt() {
    return Files.exists(receiptFile);
  }

  /** Returns the last run's warnings, if it had the same inputs and its files are intact. */
  public Optional<List<Diagnostic>> warningsIfUpToDate() {
    return lastRun()
        .filter(run -> run.contractsDigest().equals(contractsDigest) && isIntact(run))
        .map(LastRunRecord::warnings);
  }

  /** Returns the last run, if nothing but the contracts folder can have changed since. */
  public Optional<LastRunRecord> lastRun() {
    return Optional.ofNullable(last)
        .filter(run -> !contractsDigest.isEmpty() && !settingsDigest.isEmpty())
        .filter(run -> run.settingsDigest().equals(settingsDigest));
  }

  /** Returns whether each file of a run is as the run wrote it. */
  public boolean isIntact(LastRunRecord run) {
    return List.copyOf(run.files().entrySet()).parallelStream().allMatch(this::isIntact);
  }

  /** Returns the digest of each file in the contracts folder, by its path from there. */
  public Map<String, String> inputs() {
    return inputs;
  }

  /**
   * Makes the folder hold these sources, by path, and leaves alone each file that already does.
   *
   * @throws UsageException before any change, if a source would replace someone else's file
   */
  public Changes write(Map<String, String> sources, List<Diagnostic> warnings) throws IOException {
    return write(sources, Map.of(), warnings, "");
  }

  /**
   * Does the same for a run that may have compiled only a part of the contracts.
   *
   * @param kept the digests of intact files of the last run, which stay unless a source replaces
   *     them
   * @param index for the next run to find in its {@link #lastRun}
   */
  public Changes write(
      Map<String, String> sources,
      Map<String, String> kept,
      List<Diagnostic> warnings,
      String index)
      throws IOException {
    Map<String, String> digests = new TreeMap<>(kept);
    sources.forEach((name, source) -> digests.put(name, ContentHash.ofText(source)));

    Set<String> stale = new TreeSet<>(last == null ? Set.of() : last.files().keySet());
    List<LastRunRecord> others = new ArrayList<>();
    List<Path> orphans = new ArrayList<>();
    for (Map.Entry<Path, LastRunRecord> found : otherReceipts().entrySet()) {
      LastRunRecord receipt = found.getValue();
      if (Files.isDirectory(contractsOf(receipt))) {
        others.add(receipt);
      } else {
        // Its contracts folder was renamed or deleted, so no run of its own will clean up.
        stale.addAll(receipt.files().keySet());
        orphans.add(found.getKey());
      }
    }
    refuseForeignFiles(sources.keySet());
    refuseConflicts(digests, others);
    stale.removeAll(digests.keySet());
    others.forEach(other -> stale.removeAll(other.files().keySet()));

    // Removing comes first: where case is ignored, OrderId.java and OrderID.java are one file.
    List<Path> removed = GeneratedFiles.remove(root, stale);
    for (Path orphan : orphans) {
      Files.delete(orphan);
    }
    // The receipt comes next, so that it lists the files of a run that is cut short.
    LastRunRecord receipt =
        new LastRunRecord(contracts, contractsDigest, settingsDigest, digests, warnings, index);
    GeneratedFiles.writeIfChanged(receiptFile, receipt.text());
    List<Path> written = new ArrayList<>();
    for (Map.Entry<String, String> source : sources.entrySet()) {
      if (GeneratedFiles.writeIfChanged(root.resolve(source.getKey()), source.getValue())) {
        written.add(root.resolve(source.getKey()));
      }
    }
    return new Changes(written, removed);
  }

  private void refuseForeignFiles(Set<String> names) throws IOException {
    for (String name : names) {
      Path file = root.resolve(name);
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !GeneratedFiles.isGenerated(file)) {
        throw new UsageException(
            file
                + " is in the way, and Eventwright did not write it. Move it, or generate into"
                + " another package or folder.");
      }
    }
  }

  private void refuseConflicts(Map<String, String> digests, List<LastRunRecord> others) {
    for (LastRunRecord other : others) {
      Optional<String> contested =
          other.files().keySet().stream()
              .filter(name -> digests.containsKey(name))
              .filter(name -> !Objects.equals(other.files().get(name), digests.get(name)))
              .findFirst();
      if (contested.isPresent() && other.contracts().equals(PRODUCERS)) {
        throw new UsageException(
            root.resolve(contested.get())
                + " is also generated from a producer's contracts, with other content. Give the"
                + " producer its own package, or empty the output folder if it is no longer used.");
      }
      // A changed contracts folder may no longer generate the file. If it does, its own run reports
      // that.
      if (contested.isPresent()
          && other.contractsDigest().equals(digestOf(inputsOf(contractsOf(other))))) {
        throw new UsageException(
            "%s is also generated from %s, with other content. Give each contracts folder its own"
                    .formatted(root.resolve(contested.get()), contractsOf(other))
                + " package, or empty the output folder if that one is no longer used.");
      }
    }
  }

  private Map<Path, LastRunRecord> otherReceipts() throws IOException {
    Map<Path, LastRunRecord> receipts = new HashMap<>();
    if (Files.isDirectory(root.resolve(RECEIPTS))) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(root.resolve(RECEIPTS))) {
        for (Path file : files) {
          if (!file.equals(receiptFile)) {
            read(file).ifPresent(receipt -> receipts.put(file, receipt));
          }
        }
      }
    }
    return receipts;
  }

  private Path contractsOf(LastRunRecord receipt) {
    return root.resolve(receipt.contracts()).normalize();
  }

  private boolean isIntact(Map.Entry<String, String> file) {
    try {
      return ContentHash.ofFile(root.resolve(file.getKey())).equals(file.getValue());
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static Optional<LastRunRecord> read(Path file) {
    try {
      return Files.isRegularFile(file)
          ? LastRunRecord.parse(new String(Files.readAllBytes(file), UTF_8))
          : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /** What cannot be read is never up to date. The loader says what is wrong with a contract. */
  private static Map<String, String> inputsOf(Path contracts) {
    try {
      return ContentHash.ofFilesIn(contracts);
    } catch (IOException unreadable) {
      return Map.of();
    }
  }

  private static String digestOf(Map<String, String> inputs) {
    return inputs.isEmpty() ? "" : ContentHash.ofText(inputs.toString());
  }
}
