package dev.eventwright.internal.tools.scaffold;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.eventwright.EventConsumer;
import dev.eventwright.EventContext;
import dev.eventwright.Trigger;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The pieces of Java source that {@code init} and {@code scaffold} share. */
final class SourceParts {
  static final ClassName ASSERTIONS = ClassName.get("org.junit.jupiter.api", "Assertions");
  static final ClassName LAMBDA_EVENT = ClassName.get("dev.eventwright.testkit", "LambdaEvent");

  private SourceParts() {}

  static AnnotationSpec consumerAnnotation(String operation, @Nullable Trigger trigger) {
    AnnotationSpec.Builder annotation =
        AnnotationSpec.builder(EventConsumer.class).addMember("operation", "$S", operation);
    if (trigger != null) {
      annotation.addMember("trigger", "$T.$L", Trigger.class, trigger.name());
    }
    return annotation.build();
  }

  static MethodSpec.Builder handlerMethod(ClassName event, String parameter) {
    return MethodSpec.methodBuilder("on" + event.simpleName())
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .addParameter(event, parameter)
        .addParameter(EventContext.class, "context");
  }

  /** Returns a test class that has a bus, and the consumer in a field of this name. */
  static TypeSpec.Builder testClass(ClassName consumer, String field) {
    ClassName bus = LAMBDA_EVENT.peerClass("TestBus");
    return TypeSpec.classBuilder(withSuffix(consumer, "Test"))
        .addField(
            FieldSpec.builder(bus, "bus", Modifier.FINAL)
                .addAnnotation(
                    ClassName.get("org.junit.jupiter.api.extension", "RegisterExtension"))
                .initializer("new $T()", bus)
                .build())
        .addField(
            FieldSpec.builder(consumer, field, Modifier.PRIVATE, Modifier.FINAL)
                .initializer("new $T()", consumer)
                .build());
  }

  static MethodSpec.Builder testMethod(String name) {
    return MethodSpec.methodBuilder(name).addAnnotation(ASSERTIONS.peerClass("Test"));
  }

  static ClassName withSuffix(ClassName type, String suffix) {
    return type.peerClass(type.simpleName() + suffix);
  }

  static String text(ClassName beside, TypeSpec.Builder type, boolean asserts) {
    JavaFile.Builder file =
        JavaFile.builder(beside.packageName(), type.build()).skipJavaLangImports(true);
    return (asserts ? file.addStaticImport(ASSERTIONS, "assertEquals") : file).build().toString();
  }

  static String path(ClassName type) {
    return type.canonicalName().replace('.', '/') + ".java";
  }
}
