package dev.eventwright.processor;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.GeneratedSources;
import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.compiler.ProducersRun;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;

/** Turns javac's {@code -A} options and one {@code @EventContracts} into a run of the compiler. */
final class ContractOptions {
  private static final String CONTRACTS = "eventwright.contracts";
  private static final String AGAINST = "eventwright.against";
  private static final String FROZEN = "eventwright.frozen";
  private static final String PRODUCER = "eventwright.producer.";

  private final Map<String, String> options;

  ContractOptions(Map<String, String> options) {
    this.options = options;
  }

  /** Returns the options that are ours. javac warns of any other, such as a misspelt one. */
  Set<String> names() {
    Set<String> names = new TreeSet<>(List.of(CONTRACTS, AGAINST, FROZEN));
    options.keySet().stream().filter(name -> name.startsWith(PRODUCER)).forEach(names::add);
    return names;
  }

  GeneratedSources compile(String packageName, AnnotationMirror annotation) {
    String producer = String.valueOf(AnnotationValues.value(annotation, "producer").getValue());
    List<String> events =
        AnnotationValues.items(annotation, "events").stream().map(String::valueOf).toList();
    if (!producer.isEmpty()) {
      return new ProducersRun(List.of(new ProducerContracts(jarOf(producer), events, packageName)))
          .sources();
    }
    if (!events.isEmpty()) {
      throw new UsageException(
          "`events` picks among another service's contracts. Name that service with `producer`,"
              + " or remove `events`.");
    }
    Path folder =
        path(
            CONTRACTS,
            "the folder of contracts, and make it an input of the build. With Maven, remove this"
                + " annotation and use eventwright-maven-plugin");
    String against = options.get(AGAINST);
    return new CompilerRun(
            folder,
            against == null ? BaselineSource.LOCK : BaselineSource.parse(against, Path.of("")),
            frozen())
        .sources(packageName);
  }

  private Path jarOf(String producer) {
    if (!SourceVersion.isIdentifier(producer)) {
      throw new UsageException(
          "%s cannot be part of an option of javac. Name the producer in letters, digits and _."
              .formatted(Suggestions.quote(producer)));
    }
    return path(PRODUCER + producer, "that producer's jar of contracts");
  }

  private Path path(String option, String wanted) {
    String text = options.get(option);
    if (text == null || text.isBlank()) {
      throw new UsageException("javac has no option -A" + option + ". Set it to " + wanted + ".");
    }
    try {
      return Path.of(text);
    } catch (InvalidPathException notAPath) {
      throw new UsageException("-A" + option + " is not a path. Set it to " + wanted + ".");
    }
  }

  private boolean frozen() {
    if (!options.containsKey(FROZEN)) {
      return CompilerRun.frozenByDefault(System.getenv());
    }
    String text = options.get(FROZEN);
    return switch (text == null ? "true" : text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default ->
          throw new UsageException("-A" + FROZEN + " is " + text + ". Set it to true or false.");
    };
  }
}
