package dev.eventwright.internal.compiler;

import dev.eventwright.internal.compiler.gate.Baseline;
import dev.eventwright.internal.compiler.gate.LockFolder;
import dev.eventwright.internal.compiler.output.ContentHash;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where the released contracts that the gate compares with come from: the lock, a folder, a jar or
 * a git ref. Nothing is read until the gate needs it.
 */
public sealed interface BaselineSource {
  /** The lock in the contracts folder. */
  BaselineSource LOCK = new Lock();

  /** Reads {@code git:REF}, or the path of a folder or a jar from {@code base}. */
  static BaselineSource parse(String text, Path base) {
    if (text.isBlank() || text.equals("git:")) {
      throw new UsageException("The baseline is empty. Name a folder, a jar or git:REF.");
    }
    if (text.startsWith("git:")) {
      return new GitRef(text.substring("git:".length()));
    }
    try {
      Path path = base.resolve(text);
      if (Files.exists(path)) {
        return Files.isDirectory(path) ? new Folder(path) : new Jar(path);
      }
    } catch (InvalidPathException notAPath) {
      throw missing(text);
    }
    throw missing(text);
  }

  private static UsageException missing(String text) {
    return new UsageException(
        "The baseline " + text + " does not exist. Name a folder, a jar or git:REF.");
  }

  /** Reads the baseline of a contracts folder, whose contracts are {@code loaded}. */
  Baseline read(Path contracts, List<Contract> loaded, Diagnostics diagnostics);

  /** Returns a text that changes whenever the baseline does, if there is a quick way to one. */
  Optional<String> fingerprint() throws IOException;

  /** The versions in {@code events.lock}. */
  record Lock() implements BaselineSource {
    @Override
    public Baseline read(Path contracts, List<Contract> loaded, Diagnostics diagnostics) {
      return LockFolder.read(contracts, loaded, diagnostics).baseline();
    }

    /** Constant, because the lock is in the contracts folder, which every run hashes anyway. */
    @Override
    public Optional<String> fingerprint() {
      return Optional.of("lock");
    }
  }

  /** Another contracts folder. */
  record Folder(Path folder) implements BaselineSource {
    @Override
    public Baseline read(Path contracts, List<Contract> loaded, Diagnostics diagnostics) {
      return Baseline.ofFolder(folder, diagnostics);
    }

    @Override
    public Optional<String> fingerprint() throws IOException {
      return Optional.of(folder + " " + ContentHash.ofPath(folder));
    }
  }

  /** The contracts in a jar. */
  record Jar(Path file) implements BaselineSource {
    @Override
    public Baseline read(Path contracts, List<Contract> loaded, Diagnostics diagnostics) {
      return Baseline.ofArchive(file, diagnostics);
    }

    @Override
    public Optional<String> fingerprint() throws IOException {
      return Optional.of(file + " " + ContentHash.ofPath(file));
    }
  }

  /** The contracts folder at a commit. */
  record GitRef(String ref) implements BaselineSource {
    @Override
    public Baseline read(Path contracts, List<Contract> loaded, Diagnostics diagnostics) {
      try {
        return Baseline.ofGitRef(contracts, ref, diagnostics);
      } catch (IOException failure) {
        throw new UsageException(String.valueOf(failure.getMessage()));
      }
    }

    /** A branch moves without any file of the project changing. */
    @Override
    public Optional<String> fingerprint() {
      return Optional.empty();
    }
  }
}
