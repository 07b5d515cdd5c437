package dev.eventwright.internal.compiler.output;

import dev.eventwright.internal.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Computes the SHA-256 of a text, a file or a folder, from content alone and not from timestamps.
 */
public final class ContentHash {
  private ContentHash() {}

  /** Returns the digest of a text, which is that of a UTF-8 file that holds it. */
  public static String ofText(String text) {
    return Sha256.hex(text);
  }

  /**
   * Returns the digest of a file, or of the name and content of every file below a folder. Hidden
   * folders at its top, such as {@code .git}, are left out.
   */
  public static String ofPath(Path path) throws IOException {
    return Files.isDirectory(path) ? ofText(ofFilesIn(path).toString()) : ofFile(path);
  }

  /** Returns the digest of each of those files, by its path with forward slashes. */
  static Map<String, String> ofFilesIn(Path path) throws IOException {
    Map<String, String> files = new TreeMap<>();
    String separator = path.getFileSystem().getSeparator();
    Files.walkFileTree(
        path,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean hidden = path.relativize(folder).toString().startsWith(".");
            return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            // Reading a pipe would never end.
            files.put(
                path.relativize(file).toString().replace(separator, "/"),
                attributes.isRegularFile() ? ofFile(file) : "");
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  static String ofFile(Path file) throws IOException {
    MessageDigest digest = Sha256.newDigest();
    try (InputStream in = Files.newInputStream(file)) {
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
