package dev.eventwright.it;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.net.URI;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.mariadb.jdbc.MariaDbDataSource;
import org.postgresql.ds.PGSimpleDataSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * The servers that {@code .ci/with-servers} starts. A test that asks for an absent one is skipped.
 */
final class Servers {
  private Servers() {}

  static String rabbitMqUri() {
    return "amqp://guest:guest@127.0.0.1:" + address("RabbitMQ", "EVENTWRIGHT_TEST_RABBITMQ_PORT");
  }

  static Connection rabbitMq() throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(rabbitMqUri());
    return factory.newConnection();
  }

  static String motoEndpoint() {
    return "http://127.0.0.1:" + address("moto", "EVENTWRIGHT_TEST_MOTO_PORT");
  }

  static DynamoDbClient dynamoDb() {
    return client(DynamoDbClient.builder(), motoEndpoint());
  }

  static S3Client s3() {
    return client(S3Client.builder().forcePathStyle(true), motoEndpoint());
  }

  static <B extends AwsClientBuilder<B, C>, C> C client(B builder, String endpoint) {
    return builder
        .endpointOverride(URI.create(endpoint))
        .region(Region.US_EAST_1)
        .credentialsProvider(() -> AwsBasicCredentials.create("dummy", "dummy"))
        .build();
  }

  /** Creates a table whose key is a string and, if it is named, a number. Returns its name. */
  static String newTable(DynamoDbClient dynamoDb, String... key) {
    String name = "table-" + UUID.randomUUID();
    List<KeySchemaElement> schema = new ArrayList<>();
    List<AttributeDefinition> types = new ArrayList<>();
    for (String part : key) {
      boolean first = schema.isEmpty();
      schema.add(
          KeySchemaElement.builder().attributeName(part).keyType(first ? "HASH" : "RANGE").build());
      types.add(
          AttributeDefinition.builder()
              .attributeName(part)
              .attributeType(first ? "S" : "N")
              .build());
    }
    dynamoDb.createTable(
        table ->
            table
                .tableName(name)
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .keySchema(schema)
                .attributeDefinitions(types));
    return name;
  }

  /** Returns a database for {@code h2}, {@code postgresql} or {@code mysql}. Only H2's is new. */
  static DataSource database(String dialect) throws SQLException {
    if (dialect.equals("mysql")) {
      return new MariaDbDataSource(address("MariaDB", "EVENTWRIGHT_TEST_MARIADB_URL"));
    }
    if (dialect.equals("postgresql")) {
      PGSimpleDataSource postgresql = new PGSimpleDataSource();
      postgresql.setURL(address("PostgreSQL", "EVENTWRIGHT_TEST_POSTGRESQL_URL"));
      return postgresql;
    }
    JdbcDataSource h2 = new JdbcDataSource();
    h2.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
    return h2;
  }

  private static String address(String server, String variable) {
    String address = System.getenv(variable);
    assumeTrue(address != null, "It needs " + server + ": run it with .ci/with-servers.");
    return address;
  }
}
