package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.spi.Validation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a validator's methods that check a {@code JsonValue} tree, one for each subschema. They
 * cover the rules that cannot be checked while the value is being read, such as {@code not}.
 */
final class SubschemaMethods {
  private static final int LONGEST_STEM = 60;

  private record Rule(String stem, List<Constraint> constraints) {}

  private final ClassName validator;
  private final ValidatorConstants constants;
  private final NameScope stems = NameScope.ofMembers();
  private final Map<String, String> entries = new HashMap<>();
  private final Map<Schema, String> methods = new HashMap<>();
  private final Set<String> calledByCodec = new HashSet<>();
  private final List<Rule> rules = new ArrayList<>();

  SubschemaMethods(ClassName validator, ValidatorConstants constants) {
    this.validator = validator;
    this.constants = constants;
  }

  boolean isEmpty() {
    return rules.isEmpty();
  }

  /** Returns the name of the method that a codec calls for a residual. */
  String entry(String stem, List<Constraint> residual) {
    return entries.computeIfAbsent(stem, unused -> test(stem, residual));
  }

  /** Returns the name of a new method for a codec. */
  String test(String stem, List<Constraint> constraints) {
    String method = add(stem, constraints);
    calledByCodec.add(method);
    return method;
  }

  /** Returns the name of a schema's method, which a codec may then call too. */
  String test(String stem, Schema schema) {
    String method = method(schema, stem);
    calledByCodec.add(method);
    return method;
  }

  /** Returns a statement that checks a value against a schema, or nothing if all values pass. */
  CodeBlock check(@Nullable Schema schema, String stem, String value) {
    if (schema == null || schema.constraints().isEmpty()) {
      return CodeBlock.of("");
    }
    if (schema.constraints().size() == 1
        && schema.constraints().get(0) instanceof Constraint.Ref ref) {
      return checkOnce(ref.target(), value);
    }
    return CodeBlock.builder()
        .addStatement("$L($L, validation)", method(schema, stem), value)
        .build();
  }

  /**
   * Returns a statement for a reference. Many paths can lead to one target, so the runtime caches
   * its result.
   */
  CodeBlock checkOnce(Schema target, String value) {
    String pointer = target.origin().pointer();
    String place = pointer.isEmpty() ? target.origin().file() : pointer;
    String stem = Identifiers.type(place.substring(place.lastIndexOf('/') + 1));
    return CodeBlock.builder()
        .addStatement("validation.apply($L, $T::$L)", value, validator, method(target, stem))
        .build();
  }

  /** Returns an expression for whether a value meets a schema. */
  CodeBlock accepts(Schema schema, String stem, CodeBlock value) {
    return CodeBlock.of("validation.accepts($L, $T::$L)", value, validator, method(schema, stem));
  }

  List<MethodSpec> emit() {
    List<MethodSpec> emitted = new ArrayList<>();
    // Writing one method can add more to the list.
    for (int i = 0; i < rules.size(); i++) {
      Rule rule = rules.get(i);
      MethodSpec.Builder method =
          MethodSpec.methodBuilder("inspect" + rule.stem)
              .addParameter(JavaTypes.JSON_VALUE, "json")
              .addParameter(Validation.class, "validation");
      if (!calledByCodec.contains("inspect" + rule.stem)) {
        method.addModifiers(PRIVATE);
      }
      CodeBlock body =
          SubschemaMethodBody.of(
              rule.constraints,
              new ConstraintChecks(this, constants, rule.stem, Shape.Numeric.Kind.DECIMAL));
      emitted.add(method.addModifiers(STATIC).addCode(body).build());
    }
    return emitted;
  }

  private String method(Schema schema, String stem) {
    return methods.computeIfAbsent(schema, unused -> add(stem, schema.constraints()));
  }

  private String add(String wanted, List<Constraint> constraints) {
    String tail = wanted.substring(Math.max(0, wanted.length() - LONGEST_STEM));
    String stem = stems.claim(Identifiers.capitalized(tail));
    rules.add(new Rule(stem, constraints));
    return "inspect" + stem;
  }
}
