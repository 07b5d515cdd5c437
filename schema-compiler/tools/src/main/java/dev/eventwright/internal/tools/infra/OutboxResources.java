package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.arn;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Adds the DynamoDB outbox: its table, the relay on the table's stream, the sweep and an alarm. */
final class OutboxResources {
  private static final String KEY = "outbox";
  private static final String TABLE = "OutboxTable";
  private static final String INDEX = "waiting";
  private static final String RELAY = "OutboxRelay";
  private static final String SWEEP = "OutboxSweep";

  /** In seconds. A sweep then ends before the next one starts. */
  private static final int TIMEOUT = 55;

  private static final JsonObject WRITING =
      Iam.allow(arn(TABLE), "dynamodb:GetItem", "dynamodb:PutItem");

  private final Template template;
  private final LambdaFunctions functions;
  private final Alarms alarms;
  private final SettingsSection service;
  private final SettingsSection settings;

  /** What every function that touches the table is told: its name, and where its events go. */
  private final FunctionAccess sending = new FunctionAccess();

  OutboxResources(
      Template template, LambdaFunctions functions, Alarms alarms, SettingsSection service) {
    this.template = template;
    this.functions = functions;
    this.alarms = alarms;
    this.service = service;
    settings = service.section(KEY, KEY);
  }

  /** Adds nothing unless the settings ask for an outbox, or a consumer writes to it. */
  void add(List<DeployedConsumer> consumers, ContractIndex index, PublishPermissions publishing) {
    List<DeployedConsumer> writers = consumers.stream().filter(OutboxResources::writes).toList();
    if (!service.has(KEY) && writers.isEmpty()) {
      return;
    }
    template.addingFor(service.locationOf(KEY));
    List<Contract> events = new ArrayList<>(index.named(settings, "events"));
    writers.forEach(writer -> events.addAll(publishing.publishedBy(writer)));
    List<Contract> unrouted =
        publishing.grant(
            new PublishPermissions.Publisher(
                "Outbox", "the outbox", "The outbox", settings.locationOf("events")),
            events,
            sending);
    SettingsSection relay = settings.section("relay", "outbox's relay");
    SettingsSection sweep = settings.section("sweep", "outbox's sweep");
    // An event type that is misspelt has been reported already.
    boolean isListed =
        !settings.texts("events").isEmpty()
            || writers.stream().anyMatch(writer -> !writer.settings().texts("publishes").isEmpty());
    checkEvents(
        events.isEmpty() && !isListed, unrouted, relay.has("handler"), sweep.has("handler"));
    sending.set("OUTBOX_TABLE", ref(TABLE));
    addTable();
    addRelay(relay);
    addSweep(sweep);
  }

  /** A writer needs each event's address too, to hold the event to its broker's limits. */
  void grantWriting(DeployedConsumer consumer, FunctionAccess access) {
    if (writes(consumer)) {
      sending.variables.forEach(access.variables::putIfAbsent);
      access.statements.add(WRITING);
    }
  }

  private static boolean writes(DeployedConsumer consumer) {
    return consumer.isFunction() && consumer.settings().flag(KEY, false);
  }

  private void checkEvents(
      boolean hasNone, List<Contract> unrouted, boolean ownRelay, boolean ownSweep) {
    if (ownRelay != ownSweep) {
      service.invalid(
          KEY,
          "Only one of the relay and the sweep has a handler of yours, so they could send one event to different places.",
          "Name a handler for both, or for neither.");
    } else if (!ownRelay && hasNone) {
      service.invalid(KEY, "The outbox has no events.", "List their types under outbox.events.");
    } else if (!ownRelay && !unrouted.isEmpty()) {
      service.invalid(
          KEY,
          "The outbox's own functions cannot send " + unrouted.get(0) + " on its transport.",
          "Use sqs, sns or eventbridge, or name handlers of yours under relay and sweep.");
    }
  }

  private void addTable() {
    JsonObject index =
        object(
            "IndexName", INDEX,
            "KeySchema", List.of(key("storedAt", "HASH")),
            "Projection", object("ProjectionType", "KEYS_ONLY"));
    template.add(
        TABLE,
        "AWS::DynamoDB::Table",
        Template.RETAINED,
        object(
            "BillingMode", "PAY_PER_REQUEST",
            "AttributeDefinitions",
                List.of(type("pk", "S"), type("sk", "N"), type("storedAt", "N")),
            "KeySchema", List.of(key("pk", "HASH"), key("sk", "RANGE")),
            "GlobalSecondaryIndexes", List.of(index),
            "StreamSpecification", object("StreamViewType", "KEYS_ONLY"),
            "TimeToLiveSpecification", object("AttributeName", "ttl", "Enabled", true)));
    template.output(TABLE + "Name", ref(TABLE));
    template.add(
        "OutboxWriterPolicy",
        "AWS::IAM::ManagedPolicy",
        object("PolicyDocument", Iam.policy(List.of(WRITING))));
    template.output("OutboxWriterPolicyArn", ref("OutboxWriterPolicy"));
  }

  /** The mapping may give a batch up, since its events stay in the table for the sweep. */
  private void addRelay(SettingsSection own) {
    JsonValue stream = CloudFormation.attribute(TABLE, "StreamArn");
    FunctionAccess access = sender();
    access.allow(
        stream,
        "dynamodb:DescribeStream",
        "dynamodb:GetRecords",
        "dynamodb:GetShardIterator",
        "dynamodb:ListStreams");
    String function = addFunction(RELAY, own, access);
    template.add(
        RELAY + "StreamMapping",
        "AWS::Lambda::EventSourceMapping",
        object(
            "EventSourceArn",
            stream,
            "FunctionName",
            ref(function),
            "StartingPosition",
            "TRIM_HORIZON",
            "BatchSize",
            100,
            "MaximumRetryAttempts",
            2,
            "FilterCriteria",
            object("Filters", List.of(object("Pattern", "{\"eventName\":[\"INSERT\"]}")))));
  }

  private void addSweep(SettingsSection own) {
    FunctionAccess access = sender();
    access.allow(CloudFormation.sub("${" + TABLE + ".Arn}/index/" + INDEX), "dynamodb:Scan");
    String function = addFunction(SWEEP, own, access);
    template.add(
        SWEEP + "Schedule",
        "AWS::Events::Rule",
        object(
            "ScheduleExpression",
            "rate(1 minute)",
            "Targets",
            List.of(object("Id", SWEEP, "Arn", arn(function)))));
    template.add(
        SWEEP + "Permission",
        "AWS::Lambda::Permission",
        object(
            "Action",
            "lambda:InvokeFunction",
            "FunctionName",
            ref(function),
            "Principal",
            "events.amazonaws.com",
            "SourceArn",
            arn(SWEEP + "Schedule")));
    // The next sweep is the retry.
    template.add(
        SWEEP + "AsyncRetries",
        "AWS::Lambda::EventInvokeConfig",
        object(
            "FunctionName",
            ref(function),
            "Qualifier",
            "$LATEST",
            "MaximumRetryAttempts",
            0,
            "MaximumEventAgeInSeconds",
            60));
    alarms.add(
        "OutboxAlarm",
        "An event in the outbox is parked or overdue, or the sweep cannot run. See the sweep's log.",
        "AWS/Lambda",
        "Errors",
        object("FunctionName", ref(function)));
  }

  private FunctionAccess sender() {
    FunctionAccess access = new FunctionAccess();
    access.variables.putAll(sending.variables);
    access.statements.addAll(sending.statements);
    access.allow(
        arn(TABLE),
        "dynamodb:Query",
        "dynamodb:GetItem",
        "dynamodb:UpdateItem",
        "dynamodb:BatchWriteItem");
    return access;
  }

  /** Returns the function's logical id. */
  private String addFunction(String id, SettingsSection own, FunctionAccess access) {
    String handler =
        Objects.requireNonNullElse(
            own.text("handler"), "dev.eventwright.dynamodb." + id + "Lambda");
    LambdaFunctions.Function function =
        new LambdaFunctions.Function(id, handler, own, TIMEOUT, false);
    functions.add(function, access);
    return function.logicalId();
  }

  private static JsonObject key(String attribute, String kind) {
    return object("AttributeName", attribute, "KeyType", kind);
  }

  private static JsonObject type(String attribute, String type) {
    return object("AttributeName", attribute, "AttributeType", type);
  }
}
