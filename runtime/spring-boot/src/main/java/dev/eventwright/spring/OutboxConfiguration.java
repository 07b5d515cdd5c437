package dev.eventwright.spring;

import static dev.eventwright.spring.Settings.ifSet;
import static dev.eventwright.spring.Settings.text;

import dev.eventwright.EventPublisher;
import dev.eventwright.jdbc.EventDatabase;
import dev.eventwright.jdbc.JdbcOutbox;
import dev.eventwright.transport.Inbox;
import dev.eventwright.transport.Outbox;
import java.util.Arrays;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * The outbox, its relay and the inbox. An application that declares an EventDatabase sets them up
 * itself.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass({EventDatabase.class, ConnectionHolder.class})
@ConditionalOnBean(DataSource.class)
@ConditionalOnMissingBean(EventDatabase.class)
final class OutboxConfiguration {
  private static final String PREFIX = "eventwright.outbox";

  @Bean
  SpringTransactions eventwrightTransactions(
      ListableBeanFactory beans, EventwrightProperties properties) {
    return new SpringTransactions(
        dataSource(beans, text(properties.outbox().dataSource())),
        beans.getBeanProvider(PlatformTransactionManager.class));
  }

  /** It checks the tables, so Flyway, Liquibase and SQL scripts run first. */
  @Bean
  @DependsOnDatabaseInitialization
  EventDatabase eventwrightDatabase(
      SpringTransactions transactions,
      EventwrightProperties properties,
      ApplicationContext context) {
    boolean inTest = context.containsBean(TestBusConfiguration.BUS);
    String service = inTest ? TestOutbox.SERVICE : serviceName(properties, context);
    String prefix = text(properties.outbox().tablePrefix());
    try {
      EventDatabase.Builder database =
          EventDatabase.builder(transactions.dataSource(), service).transactions(transactions);
      if (inTest || properties.outbox().createTables()) {
        database.createTables();
      }
      ifSet(inTest ? TestOutbox.prefixBeside(prefix) : prefix, database::tablePrefix);
      return database.build();
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new SettingsException(PREFIX + ": " + e.getMessage(), e);
    }
  }

  @Bean
  Outbox eventwrightOutbox(
      SpringTransactions transactions, ObjectProvider<EventDatabase> database) {
    return new TransactionalOutbox(
        transactions, SingletonSupplier.of(() -> database.getObject().outbox()));
  }

  @Bean
  Inbox eventwrightInbox(EventDatabase database) {
    return database.inbox();
  }

  @Bean
  RelayLifecycle eventwrightRelay(
      EventDatabase database,
      SpringTransactions transactions,
      Map<String, EventPublisher> publishers,
      BeanFactory beans,
      EventwrightProperties properties) {
    if (publishers.size() > 1) {
      throw new SettingsException(
          "The relay sends every stored event through one EventPublisher, and there are the beans %s. Give one of them all the routes, and remove the others."
              .formatted(publishers.keySet()),
          null);
    }
    EventPublisher publisher = publishers.values().iterator().next();
    JdbcOutbox outbox = database.outbox();
    boolean autoStartup =
        properties.outbox().relay() && !beans.containsBean(TestBusConfiguration.BUS);
    RelayLifecycle relay =
        new RelayLifecycle(outbox, outbox.relay(publisher), autoStartup, properties.gracePeriod());
    if (StandInBus.in(beans) != null) {
      // A test calls drain() right after a commit, and expects to find the events on the bus.
      transactions.afterEachCommit(relay::awaitEmptyOutbox);
    }
    return relay;
  }

  @Bean
  @ConditionalOnBean(name = TestBusConfiguration.BUS)
  TestOutbox eventwrightTestOutbox(
      SpringTransactions transactions, RelayLifecycle relay, EventwrightProperties properties) {
    String prefix = TestOutbox.prefixBeside(text(properties.outbox().tablePrefix()));
    return new TestOutbox(transactions.dataSource(), prefix, relay);
  }

  @Bean
  OutboxMonitor eventwrightOutboxMonitor(EventDatabase database, RelayLifecycle relay) {
    return new OutboxMonitor(database.outbox(), relay);
  }

  private static String serviceName(EventwrightProperties properties, ApplicationContext context) {
    String name = text(properties.outbox().service());
    if (name == null) {
      name = text(context.getEnvironment().getProperty("spring.application.name"));
    }
    if (name != null) {
      return name;
    }
    String[] applications = context.getBeanNamesForAnnotation(EnableAutoConfiguration.class);
    Class<?> application = applications.length == 0 ? null : context.getType(applications[0]);
    if (application == null) {
      throw new SettingsException(
          "Set spring.application.name or %s.service, so that the outbox's tables can tell this service from another."
              .formatted(PREFIX),
          null);
    }
    return ClassUtils.getUserClass(application).getName();
  }

  private static DataSource dataSource(ListableBeanFactory beans, @Nullable String name) {
    DataSource chosen;
    if (name == null) {
      chosen = beans.getBeanProvider(DataSource.class).getIfUnique();
    } else {
      boolean exists = beans.containsBean(name) && beans.isTypeMatch(name, DataSource.class);
      chosen = exists ? beans.getBean(name, DataSource.class) : null;
    }
    if (chosen == null) {
      throw new SettingsException(
          "Set %s.data-source to the DataSource bean that holds the outbox: one of %s."
              .formatted(PREFIX, Arrays.toString(beans.getBeanNamesForType(DataSource.class))),
          null);
    }
    return chosen;
  }
}
