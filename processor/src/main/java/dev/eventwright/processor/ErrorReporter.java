package dev.eventwright.processor;

import java.util.Objects;
import javax.annotation.processing.Messager;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Reports compile errors in one {@code @EventConsumer} class, each at the element that causes it.
 */
final class ErrorReporter {
  private static final String TAG = "[EventConsumer] ";

  private final Messager messager;
  private final TypeElement consumer;
  private boolean any;

  ErrorReporter(Messager messager, TypeElement consumer) {
    this.messager = messager;
    this.consumer = consumer;
  }

  boolean any() {
    return any;
  }

  /** Reports a mistake, with the consumer's name in place of {@code %s}. */
  void error(Element at, String template) {
    report(at, template.replace("%s", consumer.getSimpleName()));
  }

  void report(Element at, String message) {
    any = true;
    messager.printMessage(Diagnostic.Kind.ERROR, TAG + message, at);
  }

  /** Reports a mistake at one member of the annotation. */
  void settingError(String setting, String message) {
    any = true;
    AnnotationMirror annotation =
        Objects.requireNonNull(AnnotationValues.on(consumer, RuntimeTypes.EVENT_CONSUMER));
    messager.printMessage(
        Diagnostic.Kind.ERROR,
        TAG + message,
        consumer,
        annotation,
        AnnotationValues.value(annotation, setting));
  }
}
