package dev.eventwright.it;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.net.URI;
import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;

/**
 * The servers that {@code .ci/with-servers} starts. A test that asks for an absent one is skipped.
 */
final class Servers {
  private Servers() {}

  static String rabbitMqUri() {
    return "amqp://guest:guest@127.0.0.1:" + port("RabbitMQ", "EVENTWRIGHT_TEST_RABBITMQ_PORT");
  }

  static Connection rabbitMq() throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(rabbitMqUri());
    return factory.newConnection();
  }

  static String motoEndpoint() {
    return "http://127.0.0.1:" + port("moto", "EVENTWRIGHT_TEST_MOTO_PORT");
  }

  static DynamoDbClient dynamoDb() {
    return client(DynamoDbClient.builder(), motoEndpoint());
  }

  static <B extends AwsClientBuilder<B, C>, C> C client(B builder, String endpoint) {
    return builder
        .endpointOverride(URI.create(endpoint))
        .region(Region.US_EAST_1)
        .credentialsProvider(() -> AwsBasicCredentials.create("dummy", "dummy"))
        .build();
  }

  /** Creates a table with this partition key, and returns its name. */
  @SuppressWarnings("unchecked") // The SDK takes its builders as generic varargs.
  static String newTable(DynamoDbClient dynamoDb, String key) {
    String name = "table-" + UUID.randomUUID();
    dynamoDb.createTable(
        table ->
            table
                .tableName(name)
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .keySchema(element -> element.attributeName(key).keyType("HASH"))
                .attributeDefinitions(element -> element.attributeName(key).attributeType("S")));
    return name;
  }

  private static String port(String server, String variable) {
    String port = System.getenv(variable);
    assumeTrue(port != null, "It needs " + server + ": run it with .ci/with-servers.");
    return port;
  }
}
