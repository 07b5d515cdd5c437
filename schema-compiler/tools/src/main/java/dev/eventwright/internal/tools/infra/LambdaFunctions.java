package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.Idempotency;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.consume.LambdaSettings;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.SettingsSection;
import dev.eventwright.internal.tools.consumers.ConsumerRecord;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds each function, with its log group and its role. */
final class LambdaFunctions {
  private static final String TABLE = "IdempotencyTable";
  private static final int LOG_DAYS = 30;

  /** Without the last key, SAM publishes no new version when only the settings change. */
  private static final JsonObject SAM_SNAP_START =
      object(
          "SnapStart",
          object("ApplyOn", "PublishedVersions"),
          "AutoPublishAlias",
          SnapStartAlias.NAME,
          "AutoPublishAliasAllProperties",
          true);

  private enum Architecture {
    ARM64,
    X86_64
  }

  private final Template template;
  private final SettingsSection defaults;
  private final String code;
  private final @Nullable String service;
  private final String runtime;
  private final String architecture;
  private final int memory;
  private final JsonObject environment;

  LambdaFunctions(Template template, SettingsSection settings, TemplateGenerator.Options options) {
    this.template = template;
    this.defaults = settings;
    this.code = template.tool().literal(options.code());
    String named = settings.text("service");
    service = named == null ? options.service() : named;
    String fix = "Name a Java runtime of Lambda, such as java21.";
    runtime =
        Objects.requireNonNullElse(
            settings.text("runtime", "java(1[7-9]|[2-9]\\d)(\\.al\\d+)?", fix),
            options.javaRelease() > 21 ? "java25" : "java21");
    architecture =
        Objects.requireNonNullElse(
                settings.choice("architecture", Architecture.class), Architecture.ARM64)
            .name()
            .toLowerCase(Locale.ROOT);
    memory = memoryIn(settings, 1024);
    environment = settings.object("environment");
    settings.object("function");
  }

  /** Returns the {@code DestinationConfig} for events that Lambda has given up on. */
  static JsonObject onFailure(JsonValue destination) {
    return object("OnFailure", object("Destination", destination));
  }

  /**
   * Adds an event source mapping that honours partial batch responses, and tells the function so.
   */
  static void addMapping(
      Template template,
      String id,
      JsonValue source,
      DeployedConsumer consumer,
      FunctionAccess access,
      JsonObject properties) {
    JsonObject common =
        object(
            "EventSourceArn",
            source,
            "FunctionName",
            consumer.invokedName(),
            "FunctionResponseTypes",
            List.of("ReportBatchItemFailures"));
    template.add(id, "AWS::Lambda::EventSourceMapping", CloudFormation.merge(common, properties));
    access.set(LambdaSettings.REPORT_BATCH_ITEM_FAILURES, "true");
  }

  private static int memoryIn(SettingsSection settings, int fallback) {
    return settings.number("memory", 128, 10_240, fallback);
  }

  /**
   * A function to add.
   *
   * @param id what its resources' names start with
   * @param timeout in seconds
   */
  record Function(
      String id, String handler, SettingsSection settings, int timeout, boolean snapStart) {
    String logicalId() {
      return logicalIdOf(id);
    }
  }

  /** The Serverless Framework gives a function this id, so both forms use it. */
  static String logicalIdOf(String id) {
    return id + "LambdaFunction";
  }

  void add(DeployedConsumer consumer, FunctionAccess access) {
    useStore(consumer.record(), access);
    add(
        new Function(
            consumer.id(),
            handler(consumer),
            consumer.settings(),
            consumer.timeout(),
            consumer.alias() != null),
        access);
    template.output(consumer.id() + "FunctionArn", consumer.invokedArn());
  }

  void add(Function spec, FunctionAccess access) {
    SettingsSection settings = spec.settings();
    String logs = spec.id() + "LogGroup";
    String role = spec.id() + "Role";
    if (service != null) {
      access.set("SERVICE_NAME", template.tool().literal(service));
    }
    access.allow(CloudFormation.arn(logs), "logs:CreateLogStream", "logs:PutLogEvents");
    settings.items("permissions").forEach(statement -> access.statements.add(statement.toJson()));
    template.add(role, "AWS::IAM::Role", Iam.role("lambda.amazonaws.com", null, access.statements));

    JsonObject variables =
        CloudFormation.merge(
            CloudFormation.merge(new JsonObject(access.variables), environment),
            settings.object("environment"));
    JsonObject own = CloudFormation.merge(defaults.object("function"), settings.object("function"));
    boolean snapStart = spec.snapStart();
    if (template.tool() == DeployTool.SAM) {
      template.add(logs, "AWS::Logs::LogGroup", object("RetentionInDays", LOG_DAYS));
      JsonObject function =
          object(
              "Handler", spec.handler(),
              "CodeUri", code,
              "Runtime", runtime,
              "Architectures", List.of(architecture),
              "MemorySize", memoryIn(settings, memory),
              "Timeout", spec.timeout(),
              "Role", CloudFormation.arn(role),
              "LoggingConfig", object("LogGroup", ref(logs)),
              "Environment", object("Variables", variables));
      function = snapStart ? CloudFormation.merge(function, SAM_SNAP_START) : function;
      template.add(spec.logicalId(), "AWS::Serverless::Function", extend(function, own, settings));
    } else {
      JsonObject function =
          object(
              "handler",
              spec.handler(),
              "package",
              object("artifact", code),
              "runtime",
              runtime,
              "architecture",
              architecture,
              "memorySize",
              memoryIn(settings, memory),
              "timeout",
              spec.timeout(),
              "role",
              CloudFormation.arn(role),
              "logRetentionInDays",
              LOG_DAYS,
              "environment",
              variables,
              "snapStart",
              snapStart ? true : null);
      template.addServerlessFunction(
          spec.id(), extend(function, own, settings), spec.logicalId(), logs);
    }
  }

  /**
   * Adds the user's own properties. They may not replace ours, since other resources depend on
   * those.
   */
  private JsonObject extend(JsonObject function, JsonObject own, SettingsSection settings) {
    for (String key : own.members().keySet()) {
      // SnapStart needs its own setting, which also points the triggers at the alias.
      if (function.members().containsKey(key) || key.equalsIgnoreCase("snapStart")) {
        boolean here = JsonPaths.at(settings.toJson(), "function", key) != null;
        (here ? settings : defaults)
            .invalid(
                "function",
                "Eventwright sets the function's " + key + " itself.",
                "Remove it, and use a key such as timeout, memory, environment or snapStart.");
      }
    }
    return CloudFormation.merge(function, own);
  }

  private String handler(DeployedConsumer consumer) {
    String named = consumer.settings().text("handler");
    String handler = named == null ? consumer.record().handler() : named;
    if (handler == null) {
      template.report(
          InfraRule.NO_LAMBDA_HANDLER,
          consumer.record().location(),
          "Lambda cannot start %s, which has no constructor without arguments."
              .formatted(consumer.record().className()),
          "Add one, or name a subclass of its Lambda class as the consumer's handler.");
      return "";
    }
    return handler;
  }

  /** Adds the idempotency table. A consumer without the DynamoDB adapter has a store of its own. */
  private void useStore(ConsumerRecord consumer, FunctionAccess access) {
    if (consumer.idempotency() != Idempotency.STORE
        || !consumer.adapters().contains("DynamoDbAdapter")) {
      return;
    }
    if (!template.has(TABLE)) {
      template.add(
          TABLE,
          "AWS::DynamoDB::Table",
          Template.RETAINED,
          object(
              "BillingMode", "PAY_PER_REQUEST",
              "AttributeDefinitions", List.of(object("AttributeName", "pk", "AttributeType", "S")),
              "KeySchema", List.of(object("AttributeName", "pk", "KeyType", "HASH")),
              "TimeToLiveSpecification", object("AttributeName", "ttl", "Enabled", true)));
    }
    access.set("IDEMPOTENCY_TABLE", ref(TABLE));
    access.allow(CloudFormation.arn(TABLE), "dynamodb:UpdateItem");
  }
}
