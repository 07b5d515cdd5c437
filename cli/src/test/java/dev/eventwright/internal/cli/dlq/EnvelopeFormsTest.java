package dev.eventwright.internal.cli.dlq;

import static dev.eventwright.internal.cli.dlq.Dlq.json;
import static dev.eventwright.internal.cli.dlq.Dlq.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.cli.EventwrightTool;
import dev.eventwright.internal.model.json.JsonBuilder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sqs.model.Message;

/** Dead letters that are CloudEvents, bare payloads, or pointers to large events. */
class EnvelopeFormsTest extends SqsFixture {
  static final String FORMS = "src/test/resources/forms";
  static final String PARCEL =
      json(
          "{'id':'3f2b8c1e-5a47-4d0e-9c3a-7b1d2e4f6a80','at':'2026-10-06T12:00:00Z','weight':1,'depot':'d','email':'s3cret'}");
  private static final String MOTO = "EVENTWRIGHT_TEST_MOTO_PORT";

  @Test
  void listsMasksAndFiltersThemAndABarePayloadKeepsItsFirstId() {
    String cloudEvent =
        json("{'specversion':'1.0','id':'c-1','source':'/x','type':'Parcel.Delivered','data':%s}");
    deadLetter(cloudEvent.formatted(PARCEL), "eventwright.messageId", "m-1");
    deadLetter(cloudEvent.formatted("{}").replace("c-1", "c-2"));
    deadLetter(
        PARCEL, "eventwright.attributes", json("{'kind':'lost'}"), "eventwright.messageId", "m-3");
    deadLetter(PARCEL, "eventwright.attributes", json("{'kind':'found'}"));

    Dlq list = withForms("list", "--examples", "2");
    assertThat(list.lines())
        .contains(
            "2 Parcel.Delivered retryable_error: java.io.IOException in billing.orders",
            "1 would stay: invalid today: /id is required (required)",
            "1 Parcel.Lost retryable_error: java.io.IOException in billing.orders",
            "1 would stay: invalid today: it holds no event");
    assertThat(list.out()).contains("\"email\":\"***\"").doesNotContain("s3cret");

    withForms("redrive", "--id", "c-1");
    assertThat(aws.empty(billing).get(0).messageAttributes()).isEmpty();
    withForms("redrive", "--event", "Parcel.Lost");
    assertThat(RedrivePayload.texts(aws.empty(billing).get(0).messageAttributes()))
        .isEqualTo(Map.of("kind", "lost", "eventwright.messageId", "m-3"));
  }

  @Test
  void aBarePayloadThatLooksLikeAnEnvelopeKeepsItsFirstId() {
    String body = json("{'state':'held','type':'ping','version':'1','payload':{}}");
    deadLetter(body, "eventType", "Parcel.Held", "eventwright.messageId", "m-3");

    withForms("redrive", "--event", "Parcel.Held");

    assertThat(RedrivePayload.texts(aws.empty(billing).get(0).messageAttributes()))
        .isEqualTo(Map.of("eventwright.messageId", "m-3"));
  }

  @Test
  void aBarePayloadWithTenAttributesKeepsItsFirstIdToo() {
    String ten =
        "{'a':'1','b':'1','c':'1','d':'1','e':'1','f':'1','g':'1','h':'1','i':'1','kind':'lost'}";
    deadLetter(PARCEL, "eventwright.attributes", json(ten), "eventwright.messageId", "m-3");

    withForms("redrive", "--event", "Parcel.Lost");

    assertThat(RedrivePayload.texts(aws.empty(billing).get(0).messageAttributes()))
        .hasSize(10)
        .containsEntry("eventwright.folded", json("{'eventwright.messageId':'m-3','kind':'lost'}"));
  }

  @Test
  @EnabledIfEnvironmentVariable(named = MOTO, matches = "[0-9]+")
  void aLargeEventIsFetchedOnlyFromANamedBucketAndItsPointerIsSentOn(@TempDir Path folder)
      throws IOException {
    String moto = "http://127.0.0.1:" + System.getenv(MOTO);
    String bucket = "large-" + UUID.randomUUID();
    System.setProperty("aws.endpointUrlS3", moto);
    try (S3Client s3 = S3Client.builder().endpointOverride(URI.create(moto)).build()) {
      s3.createBucket(call -> call.bucket(bucket));
      Path file = folder.resolve("parcel.json");
      Files.writeString(file, PARCEL.replace("s3cret", "x".repeat(1_100_000)));
      assertThat(tool("publish", "Parcel.Sent", file, "--queue", billing, "--large-events", bucket))
          .contains("Published 1");
      Message pointer = aws.empty(billing).get(0);
      Map<String, String> attributes = RedrivePayload.texts(pointer.messageAttributes());
      deadLetter(
          pointer.body(),
          "eventType",
          "Parcel.Sent",
          "eventwright.attributes",
          JsonBuilder.toJson(attributes).toString());
      Files.writeString(
          file, json("{'MessageId':'m','Body':%s}").formatted(quoted(pointer.body())));

      assertThat(tool("validate", file)).contains("which --large-events does not name");
      assertThat(tool("validate", file, "--large-events", "other")).contains("0 valid, 1 not");
      assertThat(tool("validate", file, "--large-events", bucket)).contains("1 valid, 0 not");
      assertThat(withForms("redrive", "--event", "Parcel.Sent").out())
          .contains("not checked: The event is in the bucket " + bucket);
      assertThat(withForms("redrive", "--large-events", "other").exit()).isEqualTo(1);
      assertThat(withForms("redrive", "--large-events", bucket).exit()).isZero();

      Message redriven = aws.empty(billing).get(0);
      assertThat(redriven.body()).isEqualTo(pointer.body()).contains("S3Pointer");
      assertThat(redriven.messageAttributes()).isEqualTo(pointer.messageAttributes());
    } finally {
      System.clearProperty("aws.endpointUrlS3");
    }
  }

  private static String tool(Object... arguments) {
    StringWriter output = new StringWriter();
    String[] words =
        Stream.concat(Stream.of(arguments), Stream.of("--contracts", FORMS))
            .map(String::valueOf)
            .toArray(String[]::new);
    new EventwrightTool().run(new PrintWriter(output), new PrintWriter(output), words);
    return output.toString();
  }

  private Dlq withForms(String command, String... options) {
    return Dlq.run(List.of(command, "--queue", dlq, "--contracts", FORMS), options);
  }
}
