package dev.eventwright.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import dev.eventwright.EventPublisher;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishOptions;
import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Status;
import dev.eventwright.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an exchange of its own on the shared broker, and a bare client to look with. */
abstract class BrokerFixture {
  static final String NO_BROKER = "It needs RabbitMQ: run it with .ci/with-servers.";
  static final PublishOptions FLOW = PublishOptions.defaults().withCorrelationId("c-1");

  final String exchange = "events-" + UUID.randomUUID();
  final String queue = "mail." + exchange;
  final String deadLetters = queue + ".dlq";
  final List<String> seen = new CopyOnWriteArrayList<>();
  private final List<RunningConsumer> consumers = new ArrayList<>();
  int port;
  RabbitMq rabbit;
  Connection bareConnection;
  Channel bare;

  @BeforeEach
  void connect() throws Exception {
    String variable = System.getenv("EVENTWRIGHT_TEST_RABBITMQ_PORT");
    Assumptions.assumeTrue(variable != null, NO_BROKER);
    port = Integer.parseInt(variable);
    rabbit = RabbitMq.builder(uri(port)).build();
    bareConnection = bareConnection(port);
    bare = bareConnection.createChannel();
    bare.confirmSelect();
  }

  @AfterEach
  void disconnect() {
    consumers.forEach(consumer -> consumer.stop(Duration.ZERO));
    if (rabbit != null) {
      rabbit.close();
      bareConnection.abort();
    }
  }

  static String uri(int port) {
    return "amqp://guest:guest@127.0.0.1:" + port;
  }

  static Connection bareConnection(int port) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(uri(port));
    factory.setAutomaticRecoveryEnabled(false);
    factory.setChannelRpcTimeout(30_000);
    return factory.newConnection();
  }

  static ConditionFactory eventually() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(60));
  }

  static EventPublisher.Builder publisherTo(RabbitMq broker, String exchange) {
    return EventPublisher.builder()
        .environment(Map.of())
        .route(Transport.RABBITMQ, broker.exchange(exchange));
  }

  static void awaitStatus(RunningConsumer consumer, Status status) {
    eventually().until(consumer::health, health -> health.status() == status);
  }

  /** Returns the text of each header. */
  static Map<String, String> headersOf(GetResponse message) {
    Map<String, String> text = new TreeMap<>();
    message.getProps().getHeaders().forEach((name, value) -> text.put(name, value.toString()));
    return text;
  }

  void publish(String... jobIds) {
    List<Job> jobs = List.of(jobIds).stream().map(Job::new).toList();
    publisherTo(rabbit, exchange).build().publishAll(Job.CONTRACT, jobs, FLOW);
  }

  /** Publishes as a service without Eventwright does: with no routing key. */
  void publishBare(String body, AMQP.BasicProperties properties) throws Exception {
    bare.basicPublish(exchange, "", properties, body.getBytes(UTF_8));
    bare.waitForConfirmsOrDie();
  }

  void publishSteps(List<String> names) {
    List<Step> steps = names.stream().map(Step::new).toList();
    publisherTo(rabbit, exchange).build().publishAll(Step.CONTRACT, steps, FLOW);
  }

  void publishBareSteps(List<String> names) throws Exception {
    for (String name : names) {
      bare.basicPublish(exchange, "", null, Step.compact(name).getBytes(UTF_8));
    }
    bare.waitForConfirmsOrDie();
  }

  /** Waits until every step of the keys was seen, and checks that none came early. */
  void awaitInOrder(String keys, int each) {
    eventually().untilAsserted(() -> assertThat(seen).containsAll(Step.names(keys, each)));
    for (char key : keys.toCharArray()) {
      assertThat(firstSeenOf(key)).isEqualTo(Step.names(String.valueOf(key), each));
    }
  }

  List<String> firstSeenOf(char key) {
    return seen.stream().filter(name -> name.charAt(0) == key).distinct().toList();
  }

  PipelineBuilder recordingSteps() {
    return quick(Step.handledBy((step, context) -> seen.add(step.name())));
  }

  /** Returns a consumer that records each job, and has a single short delay. */
  PipelineBuilder recording() {
    return quick(Job.handledBy((job, context) -> seen.add(job.jobId())));
  }

  static PipelineBuilder quick(PipelineBuilder pipeline) {
    return pipeline.backoff(Duration.ofMillis(50), Duration.ofMillis(50));
  }

  RabbitMqConsumerBuilder mail(PipelineBuilder pipeline) {
    return rabbit.consumer("mail", pipeline).exchange(exchange);
  }

  RunningConsumer start(RabbitMqConsumerBuilder builder) {
    RunningConsumer consumer = startWithoutWaiting(builder);
    awaitStatus(consumer, Status.UP);
    return consumer;
  }

  RunningConsumer startWithoutWaiting(RabbitMqConsumerBuilder builder) {
    RunningConsumer consumer = builder.build();
    consumers.add(consumer);
    consumer.start();
    return consumer;
  }

  void declareBound(String name, String key, Map<String, Object> arguments) throws IOException {
    bare.exchangeDeclare(exchange, "topic", true);
    bare.queueDeclare(name, true, false, false, arguments);
    bare.queueBind(name, exchange, key);
  }

  GetResponse take(String from) {
    return eventually().until(() -> bare.basicGet(from, true), Objects::nonNull);
  }

  void awaitDepth(String of, long messages) {
    eventually().until(() -> bare.messageCount(of), count -> count == messages);
  }
}
