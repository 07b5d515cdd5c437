package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Regex;
import dev.eventwright.internal.model.shape.Shape.Numeric;
import dev.eventwright.internal.text.EcmaPatterns;
import dev.eventwright.spi.PayloadValues;
import dev.eventwright.spi.TextPattern;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The constants of one generated validator, such as patterns and decimal limits. Equal ones are
 * declared once, and named after their first use.
 */
final class ValidatorConstants {
  private final NameScope names = NameScope.ofConstants();
  private final Map<Object, FieldSpec> fields = new LinkedHashMap<>();

  Collection<FieldSpec> fields() {
    return fields.values();
  }

  String pattern(Regex regex, String use) {
    String source = regex.source();
    return constant(
        regex,
        ClassName.get(TextPattern.class),
        use + " pattern",
        () ->
            EcmaPatterns.isSimple(source)
                ? CodeBlock.of("$T.simple($L)", TextPattern.class, JavaEscapes.literal(source))
                : CodeBlock.of(
                    "$T.regex($L,$W$L)",
                    TextPattern.class,
                    JavaEscapes.literal(source),
                    JavaEscapes.literal(EcmaPatterns.toJava(source))));
  }

  String decimal(BigDecimal value, String use) {
    return constant(
        value,
        ClassName.get(BigDecimal.class),
        use,
        () -> NumberLiterals.of(Numeric.Kind.DECIMAL, value));
  }

  String values(Set<JsonValue> values, String use) {
    String json = new JsonValue.JsonArray(List.copyOf(values)).toString();
    return constant(
        json,
        ParameterizedTypeName.get(Set.class, JsonValue.class),
        use + " values",
        () -> CodeBlock.of("$T.setOf($L)", PayloadValues.class, JavaEscapes.literal(json)));
  }

  private String constant(Object key, TypeName type, String use, Supplier<CodeBlock> initializer) {
    return fields
        .computeIfAbsent(
            key,
            unused ->
                FieldSpec.builder(
                        type, names.claim(Identifiers.constant(use)), PRIVATE, STATIC, FINAL)
                    .initializer(initializer.get())
                    .build())
        .name();
  }
}
