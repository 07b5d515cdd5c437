package dev.eventwright.internal.compiler.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.model.load.ContractLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** A contracts folder at a commit, read through {@code git} without touching the work tree. */
final class GitFolder {
  /** Links to folders are followed this deep, which also ends a loop of them. */
  private static final int MAX_LINKS = 8;

  private final Path folder;
  private final Map<String, byte[]> files = new TreeMap<>();
  private String path = "";

  private GitFolder(Path folder) {
    this.folder = folder;
  }

  /**
   * Reads the folder. If it did not exist at the ref, it has no files.
   *
   * @throws IOException with the cause and the fix, if git or the ref is missing
   */
  static GitFolder read(Path folder, String ref) throws IOException {
    GitFolder git = new GitFolder(folder);
    String outside =
        folder + " is not in a git repository that git will read. Name another baseline.";
    git.path = git.run(outside, "rev-parse", "--show-prefix").replaceFirst("\r?\n$", "");
    String unknown =
        "git does not know the ref " + ref + ". Correct it or, in a shallow clone, fetch it first.";
    String tree = git.run(unknown, "rev-parse", "--verify", "--end-of-options", ref + "^{tree}");
    Process objects = git.start("cat-file", "--batch", "--follow-symlinks");
    try (OutputStream questions = objects.getOutputStream();
        InputStream answers = objects.getInputStream()) {
      git.add(new Store(tree.strip(), questions, answers), "", 0);
    } finally {
      objects.destroy();
    }
    return git;
  }

  /** Returns the folder's path from the root of the repository. */
  String path() {
    return path;
  }

  Map<String, byte[]> files() {
    return files;
  }

  /** Adds a file, or all in a folder. */
  private void add(Store store, String name, int links) throws IOException {
    Found found = store.find((path + name).replaceFirst("/$", ""));
    if (found.type().equals("blob") && ContractLoader.reads(name)) {
      files.put(name, found.content());
    } else if (found.type().equals("tree") && links <= MAX_LINKS) {
      String failure = "git cannot list " + path + name + ". Check the repository.";
      for (String entry :
          run(failure, "ls-tree", "-r", "-z", "--full-tree", found.id()).split("\0", -1)) {
        String child =
            (name.isEmpty() ? "" : name + "/") + entry.substring(entry.indexOf('\t') + 1);
        boolean link = entry.startsWith("120000");
        if ((link || ContractLoader.reads(child)) && !child.contains("\n")) {
          add(store, child, links + 1);
        }
      }
    }
  }

  private String run(String failure, String... arguments) throws IOException {
    Process git = start(arguments);
    try (InputStream out = git.getInputStream()) {
      String text = new String(out.readAllBytes(), UTF_8);
      if (git.onExit().join().exitValue() != 0) {
        throw new IOException(failure);
      }
      return text;
    }
  }

  private Process start(String... arguments) throws IOException {
    try {
      return Git.start(folder, arguments);
    } catch (IOException missing) {
      throw new IOException(
          "git cannot be run. Put it on the PATH, or name another baseline.", missing);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Found(String id, String type, byte[] content) {}

  /** A running {@code git cat-file}. */
  private record Store(String tree, OutputStream questions, InputStream answers) {
    Found find(String path) throws IOException {
      questions.write((tree + ":" + path + "\n").getBytes(UTF_8));
      questions.flush();
      StringBuilder line = new StringBuilder();
      for (int next = answers.read(); next != '\n'; next = answers.read()) {
        if (next < 0) {
          throw new IOException("git stopped while reading " + path + ". Check the repository.");
        }
        line.append((char) next);
      }
      // "ID TYPE SIZE"; for a link that leads nowhere, "PROBLEM SIZE"; or "QUESTION missing".
      String[] header = line.toString().split(" ", -1);
      String size = header[header.length - 1];
      if (size.equals("missing")) {
        return new Found("", size, new byte[0]);
      }
      long length = Long.parseLong(size);
      byte[] content = answers.readNBytes((int) Math.min(length, ContractLoader.BYTES_READ));
      answers.skipNBytes(length - content.length + 1);
      return new Found(header[0], header[header.length - 2], content);
    }
  }
}
