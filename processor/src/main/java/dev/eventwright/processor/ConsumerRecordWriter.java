package dev.eventwright.processor;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.palantir.javapoet.ClassName;
import dev.eventwright.processor.ConsumerModel.TableMethod;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * Records what a consumer handles and how, for the tools that run after the compiler. Each consumer
 * has a file of its own, so that an incremental build rewrites only that one.
 */
final class ConsumerRecordWriter {
  private static final String FOLDER = "META-INF/eventwright-consumers/";
  private static final int FORMAT = 1;
  private static final List<String> SETTINGS =
      List.of(
          "maxAttempts",
          "batchConcurrency",
          "idempotency",
          "visibilityHeartbeat",
          "requireDeadLetterQueue");

  private final ProcessingEnvironment environment;
  private final Elements elements;
  private final ConsumerModel consumer;

  ConsumerRecordWriter(ProcessingEnvironment environment, ConsumerModel consumer) {
    this.environment = environment;
    this.elements = environment.getElementUtils();
    this.consumer = consumer;
  }

  String path() {
    return FOLDER + consumer.name().reflectionName() + ".json";
  }

  void write() throws IOException {
    try (OutputStream out =
            environment
                .getFiler()
                .createResource(StandardLocation.CLASS_OUTPUT, "", path(), consumer.type())
                .openOutputStream();
        JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")));
      json.writeStartObject();
      writeClasses(json);
      writeSettings(json);
      writeEvents(json);
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private void writeClasses(JsonGenerator json) throws IOException {
    json.writeNumberField("format", FORMAT);
    json.writeStringField("operation", consumer.operation());
    json.writeStringField("class", consumer.name().reflectionName());
    json.writeStringField("pipeline", consumer.pipelineName().reflectionName());
    for (Map.Entry<String, ClassName> trigger : RuntimeTypes.TRIGGERS.entrySet()) {
      if (trigger.getValue().equals(consumer.trigger())) {
        json.writeStringField("trigger", trigger.getKey());
      }
    }
    // Lambda can start only a class that needs no arguments.
    if (consumer.trigger() != null && consumer.constructor() != null) {
      json.writeStringField("handler", consumer.lambdaName().reflectionName());
    }
    writeTexts(json, "adapters", consumer.adapters().stream().map(ClassName::simpleName).toList());
  }

  private void writeSettings(JsonGenerator json) throws IOException {
    AnnotationMirror annotation =
        Objects.requireNonNull(AnnotationValues.on(consumer.type(), RuntimeTypes.EVENT_CONSUMER));
    for (String setting : SETTINGS) {
      json.writeObjectField(setting, AnnotationValues.plain(annotation, setting));
    }
  }

  private void writeEvents(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("handles");
    for (ConsumerModel.Handler handler : consumer.handlers()) {
      writeEvent(json, handler.declaration());
    }
    json.writeEndArray();
    writeEvents(
        json, "upcasts", consumer.upcasters().stream().map(ConsumerModel.Upcaster::from).toList());
    writeEvents(json, "publishes", PublishedEvents.of(consumer.type()));
    json.writeArrayFieldStart("tables");
    for (TableMethod route : consumer.tableMethods()) {
      json.writeStartObject();
      json.writeStringField("table", route.table());
      writeTexts(json, "kinds", route.kinds());
      json.writeStringField("eventType", route.handler().eventType());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** An event's class does not say its type and major, but its handler interface does. */
  private void writeEvents(JsonGenerator json, String key, List<TypeElement> events)
      throws IOException {
    json.writeArrayFieldStart(key);
    for (TypeElement event : events) {
      TypeElement handler = elements.getTypeElement(event.getQualifiedName() + "Handler");
      if (handler != null) {
        writeEvent(json, handler);
      }
    }
    json.writeEndArray();
  }

  private void writeEvent(JsonGenerator json, TypeElement handler) throws IOException {
    AnnotationMirror handlerOf = AnnotationValues.on(handler, RuntimeTypes.HANDLER_OF);
    if (handlerOf != null) {
      json.writeStartObject();
      for (String key : List.of("eventType", "source", "major", "transport")) {
        json.writeObjectField(key, AnnotationValues.plain(handlerOf, key));
      }
      json.writeEndObject();
    }
  }

  private static void writeTexts(JsonGenerator json, String key, List<String> texts)
      throws IOException {
    json.writeFieldName(key);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }
}
