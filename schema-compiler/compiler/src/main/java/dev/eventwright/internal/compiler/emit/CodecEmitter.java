package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.eventwright.Transport;
import dev.eventwright.internal.compiler.emit.GeneratedType.Component;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.shape.EventKeys;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.write.SchemaWriter;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.spi.JsonOutput;
import java.util.stream.Stream;

/**
 * Writes the codec of a top-level type: the class that reads it from JSON and writes it to JSON.
 */
final class CodecEmitter {
  private CodecEmitter() {}

  static TypeSpec.Builder emit(TopLevelType unit, ValidatorEmitter validator) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(unit.codec())
            .addJavadoc(
                "Reads and writes {@link $T}. After a violation, a reader returns null.\n",
                unit.name)
            .addModifiers(FINAL);
    if (usesDeprecated(unit)) {
      type.addAnnotation(JavaTypes.ALLOW_DEPRECATED);
    }
    if (unit.contract == null) {
      type.addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
    } else {
      addContract(unit, unit.contract, type);
    }
    ReaderEmitter reader = new ReaderEmitter(unit, validator);
    unit.declarations.forEach(declaration -> type.addMethod(reader.ofType(declaration)));
    unit.uses.forEach(use -> reader.ofUse(use).ifPresent(type::addMethod));
    WriterEmitter writer = new WriterEmitter(unit, validator);
    unit.declarations.forEach(declaration -> type.addMethod(writer.ofType(declaration)));
    unit.uses.forEach(use -> writer.ofUse(use).ifPresent(type::addMethod));
    unit.declarations.stream()
        .flatMap(declaration -> declaration.components.stream())
        .filter(DefaultValues::needsMethod)
        .forEach(component -> type.addMethod(defaultMethod(component, reader)));
    return type.addFields(reader.constants());
  }

  private static void addContract(TopLevelType unit, Contract contract, TypeSpec.Builder type) {
    GeneratedType event = unit.top();
    type.superclass(ParameterizedTypeName.get(ClassName.get(ContractCodec.class), unit.name))
        .addMethod(
            MethodSpec.constructorBuilder()
                .addStatement(
                    "super($T.class, $S, $S,$W$L,$W$T.$L)",
                    unit.name,
                    contract.eventType(),
                    contract.version(),
                    JavaEscapes.literal(contract.source()),
                    Transport.class,
                    contract.transport().name())
                .build());
    if (!unit.isReadDirectly(event)) {
      type.addMethod(
              RecordEmitter.override("read", unit.name)
                  .addParameter(JsonInput.class, "in")
                  .addStatement("return $L(in)", event.method("read", unit))
                  .build())
          .addMethod(
              RecordEmitter.override("write", TypeName.VOID)
                  .addParameter(unit.name, "event")
                  .addParameter(JsonOutput.class, "out")
                  .addStatement("$L(event, out)", event.method("write", unit))
                  .build());
    }
    if (contract.wireVersion() != null) {
      type.addMethod(
          RecordEmitter.override("wireVersion", JavaTypes.STRING)
              .addStatement("return $L", JavaEscapes.literal(contract.wireVersion()))
              .build());
    }
    if (contract.sharesType()) {
      type.addMethod(
          RecordEmitter.override("sharesType", TypeName.BOOLEAN)
              .addStatement("return true")
              .build());
    }
    type.addMethods(EnvelopeEmitter.methods(contract));
    type.addMethods(KeyEmitter.emit(event, contract));
    VisibilityEmitter.emit(contract).ifPresent(type::addMethod);
    type.addMethod(
        RecordEmitter.override("schemaForSamples", JavaTypes.STRING)
            .addStatement("return $T.json()", unit.schema())
            .build());
  }

  /**
   * Writes the class that holds the payload's schema. A service that draws no samples never loads
   * it.
   */
  static TypeSpec.Builder schema(TopLevelType unit, Contract contract) {
    return TypeSpec.classBuilder(unit.schema())
        .addJavadoc("The schema from which the test kit draws samples of {@link $T}.\n", unit.name)
        .addModifiers(FINAL)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build())
        .addMethod(
            MethodSpec.methodBuilder("json")
                .addModifiers(STATIC)
                .returns(String.class)
                .addStatement(
                    "return $L",
                    JavaEscapes.literal(SchemaWriter.writeForSamples(contract).toString()))
                .build());
  }

  private static MethodSpec defaultMethod(Component component, ReaderEmitter reader) {
    String json = String.valueOf(component.property().defaultValue());
    return MethodSpec.methodBuilder(DefaultValues.methodName(component))
        .addModifiers(STATIC)
        .returns(JavaTypes.plain(component.use().type()))
        .addStatement("$1T in = $1T.of($2L)", JsonInput.class, JavaEscapes.literal(json))
        .addStatement("return $L", reader.readPresent(component.use()))
        .build();
  }

  /** The key methods count too, since a key can be a deprecated property of a shared type. */
  private static boolean usesDeprecated(TopLevelType unit) {
    Stream<Property> own =
        unit.declarations.stream()
            .flatMap(type -> type.components.stream())
            .map(Component::property);
    Stream<Property> inKeys =
        Stream.ofNullable(unit.contract)
            .flatMap(contract -> EventKeys.properties(contract, unit.top().shape));
    return Stream.concat(own, inKeys).anyMatch(property -> property.notes().deprecated());
  }
}
