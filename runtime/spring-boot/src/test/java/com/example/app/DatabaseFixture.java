package com.example.app;

import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.PublishOptions;
import dev.eventwright.Transport;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.spi.JsonOutput;
import dev.eventwright.transport.OutgoingEvent;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** An application that has a database, and publishes texts to a bus in memory. */
abstract class DatabaseFixture extends AppFixture {
  static final String WITH_TABLES = "outbox: {create-tables: true}";

  /** A text is its own ordering key. */
  static final EventContract<String> NOTE =
      new ContractCodec<>(String.class, "Note.Written", "1.0.0", "notes", Transport.SNS) {
        @Override
        public String read(JsonInput in) {
          throw new UnsupportedOperationException();
        }

        @Override
        public void write(String text, JsonOutput out) {
          out.beginObject();
          out.endObject();
        }

        @Override
        public String orderingKey(String text) {
          return text;
        }
      };

  final InMemoryBus bus = new InMemoryBus();

  DatabaseFixture() {
    variables.put("SPRING_APPLICATION_NAME", "notes");
  }

  static DataSource newDatabase() {
    return new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
  }

  void publish(String text) {
    publish(text, FLOW);
  }

  void publish(String text, PublishOptions options) {
    bean(EventPublisher.class).publish(NOTE, text, options);
  }

  List<String> sent() {
    return bus.published().stream().map(OutgoingEvent::orderingKey).toList();
  }

  TransactionTemplate transaction() {
    return transaction(Propagation.REQUIRED);
  }

  TransactionTemplate transaction(Propagation propagation) {
    TransactionTemplate template = new TransactionTemplate(bean(PlatformTransactionManager.class));
    template.setPropagationBehavior(propagation.value());
    return template;
  }

  static void commit(TransactionTemplate transaction, Runnable work) {
    transaction.executeWithoutResult(status -> work.run());
  }

  static void rollBack(TransactionTemplate transaction, Runnable work) {
    transaction.executeWithoutResult(
        status -> {
          work.run();
          status.setRollbackOnly();
        });
  }

  /** This is where Spring runs {@code AFTER_COMMIT} and {@code AFTER_ROLLBACK} listeners. */
  static void afterCompletion(Runnable work) {
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCompletion(int status) {
            work.run();
          }
        });
  }

  static void afterCommit(Runnable work) {
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCommit() {
            work.run();
          }
        });
  }
}
