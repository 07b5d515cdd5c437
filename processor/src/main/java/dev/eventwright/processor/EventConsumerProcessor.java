package dev.eventwright.processor;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.JavaFile;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Writes the routing, the Lambda entry point and the record of each {@code @EventConsumer} class.
 */
@AutoService(Processor.class)
@SupportedAnnotationTypes(RuntimeTypes.EVENT_CONSUMER)
public final class EventConsumerProcessor extends AbstractProcessor {
  /**
   * The consumers to read in a later round. They are kept by name, as an element lasts one round.
   */
  private final Set<String> waiting = new LinkedHashSet<>();

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (round.errorRaised()) {
      return false; // Errors about missing types would only hide the one that caused them.
    }
    Set<TypeElement> consumers = new LinkedHashSet<>();
    for (String name : waiting) {
      consumers.add(Objects.requireNonNull(processingEnv.getElementUtils().getTypeElement(name)));
    }
    waiting.clear();
    for (TypeElement annotation : annotations) {
      for (TypeElement consumer :
          ElementFilter.typesIn(round.getElementsAnnotatedWith(annotation))) {
        if (isChangingThisRound(consumer, round)) {
          waiting.add(consumer.getQualifiedName().toString());
        } else {
          consumers.add(consumer);
        }
      }
    }
    for (TypeElement consumer : consumers) {
      Supertypes supertypes = Supertypes.of(consumer);
      if (supertypes.missing().isEmpty() && hasAllConstants(consumer)) {
        new ConsumerReader(processingEnv, consumer).read(supertypes).ifPresent(this::write);
      } else if (!round.processingOver()) {
        // Another processor may be generating what is missing in this very round.
        waiting.add(consumer.getQualifiedName().toString());
      } else if (!supertypes.missing().isEmpty()) {
        error(
            consumer,
            consumer.getSimpleName()
                + " needs "
                + String.join(" and ", supertypes.missing())
                + ", which does not exist. If that is a handler interface, check its import, and"
                + " that the build generates code from its contract.");
      }
    }
    return false;
  }

  /**
   * Lombok adds constructors in this round, and {@code @EventContracts} the types of fields, such
   * as publishers. Each starts another round, in which they can be seen.
   */
  private static boolean isChangingThisRound(TypeElement consumer, RoundEnvironment round) {
    return consumer.getAnnotationMirrors().stream()
            .anyMatch(mirror -> AnnotationValues.nameOf(mirror).startsWith("lombok."))
        || ElementFilter.packagesIn(round.getRootElements()).stream()
            .anyMatch(root -> AnnotationValues.on(root, RuntimeTypes.EVENT_CONTRACTS) != null);
  }

  /**
   * Returns whether all constants in its annotations exist yet. javac reports any that never do.
   */
  private boolean hasAllConstants(TypeElement consumer) {
    return Stream.concat(
            Stream.of(AnnotationValues.on(consumer, RuntimeTypes.EVENT_CONSUMER)),
            processingEnv.getElementUtils().getAllMembers(consumer).stream()
                .map(member -> AnnotationValues.on(member, RuntimeTypes.ON_TABLE)))
        .allMatch(annotation -> annotation == null || AnnotationValues.isResolved(annotation));
  }

  private void write(ConsumerModel consumer) {
    for (JavaFile file : new ConsumerWriter(processingEnv.getElementUtils(), consumer).files()) {
      try {
        file.writeTo(processingEnv.getFiler());
      } catch (IOException e) {
        error(
            consumer.type(),
            "Cannot write %s (%s). If a class of yours has that name, rename it."
                .formatted(file.typeSpec().name(), e.getMessage()));
      }
    }
    ConsumerRecordWriter record = new ConsumerRecordWriter(processingEnv, consumer);
    try {
      record.write();
    } catch (IOException e) {
      error(consumer.type(), "Cannot write %s (%s).".formatted(record.path(), e.getMessage()));
    }
  }

  private void error(TypeElement consumer, String message) {
    new ErrorReporter(processingEnv.getMessager(), consumer).report(consumer, message);
  }
}
