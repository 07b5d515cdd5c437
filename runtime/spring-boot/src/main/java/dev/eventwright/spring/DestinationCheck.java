package dev.eventwright.spring;

import dev.eventwright.EventContract;
import dev.eventwright.spi.ContractPublisher;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * Stops the start-up if a generated publisher that is in use has no destination. Those beans are
 * lazy, so the ones that exist by now are those that were injected.
 */
record DestinationCheck(ConfigurableListableBeanFactory beans)
    implements SmartInitializingSingleton {
  @Override
  public void afterSingletonsInstantiated() {
    for (String name : beans.getBeanNamesForType(ContractPublisher.class, false, false)) {
      if (beans.getSingleton(name) instanceof ContractPublisher<?> publisher) {
        check(publisher);
      }
    }
  }

  private static void check(ContractPublisher<?> publisher) {
    try {
      publisher.requireDestination();
    } catch (IllegalStateException e) {
      EventContract<?> contract = PublisherBeans.contractOf(publisher.getClass());
      throw contract == null ? e : new SettingsException(describe(contract), e);
    }
  }

  private static String describe(EventContract<?> contract) {
    String property =
        switch (contract.transport()) {
          case SQS -> "eventwright.publisher.queue-url";
          case SNS -> "eventwright.publisher.topic-arn";
          case EVENTBRIDGE -> "eventwright.publisher.bus-name";
          case RABBITMQ -> "eventwright.rabbitmq.uri";
          case DYNAMODB -> "a route on the EventPublisher's builder";
        };
    return ("A publisher of %s is injected, but has no destination. Add the adapter for %s and set"
            + " %s or, for a local run, eventwright.publisher.warn-and-skip-when-no-destination.")
        .formatted(contract.eventType(), contract.transport(), property);
  }
}
