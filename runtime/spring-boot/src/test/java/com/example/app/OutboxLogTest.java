package com.example.app;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.eventwright.EventPublisher;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.Destination.Rejection;
import dev.eventwright.transport.Outbox;
import dev.eventwright.transport.OutgoingEvent;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

class OutboxLogTest extends DatabaseFixture {
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final Logger logger =
      (Logger) LoggerFactory.getLogger("dev.eventwright.jdbc.EventDatabase");
  private final AppenderBase<ILoggingEvent> appender =
      new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent line) {
          lines.add(line.getFormattedMessage());
        }
      };
  private final CompletableFuture<List<Rejection>> answer = new CompletableFuture<>();

  @AfterEach
  void stopListening() {
    answer.complete(List.of());
    logger.detachAppender(appender);
    logger.setLevel(null);
  }

  @Test
  void aSlowCallThatSucceedsIsNotLoggedAsAFailure() {
    startASlowCall();

    answer.complete(List.of());
    close();

    assertThat(lines)
        .containsExactly(
            "Events in the outbox are waiting for a slow broker: someIds=[1] destination=notes cause=A call to SNS has not been answered yet.");
  }

  @Test
  void aSlowCallThatFailsIsLoggedAsOneAtOnce() {
    startASlowCall();

    answer.complete(List.of(new Rejection(0, "AccessDenied", false)));

    await().until(() -> lines.size() > 1);
    assertThat(lines.get(1)).contains("could not be sent", "destination=notes", "AccessDenied");
  }

  @Test
  void aSlowCallThatFailsWhileTheRelayStopsIsLoggedToo() {
    startASlowCall();

    CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS)
        .execute(() -> answer.complete(List.of(new Rejection(0, "AccessDenied", false))));
    close();

    assertThat(lines).last().asString().contains("could not be sent", "AccessDenied");
  }

  private void startASlowCall() {
    DataSource database = newDatabase();
    EventPublisher publisher = EventPublisher.builder().routeAll(new SlowBroker()).build();
    start(WITH_TABLES, database, new DataSourceTransactionManager(database), publisher);
    appender.start();
    logger.addAppender(appender);
    logger.setLevel(Level.WARN);
    commit(
        transaction(), () -> publisher.withOutbox(bean(Outbox.class)).publish(NOTE, "slow", FLOW));
    await().until(() -> !lines.isEmpty());
  }

  private final class SlowBroker implements Destination {
    @Override
    public String name() {
      return "notes";
    }

    @Override
    public int maxBatchSize() {
      return 10;
    }

    @Override
    public long maxBatchBytes() {
      return 10_000;
    }

    @Override
    public long sizeOf(OutgoingEvent event) {
      return 1;
    }

    @Override
    public boolean ordered() {
      return false;
    }

    @Override
    public List<Rejection> send(List<OutgoingEvent> batch) {
      return answer.join();
    }
  }
}
