package dev.eventwright.it;

import com.fasterxml.jackson.databind.JsonNode;
import dev.eventwright.internal.compiler.rules.RuleRegistry;
import dev.eventwright.processor.EventContractsProcessor;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The names that users type outside Java, as this build takes them: one line for each. */
final class PublicNames {
  private final SortedSet<String> names = new TreeSet<>();

  private PublicNames() {}

  static SortedSet<String> ofThisBuild() throws Exception {
    PublicNames found = new PublicNames();
    found.addContractKeys();
    found.addRules();
    found.addGoals();
    found.addCommand("");
    found.addSpringProperties();
    new EventContractsProcessor().getSupportedOptions().forEach(name -> found.add("javac", name));
    Checkout.libraries()
        .forEach(
            library ->
                found.add(
                    "module",
                    Checkout.nameOf(library) + " " + Checkout.javaModuleOf(library).name()));
    return found.names;
  }

  /** {@code EditorSchemaTest} holds this file to what the loader takes. */
  private void addContractKeys() throws Exception {
    JsonNode schema = json("schema-compiler/compiler", "dev/eventwright/contract.schema.json");
    schema.get("properties").fieldNames().forEachRemaining(key -> add("contract", key));
    schema
        .at("/definitions/schema/properties")
        .fieldNames()
        .forEachRemaining(keyword -> add("payload", keyword));
  }

  /** Waivers and {@code eventwright.yaml} name rules, and an unknown one is an error. */
  private void addRules() {
    RuleRegistry.ALL.forEach(rule -> add("rule", rule.name()));
  }

  private void addGoals() throws Exception {
    NodeList mojos =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(built("maven-plugin", "META-INF/maven/plugin.xml").toFile())
            .getElementsByTagName("mojo");
    for (int i = 0; i < mojos.getLength(); i++) {
      Element mojo = (Element) mojos.item(i);
      String goal = "mvn eventwright:" + text(mojo, "goal");
      names.add(goal);
      NodeList parameters = mojo.getElementsByTagName("parameter");
      for (int j = 0; j < parameters.getLength(); j++) {
        Element parameter = (Element) parameters.item(j);
        if (text(parameter, "editable").equals("true")) {
          add(goal, "<" + text(parameter, "name") + ">");
        }
      }
      all("\\$\\{(eventwright\\.[\\w.]+)}", text(mojo, "configuration"))
          .forEach(property -> add(goal, "-D" + property));
    }
  }

  /** The parser writes the help from the same model that it parses by. */
  private void addCommand(String words) {
    String command = "eventwright" + words;
    String help = Tools.eventwright((words + " --help").strip().split(" "));
    names.add(command);
    for (String option : all("(?m)^  (?:-\\w, | {4})(--\\S+)", help)) {
      String flag = option.split("\\[?=")[0];
      add(command, flag.replace("[no-]", ""));
      add(command, flag.replace("[no-]", "no-"));
      all("[=|]([a-z][a-z-]*)(?=\\||$)", option).forEach(value -> add(command, flag + "=" + value));
    }
    for (String list : all("(?m)^Commands:\n((?:  .*\n)+)", help)) {
      all("(?m)^  (\\w[\\w-]*)", list).forEach(name -> addCommand(words + " " + name));
    }
  }

  private void addSpringProperties() throws Exception {
    json("runtime/spring-boot", "META-INF/spring-configuration-metadata.json")
        .get("properties")
        .forEach(property -> add("spring", property.get("name").asText()));
  }

  private void add(String place, String name) {
    names.add(place + " " + name);
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }

  private static String text(Element parent, String tag) {
    return parent.getElementsByTagName(tag).item(0).getTextContent();
  }

  private static JsonNode json(String module, String file) throws Exception {
    return TemplateFile.JSON.readTree(built(module, file).toFile());
  }

  private static Path built(String module, String file) {
    return Checkout.ROOT.resolve(module).resolve("target/classes").resolve(file);
  }
}
