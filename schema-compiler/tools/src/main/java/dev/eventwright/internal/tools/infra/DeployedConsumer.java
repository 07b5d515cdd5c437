package dev.eventwright.internal.tools.infra;

import dev.eventwright.JsonValue;
import dev.eventwright.Trigger;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.consume.DeliveryPolicy;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.load.SettingsSection;
import dev.eventwright.internal.tools.consumers.ConsumerRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that the template has resources for.
 *
 * @param id the prefix of its resources' logical ids
 * @param trigger its Lambda trigger, or {@code SQS} if it polls its queue
 * @param settings its entry under {@code consumers}
 * @param events the contracts of what it consumes
 * @param timeout in seconds
 * @param alias what its triggers invoke under SnapStart
 */
record DeployedConsumer(
    ConsumerRecord record,
    String id,
    Trigger trigger,
    SettingsSection settings,
    List<Contract> events,
    int timeout,
    @Nullable SnapStartAlias alias) {
  boolean isFunction() {
    return record.trigger() != null;
  }

  /** Returns whether the consumer can call SQS, which it needs to back off and to dead-letter. */
  boolean hasSqsAdapter() {
    return record.adapters().contains("SqsAdapter");
  }

  /**
   * Returns the annotation's {@code maxAttempts}, or {@code byDefault} if it has none. Reports an
   * error if that is more than the service allows.
   */
  int attempts(int byDefault, int most, String service, Template template) {
    int attempts =
        record.maxAttempts() == DeliveryPolicy.TRANSPORT_DEFAULT ? byDefault : record.maxAttempts();
    if (attempts > most) {
      template.report(
          InfraRule.TOO_MANY_ATTEMPTS,
          record.location(),
          "maxAttempts is %s, but %s allows %s at most.".formatted(attempts, service, most),
          trigger == Trigger.SQS ? "Lower it." : "Lower it, or use Trigger.SQS.");
    }
    return Math.min(attempts, most);
  }

  String functionId() {
    return LambdaFunctions.logicalIdOf(id);
  }

  /** Returns the resource that is updated last when the function gets new code. */
  String invokedId() {
    return alias == null ? functionId() : alias.id();
  }

  /** Returns the ARN that its triggers invoke. */
  JsonValue invokedArn() {
    return alias == null ? CloudFormation.arn(functionId()) : alias.arn();
  }

  /** Returns what its triggers invoke, for a property that accepts a function's name. */
  JsonValue invokedName() {
    return alias == null ? CloudFormation.ref(functionId()) : alias.arn();
  }

  String queueId() {
    return id + "Queue";
  }

  String deadLetterQueueId() {
    return id + "DeadLetterQueue";
  }

  /** Returns the position of a key in the settings file, or of the annotation if it is not set. */
  Location locationOf(String key) {
    return settings.keys().contains(key) ? settings.locationOf(key) : record.location();
  }
}
