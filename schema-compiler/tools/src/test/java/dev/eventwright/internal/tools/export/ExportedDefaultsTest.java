package dev.eventwright.internal.tools.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.emit.ReleasedApis;
import dev.eventwright.internal.compiler.emit.Sources;
import dev.eventwright.internal.compiler.emit.TypeNames;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExportedDefaultsTest {
  @Test
  void everyExportLeavesOutTheDefaultsThatJavaIgnores() {
    String payload =
        """
        type: object
        properties:
          day: {type: string, format: date, default: 14/03/2026}
          note: {type: [string, 'null'], x-keep-null: true, default: blank}
          unit: {type: string, default: gram}
        """;
    Sources sources = Sources.of(Map.of("order.yaml", Sources.contract("Order.Placed", payload)));
    TypeNames names = TypeNames.of(sources.contracts(), ReleasedApis.NONE, new Diagnostics());

    assertThat(
            List.of(
                JsonSchemaWriter.write(names).toString(),
                AsyncApiWriter.write(names, null, "1"),
                TypeScriptWriter.write(names)))
        .allSatisfy(
            text -> assertThat(text).contains("gram").doesNotContain("14/03/2026", "blank"));
  }
}
