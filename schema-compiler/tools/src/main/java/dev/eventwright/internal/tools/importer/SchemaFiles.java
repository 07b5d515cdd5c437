package dev.eventwright.internal.tools.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.load.ExternalSchemaFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files to import, and those that their references name by a relative path. */
public final class SchemaFiles {
  /** How a file came to be read. A stronger reason replaces a weaker. */
  enum Reason {
    REFERRED_TO,
    IN_FOLDER,
    NAMED
  }

  /**
   * One file.
   *
   * @param path absolute
   * @param shown the path for messages
   * @param bytes its content, or the schema inside what the registry's API returned
   * @param document null unless it holds one mapping
   * @param registryName the name under which the registry's API returned it
   */
  @SuppressWarnings("ArrayRecordComponent") // Files are told apart by their paths.
  record SchemaFile(
      Path path,
      String shown,
      byte[] bytes,
      @Nullable JsonObject document,
      @Nullable String registryName) {
    Location locationOf(String pointer) {
      return ExternalSchemaFile.locate(shown, bytes, pointer);
    }
  }

  private final Diagnostics diagnostics;
  private final Map<Path, SchemaFile> files = new TreeMap<>();
  private final Map<Path, Reason> reasons = new HashMap<>();
  private final Set<Path> mentioned = new HashSet<>();
  private final Set<Path> broken = new HashSet<>();

  public SchemaFiles(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** Adds a file that the user named, or that is in a folder which they named. */
  public void add(Path file, boolean named) throws IOException {
    if (!ContractLoader.reads(String.valueOf(file.getFileName()))) {
      throw new UsageException(
          file
              + " is not read. Give it a name that ends in .json, .yaml or .yml, and starts with no dot.");
    }
    Path start = file.toAbsolutePath().normalize();
    reasons.merge(
        start,
        named ? Reason.NAMED : Reason.IN_FOLDER,
        BinaryOperator.maxBy(Comparator.naturalOrder()));
    Deque<Path> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      Path path = waiting.remove();
      if (!files.containsKey(path)) {
        SchemaFile read = read(path);
        files.put(path, read);
        List<Path> targets = targetsOf(read);
        mentioned.addAll(targets);
        waiting.addAll(targets);
      }
    }
  }

  Collection<SchemaFile> all() {
    return files.values();
  }

  Reason reasonFor(SchemaFile file) {
    return reasons.getOrDefault(file.path(), Reason.REFERRED_TO);
  }

  /** Returns whether a reference, in this file or another, names it by its path. */
  boolean isMentioned(SchemaFile file) {
    return mentioned.contains(file.path());
  }

  /** Returns whether the file has a syntax error, which is reported already. */
  boolean isBroken(SchemaFile file) {
    return broken.contains(file.path());
  }

  /** Returns the file that a reference names by its path, which may be the one that holds it. */
  @Nullable SchemaFile targetOf(SchemaFile from, String reference) {
    Path target = fileAt(from, reference);
    return reference.startsWith("#") ? from : target == null ? null : files.get(target);
  }

  static boolean isUrl(String reference) {
    return reference.matches("(?is)https?://.*");
  }

  /** Returns the deepest folder that holds every file. */
  Path root() {
    Path root = null;
    for (Path file : files.keySet()) {
      root = root == null ? file.getParent() : root;
      while (root != null && !file.startsWith(root)) {
        root = root.getParent();
      }
      if (root == null) {
        throw new UsageException(
            "The files are on several drives. Import them one drive at a time.");
      }
    }
    if (root == null) {
      throw new UsageException("The folder holds no .json, .yaml or .yml file.");
    }
    return root;
  }

  /** Returns a path from the working folder, if it is below that. */
  static String shown(Path path) {
    Path here = Path.of("").toAbsolutePath();
    return (path.startsWith(here) ? here.relativize(path) : path).toString();
  }

  private SchemaFile read(Path path) throws IOException {
    String shown = shown(path);
    byte[] bytes;
    try (InputStream in = Files.newInputStream(path)) {
      bytes = in.readNBytes(ContractLoader.BYTES_READ);
    }
    JsonObject document = parse(path, shown, bytes);
    String content = document == null ? null : JsonPaths.text(JsonPaths.at(document, "Content"));
    String name = document == null ? null : JsonPaths.text(JsonPaths.at(document, "SchemaName"));
    if (content == null || name == null) {
      return new SchemaFile(path, shown, bytes, document, null);
    }
    byte[] inner = content.getBytes(UTF_8);
    return new SchemaFile(path, shown, inner, parse(path, shown + " Content.json", inner), name);
  }

  private @Nullable JsonObject parse(Path path, String file, byte[] bytes) {
    Diagnostics found = new Diagnostics();
    List<JsonValue> documents = ExternalSchemaFile.parse(file, bytes, found);
    found.errors().forEach(diagnostics::add);
    if (found.hasErrors()) {
      broken.add(path);
    }
    return !found.hasErrors()
            && documents.size() == 1
            && documents.get(0) instanceof JsonObject only
        ? only
        : null;
  }

  /**
   * A reference that names no file is left to the loader, which knows ids and says what is near.
   */
  private static List<Path> targetsOf(SchemaFile file) {
    JsonObject document = file.document();
    List<Path> targets = new ArrayList<>();
    for (String reference : document == null ? List.<String>of() : referencesIn(document)) {
      Stream.ofNullable(fileAt(file, reference)).forEach(targets::add);
    }
    return targets;
  }

  private static @Nullable Path fileAt(SchemaFile from, String reference) {
    // Unlike Path, File takes any text, and just finds nothing there.
    File target =
        new File(from.path().toFile().getParentFile(), ExternalSchemaFile.pathOf(reference));
    return target.isFile() && ContractLoader.reads(target.getName())
        ? target.toPath().normalize()
        : null;
  }

  static List<String> referencesIn(JsonValue schema) {
    List<String> references = new ArrayList<>();
    ExternalSchemaFile.withReferences(
        schema,
        reference -> {
          references.add(reference);
          return reference;
        });
    return references;
  }
}
