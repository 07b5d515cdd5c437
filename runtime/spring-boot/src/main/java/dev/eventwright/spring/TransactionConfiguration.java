package dev.eventwright.spring;

import dev.eventwright.transport.Outbox;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionExecutionListener;

/** Watches an application's transactions and, if it has no outbox, keeps events out of them. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(PlatformTransactionManager.class)
final class TransactionConfiguration {
  @Bean
  @ConditionalOnClass(TransactionExecutionListener.class)
  static BeanPostProcessor eventwrightTransactionTracker() {
    return new TransactionTracker();
  }

  @Bean
  @ConditionalOnClass(value = TransactionExecutionListener.class, name = "reactor.core.Fuseable")
  @ConditionalOnProperty(
      name = "eventwright.publisher.allow-inside-transaction",
      havingValue = "false",
      matchIfMissing = true)
  static BeanPostProcessor eventwrightReactiveTransactions() {
    return new ReactiveTransactions();
  }

  @Bean
  static BeanPostProcessor eventwrightOutboxConnector(BeanFactory beans) {
    return new OutboxConnector(beans);
  }

  @Bean
  @ConditionalOnMissingBean
  Outbox eventwrightTransactionGuard() {
    return new TransactionGuard();
  }
}
