package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;
import dev.eventwright.Trigger;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.tools.consumers.ConsumerRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each function the address of what it publishes to, and the permission to do so. */
final class PublishPermissions {
  private final Template template;
  private final ContractIndex events;
  private final BusesAndTopics channels;
  private final List<DeployedConsumer> consumers;

  PublishPermissions(
      Template template,
      ContractIndex events,
      BusesAndTopics channels,
      List<DeployedConsumer> consumers) {
    this.template = template;
    this.events = events;
    this.channels = channels;
    this.consumers = consumers;
  }

  /**
   * Something that publishes.
   *
   * @param id what its resources' names start with
   * @param name what descriptions call it
   * @param subject what findings call it
   * @param location where its events are listed
   */
  record Publisher(String id, String name, String subject, Location location) {}

  List<Contract> publishedBy(DeployedConsumer consumer) {
    return consumer.settings().has("publishes")
        ? events.named(consumer.settings(), "publishes")
        : events.of(consumer.record().publishes(), consumer.record());
  }

  void grant(DeployedConsumer consumer, FunctionAccess access) {
    ConsumerRecord record = consumer.record();
    Location location = consumer.locationOf("publishes");
    Publisher publisher =
        new Publisher(consumer.id(), record.operation(), record.className(), location);
    grant(publisher, publishedBy(consumer), access);
  }

  /** Returns the events that no variable can give an address for. */
  List<Contract> grant(Publisher publisher, List<Contract> published, FunctionAccess access) {
    List<Contract> unrouted = new ArrayList<>();
    Map<String, Contract> firstUsers = new HashMap<>();
    for (Contract event : published) {
      Map.Entry<String, JsonValue> address = grant(publisher, event, access);
      if (address == null) {
        unrouted.add(event);
        continue;
      }
      String variable = address.getKey();
      Contract first = firstUsers.putIfAbsent(variable, event);
      if (first == null) {
        access.set(variable, address.getValue());
      } else if (!address.getValue().equals(access.variables.get(variable))) {
        conflict(
            publisher,
            "%s publishes %s and %s to different places, and %s can name only one."
                .formatted(publisher.subject(), first, event, variable),
            "List one under publishes. Route the other in code, with environment and permissions.");
      }
    }
    return unrouted;
  }

  /** Returns the variable that the runtime takes this event's address from, and its value. */
  private Map.@Nullable Entry<String, JsonValue> grant(
      Publisher publisher, Contract event, FunctionAccess access) {
    EventChannel channel = channels.of(event);
    return switch (channel) {
      case QUEUE -> Map.entry("EVENT_QUEUE_URL", grantQueue(publisher, event, access));
      case TOPIC -> {
        JsonValue topic = channels.topic(event.source()).arn();
        access.allow(topic, "sns:Publish");
        yield Map.entry("EVENT_TOPIC_ARN", topic);
      }
      case CLASSIC_BUS -> {
        BusesAndTopics.ClassicBus bus = channels.classicBus(channel);
        access.allow(bus.arn(), "events:PutEvents", "events:DescribeEventBus");
        yield Map.entry("EVENT_BUS_NAME", Objects.requireNonNull(bus.name()));
      }
      case ENHANCED_BUS -> {
        access.allow(channels.enhancedBus(), "events:PutEvents");
        yield Map.entry("EVENT_BUS_NAME", channels.enhancedBus());
      }
      case DEFAULT_BUS, STREAM, RABBITMQ -> null;
    };
  }

  private JsonValue grantQueue(Publisher publisher, Contract event, FunctionAccess access) {
    List<DeployedConsumer> readers =
        consumers.stream()
            .filter(consumer -> consumer.trigger() == Trigger.SQS)
            .filter(
                it -> it.events().stream().anyMatch(e -> e.eventName().equals(event.eventName())))
            .toList();
    if (readers.isEmpty()) {
      String name = publisher.id() + "EventQueueName";
      template.parameter(name, "The name of the queue that " + publisher.name() + " publishes to.");
      access.allow(CloudFormation.localArn("sqs", "${" + name + "}"), "sqs:SendMessage");
      return CloudFormation.sub(
          "https://sqs.${AWS::Region}.${AWS::URLSuffix}/${AWS::AccountId}/${" + name + "}");
    }
    if (readers.size() > 1) {
      conflict(
          publisher,
          "%s goes to one queue, but both %s and %s consume it."
              .formatted(
                  event, readers.get(0).record().operation(), readers.get(1).record().operation()),
          "Give the event the transport sns or eventbridge, which reach several consumers.");
    }
    access.allow(CloudFormation.arn(readers.get(0).queueId()), "sqs:SendMessage");
    return ref(readers.get(0).queueId());
  }

  private void conflict(Publisher publisher, String message, String fix) {
    template.report(InfraRule.DESTINATION_CONFLICT, publisher.location(), message, fix);
  }
}
