package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.shop.events.InvoiceIssued;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import dev.eventwright.rabbitmq.RabbitMq;
import dev.eventwright.sqs.SqsAdapter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * The consumer process of {@link KillIT}. It appends each invoice that it handles to a file named
 * after its queue. It is slow until a byte comes on its input, and drains when that input ends.
 */
final class InvoiceService {
  private static volatile boolean slow = true;

  private InvoiceService() {}

  /** Takes the folder for the files, and an AMQP URI or the URL of a queue. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    String address = arguments[1];
    List<RunningConsumer> consumers =
        address.startsWith("amqp") ? onRabbitMq(folder, address) : onSqs(folder, address);
    consumers.forEach(RunningConsumer::start);
    while (System.in.read() >= 0) {
      slow = false;
    }
    consumers.forEach(RunningConsumer::close);
  }

  private static List<RunningConsumer> onRabbitMq(Path folder, String uri) throws IOException {
    RabbitMq rabbit = RabbitMq.builder(uri).build();
    return List.of(
        rabbit
            .consumer("classic", recordingTo(folder.resolve("classic"), 8))
            .classic()
            .concurrency(4)
            .build(),
        rabbit
            .consumer("quorum", recordingTo(folder.resolve("quorum"), 8))
            .quorum()
            .concurrency(4)
            .build());
  }

  private static List<RunningConsumer> onSqs(Path folder, String queueUrl) throws IOException {
    SqsAdapter sqs = new SqsAdapter();
    PipelineBuilder pipeline =
        recordingTo(folder.resolve("invoices"), 60)
            .deadLetterQueue(sqs.deadLetterQueue(queueUrl + "-dlq"));
    // No shorter, since ElasticMQ rebuilds the whole queue for each heartbeat.
    return List.of(
        sqs.consumer(queueUrl, pipeline)
            .concurrency(30)
            .visibilityTimeout(Duration.ofSeconds(15))
            .build());
  }

  /**
   * An invoice that ends in 007 always fails, and one that ends in 013 fails on its first attempt.
   */
  private static PipelineBuilder recordingTo(Path file, long slowMillis) throws IOException {
    // Unbuffered, so that a line outlives the process.
    OutputStream handled = new FileOutputStream(file.toFile(), true);
    return ConsumerPipeline.builder(file.getFileName().toString())
        .backoff(Duration.ofMillis(500), Duration.ofMillis(500))
        .on(
            InvoiceIssued.CONTRACT,
            (invoice, context) -> {
              String id = invoice.invoiceId();
              if (slow) {
                Thread.sleep(slowMillis);
              }
              if (id.endsWith("007") || (id.endsWith("013") && context.attempt() == 1)) {
                throw new IOException();
              }
              handled.write((id + "\n").getBytes(UTF_8));
            });
  }
}
