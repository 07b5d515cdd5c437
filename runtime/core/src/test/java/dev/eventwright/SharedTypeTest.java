package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Two sources that publish events of one type. */
class SharedTypeTest {
  private final List<String> handled = new ArrayList<>();
  private final PipelineBuilder consumer =
      ConsumerPipeline.builder("audit").environment(Map.of()).deadLetterQueue(letter -> {});

  @Test
  void eachGoesToItsOwnHandlerWhereverItsSourceStands() {
    handle("aws.s3", false);
    handle("aws.ec2", false);

    assertThat(
            process(
                "{'id':'1','detail-type':'Call','detail':{'id':'a'},'source':'aws.ec2'}",
                "{'id':'2','source':'aws.s3','detail-type':'Call','detail':{'id':'b'}}",
                "{'eventType':'Call','eventVersion':'1','payload':{'id':'c'},'source':'aws.ec2'}",
                "{'type':'Call','version':'1','service':'aws.s3','payload':{'id':'d'}}",
                "{'eventType':'Call','eventVersion':'2','source':'aws.s3','payload':{'id':'e'}}",
                "{'eventType':'Call','eventVersion':'1','source':'aws.kms','payload':{'id':'f'}}",
                "{'eventType':'Call','eventVersion':'1','payload':{'id':'g'}}"))
        .containsExactly(
            "HANDLED",
            "HANDLED",
            "HANDLED",
            "HANDLED",
            "UNKNOWN_VERSION",
            "UNKNOWN_TYPE",
            "UNKNOWN_TYPE");
    assertThat(handled).containsExactly("aws.ec2 a", "aws.s3 b", "aws.ec2 c", "aws.s3 d");
  }

  @Test
  void aConsumerOfOneIsNotGivenTheOther() {
    handle("aws.s3", true);

    assertThat(
            process(
                "{'eventType':'Call','eventVersion':'1','payload':{'id':'a'},'source':'aws.ec2'}"))
        .containsExactly("UNKNOWN_TYPE");
  }

  @Test
  void theSourceOfATypeThatIsNotSharedDoesNotCount() {
    handle("aws.s3", false);

    assertThat(process(keyed("renamed"))).containsExactly("HANDLED");
  }

  @Test
  void equalKeysFromTwoSourcesAreNoDuplicates() {
    handle("shop", true);
    handle("till", true);
    consumer.idempotencyStore(new InMemoryIdempotencyStore());

    assertThat(process(keyed("shop"), keyed("till"), keyed("till")))
        .containsExactly("HANDLED", "HANDLED", "DUPLICATE");
  }

  private static String keyed(String source) {
    return "{'eventType':'Call','eventVersion':'1','source':'%s','idempotencyKey':'k','payload':{'id':'a'}}"
        .formatted(source);
  }

  private List<String> process(String... bodies) {
    return consumer.build().process(Stream.of(bodies).map(Message::of).toList()).stream()
        .map(outcome -> outcome.reason().name())
        .toList();
  }

  private void handle(String source, boolean shared) {
    Order.Codec codec =
        new Order.Codec("Call", "1.0.0", source, Transport.SQS) {
          @Override
          public boolean sharesType() {
            return shared;
          }
        };
    consumer.on(codec, (call, context) -> handled.add(source + " " + call.id()));
  }
}
