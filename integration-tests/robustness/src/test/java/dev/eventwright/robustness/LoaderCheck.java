package dev.eventwright.robustness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.report.ReportFormat;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A whole build (load, lint, gate, generate) answers with findings and never throws. What it
 * accepts can be locked, and then passes against its own lock.
 */
final class LoaderCheck {
  static final String LOCK_ENTRY =
      "../../schemas-example/src/main/events/events.lock/Payment.Received-1.0.0.lock";

  private static final byte[] MONEY = "{type: object}".getBytes(StandardCharsets.UTF_8);

  private final Path folder;

  LoaderCheck() {
    try {
      folder = Files.createTempDirectory(Files.createDirectories(Fuzz.WORK), "contracts");
      Files.createDirectory(folder.resolve("events.lock"));
      Files.createDirectory(folder.resolve("types"));
      Files.copy(Path.of("src/main/events/types/money.yaml"), folder.resolve("types/money.yaml"));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The first stage alone, which takes many more inputs a second. */
  static void onlyLoad(byte[] contract) {
    Diagnostics findings = new Diagnostics();
    ContractLoader.load(
        Map.of(fileName(contract), contract, "types/money.yaml", MONEY), "", findings);
    requireUsable(findings.sorted());
  }

  void asContract(byte[] contract) throws IOException {
    build(contract, Files.readAllBytes(Path.of(LOCK_ENTRY)));
  }

  void asLockEntry(byte[] entry) throws IOException {
    build(Files.readAllBytes(Path.of("src/test/seeds/contract/keys.yaml")), entry);
  }

  private void build(byte[] contract, byte[] lockEntry) throws IOException {
    Path file = Files.write(folder.resolve(fileName(contract)), contract);
    Path released = Files.write(folder.resolve("events.lock/released.lock"), lockEntry);
    try {
      RunResult built = run(false).sources("example").checked();
      requireUsable(built.findings());
      if (built.failed()) {
        // Most inputs break the released version, and could be locked only as a first release.
        Files.delete(released);
      }
      if (!run(false).lock().failed()) {
        RunResult again = run(true).lock();
        assertEquals("The lock is up to date.", again.summary(), again::toString);
      }
    } finally {
      Files.delete(file);
      try (Stream<Path> entries = Files.list(folder.resolve("events.lock"))) {
        entries.forEach(entry -> entry.toFile().delete());
      }
    }
  }

  private static void requireUsable(List<Diagnostic> findings) {
    for (Diagnostic finding : findings) {
      assertTrue(finding.location().line() >= 1, finding::toString);
      assertTrue(finding.location().column() >= 1, finding::toString);
      assertFalse(finding.message().isBlank(), finding::toString);
    }
    Stream.of(ReportFormat.values()).forEach(format -> format.lines(findings));
  }

  private static String fileName(byte[] contract) {
    return contract.length > 0 && contract[0] == '{' ? "a.json" : "a.yaml";
  }

  private CompilerRun run(boolean frozen) {
    return new CompilerRun(folder, BaselineSource.LOCK, frozen);
  }
}
