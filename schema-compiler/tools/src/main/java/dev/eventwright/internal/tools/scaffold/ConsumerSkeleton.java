package dev.eventwright.internal.tools.scaffold;

import static dev.eventwright.internal.tools.scaffold.SourceParts.ASSERTIONS;
import static dev.eventwright.internal.tools.scaffold.SourceParts.LAMBDA_EVENT;
import static dev.eventwright.internal.tools.scaffold.SourceParts.withSuffix;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.eventwright.Trigger;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The sources that {@code scaffold} writes: a consumer of one event, and its test. Each handler
 * throws until the user has written it, so that deploying it too early loses no event.
 *
 * @param majors the type of each of the event's majors, the oldest first
 */
public record ConsumerSkeleton(
    ClassName consumer, List<ClassName> majors, @Nullable Trigger trigger) {
  /** Returns the consumer's path below the source root. */
  public String consumerPath() {
    return SourceParts.path(consumer);
  }

  /** Returns the test's path below its source root. */
  public String testPath() {
    return SourceParts.path(withSuffix(consumer, "Test"));
  }

  /** Returns the consumer's source. */
  public String consumerSource() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(consumer)
            .addAnnotation(SourceParts.consumerAnnotation(operation(), trigger))
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL);
    for (ClassName event : handled()) {
      type.addSuperinterface(withSuffix(event, "Handler"))
          .addMethod(
              SourceParts.handlerMethod(event, "event")
                  .addComment(
                      "TODO Replace the exception with the work. Returning acknowledges the event.")
                  .addComment(
                      "An exception has it delivered again; NonRetryableException does not.")
                  .addComment("It may arrive twice: then skip the work, and call markDuplicate().")
                  .addStatement(
                      "throw new $T($S)", UnsupportedOperationException.class, notWritten(event))
                  .build());
    }
    return SourceParts.text(consumer, type, false);
  }

  /** Returns the test's source. */
  public String testSource() {
    TypeSpec.Builder type = SourceParts.testClass(consumer, "consumer");
    for (ClassName event : handled()) {
      if (trigger != Trigger.DYNAMODB_STREAM) {
        type.addMethod(onTheBus(event));
      }
      if (trigger != null) {
        type.addMethod(onLambda(event, trigger));
      }
    }
    return SourceParts.text(consumer, type, trigger != null);
  }

  private MethodSpec onTheBus(ClassName event) {
    return SourceParts.testMethod("handles" + event.simpleName())
        .addStatement("bus.subscribe($T.builder(consumer))", withSuffix(consumer, "Pipeline"))
        .addStatement("$1T event = bus.sample($1T.CONTRACT)", event)
        .addCode("\n")
        .addComment("This fails until the handler is written.")
        .addStatement("bus.assertHandled($T.CONTRACT, event)", event)
        .addCode("\n")
        .addComment("TODO Assert on the handler's work, and call bus.assertSafeUnderRedelivery.")
        .build();
  }

  private MethodSpec onLambda(ClassName event, Trigger by) {
    String builder =
        switch (by) {
          case SQS -> "sqs().add";
          case SNS -> "sns";
          case EVENTBRIDGE -> "eventBridge";
          case EVENT_BUS_V2 -> "eventBusV2().add";
          case DYNAMODB_STREAM -> "dynamoDbStream(\"items\").insert";
        };
    CodeBlock function = CodeBlock.of("new $T(consumer)", withSuffix(consumer, "Lambda"));
    return SourceParts.testMethod("handles" + event.simpleName() + "OnLambda")
        .addStatement("$1T event = bus.sample($1T.CONTRACT)", event)
        .addStatement("$1T input = $1T.$2L($3T.CONTRACT, event)", LAMBDA_EVENT, builder, event)
        .addCode("\n")
        .addStatement("$T<Integer> comingAgain = input.invoke($L)", List.class, function)
        .addCode("\n")
        .addStatement(
            "$T.assertEquals($T.of(), comingAgain, $S)",
            ASSERTIONS,
            List.class,
            handlerName(event) + " failed, or is not written yet.")
        .build();
  }

  private String notWritten(ClassName event) {
    return handlerName(event) + " is not written yet.";
  }

  private String handlerName(ClassName event) {
    return consumer.simpleName() + ".on" + event.simpleName();
  }

  /** A table's items carry no version, so one handler takes them all. */
  private List<ClassName> handled() {
    return majors.subList(
        trigger == Trigger.DYNAMODB_STREAM ? majors.size() - 1 : 0, majors.size());
  }

  /** {@code com.example.billing.RefundIssuedConsumer} is {@code billing.refund-issued}. */
  private String operation() {
    String service = consumer.packageName().replaceFirst(".*\\.", "");
    String name = consumer.simpleName().replaceFirst("(?<=.)Consumer$", "");
    return service + "." + name.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
  }
}
