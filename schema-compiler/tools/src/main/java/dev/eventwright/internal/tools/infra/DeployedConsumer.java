package dev.eventwright.internal.tools.infra;

import dev.eventwright.JsonValue;
import dev.eventwright.Trigger;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.load.SettingsSection;
import dev.eventwright.internal.tools.consumers.ConsumerRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that the template has resources for.
 *
 * @param id what its resources' names start with
 * @param trigger {@code SQS} too for a consumer that polls its queue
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
  private static final int DEFAULT_ATTEMPTS = 3;

  boolean isFunction() {
    return record.trigger() != null;
  }

  int attempts() {
    return record.maxAttempts() == 0 ? DEFAULT_ATTEMPTS : record.maxAttempts();
  }

  /** Returns its attempts, and reports if what delivers to it allows fewer. */
  int attemptsUpTo(int most, String deliverer, Template template) {
    if (attempts() > most) {
      template.report(
          InfraRule.TOO_MANY_ATTEMPTS,
          record.location(),
          "maxAttempts is %s, but %s allows %s at most.".formatted(attempts(), deliverer, most),
          trigger == Trigger.SQS ? "Lower it." : "Lower it, or use Trigger.SQS.");
    }
    return Math.min(attempts(), most);
  }

  /** The Serverless Framework gives a function this id, so both forms use it. */
  String functionId() {
    return id + "LambdaFunction";
  }

  /** Returns the ARN that its triggers invoke. */
  JsonValue invokedArn() {
    return alias == null ? CloudFormation.arn(functionId()) : alias.arn();
  }

  /** Returns the same, for a property that takes a function's name too. */
  JsonValue invokedName() {
    return alias == null ? CloudFormation.ref(functionId()) : alias.arn();
  }

  String queueId() {
    return id + "Queue";
  }

  String deadLetterQueueId() {
    return id + "DeadLetterQueue";
  }

  /** Returns where a key stands, or else the consumer's annotation. */
  Location locationOf(String key) {
    return settings.keys().contains(key) ? settings.locationOf(key) : record.location();
  }
}
