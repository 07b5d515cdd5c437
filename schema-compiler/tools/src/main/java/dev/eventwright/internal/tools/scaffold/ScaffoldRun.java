package dev.eventwright.internal.tools.scaffold;

import com.palantir.javapoet.ClassName;
import dev.eventwright.Trigger;
import dev.eventwright.internal.compiler.PackageNames;
import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.TransportTable;
import dev.eventwright.internal.compiler.emit.JavaGenerator;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * Writes the skeleton of a consumer, and its test, among a user's sources.
 *
 * @param producers the project's own contracts and those of its producers; the first with the event
 *     counts
 * @param eventsPackage the package of the project's own generated types. By default the consumer
 *     goes into the one above it
 */
public record ScaffoldRun(
    List<ProducerContracts> producers, String eventsPackage, Path sources, Path tests) {
  /**
   * Writes both files, or neither if one exists.
   *
   * @param className the consumer's name, with or without a package, or null for the default
   * @param lambda whether it gets the trigger of the event's transport. A table's always does
   */
  public RunResult write(@Nullable String eventType, @Nullable String className, boolean lambda) {
    try {
      Set<String> known = new TreeSet<>();
      for (ProducerContracts producer : producers) {
        Diagnostics diagnostics = new Diagnostics();
        List<Contract> contracts = producer.source().load(diagnostics);
        Map<Contract, ClassName> types =
            JavaGenerator.eventTypes(contracts, producer.packageName(), diagnostics);
        if (diagnostics.hasErrors()) {
          return RunResult.of(diagnostics.errors(), "");
        }
        contracts.forEach(contract -> known.add(contract.eventName()));
        types.keySet().removeIf(contract -> !contract.eventName().equals(eventType));
        if (!types.isEmpty()) {
          List<ClassName> majors = new ArrayList<>(types.values());
          ClassName consumer = consumerName(className, majors.get(0));
          return write(new ConsumerSkeleton(consumer, majors, trigger(types.keySet(), lambda)));
        }
      }
      String listing = "The events are " + String.join(", ", known) + ".";
      throw new UsageException(
          eventType == null
              ? "Name the event to handle. " + listing
              : "There is no event %s. %s"
                  .formatted(
                      Suggestions.quote(eventType),
                      Suggestions.didYouMean(eventType, known, listing)));
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
  }

  private RunResult write(ConsumerSkeleton skeleton) throws IOException {
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(sources.resolve(skeleton.consumerPath()), skeleton.consumerSource());
    files.put(tests.resolve(skeleton.testPath()), skeleton.testSource());
    List<Path> written = NewFiles.write(files, "Choose another class name.");
    String summary = "Wrote %s and %s.".formatted(written.get(0), written.get(1));
    return new RunResult(List.of(), summary, written, "");
  }

  private ClassName consumerName(@Nullable String chosen, ClassName event) {
    String name = chosen != null ? chosen : event.simpleName() + "Consumer";
    int dot = name.lastIndexOf('.');
    String simpleName = name.substring(dot + 1);
    // The capital also rules out `record` and its like, and a name that ends in ".java".
    if (!SourceVersion.isName(name) || Character.isLowerCase(simpleName.codePointAt(0))) {
      throw new UsageException(
          Suggestions.quote(name)
              + " is not a usable class name. Use one such as Billing or com.example.Billing.");
    }
    String packageName =
        dot < 0 ? eventsPackage.replaceFirst("\\.[^.]*$", "") : name.substring(0, dot);
    PackageNames.check(packageName);
    return ClassName.get(packageName, simpleName);
  }

  /** Prefers a trigger that the transport invokes directly to one that needs a queue between. */
  private static @Nullable Trigger trigger(Set<Contract> majors, boolean lambda) {
    Set<Trigger> common = EnumSet.allOf(Trigger.class);
    majors.forEach(major -> common.retainAll(TransportTable.triggersOf(major.transport())));
    if (!lambda && !common.contains(Trigger.DYNAMODB_STREAM)) {
      return null;
    }
    if (common.isEmpty()) {
      throw new UsageException(
          "No one Lambda trigger carries %s. Leave the option lambda out."
              .formatted(majors.iterator().next().eventType()));
    }
    return common.stream()
        .filter(trigger -> trigger != Trigger.SQS)
        .findFirst()
        .orElse(Trigger.SQS);
  }
}
