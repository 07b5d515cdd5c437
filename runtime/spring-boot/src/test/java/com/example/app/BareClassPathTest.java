package com.example.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.notifications.Notifications;
import com.example.recruiting.events.JobCreated;
import com.example.recruiting.events.JobCreatedPublisher;
import dev.eventwright.Correlation;
import dev.eventwright.InMemoryBus;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.transaction.support.TransactionTemplate;

/** Whatever the starter's POM calls optional can be left out. */
class BareClassPathTest {
  private static final Pattern OPTIONAL =
      Pattern.compile(
          "(runtime/|eventwright-)(sqs|sns|s3|eventbridge|dynamodb|rabbitmq|aws|lambda|jdbc)\\b|awssdk"
              + "|reactor|amqp-client|micrometer-(core|jakarta)|servlet|spring-boot-(health|actuator)"
              + "|testkit|junit|spring-(boot-)?test|jackson-(databind|annotations)|tomcat|spring-(boot-)?web|http-converter|spring-boot-jackson"
              + "|micrometer-tracing|opentelemetry"
              + "|hibernate|spring-(orm|data|aspects)|spring-boot-(jpa|data)");
  private static final Pattern DATABASE =
      Pattern.compile(
          "spring-(tx|jdbc)|spring-boot-(jdbc|sql|transaction|persistence)|Hikari|h2database");

  @EnableAutoConfiguration
  static class Bare {
    @Bean
    InMemoryBus bus() {
      return new InMemoryBus();
    }

    @Bean
    Notifications notifications() {
      return new Notifications(
          (key, recipient, text) -> {
            System.out.println(text);
            return true;
          });
    }

    public static void main(String[] args) {
      try (ConfigurableApplicationContext context = SpringApplication.run(Bare.class, args)) {
        JobCreated job = JobCreated.builder().jobId("j-1").companyId("c").build();
        Runnable publish =
            () ->
                Correlation.of("c-1")
                    .run(() -> context.getBean(JobCreatedPublisher.class).publish(job));
        if (context.containsBean("transactionTemplate")) {
          InTransaction.run(context, publish);
        }
        publish.run();
        context.getBean(InMemoryBus.class).drain();
      }
    }
  }

  /** Apart from the application, which must load with none of these classes. */
  static class InTransaction {
    static void run(ConfigurableApplicationContext context, Runnable work) {
      context.getBean(TransactionTemplate.class).executeWithoutResult(status -> work.run());
    }
  }

  private boolean hasDatabase;

  @TempDir private Path folder;

  @Test
  void anApplicationRunsWithNoAdapterMonitoringOrDatabase() throws Exception {
    assertThat(run()).contains("Job j-1 is posted.");
  }

  @Test
  void withADatabaseAndNoOutboxATransactionRefusesEvents() throws Exception {
    hasDatabase = true;

    assertThat(run())
        .contains("Add dev.eventwright:eventwright-jdbc")
        .doesNotContain("Job j-1 is posted.");
  }

  @Test
  void aMistakeIsPrintedWithoutAStackTrace() throws Exception {
    assertThat(run("--eventwright.consumers.mail.concurrency=2"))
        .contains("APPLICATION FAILED TO START", "eventwright.consumers.mail names no")
        .doesNotContain("\tat ");
  }

  private String run(String... argument) throws Exception {
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !OPTIONAL.matcher(entry.replace('\\', '/')).find())
            .filter(entry -> hasDatabase || !DATABASE.matcher(entry).find())
            .collect(Collectors.joining(File.pathSeparator));
    Path log = folder.resolve("log");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(
            java, "-XX:TieredStopAtLevel=1", Bare.class.getName(), "--logging.level.root=error");
    builder.command().addAll(Arrays.asList(argument));
    builder.environment().put("CLASSPATH", classPath);
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    return Files.readString(log);
  }
}
