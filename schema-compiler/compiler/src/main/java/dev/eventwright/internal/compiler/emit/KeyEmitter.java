package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.eventwright.internal.compiler.emit.GeneratedType.Arm;
import dev.eventwright.internal.compiler.emit.GeneratedType.Component;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.EventKeys;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.spi.PayloadValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes the methods that take an ordering key or an idempotency key from an event. */
final class KeyEmitter {
  private KeyEmitter() {}

  static List<MethodSpec> emit(GeneratedType event, Contract contract) {
    List<MethodSpec> methods = new ArrayList<>();
    if (contract.orderingKey() != null) {
      List<String> fields = List.of(contract.orderingKey());
      boolean hashed = EventKeys.isSensitive(contract, event.shape, fields);
      methods.add(method(event, "orderingKey", fields, hashed));
    }
    List<String> fields = contract.idempotencyKey();
    if (!fields.isEmpty()) {
      boolean hashed = EventKeys.isSensitive(contract, event.shape, fields);
      methods.add(method(event, "idempotencyKey", fields, hashed));
      if (hashed) {
        methods.add(method(event, "plainIdempotencyKey", fields, false));
      }
    }
    return methods;
  }

  private static MethodSpec method(
      GeneratedType event, String name, List<String> fields, boolean hashed) {
    MethodSpec.Builder method =
        RecordEmitter.override(name, JavaTypes.STRING).addParameter(event.name, "event");
    if (event.arms.isEmpty()) {
      return method.addStatement("return $L", key(event, "event", fields, hashed)).build();
    }
    for (Arm arm : event.arms) {
      GeneratedType record = Objects.requireNonNull(arm.use().declared());
      method
          .beginControlFlow("if (event instanceof $T variant)", arm.type())
          .addStatement("return $L", key(record, arm.unwrap("variant"), fields, hashed))
          .endControlFlow();
    }
    return method.addStatement("return null").build();
  }

  private static CodeBlock key(
      GeneratedType record, String variable, List<String> fields, boolean hashed) {
    CodeBlock parts =
        fields.stream()
            .map(field -> part(record, variable, field))
            .collect(CodeBlock.joining(",$W"));
    CodeBlock key = CodeBlock.of("$T.key($L)", PayloadValues.class, parts);
    return hashed ? CodeBlock.of("$T.hashed($L)", PayloadValues.class, key) : key;
  }

  private static CodeBlock part(GeneratedType record, String variable, String field) {
    CodeBlock.Builder value = CodeBlock.builder().add("$L", variable);
    GeneratedType owner = record;
    for (Property step : EventKeys.find((RecordShape) record.shape, field)) {
      Component component = Objects.requireNonNull(owner).component(step);
      Shape shape = component.use().shape();
      value.add(".$L()", component.name());
      if (shape instanceof EnumShape) {
        value.add(".value()");
      } else if (shape instanceof Shape.Text text && text.kind() == Shape.Text.Kind.BYTES) {
        value.add(".toBase64()");
      }
      owner = component.use().declared();
    }
    return value.build();
  }
}
