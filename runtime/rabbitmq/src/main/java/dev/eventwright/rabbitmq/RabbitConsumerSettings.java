package dev.eventwright.rabbitmq;

import dev.eventwright.ConsumerPipeline;

/**
 * What a consumer was built with.
 *
 * @param bufferBytes the memory that the messages in hand may take
 */
record RabbitConsumerSettings(
    ConsumerPipeline pipeline,
    Topology topology,
    int concurrency,
    int prefetch,
    long bufferBytes) {}
