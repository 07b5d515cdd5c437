package dev.eventwright.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Claim;
import dev.eventwright.transport.IdempotencyStore.Key;
import dev.eventwright.transport.IdempotencyStore.Lease;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.UpdateItemRequest;
import software.amazon.awssdk.services.dynamodb.model.UpdateItemResponse;

/** What the store writes, and what it makes of each answer. The client opens no connection. */
class DynamoDbStoreTest {
  private static final Key KEY = new Key("bill#ing%", "Order.Created", "abc");
  private static final Lease LEASE =
      new Lease(
          "ours",
          Instant.ofEpochMilli(99_001),
          Instant.ofEpochMilli(104_001),
          Instant.ofEpochSecond(200));

  private final ScriptedClient client = new ScriptedClient();
  private final IdempotencyStore store = new DynamoDbAdapter(client).idempotencyStore("claims");

  @Test
  void aFreeKeyTakesOneWrite() throws Exception {
    client.applies(item("IN_PROGRESS", "ours", 200));

    assertThat(store.claim(KEY, LEASE)).isEqualTo(Claim.acquired(3));

    assertThat(client.requests).hasSize(1);
    assertThat(client.requests.get(0).key().get("pk").s())
        .isEqualTo(
            "bill%23ing%25#Order.Created#"
                + "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assertThat(client.requests.get(0).expressionAttributeNames())
        .containsOnlyKeys("#formatVersion", "#status", "#owner", "#leaseEnd", "#ttl", "#claims")
        .containsEntry("#ttl", "ttl");
    assertThat(client.valuesOf(0))
        .isEqualTo(
            "{:formatVersion=1, :inProgress='IN_PROGRESS', :leaseEnd=104001, :now=99001,"
                + " :nowSeconds=100, :one=1, :owner='ours', :released='RELEASED', :ttl=200}");
  }

  @Test
  void theItemInTheWaySaysWhoHasTheKey() throws Exception {
    client.refuses(item("COMPLETED", "other", 100));
    client.refuses(item("IN_PROGRESS", "other", 100));
    client.refuses(item("IN_PROGRESS", "ours", 100));

    assertThat(store.claim(KEY, LEASE)).isEqualTo(Claim.completed());
    assertThat(store.claim(KEY, LEASE)).isEqualTo(Claim.held(Instant.ofEpochSecond(105)));
    assertThat(store.claim(KEY, LEASE)).isEqualTo(Claim.acquired(3));
  }

  @Test
  void anExpiredItemTakesASecondWriteWhichAnotherRunMayWin() throws Exception {
    client.refuses(item("COMPLETED", "old", 99));
    client.applies(item("IN_PROGRESS", "ours", 200));
    client.refuses(item("COMPLETED", "old", 99));
    client.refuses(item("RELEASED", "other", 200));

    assertThat(store.claim(KEY, LEASE)).isEqualTo(Claim.acquired(3));
    assertThat(store.claim(KEY, LEASE)).isEqualTo(Claim.held(null));
    assertThat(client.requests.get(1).updateExpression()).endsWith("#claims = :one");
  }

  @Test
  void onlyTheOwnerEndsAClaimAndARefusalIsNoError() throws Exception {
    client.refuses(item("IN_PROGRESS", "other", 200));
    client.refuses(item("IN_PROGRESS", "other", 200));

    store.complete(KEY, LEASE);
    store.release(KEY, LEASE);

    assertThat(client.requests)
        .extracting(UpdateItemRequest::conditionExpression)
        .containsOnly("#owner = :owner AND #status = :inProgress");
    assertThat(client.valuesOf(0))
        .isEqualTo(
            "{:completed='COMPLETED', :eventId='', :inProgress='IN_PROGRESS', :owner='ours', :ttl=200}");
    assertThat(client.valuesOf(1))
        .isEqualTo("{:inProgress='IN_PROGRESS', :owner='ours', :released='RELEASED'}");
  }

  @Test
  void anItemOfAnotherFormatIsAnError() {
    for (String lacking : List.of("formatVersion", "leaseEnd")) {
      Map<String, AttributeValue> item = item("IN_PROGRESS", "other", 200);
      item.put(lacking, AttributeValue.fromBool(true));
      client.refuses(item);

      assertThatThrownBy(() -> store.claim(KEY, LEASE))
          .hasMessageEndingWith(
              " in claims is not in format version 1. If a newer release wrote it, upgrade this"
                  + " consumer.");
    }
  }

  private static Map<String, AttributeValue> item(String status, String owner, long ttl) {
    return new HashMap<>(
        Map.of(
            "formatVersion", AttributeValue.fromN("1"),
            "status", AttributeValue.fromS(status),
            "owner", AttributeValue.fromS(owner),
            "ttl", AttributeValue.fromN(Long.toString(ttl)),
            "claims", AttributeValue.fromN("3"),
            "leaseEnd", AttributeValue.fromN("105000")));
  }

  private static final class ScriptedClient implements DynamoDbClient {
    final List<UpdateItemRequest> requests = new ArrayList<>();
    private final Deque<Object> answers = new ArrayDeque<>();

    void applies(Map<String, AttributeValue> item) {
      answers.add(UpdateItemResponse.builder().attributes(item).build());
    }

    void refuses(Map<String, AttributeValue> item) {
      answers.add(ConditionalCheckFailedException.builder().item(item).build());
    }

    /** Returns a request's values, with its strings in quotes. */
    String valuesOf(int request) {
      Map<String, String> shown = new TreeMap<>();
      requests
          .get(request)
          .expressionAttributeValues()
          .forEach((name, v) -> shown.put(name, v.s() == null ? v.n() : "'" + v.s() + "'"));
      return shown.toString();
    }

    @Override
    public UpdateItemResponse updateItem(UpdateItemRequest request) {
      requests.add(request);
      Object answer = answers.remove();
      if (answer instanceof ConditionalCheckFailedException refusal) {
        throw refusal;
      }
      return (UpdateItemResponse) answer;
    }

    @Override
    public String serviceName() {
      return "dynamodb";
    }

    @Override
    public void close() {}
  }
}
