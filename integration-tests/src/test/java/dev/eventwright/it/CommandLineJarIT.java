package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.jdbc.EventDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineJarIT {
  private static final String JAR = Checkout.COMMAND_LINE_JAR.toString();

  @Test
  void theJarAloneGeneratesAndCompilesWhatThePluginWrites(@TempDir Path folder) throws Exception {
    Path example = Checkout.ROOT.resolve("schemas-example");
    String[] generate = {
      "-jar", JAR, "generate", "--out", folder.toString(), "--package", "com.example.shop.events"
    };

    assertThat(Command.java(example, Map.of("CI", "true"), generate).passed())
        .matches("Generated \\d+ sources from 4 contracts: \\d+ written, 0 removed.\n");

    List<Path> sources = Checkout.filesIn(folder.resolve("com"));
    assertThat(sources.stream().map(Checkout::read))
        .containsExactlyElementsOf(
            Checkout.filesIn(example.resolve("target/generated-sources/eventwright/com")).stream()
                .map(Checkout::read)
                .toList());
    List<String> options =
        new ArrayList<>(List.of("-Xlint:all", "-Werror", "-proc:none", "-cp", JAR));
    sources.forEach(source -> options.add(source.toString()));
    assertThat(Tools.run("javac", options.toArray(String[]::new)).passed()).isEmpty();
  }

  @Test
  void theJarReadsAnOutboxThroughTheUsersDriver(@TempDir Path folder) throws Exception {
    JdbcDataSource database = new JdbcDataSource();
    database.setURL("jdbc:h2:" + folder.resolve("shop"));
    database.setPassword("s3cret");
    EventDatabase.builder(database, "orders").createTables().build();
    Path driver =
        Path.of(JdbcDataSource.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Map<String, String> variables =
        Map.of("JDBC_URL", database.getURL(), "JDBC_PASSWORD", "s3cret");

    assertThat(
            Command.java(folder, variables, "-jar", JAR, "outbox", "list", "--driver=" + driver)
                .passed())
        .contains("0 parked, 0 waiting");
  }

  @Test
  void theJarWritesACatalogWithTheConsumersThatTheProcessorRecorded(@TempDir Path folder)
      throws Exception {
    Path example = Checkout.ROOT.resolve("schemas-example");

    Command.java(example, Map.of(), "-jar", JAR, "catalog", "--out", folder.toString()).passed();

    assertThat(Checkout.read(folder.resolve("index.html")))
        .contains(
            """
            {"name":"billing.orders","className":"com.example.shop.Billing","trigger":"SQS",\
            "handles":[{"type":"Order.Created","source":"orders","major":"1"}],\
            "publishes":[{"type":"Invoice.Issued","source":"billing","major":"1"}]}""");
  }
}
