package dev.eventwright.rabbitmq;

import dev.eventwright.internal.service.ConsumerRun;
import java.util.UUID;

/**
 * What a consumer keeps from its start to its stop, through all its connections.
 *
 * @param instanceId tells this consumer from the service's other instances
 */
record ConsumerParts(
    ConsumerRun run,
    RabbitConsumerSettings settings,
    ConfirmingSender sender,
    MessageMover mover,
    BodyStore bodies,
    Dispatcher dispatcher,
    RunHistory history,
    String instanceId) {

  ConsumerParts(ConsumerRun run, RabbitConsumerSettings settings, ConfirmingSender sender) {
    this(
        run,
        settings,
        sender,
        new MessageMover(sender, settings.topology()),
        new BodyStore(settings.bufferBytes()),
        new Dispatcher(run, settings.concurrency()),
        new RunHistory(),
        UUID.randomUUID().toString());
  }
}
