package dev.eventwright.internal.tools.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.tools.ProjectFixture;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No file that is made for publishing shows a sensitive example. */
class MaskedExamplesTest extends ProjectFixture {
  @BeforeEach
  void writeContracts() throws IOException {
    put("events/address.yaml", "properties: { street: { type: string, examples: [s3cret-1] } }");
    put(
        "events/order.yaml",
        """
        eventType: Order.Created
        eventVersion: 1.0.0
        source: orders
        transport: sqs
        payload:
          type: object
          properties:
            id: { type: string, examples: [public-1] }
            home: { $ref: address.yaml, x-sensitive: true }
            password: { type: string, examples: [s3cret-2] }
            email: { type: string, format: email }
            cards:
              type: array
              items:
                properties: { pin: { type: string, x-sensitive: true }, kind: { type: string } }
                examples: [{ pin: s3cret-3, kind: public-2 }]
          allOf:
            - properties: { email: { x-sensitive: true } }
            - properties: { email: { examples: [s3cret-4@example.com] } }
        examples:
          - { id: public-3, password: s3cret-5, cards: [{ pin: s3cret-6 }] }
          - { id: invalid-once-masked, email: s3cret-7@example.com }
        """);
  }

  @Test
  void theCatalogMasksThem() throws IOException {
    assertThat(written("catalog", "index.html"))
        .doesNotContain("s3cret")
        .contains("public-1", "public-2", "public-3", "invalid-once-masked");
  }

  @ParameterizedTest
  @CsvSource({"asyncapi, asyncapi.yaml", "json-schema, OrderCreated.schema.json"})
  void anExportMasksThemAndKeepsOnlyValidExamples(String format, String file) throws IOException {
    assertThat(written("export " + format, file))
        .doesNotContain("s3cret", "invalid-once-masked")
        .contains("public-1", "public-2", "public-3", "***");
  }

  private String written(String command, String file) throws IOException {
    Call call = run(command + " --contracts ~/events --out ~/out");
    assertThat(call.exit()).as(call.toString()).isZero();
    return Files.readString(project.resolve("out").resolve(file));
  }
}
