package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.load.SettingsSection;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the subscribers of the enhanced bus, with their roles, dead-letter queues and replays. */
final class EnhancedBusSubscribers {
  static final String TYPE = "AWS::EventsV2::Subscriber";
  static final String NAME = "[A-Za-z0-9][\\w.-]{0,99}";
  static final String NAME_FIX = "Use up to 100 letters, digits, dots, hyphens and underscores.";

  private static final int MAX_RETRIES = 185;
  private static final int MAX_WAIT = 30;
  private static final int DAY = 86_400;
  private static final int FILTER_BYTES = 4096;

  private enum Invocation {
    REQUEST_RESPONSE,
    EVENT
  }

  /** What a function must know about its subscriber. */
  record FunctionSubscriber(boolean invokesAsync, JsonValue deadLetterArn) {}

  /**
   * Where a subscriber delivers, and what that means for its defaults.
   *
   * @param owner what the names of its resources start with
   * @param permission the statement that lets the subscriber deliver there
   * @param parameters the part of {@code InvokeConfiguration} that is particular to the target
   */
  private record Target(
      String owner,
      Location location,
      JsonValue arn,
      JsonValue permission,
      JsonObject parameters,
      boolean fifo,
      int retries,
      int defaultBatchSize,
      int maxBatchSize) {}

  /** The logical ids of a subscriber and its replays, and the dead-letter queue that they share. */
  private record Added(List<String> ids, JsonValue deadLetterArn) {}

  private final Template template;
  private final BusesAndTopics channels;
  private final Queues queues;
  private final Alarms alarms;
  private final Instant now;
  private @Nullable String previous;

  EnhancedBusSubscribers(
      Template template, BusesAndTopics channels, Queues queues, Alarms alarms, Instant now) {
    this.template = template;
    this.channels = channels;
    this.queues = queues;
    this.alarms = alarms;
    this.now = now;
  }

  FunctionSubscriber addForFunction(DeployedConsumer consumer) {
    SettingsSection settings =
        consumer.settings().section("subscriber", "subscriber of a function");
    boolean fifo = consumer.settings().flag("fifo", ContractIndex.anyOrdered(consumer.events()));
    boolean async = settings.choice("invocation", Invocation.class) == Invocation.EVENT;
    int wait = settings.number("invocationTimeout", 1, MAX_WAIT, MAX_WAIT);
    if (async && fifo) {
      template.report(
          InfraRule.FIFO_INVOKED_ASYNC,
          settings.locationOf("invocation"),
          "The subscriber is FIFO, but EVENT hands its events to a queue of Lambda's, in no order.",
          "Remove this line, or set fifo: false on the consumer.");
    } else if (!async && consumer.timeout() > wait) {
      template.report(
          InfraRule.TIMEOUT_BEYOND_WAIT,
          settings.has("invocationTimeout")
              ? settings.locationOf("invocationTimeout")
              : consumer.locationOf("timeout"),
          ("The function may run for %s seconds, but the bus waits %s and then delivers the batch"
                  + " again, while it still runs.")
              .formatted(consumer.timeout(), wait),
          "Set the consumer's timeout to %s or less, or use Trigger.SQS.".formatted(wait));
    }
    // A qualifier can change in place. An alias as the target would replace the subscriber.
    JsonObject parameters =
        object(
            "Qualifier",
            consumer.alias() == null ? null : SnapStartAlias.NAME,
            "InvocationType",
            async ? Invocation.EVENT : Invocation.REQUEST_RESPONSE,
            "InvocationTimeoutSeconds",
            async ? null : String.valueOf(wait));
    Target target =
        new Target(
            consumer.id(),
            consumer.record().location(),
            CloudFormation.arn(consumer.functionId()),
            Iam.allow(consumer.invokedArn(), "lambda:InvokeFunction"),
            object("LambdaParameters", parameters),
            fifo,
            async ? MAX_RETRIES : retriesOf(consumer),
            // A batch that outlasts the timeout would start again from its first event.
            1,
            100);
    return new FunctionSubscriber(async, add(target, consumer.events(), settings).deadLetterArn());
  }

  /**
   * The bus chooses the waits, so only the highest count is sure to outlast an outage. By default
   * the consumer itself dead-letters an event that keeps failing.
   */
  private int retriesOf(DeployedConsumer consumer) {
    return consumer.attempts(MAX_RETRIES + 1, MAX_RETRIES + 1, "a subscriber", template) - 1;
  }

  void addForQueue(DeployedConsumer consumer, List<Contract> events, SqsQueue queue) {
    SettingsSection settings = consumer.settings().section("subscriber", "subscriber of a queue");
    add(queueTarget(consumer.id(), consumer.record().location(), queue), events, settings)
        .ids()
        .forEach(id -> template.updateAfterFunction(id, consumer));
  }

  /** Adds a subscriber that no consumer of this service reads, and its queue. */
  void addStandalone(String name, SettingsSection settings, List<Contract> events) {
    String id = template.idFor(name, settings.location());
    SqsQueue queue = new SqsQueue(id + "Queue", settings.flag("fifo", false));
    queues.addWorkQueue(queue, object());
    add(queueTarget(id, settings.location(), queue), events, settings);
  }

  private static Target queueTarget(String owner, Location location, SqsQueue queue) {
    // A replay repeats the event's id, and the queue must not take that for a duplicate.
    JsonObject ordered =
        object(
            "MessageGroupId",
            "{% $events.SystemMetadata.EventGroupId %}",
            "MessageDeduplicationId",
            "{% $events.SystemMetadata.\"aws:EventId\" & \"-\""
                + " & $events.SystemMetadata.\"aws:DeliveryType\" %}");
    JsonObject parameters = object("SqsParameters", queue.fifo() ? ordered : null);
    return new Target(
        owner,
        location,
        queue.arn(),
        Iam.allow(queue.arn(), "sqs:SendMessage"),
        parameters,
        queue.fifo(),
        MAX_RETRIES,
        10,
        10);
  }

  private Added add(Target target, List<Contract> events, SettingsSection settings) {
    JsonValue deadLetters = deadLetterArn(target, settings);
    JsonObject invoke = object("TargetArn", target.arn(), "RoleArn", addRole(target, deadLetters));
    JsonObject shared =
        object(
            "EventBusArn", channels.enhancedBus(),
            "Type", target.fifo() ? "FIFO" : "UNORDERED",
            "FilterConfiguration", filter(events, Set.of(), target.location()),
            "Transformer", JsonataTransforms.read(settings, events, template),
            "InvokeConfiguration", CloudFormation.merge(invoke, target.parameters()),
            "BatchConfiguration",
                object(
                    "MaxBatchSize",
                        settings.number(
                            "batchSize", 1, target.maxBatchSize(), target.defaultBatchSize()),
                    "MaxBatchWindowInSeconds", settings.number("batchWindow", 0, 300, 0)),
            "RetryPolicy",
                object(
                    "MaxRetryAttempts",
                        settings.number("retries", 0, MAX_RETRIES, target.retries()),
                    "MaxEventAgeInSeconds", settings.number("maxEventAge", 60, DAY, DAY)),
            "OnFailureConfiguration", object("Arn", deadLetters));
    SubscriberStart points = new SubscriberStart(template, now, channels.retentionDays());
    String suffix =
        CloudFormation.logicalId(Objects.toString(settings.text("nameSuffix", NAME, NAME_FIX), ""));
    List<String> added = new ArrayList<>();
    added.add(addSubscriber(target.owner() + suffix, shared, points.ofLive(settings)));
    SettingsSection replays = settings.section("replays", "list of replays");
    for (String name : replays.keys()) {
      SettingsSection replay = replays.section(name, "replay");
      template.addingFor(replay.location());
      Set<String> ids = replay.texts("eventIds").keySet();
      if (ids.isEmpty() && replay.has("eventIds")) {
        replay.invalid("eventIds", "The list is empty.", "Remove it to replay every event.");
      }
      JsonObject only =
          ids.isEmpty()
              ? object()
              : object("FilterConfiguration", filter(events, ids, replay.locationOf("eventIds")));
      added.add(
          addSubscriber(
              target.owner() + "Replay" + CloudFormation.logicalId(name),
              CloudFormation.merge(shared, only),
              points.ofReplay(replay)));
    }
    template.addingFor(target.location());
    return new Added(added, deadLetters);
  }

  private String addSubscriber(String name, JsonObject shared, JsonObject start) {
    String id = name + "Subscriber";
    JsonObject named = object("Name", CloudFormation.sub("${AWS::StackName}-" + name));
    // A bus creates one subscriber at a time, so each waits for the one before.
    template.add(
        id,
        TYPE,
        object("DependsOn", previous),
        CloudFormation.merge(CloudFormation.merge(named, start), shared));
    previous = id;
    for (String metric : List.of("EventsDropped", "OnFailureDestinationFailed")) {
      alarms.add(
          name + metric + "Alarm",
          id + " gave up on events, and kept no record of them.",
          "AWS/EventsV2",
          metric,
          object(
              "EventBus", nameAndId(channels.enhancedBus(), "event-busv2"),
              "Subscriber", nameAndId(ref(id), "subscriber")));
    }
    return id;
  }

  /** Returns the {@code name/id} at the end of an ARN, which the alarms use as a dimension. */
  private static JsonValue nameAndId(JsonValue arn, String kind) {
    return object("Fn::Select", List.of(1, object("Fn::Split", List.of(":" + kind + "/", arn))));
  }

  /** A subscriber's dead letters hold event ids and no events, so they get a queue of their own. */
  private JsonValue deadLetterArn(Target target, SettingsSection settings) {
    String existing =
        settings.text(
            "deadLetterQueue",
            "arn:[\\w-]+:sqs:[\\w-]+:\\d{12}:[\\w-]+(\\.fifo)?",
            "Give a queue's ARN, or remove this line to have a queue made.");
    if (existing == null) {
      return queues.deadLetters(target.owner() + "SubscriberDeadLetterQueue", target.fifo()).arn();
    }
    if (existing.endsWith(".fifo") != target.fifo()) {
      template.report(
          InfraRule.FIFO_DEAD_LETTER_QUEUE,
          settings.locationOf("deadLetterQueue"),
          target.fifo()
              ? "The subscriber is FIFO, but its dead-letter queue is a standard queue."
              : "The subscriber is unordered, but its dead-letter queue is a FIFO queue.",
          "Name a queue of the subscriber's kind, or remove this line to have one made.");
    }
    return JsonBuilder.toJson(existing);
  }

  private JsonValue addRole(Target target, JsonValue deadLetters) {
    String id = target.owner() + "DeliveryRole";
    JsonObject ownSubscribers =
        object(
            "StringEquals", object("aws:SourceAccount", CloudFormation.ACCOUNT),
            "ArnLike", object("aws:SourceArn", CloudFormation.localArn("events", "subscriber/*")));
    List<JsonValue> statements =
        List.of(target.permission(), Iam.allow(deadLetters, "sqs:SendMessage"));
    template.add(
        id, "AWS::IAM::Role", Iam.role("events.amazonaws.com", ownSubscribers, statements));
    return CloudFormation.arn(id);
  }

  /** One subscriber takes every source, so that the order holds across them. */
  private JsonObject filter(List<Contract> events, Set<String> ids, Location location) {
    List<JsonObject> sources =
        ContractIndex.typesBySource(events).entrySet().stream()
            .map(it -> object("aws:Source", List.of(it.getKey()), "aws:DetailType", it.getValue()))
            .toList();
    JsonObject types = sources.size() == 1 ? sources.get(0) : object("$or", sources);
    String pattern =
        CloudFormation.merge(types, object("aws:EventId", ids.isEmpty() ? null : ids)).toString();
    if (pattern.getBytes(StandardCharsets.UTF_8).length > FILTER_BYTES) {
      template.report(
          InfraRule.FILTER_TOO_LARGE,
          location,
          "The event %s do not fit a subscriber's filter of 4,096 bytes."
              .formatted(ids.isEmpty() ? "types" : "ids"),
          "Split them between two " + (ids.isEmpty() ? "consumers or subscribers." : "replays."));
    }
    JsonObject filter =
        object("Scope", "SYSTEM_METADATA", "Pattern", template.tool().literal(pattern));
    return object("Filters", List.of(filter));
  }
}
