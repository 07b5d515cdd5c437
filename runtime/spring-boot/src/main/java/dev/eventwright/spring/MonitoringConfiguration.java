package dev.eventwright.spring;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Health and metrics, for an application that has the libraries for them. */
@Configuration(proxyBeanMethods = false)
final class MonitoringConfiguration {
  private static final String INDICATOR = "eventwrightHealthIndicator";
  private static final String OUTBOX_INDICATOR = "eventwrightOutboxHealthIndicator";
  private static final String HEALTH_IS_ON =
      "${management.health.eventwright.enabled:${management.health.defaults.enabled:true}}";

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  @ConditionalOnExpression(HEALTH_IS_ON)
  static final class HealthOnBoot4 {
    @Bean(INDICATOR)
    @ConditionalOnMissingBean(name = INDICATOR)
    HealthIndicator indicator(EventConsumers consumers) {
      return () -> toHealth(ConsumersHealth.of(consumers));
    }

    @Bean(OUTBOX_INDICATOR)
    @ConditionalOnBean(OutboxMonitor.class)
    @ConditionalOnMissingBean(name = OUTBOX_INDICATOR)
    HealthIndicator outboxIndicator(OutboxMonitor outbox) {
      return () -> toHealth(outbox.health());
    }

    private static Health toHealth(HealthReport report) {
      return Health.status(report.status()).withDetails(report.details()).build();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(org.springframework.boot.actuate.health.HealthIndicator.class)
  @ConditionalOnExpression(HEALTH_IS_ON)
  static final class HealthOnBoot3 {
    @Bean(INDICATOR)
    @ConditionalOnMissingBean(name = INDICATOR)
    org.springframework.boot.actuate.health.HealthIndicator indicator(EventConsumers consumers) {
      return () -> toHealth(ConsumersHealth.of(consumers));
    }

    @Bean(OUTBOX_INDICATOR)
    @ConditionalOnBean(OutboxMonitor.class)
    @ConditionalOnMissingBean(name = OUTBOX_INDICATOR)
    org.springframework.boot.actuate.health.HealthIndicator outboxIndicator(OutboxMonitor outbox) {
      return () -> toHealth(outbox.health());
    }

    private static org.springframework.boot.actuate.health.Health toHealth(HealthReport report) {
      return org.springframework.boot.actuate.health.Health.status(report.status())
          .withDetails(report.details())
          .build();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterRegistry.class)
  static final class Micrometer {
    /** With no registry bean, an empty composite registry discards the measurements. */
    @Bean
    EventMeters eventwrightMeters(ObjectProvider<MeterRegistry> registry) {
      return new EventMeters(registry.getIfAvailable(CompositeMeterRegistry::new));
    }

    @Bean
    SmartInitializingSingleton eventwrightGauges(EventMeters meters, EventConsumers consumers) {
      return () -> consumers.all().forEach(meters::watch);
    }

    @Bean
    @ConditionalOnBean(OutboxMonitor.class)
    SmartInitializingSingleton eventwrightOutboxGauges(EventMeters meters, OutboxMonitor outbox) {
      return () -> meters.watchOutbox(outbox);
    }
  }
}
