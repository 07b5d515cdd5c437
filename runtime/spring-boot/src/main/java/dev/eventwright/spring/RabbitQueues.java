package dev.eventwright.spring;

import static dev.eventwright.spring.Settings.ifSet;
import static dev.eventwright.spring.Settings.text;
import static java.util.Objects.requireNonNullElse;

import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import dev.eventwright.Transport;
import dev.eventwright.rabbitmq.RabbitMq;
import dev.eventwright.rabbitmq.RabbitMqConsumerBuilder;
import dev.eventwright.spring.ConsumerProperties.Rabbitmq;
import dev.eventwright.transport.Adapter;
import dev.eventwright.transport.Destination;
import org.jspecify.annotations.Nullable;

/** Gives a consumer a queue on RabbitMQ, and a publisher the exchanges there. */
record RabbitQueues(RabbitMq broker, String defaultExchange) implements ConsumerQueues, Adapter {
  private static final Rabbitmq UNSET = new Rabbitmq(null, null, null, null, null, null);

  @Override
  public Transport transport() {
    return Transport.RABBITMQ;
  }

  @Override
  public @Nullable Destination destination(Transport transport, String exchange) {
    return transport == Transport.RABBITMQ ? broker.exchange(exchange) : null;
  }

  @Override
  public String queueOf(ConsumerBean bean, ConsumerProperties settings) {
    Rabbitmq rabbit = requireNonNullElse(settings.rabbitmq(), UNSET);
    return requireNonNullElse(text(rabbit.queue()), bean.operation() + "." + exchangeOf(rabbit));
  }

  @Override
  public RunningConsumer consumer(
      ConsumerBean bean, ConsumerProperties settings, PipelineBuilder pipeline) {
    Rabbitmq rabbit = requireNonNullElse(settings.rabbitmq(), UNSET);
    RabbitMqConsumerBuilder consumer =
        broker
            .consumer(bean.operation(), pipeline)
            .exchange(exchangeOf(rabbit))
            .queue(queueOf(bean, settings));
    ifSet(settings.concurrency(), consumer::concurrency);
    ifSet(rabbit.bindingKeys(), consumer::bindingKeys);
    ifSet(rabbit.prefetch(), consumer::prefetch);
    if (rabbit.classic() != null && rabbit.classic().equals(rabbit.quorum())) {
      throw new IllegalArgumentException(
          "rabbitmq.classic and rabbitmq.quorum contradict each other. Keep one.");
    }
    ifSet(rabbit.classic(), consumer::classic);
    ifSet(rabbit.quorum(), consumer::quorum);
    return consumer.build();
  }

  private String exchangeOf(Rabbitmq rabbit) {
    return requireNonNullElse(text(rabbit.exchange()), defaultExchange);
  }
}
