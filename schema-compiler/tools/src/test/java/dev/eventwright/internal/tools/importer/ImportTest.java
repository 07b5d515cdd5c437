package dev.eventwright.internal.tools.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.tools.ProjectFixture;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportTest extends ProjectFixture {
  private static final String INTO = " --contracts ~/events";
  private static final String PLAIN = INTO + " --source shop --transport SQS";

  private static final String REGISTRY =
      """
      {"openapi": "3.0.0", "info": {"version": "1.0.0", "title": "ParcelSent"}, "paths": {},
       "components": {"schemas": {
         "AWSEvent": {"type": "object", "x-amazon-events-detail-type": "Parcel Sent",
           "x-amazon-events-source": "shop.parcels",
           "properties": {"detail": {"$ref": "#/components/schemas/ParcelSent"}, "id": {"type": "string"}}},
         "ParcelSent": {"type": "object", "required": ["to"], "properties": {
           "to": {"$ref": "#/components/schemas/Address"}, "inner": {"$ref": "#/components/schemas/ParcelSent"}}},
         "Address": {"type": "object", "properties": {"country": {"enum": ["NO", "010"], "nullable": true}}},
         "Unused": {"type": "string"}}}}
      """;

  private static final String PARCEL =
      """
      eventType: Parcel Sent
      eventVersion: '1.0.0'
      source: shop.parcels
      transport: eventbridge
      envelope: none
      payload:
        type: object
        required: [to]
        properties:
          to: {$ref: '#/$defs/Address'}
          inner: {$ref: '#'}
        $defs:
          Address:
            type: object
            properties:
              country:
                enum: ['NO', '010']
                nullable: true
      """;

  @Test
  void aRegistryDocumentGivesItsDetailAndWhatThatNeeds() throws IOException {
    put("in/a.json", REGISTRY);

    Call call = run("import ~/in/a.json" + INTO);

    assertThat(call)
        .isEqualTo(
            new Call(
                0,
                "",
                "Imported 1 contract into ~/events: 1 file written. Review them, and run check.\n"));
    assertThat(contract("parcel-sent.yaml")).isEqualTo(PARCEL);
    assertThat(generate().failed()).isFalse();
  }

  @Test
  void theRegistrysAnswerGivesTheSameAsPowerShellSavesIt() throws IOException {
    String answer =
        "{\"SchemaName\": \"shop.parcels@ParcelSent\",\r\n\"Content\": "
            + new JsonString(REGISTRY)
            + "}";
    Files.writeString(project.resolve("a.JSON"), "\uFEFF" + answer, StandardCharsets.UTF_16LE);

    run("import ~/a.JSON" + INTO);

    assertThat(contract("parcel-sent.yaml")).isEqualTo(PARCEL);
  }

  @Test
  void aDiscoveredEnvelopeGivesItsPayload() throws IOException {
    put(
        "a.json",
        """
        {"$schema": "http://json-schema.org/draft-04/schema#", "type": "object",
         "x-amazon-events-detail-type": "Order.Paid", "x-amazon-events-source": "orders",
         "properties": {"detail": {"$ref": "#/definitions/Detail"}},
         "definitions": {
           "Detail": {"properties": {"eventType": {}, "eventVersion": {}, "payload": {"$ref": "#/definitions/Payload"}}},
           "Payload": {"type": "object", "required": ["id"]}}}
        """);

    run("import ~/a.json --event-version 2" + INTO);

    assertThat(contract("order-paid-2.0.0.yaml"))
        .endsWith(
            """
            payload:
              $schema: 'http://json-schema.org/draft-04/schema#'
              type: object
              required: [id]
            """);
  }

  @Test
  void aSchemaKeepsItsOwnWordsAndItsValidExamplesBecomeTheContracts() throws IOException {
    put(
        "a.yaml",
        """
        title: shop/cart/emptied
        $id: /shop/cart/emptied/1.10.0
        description: "Two\\nlines: é"
        type: object
        properties:
          price: { type: number, multipleOf: 0.10, format: money, x-team: cart }
        examples: [{ price: 1.50 }, { price: free }]
        """);

    run("import ~/a.yaml" + PLAIN);

    assertThat(contract("shop-cart-emptied-1.10.0.yaml"))
        .isEqualTo(
            """
            eventType: shop.cart.emptied
            eventVersion: '1.10.0'
            source: shop
            transport: sqs
            description: "Two\\nlines: é"
            payload:
              title: shop/cart/emptied
              $id: '/shop/cart/emptied/1.10.0'
              type: object
              properties:
                price:
                  type: number
                  multipleOf: 0.10
                  format: money
                  x-team: cart
              examples:
                - {price: free}
            examples:
              - {price: 1.50}
            """);
  }

  @Test
  void unquotedYamlKeepsItsSpelling() throws IOException {
    put(
        "a.yaml",
        """
        openapi: 3.0.0
        info: { title: AgentSeen, version: 1.10 }
        components:
          schemas:
            Event: { required: [007, 1e3], properties: { 007: {}, 1e3: {} } }
        """);

    run("import ~/a.yaml --source spies" + INTO);

    assertThat(contract("agent-seen-1.10.0.yaml")).contains("required: ['007', '1e3']");
  }

  @ParameterizedTest
  @CsvSource({
    "order.paid.schema.json, order.paid, 1.0.0",
    "OrderPaid-v2.json, OrderPaid, 2.0.0",
    "order_paid/3.1.0.yaml, order_paid, 3.1.0",
    "paid-2-0-1.json, paid, 2.0.1",
    "order-placed/schema.json, order-placed, 1.0.0",
    "placed.2.schema.json, placed, 2.0.0",
    "placed.v2.schema.json, placed, 2.0.0",
    "OrderPlaced/versioned/0.3.0/schema.json, OrderPlaced, 0.3.0",
    "placed/2.json, placed, 2.0.0",
    "v3/placed.json, placed, 3.0.0",
    "sha-256.json, sha-256, 1.0.0",
    "ipv4.json, ipv4, 1.0.0"
  })
  void aFilesNameServesWhereTheSchemaHasNone(String file, String type, String version)
      throws IOException {
    put("in/" + file, "{\"title\": \"An order was paid\", \"type\": \"object\"}");

    run("import ~/in" + PLAIN);

    assertThat(contract(project.resolve("events").toFile().list()[0]))
        .startsWith("eventType: " + type + "\neventVersion: '" + version + "'\n");
  }

  @Test
  void filesThatEventsReferToAreCopiedAndStayOneType() throws IOException {
    put("in/orders/paid.json", "{\"properties\": {\"sum\": {\"$ref\": \"../types/money.yaml\"}}}");
    put("in/orders/due.json", "{\"properties\": {\"sum\": {\"$ref\": \"urn:money\"}}}");
    put("in/orders/sample.json", "{\"eventType\": \"paid\", \"payload\": {}}");
    String money =
        "# Kept.\n$id: urn:money\ntype: object\nproperties: { cents: { type: integer } }\n";
    put("in/types/money.yaml", money);

    Call call = run("import ~/in" + PLAIN);

    assertThat(call.headings())
        .containsExactly("~/in/orders/sample.json:1:1: warning IMPORT_SKIPPED");
    assertThat(call.err()).startsWith("Imported 2 contracts into ~/events: 3 files written.");
    assertThat(contract("types/money.yaml")).isEqualTo(money);
    generate();
    assertThat(project.resolve("out/shop/Paid.java")).content().contains("Money sum");
    assertThat(project.resolve("out/shop/Due.java")).content().contains("Money sum");
  }

  @Test
  void anEventThatAnotherRefersToStaysAFileOfItsOwn() throws IOException {
    put("in/paid.yaml", "properties: { undoes: { $ref: due.yaml } }");
    put("in/due.yaml", "properties: { id: { type: string } }");

    run("import ~/in/paid.yaml ~/in/due.yaml" + PLAIN);

    assertThat(contract("due-event.yaml")).endsWith("payload: {$ref: due.yaml}\n");
    assertThat(generate().failed()).isFalse();
  }

  @Test
  void anErrorPointsIntoTheUsersFileAndTheRestIsImported() throws IOException {
    put("in/good.json", REGISTRY);
    put("in/bad.yaml", "type: object\nproperties:\n  a: { $ref: gone.json }\n");
    put("in/slip.yaml", "type: Object\nproperties: {}\n");
    put("in/torn.json", "{");
    put("list.json", "[]");

    Call call = run("import ~/in ~/list.json" + PLAIN);

    assertThat(call.headings())
        .containsExactly(
            "~/in/bad.yaml:3:14: error REF_NOT_FOUND",
            "~/in/slip.yaml:1:7: error INVALID_VALUE",
            "~/in/torn.json:1:2: error SYNTAX_ERROR",
            "~/list.json:1:1: error IMPORT_NOT_A_SCHEMA");
    assertThat(call.exit()).isEqualTo(1);
    assertThat(call.err())
        .isEqualTo("Imported 1 contract into ~/events: 1 file written. The rest has 4 errors.\n");
    assertThat(project.resolve("events").toFile().list()).containsExactly("parcel-sent.yaml");
  }

  @Test
  void neverReplacesAFileOrRepeatsAContract() throws IOException {
    put("a.json", REGISTRY);
    run("import ~/a.json" + INTO);

    assertThat(run("import ~/a.json" + INTO).err()).contains("0 files written");
    put("events/parcel-sent.yaml", PARCEL + "owner: me\n");
    assertThat(run("import ~/a.json" + INTO).headings())
        .containsExactly("~/events/parcel-sent.yaml:1:1: error IMPORT_CONFLICT");
    assertThat(contract("parcel-sent.yaml")).endsWith("owner: me\n");
    Files.move(project.resolve("events/parcel-sent.yaml"), project.resolve("events/mine.yaml"));
    assertThat(run("import ~/a.json" + INTO).out()).contains("DUPLICATE_CONTRACT");
  }

  @Test
  void otherToolsFilesInAFolderArePassedOver() throws IOException {
    put("in/placed.json", "{\"type\": \"object\"}");
    put("in/package.json", "{\"name\": \"schemas\", \"dependencies\": {\"ajv\": \"8\"}}");
    put("in/ci.yaml", "jobs: {}\n---\nkind: Service");

    Call call = run("import ~/in" + PLAIN);

    assertThat(call.exit()).isZero();
    assertThat(project.resolve("events").toFile().list()).containsExactly("placed.yaml");
  }

  @Test
  void oneDetailTypeFromTwoAwsServicesGivesTwoExternalEvents() throws IOException {
    put("in/s3.json", REGISTRY.replace("shop.parcels", "aws.s3"));
    put("in/ec2.json", REGISTRY.replace("shop.parcels", "aws.ec2").replace("[\"to\"]", "[]"));
    String event = "{\"detail-type\": \"Parcel Sent\", \"source\": \"%s\", \"detail\": {}}\n";
    put(
        "seen.jsonl",
        event.formatted("aws.ec2") + event.formatted("aws.s3") + event.formatted("aws.kms"));

    assertThat(run("import ~/in" + INTO).out()).isEmpty();

    assertThat(contract("s3-parcel-sent.yaml"))
        .contains("external: true\njavaName: S3ParcelSent\n");
    assertThat(run("import ~/in/ec2.json" + INTO).err()).contains("1 contract", "0 files written");
    assertThat(lock().findings()).isEmpty();
    assertThat(run("validate ~/seen.jsonl" + INTO).headings())
        .containsExactly(
            "~/seen.jsonl:2:1: error MESSAGE_INVALID",
            "~/seen.jsonl:3:1: error MESSAGE_UNKNOWN_TYPE");
  }

  @Test
  void asksForWhatAPlainSchemaDoesNotSay() throws IOException {
    put("a.json", "{\"type\": \"object\"}");

    assertThat(run("import ~/a.json" + INTO))
        .isEqualTo(
            new Call(
                2,
                "",
                "eventwright: ~/a.json does not say all that a contract needs. Add --source and --transport.\n"));
  }
}
