package dev.eventwright.internal.compiler;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.compiler.output.ContentHash;
import dev.eventwright.internal.model.contract.Schema;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A hash of the compiler's own jars, so that a new compiler regenerates sources. The version number
 * would not do, because all snapshot builds share one.
 */
final class CompilerFingerprint {
  /** Empty under a class loader that does not say where its classes come from. */
  static final Optional<String> DIGEST = digest();

  private CompilerFingerprint() {}

  private static Optional<String> digest() {
    try {
      Set<Path> jars = new LinkedHashSet<>();
      // One class from each jar that affects the output: compiler, model and core.
      for (Class<?> type : List.of(CompilerFingerprint.class, Schema.class, JsonValue.class)) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        if (source == null || source.getLocation() == null) {
          return Optional.empty();
        }
        jars.add(Path.of(source.getLocation().toURI()));
      }
      StringBuilder digest = new StringBuilder();
      for (Path jar : jars) {
        digest.append(ContentHash.ofPath(jar));
      }
      return Optional.of(digest.toString());
    } catch (IOException | URISyntaxException | FileSystemNotFoundException unknown) {
      return Optional.empty();
    }
  }
}
