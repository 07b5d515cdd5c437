package dev.eventwright.internal.tools.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.tools.ProjectFixture;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ValidateTest extends ProjectFixture {
  private static final String VALIDATE = "validate --contracts ~/events ~/in";
  private static final String PAYLOAD = "{\"orderId\":\"o-1\",\"total\":1}";
  private static final String GOOD =
      "{\"eventType\":\"Order.Created\",\"eventVersion\":\"1.4.0\",\"payload\":" + PAYLOAD + "}";
  private static final String BAD = GOOD.replace(PAYLOAD, "{\"total\":\"secret\"}");

  @BeforeEach
  void contract() throws IOException {
    put("events/order.yaml", ORDER);
  }

  @Test
  void namesEachFaultAndItsLineAndNoValue() throws IOException {
    put(
        "in/a.jsonl",
        String.join(
            "\r\n",
            "\uFEFF" + GOOD,
            "",
            BAD,
            GOOD.replace("Created", "Creatd"),
            GOOD.replace("1.4.0", "3.0.0"),
            PAYLOAD,
            "secret",
            GOOD));

    Call call = run(VALIDATE);

    assertThat(call.out().lines().filter(line -> !line.startsWith(" ")))
        .containsExactly(
            "~/in/a.jsonl:3:1: error MESSAGE_INVALID: Order.Created 1.0.0: /total must be a number (type).",
            "~/in/a.jsonl:3:1: error MESSAGE_INVALID: Order.Created 1.0.0: /orderId is required (required).",
            "~/in/a.jsonl:4:1: error MESSAGE_UNKNOWN_TYPE: No contract has the event type \"Order.Creatd\".",
            "~/in/a.jsonl:5:1: error MESSAGE_UNKNOWN_VERSION: The message has the version \"3.0.0\", and the contracts have Order.Created 1.x.",
            "~/in/a.jsonl:6:1: error MESSAGE_UNREADABLE: The message is not an event: it has no eventType.",
            "~/in/a.jsonl:7:8: error MESSAGE_UNREADABLE: The file is not JSON here. The rest of it is not read.");
    assertThat(call.out()).doesNotContain("secret").contains("Did you mean \"Order.Created\"?");
    assertThat(call.err()).isEqualTo("Checked 6 messages: 1 valid, 5 not.\n");
    assertThat(call.exit()).isEqualTo(1);
  }

  @Test
  void findsMessagesAsBrokersAndLambdaPrintThem() throws IOException {
    JsonString body = new JsonString(GOOD);
    put("in/list.json", "[" + GOOD + ",\n" + body + "]");
    put("in/sqs-cli.json", "{\"Messages\":[{\"MessageId\":\"1\",\"Body\":" + body + "}]}");
    put("in/sqs.json", "{\"Records\":[{\"messageId\":\"1\",\"body\":" + body + "}]}");
    put("in/sns.json", "{\"Records\":[{\"Sns\":{\"Message\":" + body + "}}]}");
    put("in/rabbit.json", "[{\"payload\":" + body + ",\"payload_encoding\":\"string\"}]");
    put("in/bus.json", "{\"detail-type\":\"Order.Created\",\"detail\":" + PAYLOAD + "}");
    put("in/other.json", GOOD.replace("Order", "Parcel"));
    put("in/notes.txt", "Not read.");
    Files.writeString(
        project.resolve("in/powershell.JSON"), "\uFEFF" + GOOD, StandardCharsets.UTF_16LE);

    assertThat(run(VALIDATE + " --skip-unknown"))
        .isEqualTo(new Call(0, "", "Checked 9 messages: 8 valid, 0 not, 1 skipped.\n"));
  }

  @Test
  void barePayloadsNeedTheirEventAndMeetJavasRanges() throws IOException {
    put("events/order2.yaml", ORDER.replace("1.0.0", "2.0.0").replace("number", "integer"));
    put("in/a.json", PAYLOAD + "\n" + PAYLOAD.replace(":1}", ":9223372036854775808}"));

    assertThat(run(VALIDATE + " --event Order.Created").err())
        .contains("Order.Created@1 or Order.Created@2");
    assertThat(run(VALIDATE + " --event Order.Created@2 --format json").out())
        .contains("\"line\":2", "Order.Created 2.0.0: /total", "(range)")
        .containsOnlyOnce("MESSAGE_INVALID");
  }

  @Test
  void aBarePayloadThatLooksLikeAnEnvelopeIsReadAsAConsumerReadsIt() throws IOException {
    put(
        "events/hook.yaml",
        """
        eventType: Hook.Called
        eventVersion: 1.0.0
        source: partner
        transport: sqs
        envelope: none
        payload:
          type: object
          required: [service, payload]
          properties:
            service: { type: string }
            payload: { type: object, required: [n], properties: { n: { type: integer } } }
        """);
    String hook = "{'type':'ping','version':'1','service':'s','payload':{'n':1}}";
    put("in/a.jsonl", (hook + "\n" + hook.replace("'n'", "'m'")).replace('\'', '"'));

    // Only what the contract refuses is taken for an envelope.
    assertThat(run(VALIDATE).headings())
        .containsExactly("~/in/a.jsonl:2:1: error MESSAGE_UNKNOWN_TYPE");
  }

  @Test
  void aCloudEventIsAContractsWholePayloadOnlyIfThatListsItsMembers() throws IOException {
    put("events/order.yaml", ORDER.replace("payload:", "envelope: none\npayload:"));
    String event = "{'specversion':'1.0','id':'c','source':'/x','type':'Order.Created','data':%s}";
    put("in/a.json", event.replace('\'', '"').formatted(PAYLOAD));

    assertThat(run(VALIDATE)).isEqualTo(new Call(0, "", "Checked 1 message: 1 valid, 0 not.\n"));
  }

  @Test
  void anEmptyCaptureIsNoSuccess() throws IOException {
    put("in/a.json", "[]");

    assertThat(run(VALIDATE))
        .isEqualTo(
            new Call(2, "", "eventwright: The input holds no message, so nothing was checked.\n"));
  }

  @Test
  void refusesNestingPastTheLimit() throws IOException {
    put("in/a.json", "[".repeat(100_000));

    assertThat(run(VALIDATE).out()).contains("MESSAGE_UNREADABLE: The file is past a limit");
  }
}
