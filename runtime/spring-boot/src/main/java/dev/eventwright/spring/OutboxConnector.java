package dev.eventwright.spring;

import dev.eventwright.EventPublisher;
import dev.eventwright.transport.Outbox;
import java.util.Objects;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Gives the outbox, or the guard, to an EventPublisher bean that was not built from our builder.
 */
record OutboxConnector(BeanFactory beans) implements BeanPostProcessor {
  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof EventPublisher publisher
        && !publisher.hasOutbox()
        && !beans.getBean(EventwrightProperties.class).publisher().allowInsideTransaction()) {
      // A test's mock returns null here, and must stay the bean.
      return Objects.requireNonNullElse(publisher.withOutbox(beans.getBean(Outbox.class)), bean);
    }
    return bean;
  }
}
