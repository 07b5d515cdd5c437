package dev.eventwright.internal.tools.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.GeneratedSources;
import dev.eventwright.internal.compiler.gate.GateRule;
import dev.eventwright.internal.tools.ProjectFixture;
import dev.eventwright.internal.tools.export.ExportRun;
import dev.eventwright.internal.tools.input.KnownContracts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AsyncApiImportTest extends ProjectFixture {
  private static final String INTO = " --contracts ~/events";

  @Test
  void eachMessageGetsAContractAndSharedSchemasStayShared() throws IOException {
    put(
        "a.yaml",
        """
        asyncapi: 3.0.0
        info: { title: Web Shop, version: 7.0.0 }
        servers: { broker: { host: localhost, protocol: amqps } }
        channels:
          orders:
            messages:
              placed: { $ref: '#/components/messages/Placed' }
          refunds:
            bindings: { sqs: {} }
            messages:
              Refunded: { payload: { properties: { sum: { $ref: '#/components/schemas/Money' } } } }
        components:
          messages:
            Placed:
              name: order.placed
              traits: [{ name: loses, summary: An order came in. }]
              payload: { $ref: '#/components/schemas/Order' }
              examples: [{ payload: { total: { cents: 5 } } }, { payload: { total: 5 } }]
          schemas:
            Order: { type: object, properties: { total: { $ref: '#/components/schemas/Money' } } }
            Money: { type: object, required: [cents] }
            Unused: { type: string }
        """);

    Call call = run("import ~/a.yaml" + INTO);

    assertThat(call.headings()).containsExactly("~/a.yaml:14:5: warning IMPORT_SKIPPED");
    assertThat(contract("order-placed.yaml"))
        .isEqualTo(
            """
            eventType: order.placed
            eventVersion: '1.0.0'
            source: web-shop
            transport: rabbitmq
            envelope: none
            description: An order came in.
            payload:
              type: object
              properties:
                total: {$ref: 'web-shop-schemas.yaml#/components/schemas/Money'}
            examples:
              - total: {cents: 5}
            """);
    assertThat(contract("refunded.yaml")).contains("transport: sqs");
    assertThat(contract("web-shop-schemas.yaml"))
        .contains("Money:")
        .doesNotContain("Order", "Unused");
    assertThat(generate().failed()).isFalse();
    assertThat(project.resolve("out/shop/Refunded.java")).content().contains("Money sum");
  }

  @Test
  void versionTwoListsMessagesUnderOperationsAndNamesWhatItSkips() throws IOException {
    put(
        "a.yaml",
        """
        asyncapi: 2.6.0
        info: { title: Till }
        servers: { stream: { protocol: kafka }, topics: { protocol: sns } }
        channels:
          sale/{id}/made:
            servers: [topics]
            subscribe:
              message: { payload: { type: object } }
            publish:
              message:
                oneOf:
                  - { name: a, traits: [{ name: Voided }], payload: { type: object } }
                  - { name: Avro, schemaFormat: application/vnd.apache.avro, payload: { type: record } }
                  - { name: Proto, contentType: application/x-protobuf, payload: {} }
                  - { name: List, payload: { type: array } }
                  - { name: Torn, payload: { $ref: '#/gone' } }
        """);

    Call call = run("import ~/a.yaml" + INTO);

    assertThat(project.resolve("events").toFile().list())
        .containsExactlyInAnyOrder("sale-made.yaml", "voided.yaml");
    assertThat(contract("sale-made.yaml")).contains("eventType: sale.made", "transport: sns");
    assertThat(call.out())
        .contains(
            "~/a.yaml:13:13: warning IMPORT_SKIPPED: The message \"Avro\" is not imported: its schema is",
            "\"Proto\" is not imported: it is sent as \"application/x-protobuf\"",
            "\"List\" is not imported: its payload is not an object.",
            "~/a.yaml:16:44: error REF_NOT_FOUND");
  }

  @ParameterizedTest
  @CsvSource({
    "eventType, eventVersion, source, payload, meta",
    "type, version, service, payload, id",
    "type, dataversion, source, data, specversion"
  })
  void anEnvelopeInAMessageFileGivesItsKeysAndItsPayload(
      String type, String version, String source, String payload, String other) throws IOException {
    put(
        "in/message.yaml",
        """
        contentType: application/json
        payload:
          allOf:
            - properties: { %4$s: { required: [id] }, %1$s: { const: order.paid }, %2$s: { enum: ['2.1'] } }
            - properties: { %4$s: { type: object }, %3$s: { const: till }, %5$s: {} }
        examples: [{ payload: { %4$s: { id: 1 } } }]
        """
            .formatted(type, version, source, payload, other));

    run("import ~/in --transport sqs" + INTO);

    assertThat(contract("order-paid-2.1.0.yaml"))
        .contains("source: till\n")
        .endsWith("payload:\n  required: [id]\nexamples:\n  - {id: 1}\n");
  }

  @ParameterizedTest
  @CsvSource({"Café Shop, café-shop", "Cafe\u0301 Shop, café-shop", "Лавка, лавка"})
  void aTitleInAnyScriptNamesTheSource(String title, String source) throws IOException {
    put(
        "a.yaml",
        "asyncapi: 3.0.0\ninfo: {title: %s}\ncomponents: {messages: {message: {payload: {}}}}"
            .formatted(title));

    run("import ~/a.yaml --transport sqs" + INTO);

    assertThat(contract("message.yaml")).contains(source);
  }

  @Test
  void aMessageThatTwoDocumentsUseBelongsToItsSender() throws IOException {
    String document =
        """
        asyncapi: 3.0.0
        info: { title: %s }
        channels: { c: { messages: { m: { $ref: 'common/messages.yaml#/Liked' } } } }
        operations: { o: { action: %s, channel: { $ref: '#/channels/c' } } }
        """;
    put("in/a.yaml", document.formatted("feed", "receive"));
    put("in/b.yaml", document.formatted("likes", "send"));
    put("in/common/messages.yaml", "Liked: { payload: { $ref: 'schemas.yaml#/Like' } }");
    put("in/common/schemas.yaml", "Like: { type: object, properties: { by: { type: string } } }");

    Call call = run("import ~/in --transport sns" + INTO);

    assertThat(call.out()).isEmpty();
    assertThat(call.err()).startsWith("Imported 1 contract");
    assertThat(contract("common/liked.yaml")).contains("source: likes", "schemas.yaml#/Like");
  }

  @Test
  void aUrlIsNeverFetchedAndLeavesItsValueOpen() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String url = "http://127.0.0.1:" + server.getLocalPort() + "/doc.json";
      put(
          "a.yaml",
          "name: Seen\npayload: { properties: { doc: { $ref: '" + url + "#/$defs/a' } } }");

      Call call = run("import ~/a.yaml --source lab --transport sqs" + INTO);

      assertThat(call.out()).contains(url + "\" is not downloaded");
      assertThat(generate().failed()).isFalse();
      assertThat(project.resolve("out/shop/Seen.java")).content().contains("JsonValue doc");
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../../schemas-example/src/main/events",
        "../../schemas-example/recruiting/src/main/events"
      })
  void theExamplesExportedAndImportedAreEqualToTheGate(String original) {
    Path exported = project.resolve("api");
    new ExportRun(KnownContracts.in(List.of(Path.of(original))), exported).asyncApi(null, "1.0.0");

    assertThat(run("import ~/api/asyncapi.yaml" + INTO).out()).isEmpty();

    BaselineSource before = new BaselineSource.Folder(Path.of(original));
    GeneratedSources again =
        new CompilerRun(project.resolve("events"), before, false).sources("shop");
    assertThat(again.checked().findings())
        .filteredOn(found -> found.rule() instanceof GateRule)
        .isEmpty();
    assertThat(again.checked().failed()).isFalse();

    Map<String, String> first =
        new TreeMap<>(new CompilerRun(Path.of(original), before, false).sources("shop").files());
    // These hold the schema as text, where a shared type is named after its file.
    first.keySet().removeIf(file -> file.endsWith("_Schema.java"));
    assertThat(first)
        .isNotEmpty()
        .allSatisfy((file, text) -> assertThat(again.files().get(file)).as(file).isEqualTo(text));
  }
}
