package dev.eventwright.awstests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.services.lambda.runtime.Context;
import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.Transport;
import dev.eventwright.dynamodb.DynamoDbAdapter;
import dev.eventwright.dynamodb.DynamoDbOutbox;
import dev.eventwright.dynamodb.DynamoDbTransaction;
import dev.eventwright.dynamodb.OutboxRelayLambda;
import dev.eventwright.dynamodb.OutboxSweepLambda;
import dev.eventwright.sqs.SqsAdapter;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.OutgoingEvent;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.Record;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;

/** The DynamoDB outbox, from a transaction through the table's stream to a broker. */
@NeedsMoto
class OutboxOnMotoTest {
  private final Moto moto = new Moto();
  private final LocalOutbox local = new LocalOutbox(moto.address);
  private final Broker broker = new Broker();

  /** By the client's method: what to do once, after the call and before its answer is seen. */
  private final Map<String, UnaryOperator<Object>> afterNext = new ConcurrentHashMap<>();

  private final DynamoDbOutbox outbox = new DynamoDbAdapter(watchedClient()).outbox(local.table);
  private EventPublisher publisher = EventPublisher.builder().routeAll(broker).build();
  private Context context;

  @AfterEach
  void close() {
    local.close();
    moto.close();
  }

  @Test
  void anOrderAndItsEventAreWrittenTogetherOrNotAtAll() throws IOException {
    String orders = Moto.newName();
    Moto.createTable(local.client, orders, "id");
    String queue = moto.newQueue(true);
    publisher = EventPublisher.builder().routeAll(new SqsAdapter(moto.sqs).queue(queue)).build();
    List<TransactWriteItem> newOrder =
        List.of(
            TransactWriteItem.builder()
                .put(
                    r ->
                        r.tableName(orders)
                            .item(Map.of("id", AttributeValue.fromS("1")))
                            .conditionExpression("attribute_not_exists(id)"))
                .build());

    holding("a:first").commit(newOrder);
    assertThatExceptionOfType(TransactionCanceledException.class)
        .isThrownBy(() -> holding("a:second").commit(newOrder))
        .satisfies(
            e ->
                assertThat(e.cancellationReasons().get(0).code())
                    .isEqualTo("ConditionalCheckFailed"));
    assertThat(moto.empty(queue)).isEmpty();
    relay(local.newRecords());

    assertThat(local.client.scan(r -> r.tableName(orders)).count()).isEqualTo(1);
    assertThat(moto.empty(queue))
        .singleElement()
        .satisfies(it -> assertThat(it.message().body()).contains("a:first", "\"c-1\""));
    assertThat(local.events()).isEmpty();
  }

  @Test
  void aKeyKeepsItsOrderThoughItsRecordsComeBackwardsAndTwice() throws IOException {
    commit("a:1", "a:2");
    commit("a:3");
    List<Record> records = new ArrayList<>(local.newRecords());
    Collections.reverse(records);

    for (Record record : records) {
      relay(List.of(record, record));
    }

    assertThat(broker.texts).containsExactly("a:1", "a:2", "a:3");
  }

  @Test
  void ofTwoWritersOfAKeyTheOneThatCommitsFirstIsSentFirst() throws IOException {
    for (String round : List.of("with no counter", "with a counter")) {
      afterNext.put("getItem", answer -> run(() -> commit("a:overtakes " + round), answer));
      commit("a:began first " + round);
    }

    relay(local.newRecords());

    assertThat(broker.texts)
        .containsExactly(
            "a:overtakes with no counter",
            "a:began first with no counter",
            "a:overtakes with a counter",
            "a:began first with a counter");
  }

  @Test
  void aWriterThatAlwaysLosesGivesUpWithNothingWritten() {
    commit("a:0");
    Map<String, AttributeValue> counter =
        local.items().stream().filter(item -> item.containsKey("ttl")).findFirst().orElseThrow();
    afterNext.put(
        "getItem",
        new UnaryOperator<>() {
          @Override
          public Object apply(Object answer) {
            local.update(counter, "ADD lastNumber :v", AttributeValue.fromN("1"));
            afterNext.put("getItem", this);
            return answer;
          }
        });

    assertThatThrownBy(() -> commit("a:1"))
        .hasMessage(
            "Nothing was written: other transactions took the same ordering key first, 10 times in a row.");
    assertThat(local.events()).hasSize(1);
  }

  @Test
  void aQueryThatMissesAnItemLetsNoLaterOneOvertakeIt() throws IOException {
    commit("a:1", "a:2", "a:3");
    List<Record> records = local.newRecords();

    afterNext.put("query", answer -> without(0, (QueryResponse) answer));
    relay(records);
    assertThat(broker.texts).isEmpty();

    afterNext.put("query", answer -> without(1, (QueryResponse) answer));
    relay(records);
    assertThat(broker.texts).containsExactly("a:1", "a:2", "a:3");
  }

  @Test
  void aRecordAlsoSendsWhatTheStreamLostBeforeIt() throws IOException {
    commit("a:lost");
    local.newRecords();
    commit("a:seen");

    relay(local.newRecords());

    assertThat(broker.texts).containsExactly("a:lost", "a:seen");
  }

  @Test
  void theSweepSendsOldEventsInOrderAndLeavesYoungKeysToTheRelay() {
    commit(IntStream.range(0, 60).mapToObj(i -> "a:" + i).toArray(String[]::new));
    local.age(Duration.ofHours(25));
    commit(IntStream.range(60, 120).mapToObj(i -> "a:" + i).toArray(String[]::new));
    commit("b:young");

    sweep();

    assertThat(broker.texts).isEqualTo(IntStream.range(0, 120).mapToObj(i -> "a:" + i).toList());
    assertThat(local.events()).hasSize(1);
  }

  @Test
  void aSweepInTheMiddleOfARelaysRunKeepsTheOrderOfFirstArrivals() throws IOException {
    commit("a:1", "a:2");
    local.age(Duration.ofMinutes(1));
    afterNext.put(
        "query",
        answer -> {
          commit("a:3");
          return run(this::sweep, answer);
        });

    relay(local.newRecords());

    assertThat(broker.texts.stream().distinct()).containsExactly("a:1", "a:2", "a:3");
    assertThat(local.events()).isEmpty();
  }

  @Test
  void aCounterThatExpiredStartsAgainBehindWhatStillWaits() throws IOException {
    commit("a:1", "a:2");
    local.items().stream().filter(item -> item.containsKey("ttl")).forEach(local::delete);
    commit("a:3");

    relay(local.newRecords());

    assertThat(broker.texts).containsExactly("a:1", "a:2", "a:3");
  }

  @Test
  void anOutageOnlyDelaysAndFailsTheSweepAfterFiveMinutes() throws IOException {
    broker.down = true;
    commit("a:1", "a:2");
    relay(local.newRecords());
    local.age(Duration.ofMinutes(1));
    sweep();
    local.age(Duration.ofMinutes(4));
    assertThatIllegalStateException()
        .isThrownBy(this::sweep)
        .withMessageEndingWith(
            "0 key(s) are held back by a parked event, and 1 more have waited for over five minutes.");

    broker.down = false;
    sweep();

    assertThat(broker.texts).containsExactly("a:1", "a:2");
  }

  @Test
  void anEventThatFailsWholeCallsHoldsBackOnlyItsKey() {
    commit("a:breaks the call", "a:2", "b:1", "b:2", "c:1");
    local.age(Duration.ofMinutes(6));

    assertThatIllegalStateException().isThrownBy(this::sweep).withMessageContaining("and 1 more");

    assertThat(broker.texts)
        .containsExactlyInAnyOrder("b:1", "b:2", "c:1")
        .containsSubsequence("b:1", "b:2");
  }

  @Test
  void anEventThatCanNeverBeSentHoldsBackOnlyItsKeyUntilItIsRetriedOrDiscarded()
      throws IOException {
    commit("a:1", "a:refused", "a:3", "b:damaged", "b:2", "c:1");
    Map<String, AttributeValue> damaged = local.itemWith("b:damaged");
    local.update(damaged, "SET event = :v", AttributeValue.fromB(SdkBytes.fromUtf8String("?")));
    broker.refused = "a:refused";

    relay(local.newRecords());
    assertThat(broker.texts).containsExactlyInAnyOrder("a:1", "c:1");
    Map<String, AttributeValue> refused = local.itemWith("a:refused");
    assertThat(refused.get("parkedReason").s()).isEqualTo("It breaks a rule.");
    broker.refused = null;
    local.age(Duration.ofMinutes(1));
    assertThatIllegalStateException()
        .isThrownBy(this::sweep)
        .withMessageContaining("2 key(s) are held back by a parked event, and 0 more");

    broker.texts.clear();
    local.update(refused, "REMOVE parkedReason", null);
    local.delete(damaged);
    sweep();
    assertThat(broker.texts).containsExactlyInAnyOrder("a:refused", "a:3", "b:2");
    assertThat(broker.texts).containsSubsequence("a:refused", "a:3");
  }

  @Test
  void anItemOfALaterFormatWaitsAndIsNotParked() throws IOException {
    commit("a:1", "a:2", "b:1");
    local.update(local.itemWith("a:1"), "SET formatVersion = :v", AttributeValue.fromN("2"));

    relay(local.newRecords());

    assertThat(broker.texts).containsExactly("b:1");
    assertThat(local.events()).hasSize(2).noneMatch(item -> item.containsKey("parkedReason"));
  }

  @Test
  void anItemOfFormat1IsSent() {
    String stored =
        """
        {"format":1,"transport":"SNS","eventId":"e-1","eventType":"Note.Written","source":"notes",\
        "timestamp":"2026-01-01T00:00:00Z","correlationId":"c-1","orderingKey":"a"}
        {"text":"a:kept"}""";
    Map<String, AttributeValue> item = new HashMap<>();
    item.put("pk", AttributeValue.fromS("key#ca978112"));
    item.put("sk", AttributeValue.fromN("8"));
    item.put("previous", AttributeValue.fromN("7"));
    item.put("formatVersion", AttributeValue.fromN("1"));
    item.put("storedAt", AttributeValue.fromN("1767225600000"));
    item.put("event", AttributeValue.fromB(SdkBytes.fromUtf8String(stored)));
    local.client.putItem(r -> r.tableName(local.table).item(item));

    sweep();

    assertThat(broker.texts).containsExactly("a:kept");
  }

  @Test
  void onlyCountersExpireAndAKeyIsNotInTheClear() {
    commit("a:1");

    assertThat(local.events().get(0))
        .containsOnlyKeys("pk", "sk", "formatVersion", "storedAt", "event")
        .containsEntry(
            "pk",
            AttributeValue.fromS(
                "key#ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"));
  }

  @Test
  void theTimeInTheTableCountsTowardsADelay() {
    EventContract<Note> contract = Note.contract("Note.Due", Transport.SQS);
    DynamoDbTransaction transaction = outbox.begin();
    for (int minutes : List.of(1, 15)) {
      publisher
          .withOutbox(transaction)
          .publish(
              contract,
              new Note("a", "a:" + minutes),
              Note.FLOW.withDelay(Duration.ofMinutes(minutes)));
    }
    transaction.commit(List.of());
    local.age(Duration.ofMinutes(2));

    sweep();

    assertThat(broker.delays.get("a:1")).isZero();
    assertThat(broker.delays.get("a:15")).isBetween(Duration.ofMinutes(10), Duration.ofMinutes(13));
  }

  @Test
  void aRunThatIsShortOfTimeLeavesItsEventsInTheTable() throws IOException {
    commit("a:1");
    context =
        (Context)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Context.class}, (p, m, a) -> 3000);

    relay(local.newRecords());
    local.age(Duration.ofMinutes(6));

    assertThatIllegalStateException().isThrownBy(this::sweep).withMessageContaining("1 more");
    assertThat(broker.texts).isEmpty();
    assertThat(local.events()).hasSize(1);
  }

  /** A text's first letter is its ordering key. */
  private DynamoDbTransaction holding(String... texts) {
    DynamoDbTransaction transaction = outbox.begin();
    for (String text : texts) {
      publisher
          .withOutbox(transaction)
          .publish(Note.CONTRACT, new Note(text.substring(0, 1), text), Note.FLOW);
    }
    return transaction;
  }

  private void commit(String... texts) {
    holding(texts).commit(List.of());
  }

  private void relay(List<Record> records) throws IOException {
    new OutboxRelayLambda(outbox, publisher)
        .handleRequest(LocalOutbox.lambdaEvent(records), OutputStream.nullOutputStream(), context);
  }

  private void sweep() {
    new OutboxSweepLambda(outbox, publisher)
        .handleRequest(InputStream.nullInputStream(), OutputStream.nullOutputStream(), context);
  }

  private static Object run(Runnable work, Object answer) {
    work.run();
    return answer;
  }

  private static QueryResponse without(int index, QueryResponse answer) {
    List<Map<String, AttributeValue>> items = new ArrayList<>(answer.items());
    items.remove(index);
    return answer.toBuilder().items(items).build();
  }

  private DynamoDbClient watchedClient() {
    return (DynamoDbClient)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {DynamoDbClient.class},
            (proxy, method, arguments) -> {
              try {
                Object answer = method.invoke(local.client, arguments);
                UnaryOperator<Object> after = afterNext.remove(method.getName());
                return after == null ? answer : after.apply(answer);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  private static final class Broker implements Destination {
    final List<String> texts = new ArrayList<>();
    final Map<String, Duration> delays = new HashMap<>();
    boolean down;
    String refused;

    @Override
    public List<Rejection> send(List<OutgoingEvent> batch) {
      if (down || batch.stream().anyMatch(event -> textOf(event).endsWith("breaks the call"))) {
        throw new IllegalStateException("The broker is down.");
      }
      for (OutgoingEvent event : batch) {
        texts.add(textOf(event));
        delays.put(textOf(event), event.delay());
      }
      return List.of();
    }

    @Override
    public void check(OutgoingEvent event) {
      if (textOf(event).equals(refused)) {
        throw new IllegalArgumentException("It breaks a rule.");
      }
    }

    private static String textOf(OutgoingEvent event) {
      return event.body().replaceAll(".*\"text\":\"([^\"]*)\".*", "$1");
    }

    @Override
    public int maxBatchSize() {
      return 10;
    }

    @Override
    public long maxBatchBytes() {
      return 1 << 20;
    }

    @Override
    public long sizeOf(OutgoingEvent event) {
      return event.body().length();
    }

    @Override
    public Duration maxDelay(OutgoingEvent event) {
      return Duration.ofMinutes(15);
    }

    @Override
    public boolean ordered() {
      return false;
    }
  }
}
