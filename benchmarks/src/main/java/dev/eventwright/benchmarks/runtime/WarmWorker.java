package dev.eventwright.benchmarks.runtime;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.sun.management.ThreadMXBean;
import dev.eventwright.benchmarks.contenders.Encoder;
import dev.eventwright.benchmarks.contenders.HandledOrders;
import dev.eventwright.benchmarks.events.OrderCreated;
import dev.eventwright.benchmarks.harness.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/**
 * Runs one contender over and over. Each request is a number of milliseconds of CPU time, and each
 * answer is the records done, the thread's CPU and wall nanoseconds, and the bytes it allocated.
 */
final class WarmWorker {
  /** Reading the CPU clock is a system call, so it is not done for every batch. */
  private static final int BATCHES_A_READING = 8;

  private WarmWorker() {}

  private interface Batch {
    void run() throws IOException;
  }

  public static void main(String[] arguments) throws Exception {
    int size = Integer.parseInt(arguments[2]);
    Batch batch = batchFor(Workload.create(arguments[0]), arguments[1], size);
    BufferedReader requests =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String millis = requests.readLine(); millis != null; millis = requests.readLine()) {
      System.err.println(
          ChildJvm.ANSWER + measure(batch, size, Long.parseLong(millis) * 1_000_000));
    }
  }

  private static Batch batchFor(Object contender, String file, int size) throws IOException {
    if (contender instanceof Encoder encoder) {
      List<OrderCreated> orders = Workload.orders();
      return () ->
          orders.forEach(order -> HandledOrders.add(Objects.requireNonNull(encoder.encode(order))));
    }
    byte[] event = Workload.read(file);
    return () -> Workload.consume((RequestStreamHandler) contender, event, size);
  }

  private static String measure(Batch batch, int size, long cpuNanos) throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long bytesBefore = threads.getCurrentThreadAllocatedBytes();
    long wallBefore = System.nanoTime();
    long cpuBefore = threads.getCurrentThreadCpuTime();
    long records = 0;
    long cpu;
    do {
      for (int i = 0; i < BATCHES_A_READING; i++) {
        batch.run();
        records += size;
      }
      cpu = threads.getCurrentThreadCpuTime() - cpuBefore;
    } while (cpu < cpuNanos);
    long wall = System.nanoTime() - wallBefore;
    long bytes = threads.getCurrentThreadAllocatedBytes() - bytesBefore;
    return records + " " + cpu + " " + wall + " " + bytes;
  }
}
