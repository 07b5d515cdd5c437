package dev.eventwright.internal.tools.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.tools.input.KnownContracts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A folder in which Node finds the tools that CI installs. */
record NodeProject(Path folder) {
  static final String MODULES = "EVENTWRIGHT_TEST_NODE_MODULES";
  static final String ABSENT = "needs Node's tools: run under .ci/with-servers";
  static final Path SHOP = Path.of("../../schemas-example/src/main/events");
  static final Path RECRUITING = Path.of("../../schemas-example/recruiting/src/main/events");
  static final Path RESOURCES = Path.of("src/test/resources/export");

  /** Returns a folder's contracts and schemas, by path. */
  static Map<String, String> filesIn(Path contracts) {
    Map<String, String> files = new TreeMap<>();
    ContractLoader.readFolder(contracts, new Diagnostics())
        .forEach((path, bytes) -> files.put(path, new String(bytes, UTF_8)));
    return files;
  }

  ExportRun export(Map<String, String> contracts) throws IOException {
    for (Map.Entry<String, String> file : contracts.entrySet()) {
      Path path = folder.resolve("contracts").resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    return new ExportRun(KnownContracts.in(List.of(folder.resolve("contracts"))), folder);
  }

  List<String> runScript(String name) throws Exception {
    Files.copy(RESOURCES.resolve(name), folder.resolve(name));
    return run("node " + name);
  }

  List<String> run(String command) throws Exception {
    Path modules =
        Files.createSymbolicLink(folder.resolve("node_modules"), Path.of(System.getenv(MODULES)));
    Process process =
        new ProcessBuilder(command.split(" "))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    int exit = process.waitFor();
    Files.delete(modules);
    assertThat(exit).as(output).isZero();
    return output.lines().toList();
  }
}
