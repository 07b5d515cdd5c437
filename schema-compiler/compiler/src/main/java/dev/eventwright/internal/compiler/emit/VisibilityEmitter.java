package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.sensitive.PayloadPosition;
import dev.eventwright.spi.PointerVisibility;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a codec's {@code visibility} method, which keeps the inside of a sensitive value out of a
 * violation's pointer. It depends on the position alone, so it holds whichever rule fails.
 */
final class VisibilityEmitter {
  /** These keep the method within the JVM's limit on its size. Past them, it hides more. */
  private static final int MAX_POSITIONS = 200;

  private static final int MAX_LABELS = 1000;

  private static final CodeBlock SHOWN = constant("SHOWN");
  private static final CodeBlock HIDDEN_BELOW = constant("HIDDEN_BELOW");
  private static final CodeBlock HIDDEN = constant("HIDDEN");

  /**
   * The positions that have something sensitive below them. Generated code knows each by its index.
   */
  private final List<PayloadPosition> positions = new ArrayList<>();

  private int labels;

  private VisibilityEmitter() {}

  /** Returns the method, unless nothing in the payload is sensitive. */
  static Optional<MethodSpec> emit(Contract contract) {
    PayloadPosition root = PayloadPosition.of(contract.payload());
    if (!root.holdsSensitive()) {
      return Optional.empty();
    }
    return Optional.of(
        RecordEmitter.override("visibility", TypeName.INT)
            .addParameter(int.class, "position")
            .addParameter(String.class, "step")
            .addCode("return $L", new VisibilityEmitter().body(root))
            .build());
  }

  private CodeBlock body(PayloadPosition root) {
    positions.add(root);
    List<CodeBlock> switches = new ArrayList<>();
    // Writing one position finds more.
    while (switches.size() < positions.size()) {
      switches.add(switchOnStep(positions.get(switches.size())));
    }
    if (switches.size() == 1) {
      return switches.get(0);
    }
    CodeBlock.Builder code = CodeBlock.builder().add("switch (position) {\n").indent();
    for (int i = 0; i < switches.size(); i++) {
      code.add("case $L -> $L", i, switches.get(i));
    }
    return code.add("default -> $L;\n", HIDDEN).unindent().add("};\n").build();
  }

  private CodeBlock switchOnStep(PayloadPosition position) {
    // Only the payload itself can be sensitive here. Its declared names are still safe to show.
    boolean sensitive = position.isSensitive();
    CodeBlock others =
        sensitive || position.hasSensitiveNames() ? HIDDEN : resultFor(position.otherSteps());
    Map<CodeBlock, List<CodeBlock>> stepsByResult = new LinkedHashMap<>();
    for (String step : position.namedSteps()) {
      CodeBlock result = sensitive ? HIDDEN_BELOW : resultFor(position.step(step));
      if (!result.equals(others)) {
        if (++labels > MAX_LABELS || step.length() > ClassFileLimits.LONGEST_NAME) {
          return CodeBlock.of("$L;\n", HIDDEN);
        }
        stepsByResult
            .computeIfAbsent(result, unused -> new ArrayList<>())
            .add(JavaEscapes.literal(step));
      }
    }
    if (stepsByResult.isEmpty()) {
      return CodeBlock.of("$L;\n", others);
    }
    CodeBlock.Builder code = CodeBlock.builder().add("switch (step) {\n").indent();
    stepsByResult.forEach(
        (result, steps) ->
            code.addStatement("case $L -> $L", CodeBlock.join(steps, ",$W"), result));
    return code.addStatement("default -> $L", others).unindent().add("};\n").build();
  }

  private CodeBlock resultFor(PayloadPosition position) {
    if (position.isSensitive()) {
      return HIDDEN_BELOW;
    } else if (!position.holdsSensitive()) {
      return SHOWN;
    } else if (!positions.contains(position)) {
      if (positions.size() == MAX_POSITIONS) {
        return HIDDEN_BELOW;
      }
      positions.add(position);
    }
    return CodeBlock.of("$L", positions.indexOf(position));
  }

  private static CodeBlock constant(String name) {
    return CodeBlock.of("$T.$L", PointerVisibility.class, name);
  }
}
