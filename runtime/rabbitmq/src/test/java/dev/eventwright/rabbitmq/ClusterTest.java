package dev.eventwright.rabbitmq;

import static dev.eventwright.rabbitmq.BrokerFixture.FLOW;
import static dev.eventwright.rabbitmq.BrokerFixture.awaitStatus;
import static dev.eventwright.rabbitmq.BrokerFixture.eventually;
import static dev.eventwright.rabbitmq.BrokerFixture.publisherTo;
import static dev.eventwright.rabbitmq.BrokerFixture.uri;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.EventPublisher;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults of the broker itself, on nodes of the test's own. */
class ClusterTest {
  private static final String LAUNCHER = System.getenv("EVENTWRIGHT_TEST_RABBITMQ_LAUNCHER");

  private final List<Process> nodes = new ArrayList<>();
  private final List<RunningConsumer> consumers = new ArrayList<>();
  private final List<RabbitMq> clients = new ArrayList<>();
  @TempDir private Path folder;

  @BeforeEach
  void startFirstNode() throws Exception {
    Assumptions.assumeTrue(LAUNCHER != null, BrokerFixture.NO_BROKER);
    launch(0);
    awaitStarted(0);
  }

  @AfterEach
  void stopAll() throws Exception {
    consumers.forEach(consumer -> consumer.stop(Duration.ZERO));
    clients.forEach(RabbitMq::close);
    nodes.forEach(Process::destroy);
    for (Process node : nodes) {
      node.waitFor();
    }
  }

  @Test
  void losingTheNodeThatLeadsAServicesQueuesCostsNoEventAndNoOrder() throws Exception {
    launch(1);
    launch(2);
    awaitStarted(1);
    awaitStarted(2);
    List<String> billed = new CopyOnWriteArrayList<>();
    List<String> audited = new CopyOnWriteArrayList<>();
    Semaphore permits = new Semaphore(20);
    PipelineBuilder billing =
        Step.handledBy(
            (step, context) -> {
              permits.acquire();
              billed.add(step.name());
            });
    // A queue's leader is the node that it was declared on.
    RunningConsumer first = start(clientOf(2).consumer("billing", billing).concurrency(4));
    start(clientOf(1).consumer("billing", billing).concurrency(4));
    start(clientOf(0).consumer("audit", Step.handledBy((step, x) -> audited.add(step.name()))));
    EventPublisher publisher = publisherTo(clientOf(0), "domain.events").build();
    List<Step> steps = Step.names("abc", 100).stream().map(Step::new).toList();
    publisher.publishAll(Step.CONTRACT, steps.subList(0, 150), FLOW);
    eventually().until(() -> billed.size() == 20 && audited.size() == 150);

    nodes.get(2).destroy();
    nodes.get(2).waitFor();
    first.stop(Duration.ZERO);
    permits.release(10_000);
    publisher.publishAll(Step.CONTRACT, steps.subList(150, 300), FLOW);

    eventually().until(() -> Set.copyOf(billed).size() == 300 && audited.size() >= 300);
    for (String key : List.of("a", "b", "c")) {
      assertThat(billed.stream().filter(name -> name.startsWith(key)).distinct())
          .containsExactlyElementsOf(Step.names(key, 100));
    }
    assertThat(audited).hasSize(300);
  }

  @Test
  void aConsumerEmptiesItsQueueUnderAnAlarmAlthoughMoreThanItsPrefetchFail() throws Exception {
    AtomicBoolean broken = new AtomicBoolean(true);
    Set<String> handled = ConcurrentHashMap.newKeySet();
    List<String> failedAtFirst = new CopyOnWriteArrayList<>();
    PipelineBuilder pipeline =
        Job.handledBy(
            (job, context) -> {
              boolean fails = job.jobId().endsWith("0");
              if (fails && broken.get()) {
                throw new IOException();
              }
              (fails ? failedAtFirst : handled).add(job.jobId());
            });
    pipeline.maxAttempts(10_000).backoff(Duration.ofSeconds(2), Duration.ofSeconds(2));
    RabbitMq rabbit = clientOf(0);
    RunningConsumer consumer = start(rabbit.consumer("mail", pipeline).prefetch(10));
    consumer.close();
    EventPublisher publisher = publisherTo(rabbit, "domain.events").build();
    publisher.publishAll(Job.CONTRACT, Job.range(0, 150), FLOW);

    control("set_vm_memory_high_watermark", "absolute", "1MB");
    consumer.start();

    eventually().until(() -> handled.size() == 135);
    try (RabbitMq impatient =
        RabbitMq.builder(uri(port(0))).timeout(Duration.ofSeconds(3)).build()) {
      EventPublisher other = publisherTo(impatient, "domain.events").build();
      assertThat(other.tryPublish(Job.CONTRACT, new Job("1"), FLOW).failure())
          .hasMessageContaining("RabbitMQ has blocked publishers: low on memory");
    }
    broken.set(false);
    eventually().until(() -> failedAtFirst.size() == 15);

    control("set_vm_memory_high_watermark", "0.6");
    publisher.publish(Job.CONTRACT, new Job("after"), FLOW);
    eventually().until(() -> handled.contains("after"));
    assertThat(failedAtFirst).as("no copy was left in a blocked connection").hasSize(15);
  }

  private RunningConsumer start(RabbitMqConsumerBuilder builder) {
    RunningConsumer consumer = builder.build();
    consumers.add(consumer);
    consumer.start();
    awaitStatus(consumer, Status.UP);
    return consumer;
  }

  private RabbitMq clientOf(int node) throws IOException {
    RabbitMq rabbit = RabbitMq.builder(uri(port(node))).timeout(Duration.ofSeconds(30)).build();
    clients.add(rabbit);
    return rabbit;
  }

  private void launch(int node) throws IOException {
    ProcessBuilder launcher =
        new ProcessBuilder(LAUNCHER, home(node).toString())
            .redirectErrorStream(true)
            .redirectOutput(log(node).toFile());
    if (node > 0) {
      launcher.environment().put("FIRST_NODE", home(0).toString());
    }
    nodes.add(launcher.start());
  }

  private void awaitStarted(int node) {
    eventually()
        .pollInterval(Duration.ofMillis(200))
        .atMost(Duration.ofMinutes(4))
        .until(() -> Files.readString(log(node)).contains("Server startup complete"));
  }

  private void control(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(LAUNCHER, home(0).toString()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes());
    assertThat(process.waitFor()).as(printed).isZero();
  }

  private int port(int node) throws IOException {
    return Integer.parseInt(Files.readString(home(node).resolve("port")).strip());
  }

  private Path home(int node) {
    return folder.resolve("node" + node);
  }

  private Path log(int node) {
    return folder.resolve("node" + node + ".log");
  }
}
