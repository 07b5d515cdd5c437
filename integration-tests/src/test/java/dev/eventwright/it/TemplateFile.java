package dev.eventwright.it;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** A template that {@code infra} has written. */
record TemplateFile(Path file) {
  static final ObjectMapper JSON = new ObjectMapper();

  /** What the Maven goal wrote in this build. */
  static final TemplateFile EXAMPLE =
      new TemplateFile(Checkout.ROOT.resolve("schemas-example/target/eventwright/template.yaml"));

  private static final Map<String, TemplateFile> WRITTEN = new HashMap<>();
  private static final Path EVENTS = Path.of("src/it/warehouse/events");
  private static Path classes;

  /** Returns the template of {@code src/it/warehouse}, which has every trigger. */
  static TemplateFile warehouse() throws IOException {
    return warehouse("infrastructure");
  }

  /** Does the same with another of its settings files. */
  static synchronized TemplateFile warehouse(String settings) throws IOException {
    if (!WRITTEN.containsKey(settings)) {
      Path out = Files.createTempDirectory(Path.of("target"), settings).toAbsolutePath();
      infra(Path.of("src/it/warehouse", settings + ".yaml"), out).passed();
      WRITTEN.put(settings, new TemplateFile(out.resolve("template.yaml")));
    }
    return WRITTEN.get(settings);
  }

  /** Returns templates that use every kind of resource and setting between them. */
  static Map<String, TemplateFile> all() throws IOException {
    return Map.of(
        "example", EXAMPLE,
        "warehouse", warehouse(),
        "estate", warehouse("estate"),
        "existing", warehouse("existing"));
  }

  /** Runs the command line on the warehouse's consumers, with its lock in the output folder. */
  static synchronized Command infra(Path settings, Path out, String... options) throws IOException {
    if (classes == null) {
      Path sources = Files.createTempDirectory(Path.of("target"), "warehouse").toAbsolutePath();
      Tools.eventwright(
          "generate",
          "--contracts=" + EVENTS,
          "--out=" + sources,
          "--package=warehouse.events",
          "--no-frozen");
      Tools.compileConsumers(sources.resolve("classes"), Path.of("src/it/warehouse/java"), sources);
      classes = sources.resolve("classes");
    }
    Path consumers = out.resolve("classes");
    Checkout.copyFolder(classes, consumers);
    if (settings.endsWith("estate.yaml")) {
      // These two read the enhanced bus.
      for (Path file : Checkout.filesIn(consumers)) {
        if (file.getFileName().toString().matches(".*(Tracking|Scanning).*")) {
          Files.delete(file);
        }
      }
    }
    return Tools.infra(EVENTS, settings, consumers, out.resolve("warehouse.jar"), options);
  }

  /** Returns the manifest that was written with it. */
  ObjectNode manifest() throws IOException {
    return (ObjectNode) JSON.readTree(file.resolveSibling("manifest.json").toFile());
  }

  static JsonNode yaml(Path file) {
    return JSON.valueToTree(
        new Load(LoadSettings.builder().build()).loadFromString(Checkout.read(file)));
  }

  /** Returns the resources whose type matches a regular expression, by their ids. */
  Map<String, JsonNode> resources(String types) {
    Map<String, JsonNode> resources = new TreeMap<>();
    for (Map.Entry<String, JsonNode> resource : yaml(file).get("Resources").properties()) {
      if (resource.getValue().get("Type").asText().matches(types)) {
        resources.put(resource.getKey(), resource.getValue());
      }
    }
    return resources;
  }
}
