package dev.eventwright.processor;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Map;

/**
 * The names of the runtime's types. Names are used because these must be on the user's class path,
 * and need not be on the processor's.
 */
final class RuntimeTypes {
  static final String EVENT_CONSUMER = "dev.eventwright.EventConsumer";
  static final String EVENT_CONTRACTS = "dev.eventwright.EventContracts";
  static final String GENERATED = "dev.eventwright.spi.Generated";
  static final String ON_TABLE = "dev.eventwright.OnTable";
  static final String UPCASTER_OF = "dev.eventwright.spi.UpcasterOf";
  static final String HANDLER_OF = "dev.eventwright.spi.HandlerOf";
  static final String CONTRACT_PUBLISHER = "dev.eventwright.spi.ContractPublisher";

  static final ClassName PIPELINE = ClassName.get("dev.eventwright", "ConsumerPipeline");
  static final ClassName PIPELINE_BUILDER = PIPELINE.peerClass("PipelineBuilder");
  static final ClassName EVENT_CONTEXT = ClassName.get("dev.eventwright", "EventContext");
  static final ClassName UPCASTER = ClassName.get("dev.eventwright", "Upcaster");
  static final ClassName IDEMPOTENCY = ClassName.get("dev.eventwright", "Idempotency");
  static final ClassName EVENT_HANDLER = ClassName.get("dev.eventwright", "EventHandler");

  static final ClassName SQS_ADAPTER = ClassName.get("dev.eventwright.sqs", "SqsAdapter");
  static final ClassName DYNAMODB_ADAPTER =
      ClassName.get("dev.eventwright.dynamodb", "DynamoDbAdapter");

  /** The adapters that a consumer has a use for. The others only publish. */
  static final List<ClassName> CONSUMER_ADAPTERS = List.of(SQS_ADAPTER, DYNAMODB_ADAPTER);

  static final ClassName CHANGE_KIND = ClassName.get("dev.eventwright", "ItemChange", "Kind");
  static final ClassName STREAM_TRIGGER = trigger("DynamoDbStreamTrigger");

  /** The class that serves each constant of {@code Trigger}. */
  static final Map<String, ClassName> TRIGGERS =
      Map.of(
          "SQS", trigger("SqsTrigger"),
          "SNS", trigger("SnsTrigger"),
          "EVENTBRIDGE", trigger("EventBridgeTrigger"),
          "EVENT_BUS_V2", trigger("EventBusV2Trigger"),
          "DYNAMODB_STREAM", STREAM_TRIGGER);

  private static final String LAMBDA = "com.amazonaws.services.lambda.runtime";
  static final ClassName LAMBDA_CONTEXT = ClassName.get(LAMBDA, "Context");
  static final ClassName STREAM_HANDLER = ClassName.get(LAMBDA, "RequestStreamHandler");

  private RuntimeTypes() {}

  private static ClassName trigger(String name) {
    return ClassName.get("dev.eventwright.lambda", name);
  }
}
