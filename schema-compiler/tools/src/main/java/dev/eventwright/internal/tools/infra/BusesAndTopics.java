package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds each event bus and SNS topic when it is first used or has settings. One that another stack
 * owns becomes a parameter.
 */
final class BusesAndTopics {
  private static final String CLASSIC = "EventBus";
  private static final String ENHANCED = "EnhancedBus";
  private static final int MAX_RETENTION_DAYS = 365;

  /**
   * A classic bus.
   *
   * @param name null for the default bus
   * @param id its resource, if the stack owns it
   */
  record ClassicBus(@Nullable JsonValue name, JsonValue arn, @Nullable String id) {}

  /** The topic of one source. */
  record Topic(JsonValue arn, boolean fifo) {}

  private final Template template;
  private final ContractIndex events;
  private final SettingsSection classicSettings;
  private final SettingsSection enhancedSettings;
  private final SettingsSection topicSettings;
  private final Set<String> enhancedTypes = new HashSet<>();
  private final Map<String, Topic> topics = new HashMap<>();
  private final List<String> ownedByDefault = new ArrayList<>();
  private final int retentionDays;
  private @Nullable ClassicBus classicBus;
  private @Nullable JsonValue enhancedBus;

  BusesAndTopics(Template template, ContractIndex events, SettingsSection settings) {
    this.template = template;
    this.events = events;
    classicSettings = settings.section("bus", "bus");
    enhancedSettings = settings.section("enhancedBus", "bus");
    topicSettings = settings.section("topics", "list of topics, by source");
    int unset = enhancedSettings.flag("existing", false) ? MAX_RETENTION_DAYS : 7;
    retentionDays = enhancedSettings.number("retentionDays", 1, MAX_RETENTION_DAYS, unset);
    events.named(enhancedSettings, "events").forEach(it -> enhancedTypes.add(it.eventName()));
    if (settings.has("bus")) {
      classicBus(EventChannel.CLASSIC_BUS);
    }
    if (settings.has("enhancedBus")) {
      enhancedBus();
    }
    ContractIndex.typesBySource(on(events.all(), EventChannel.TOPIC)).keySet().stream()
        .filter(topicSettings::has)
        .forEach(this::topic);
  }

  /** Puts events on the enhanced bus. Those of AWS's own services stay on the default bus. */
  void moveToEnhancedBus(List<Contract> contracts) {
    on(contracts, EventChannel.CLASSIC_BUS).forEach(it -> enhancedTypes.add(it.eventName()));
  }

  EventChannel of(Contract contract) {
    return switch (contract.transport()) {
      case SQS -> EventChannel.QUEUE;
      case SNS -> EventChannel.TOPIC;
      case DYNAMODB -> EventChannel.STREAM;
      case RABBITMQ -> EventChannel.RABBITMQ;
      case EVENTBRIDGE -> {
        if (enhancedTypes.contains(contract.eventName())) {
          yield EventChannel.ENHANCED_BUS;
        }
        String source = contract.source();
        boolean fromAws = source.startsWith("aws.") && !source.startsWith("aws.partner/");
        yield fromAws ? EventChannel.DEFAULT_BUS : EventChannel.CLASSIC_BUS;
      }
    };
  }

  List<Contract> on(List<Contract> contracts, EventChannel channel) {
    return contracts.stream().filter(contract -> of(contract) == channel).toList();
  }

  int retentionDays() {
    return retentionDays;
  }

  ClassicBus classicBus(EventChannel channel) {
    if (channel == EventChannel.DEFAULT_BUS) {
      return new ClassicBus(null, CloudFormation.localArn("events", "event-bus/default"), null);
    }
    if (classicBus == null && classicSettings.flag("existing", false)) {
      JsonValue name = template.parameter(CLASSIC + "Name", "The name of the classic bus.");
      classicBus =
          new ClassicBus(
              name, CloudFormation.localArn("events", "event-bus/${EventBusName}"), null);
    } else if (classicBus == null) {
      noteDefault(classicSettings, "bus");
      JsonValue name = nameIn(classicSettings);
      template.add(CLASSIC, "AWS::Events::EventBus", object("Name", name));
      template.output(CLASSIC + "Name", name);
      classicBus = new ClassicBus(name, CloudFormation.arn(CLASSIC), CLASSIC);
    }
    return classicBus;
  }

  /** Returns the enhanced bus's ARN, and adds the bus if needed. */
  JsonValue enhancedBus() {
    if (enhancedBus == null && enhancedSettings.flag("existing", false)) {
      enhancedBus = template.parameter(ENHANCED + "Arn", "The ARN of the enhanced bus.");
    } else if (enhancedBus == null) {
      noteDefault(enhancedSettings, "enhancedBus");
      template.add(
          ENHANCED,
          "AWS::EventsV2::EventBus",
          object(
              "Name", nameIn(enhancedSettings),
              "StorageConfiguration", object("RetentionPeriodInDays", retentionDays)));
      enhancedBus = ref(ENHANCED);
      template.output(ENHANCED + "Arn", enhancedBus);
    }
    return enhancedBus;
  }

  /** Returns the settings keys of the buses and topics whose owner no setting names. */
  List<String> ownedByDefault() {
    return ownedByDefault.stream().sorted().toList();
  }

  private void noteDefault(SettingsSection settings, String key) {
    if (!settings.has("existing")) {
      ownedByDefault.add(key);
    }
  }

  private static JsonValue nameIn(SettingsSection bus) {
    String name = bus.text("name", EnhancedBusSubscribers.NAME, EnhancedBusSubscribers.NAME_FIX);
    return name == null ? ref("AWS::StackName") : JsonBuilder.toJson(name);
  }

  Topic topic(String source) {
    return topics.computeIfAbsent(source, this::addTopic);
  }

  private Topic addTopic(String source) {
    SettingsSection settings = topicSettings.section(source, "topic");
    List<Contract> carried =
        on(events.all(), EventChannel.TOPIC).stream()
            .filter(it -> it.source().equals(source))
            .toList();
    boolean fifo = settings.flag("fifo", ContractIndex.anyOrdered(carried));
    Location location = carried.get(0).locationOf("source");
    String id = template.idFor(source, location) + "Topic";
    if (settings.flag("existing", false)) {
      String kind = fifo ? "FIFO" : "standard";
      String description = "The ARN of the %s topic of %s.".formatted(kind, source);
      return new Topic(template.parameter(id + "Arn", description), fifo);
    }
    noteDefault(settings, "topics." + source);
    // CloudFormation cannot generate a name for a FIFO topic:
    // https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/aws-resource-sns-topic.html
    JsonValue name =
        CloudFormation.sub("${AWS::StackName}-" + CloudFormation.logicalId(source) + ".fifo");
    template.add(
        id, "AWS::SNS::Topic", fifo ? object("FifoTopic", true, "TopicName", name) : object());
    template.output(id + "Arn", ref(id));
    return new Topic(ref(id), fifo);
  }
}
