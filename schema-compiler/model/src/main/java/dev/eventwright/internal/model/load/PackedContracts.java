package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Reads the contracts that are packed in a jar. */
public final class PackedContracts {
  /** Where a jar holds its contracts folder. */
  public static final String FOLDER = "META-INF/eventwright/";

  private PackedContracts() {}

  /**
   * Reads the files of a jar's or a zip's contracts folder, as {@link ContractLoader} takes them.
   */
  public static Map<String, byte[]> read(Path archive) throws IOException {
    return read(archive, ContractLoader::reads);
  }

  /** Reads those files of the contracts folder whose path in the jar passes the test. */
  public static Map<String, byte[]> read(Path archive, Predicate<String> isWanted)
      throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = entry.getName();
        if (name.startsWith(FOLDER) && isWanted.test(name)) {
          try (InputStream in = zip.getInputStream(entry)) {
            files.put(name.substring(FOLDER.length()), in.readNBytes(ContractLoader.BYTES_READ));
          }
        }
      }
    } catch (ZipException malformed) {
      throw new IOException(archive + " is not a jar", malformed);
    }
    return files;
  }

  /** Loads the contracts of a jar or a folder of classes. Most have none. */
  public static List<Contract> load(Path library, Diagnostics diagnostics) throws IOException {
    if (Files.isDirectory(library)) {
      Path folder = library.resolve(FOLDER);
      return Files.isDirectory(folder) ? ContractLoader.load(folder, diagnostics) : List.of();
    }
    Map<String, byte[]> files = read(library);
    return files.isEmpty()
        ? List.of()
        : ContractLoader.load(files, library + "!/" + FOLDER, diagnostics);
  }
}
