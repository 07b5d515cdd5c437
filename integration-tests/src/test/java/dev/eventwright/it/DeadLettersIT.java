package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.eventwright.JsonValue.JsonString;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/** Runs {@code dlq} from the jar, on ElasticMQ and RabbitMQ. Lambda's Invoke is a model. */
class DeadLettersIT {
  private static final String ACCOUNT = "elasticmq:000000000000:";
  private static final Pattern ORDER_ID = Pattern.compile("00000000-0000-4000-8000-(\\d{12})");
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  @AutoClose private static final SqsServer SERVER = new SqsServer();

  private final SqsClient sqs = SERVER.client();
  private final List<Integer> invoked = new CopyOnWriteArrayList<>();
  private volatile Process running;
  private volatile boolean killsTheCaller;
  private HttpServer lambda;
  private String dlq;
  private String billing;

  @BeforeEach
  void start() throws IOException {
    sqs.listQueues().queueUrls().forEach(url -> sqs.deleteQueue(request -> request.queueUrl(url)));
    dlq = SERVER.queue("dlq");
    billing = SERVER.queue("billing");
    lambda = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    lambda.createContext("/", this::invoke);
    lambda.start();
  }

  @AfterEach
  void stop() {
    lambda.stop(0);
    if (running != null) {
      running.destroyForcibly();
    }
  }

  @Test
  void fourThousandMixedLettersAreTriagedAndRedrivenWithTwoCommands() throws Exception {
    String mail = SERVER.queue("mail");
    fillWithMixedLetters(mail);

    String list = run("list", "--queue", dlq).passed();
    String redrive =
        run("redrive", "--queue", dlq, "--rate", "5000", "--to", "shipping.labels=function:labels")
            .failed();

    assertThat(linesOf(list))
        .containsSubsequence(
            "4,000 dead letters in dlq",
            "1,800 Order.Created 1.0.0 retryable_error: java.io.IOException in billing.orders",
            "600 Order.Created 1.0.0 sqs_redrive in mail",
            "600 Order.Created 1.0.0 typescript: TypeError in billing",
            "350 Order.Created 1.0.0 lambda_destination: RetriesExhausted in receipts",
            "250 Order.Created 1.0.0 non_retryable_error: java.io.IOException in shipping.labels",
            "250 would stay: it does not say where its consumer is. Add --to shipping.labels=function:NAME",
            "200 Order.Created 1.0.0 invalid in billing.orders",
            "120 (unreadable) unreadable in billing.orders",
            "80 (event ids) bus_subscriber in eventsv2");
    assertThat(list).contains("\"email\":\"***\"").doesNotContain("example.com", "SLF4J");
    assertThat(linesOf(redrive))
        .containsSubsequence(
            "[####################] 4,000 of 4,000",
            "Redrove 3,600 dead letters",
            "2,400 to queue billing",
            "600 to queue mail",
            "350 to function receipts",
            "250 to function labels",
            "Left 400 in dlq",
            "200 invalid today: /total is required (required)",
            "120 invalid today: it holds no event");
    assertThat(drain(mail)).isEqualTo(numbers(0, 600));
    assertThat(drain(billing)).isEqualTo(numbers(600, 3000));
    assertThat(invoked.stream().sorted()).isEqualTo(numbers(3000, 3600));
    assertThat(drain(dlq)).isEqualTo(numbers(3600, 4000));
  }

  @Test
  void killingARedriveLosesNoLetter() throws Exception {
    send(dlq, 0, 600, DeadLettersIT::order, ours("billing.orders", billing, "retryable_error"));
    send(dlq, 600, 620, DeadLettersIT::invocationRecord, Map.of());
    String[] redrive = {"redrive", "--queue", dlq, "--hold", "2"};

    startUntil(() -> depth(billing) >= 100, redrive).destroyForcibly().waitFor();
    assertThat(depth(dlq)).as("what the first run left").isGreaterThan(100);
    // This run dies between a send and its answer.
    killsTheCaller = true;
    startUntil(
            () -> !killsTheCaller,
            "redrive",
            "--queue",
            dlq,
            "--hold",
            "2",
            "--consumer",
            "receipts")
        .waitFor();
    await()
        .atMost(PATIENCE)
        .until(
            () -> count(dlq, QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE) == 0);
    run("redrive", "--queue", dlq, "--rate", "5000").passed();

    List<Integer> arrived = drain(billing);
    assertThat(arrived.stream().distinct()).isEqualTo(numbers(0, 600));
    assertThat(arrived).as("at most one batch twice").hasSizeLessThanOrEqualTo(610);
    assertThat(invoked.stream().sorted()).isEqualTo(numbers(600, 620));
    assertThat(depth(dlq)).isZero();
  }

  @Test
  @EnabledOnOs(
      value = {OS.LINUX, OS.MAC},
      disabledReason = "It needs signals")
  void aRedriveThatIsAskedToStopSendsNothingTwiceAndShowsTheRestAtOnce() throws Exception {
    send(dlq, 0, 20, n -> orderId(n), Map.of());
    send(dlq, 20, 220, DeadLettersIT::order, ours("billing.orders", billing, "retryable_error"));

    Process redrive =
        startUntil(() -> depth(billing) > 0, "redrive", "--queue", dlq, "--rate", "10");
    redrive.destroy();
    redrive.waitFor();

    List<Integer> left = drain(dlq);
    assertThat(left).hasSizeGreaterThan(20);
    assertThat(Stream.concat(left.stream(), drain(billing).stream()).sorted())
        .isEqualTo(numbers(0, 220));
  }

  @Test
  void killingARedriveOnRabbitMqLosesNoLetter() throws Exception {
    String uri = Servers.rabbitMqUri();
    String queue = "billing-" + UUID.randomUUID();
    String letters = queue + ".dlq";
    try (Connection connection = Servers.rabbitMq()) {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      channel.queueDeclare(queue, true, false, false, Map.of());
      channel.queueDeclare(letters, true, false, false, Map.of());
      AMQP.BasicProperties properties =
          new AMQP.BasicProperties.Builder()
              .headers(Map.copyOf(ours("billing.orders", queue, "retryable_error")))
              .build();
      for (int n = 0; n < 400; n++) {
        channel.basicPublish("", letters, properties, order(n).getBytes(UTF_8));
      }
      channel.waitForConfirmsOrDie();

      startUntil(
              () -> channel.messageCount(queue) >= 35,
              "redrive",
              "--rabbitmq",
              uri,
              "--queue",
              letters,
              "--rate",
              "50")
          .destroyForcibly()
          .waitFor();
      assertThat(channel.messageCount(queue)).isLessThan(400);
      await()
          .atMost(PATIENCE)
          .until(() -> channel.messageCount(queue) + channel.messageCount(letters) >= 400);
      run("redrive", "--rabbitmq", uri, "--queue", letters, "--rate", "5000").passed();

      Set<Integer> arrived = new TreeSet<>();
      for (GetResponse got = channel.basicGet(queue, true);
          got != null;
          got = channel.basicGet(queue, true)) {
        arrived.add(numberIn(new String(got.getBody(), UTF_8)));
      }
      assertThat(arrived).containsExactlyElementsOf(numbers(0, 400));
    }
  }

  private void fillWithMixedLetters(String mail) {
    String policy =
        "{\"deadLetterTargetArn\":\"arn:aws:sqs:" + ACCOUNT + "dlq\",\"maxReceiveCount\":\"1\"}";
    sqs.setQueueAttributes(
        request ->
            request.queueUrl(mail).attributes(Map.of(QueueAttributeName.REDRIVE_POLICY, policy)));
    send(mail, 0, 600, DeadLettersIT::order, Map.of());
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(1))
        .atMost(PATIENCE)
        .until(
            () -> {
              sqs.receiveMessage(
                  request -> request.queueUrl(mail).maxNumberOfMessages(10).visibilityTimeout(0));
              return depth(mail) == 0;
            });
    send(dlq, 600, 2400, DeadLettersIT::order, ours("billing.orders", billing, "retryable_error"));
    send(dlq, 2400, 3000, DeadLettersIT::typeScripts, Map.of());
    send(dlq, 3000, 3350, DeadLettersIT::invocationRecord, Map.of());
    send(
        dlq,
        3350,
        3600,
        n -> "{\"detail-type\":\"Order.Created\",\"detail\":" + order(n) + "}",
        ours("shipping.labels", "eventbridge", "non_retryable_error"));
    send(
        dlq,
        3600,
        3800,
        n -> order(n).replace("total", "sum"),
        ours("billing.orders", billing, "invalid"));
    send(
        dlq,
        3800,
        3920,
        n -> "<order id='" + orderId(n) + "'/>",
        ours("billing.orders", billing, "unreadable"));
    send(
        dlq,
        3920,
        4000,
        n -> "{\"subscriberArn\":\"s\",\"failedMessages\":[{\"eventId\":\"" + orderId(n) + "\"}]}",
        Map.of());
  }

  private void invoke(HttpExchange call) throws IOException {
    try (call) {
      int number = numberIn(new String(call.getRequestBody().readAllBytes(), UTF_8));
      if (killsTheCaller) {
        running.destroyForcibly().onExit().join();
        killsTheCaller = false;
      } else {
        invoked.add(number);
        call.sendResponseHeaders(200, -1);
      }
    }
  }

  private Command run(String... arguments) throws IOException, InterruptedException {
    return Command.run(Checkout.ROOT.resolve("schemas-example"), variables(), words(arguments));
  }

  private Process startUntil(Callable<Boolean> reached, String... arguments) throws IOException {
    running =
        Command.start(
            Checkout.ROOT.resolve("schemas-example"),
            variables(),
            words(arguments),
            Path.of("target", "dlq.log"));
    await().pollInterval(Duration.ofMillis(20)).atMost(PATIENCE).until(reached);
    return running;
  }

  private Map<String, String> variables() {
    return SERVER.variables(
        Map.of("AWS_ENDPOINT_URL_LAMBDA", "http://127.0.0.1:" + lambda.getAddress().getPort()));
  }

  private static List<String> words(String... arguments) {
    List<String> words =
        Command.javaWords("-XX:+UseSerialGC", "-jar", Checkout.COMMAND_LINE_JAR.toString(), "dlq");
    words.addAll(List.of(arguments));
    return words;
  }

  private void send(
      String queue, int from, int to, IntFunction<String> body, Map<String, String> attributes) {
    Map<String, MessageAttributeValue> values = new HashMap<>();
    attributes.forEach(
        (name, value) ->
            values.put(
                name,
                MessageAttributeValue.builder().dataType("String").stringValue(value).build()));
    for (int first = from; first < to; first += 10) {
      List<SendMessageBatchRequestEntry> entries =
          IntStream.range(first, first + 10)
              .mapToObj(
                  n ->
                      SendMessageBatchRequestEntry.builder()
                          .id("m" + n)
                          .messageBody(body.apply(n))
                          .messageAttributes(values)
                          .build())
              .toList();
      assertThat(sqs.sendMessageBatch(request -> request.queueUrl(queue).entries(entries)).failed())
          .isEmpty();
    }
  }

  /** Returns the sorted numbers of the orders that show in a queue. */
  private List<Integer> drain(String queue) {
    return Stream.generate(
            () ->
                sqs.receiveMessage(
                        request ->
                            request.queueUrl(queue).maxNumberOfMessages(10).visibilityTimeout(600))
                    .messages())
        .takeWhile(batch -> !batch.isEmpty())
        .flatMap(List::stream)
        .map(message -> numberIn(message.body()))
        .sorted()
        .toList();
  }

  private int depth(String queue) {
    return count(queue, QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES)
        + count(queue, QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE);
  }

  private int count(String queue, QueueAttributeName name) {
    return Integer.parseInt(
        sqs.getQueueAttributes(request -> request.queueUrl(queue).attributeNames(name))
            .attributes()
            .get(name));
  }

  private static Map<String, String> ours(String consumer, String origin, String reason) {
    return Map.of(
        "eventwright.consumer",
        consumer,
        "eventwright.origin",
        origin,
        "eventwright.reason",
        reason,
        "eventwright.error",
        "java.io.IOException");
  }

  private static String order(int n) {
    return """
        {"eventId":"e-%d","eventType":"Order.Created","eventVersion":"1.0.0","payload":
         {"orderId":"%s","total":{"amount":12.50,"currency":"EUR"},"email":"buyer@example.com"}}"""
        .formatted(n, orderId(n));
  }

  private static String typeScripts(int n) {
    return """
        {"originalEvent":{"messageId":"m","body":%s,"eventSourceARN":"arn:aws:sqs:%sbilling"},
         "error":{"name":"TypeError","message":"buyer@example.com"}}"""
        .formatted(new JsonString(order(n)), ACCOUNT);
  }

  private static String invocationRecord(int n) {
    return """
        {"requestContext":{"functionArn":"arn:aws:lambda:%sfunction:receipts:$LATEST",
         "condition":"RetriesExhausted"},"requestPayload":%s}"""
        .formatted(ACCOUNT, order(n));
  }

  private static String orderId(int n) {
    return "00000000-0000-4000-8000-%012d".formatted(n);
  }

  private static int numberIn(String text) {
    return Integer.parseInt(ORDER_ID.matcher(text).results().findFirst().orElseThrow().group(1));
  }

  private static List<Integer> numbers(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  private static List<String> linesOf(String output) {
    return output.lines().map(line -> line.strip().replaceAll(" +", " ")).toList();
  }
}
