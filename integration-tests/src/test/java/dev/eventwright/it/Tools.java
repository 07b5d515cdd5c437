package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The command line and the JDK's tools, run in this process. */
final class Tools {
  static final String CLASS_PATH = System.getProperty("java.class.path");

  private Tools() {}

  static Command run(String tool, String... arguments) {
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed, true);
    int exit = ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments);
    return new Command(exit, printed.toString().replace("\r\n", "\n"));
  }

  /** Expects the command line to succeed, and returns what it printed. */
  static String eventwright(String... arguments) {
    return run("eventwright", arguments).passed();
  }

  /** Runs {@code infra}, with its output and its lock in the folder of the function's jar. */
  static Command infra(Path contracts, Path settings, Path classes, Path code, String... options) {
    Stream<String> usual =
        Stream.of(
            "infra",
            "--contracts=" + contracts,
            "--settings=" + settings,
            "--classes=" + classes,
            "--code=" + code,
            "--lock=" + code.resolveSibling("infrastructure.lock"),
            "--no-frozen",
            "--out=" + code.getParent());
    return run("eventwright", Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
  }

  /** Compiles the sources under some folders, against the tests' class path. */
  static void compile(List<String> options, Path classes, Path... folders) {
    List<String> words = new ArrayList<>(options);
    words.addAll(List.of("--release", "17", "-cp", CLASS_PATH, "-d", classes.toString()));
    List<String> sources =
        Stream.of(folders)
            .flatMap(folder -> Checkout.filesIn(folder).stream())
            .map(Path::toString)
            .filter(name -> name.endsWith(".java"))
            .toList();
    assertThat(sources).isNotEmpty();
    words.addAll(sources);
    run("javac", words.toArray(String[]::new)).passed();
  }

  /** Does the same with the processor of consumers, which writes its sources beside the classes. */
  static void compileConsumers(Path classes, Path... folders) {
    compile(
        List.of("-processor", "dev.eventwright.processor.EventConsumerProcessor"),
        classes,
        folders);
  }

  static Path jar(Path classes) {
    Path jar = classes.resolveSibling(classes.getFileName() + ".jar");
    run("jar", "-cf", jar.toString(), "-C", classes.toString(), ".").passed();
    return jar;
  }
}
