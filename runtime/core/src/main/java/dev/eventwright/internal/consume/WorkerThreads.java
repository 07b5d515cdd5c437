package dev.eventwright.internal.consume;

import dev.eventwright.internal.observe.LogContext;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs a batch's concurrent deliveries and heartbeats. The threads are daemons, made on demand, and
 * end after an idle minute, so a pipeline needs no closing.
 */
final class WorkerThreads {
  private static final AtomicInteger MADE = new AtomicInteger();
  private static final Executor POOL = Executors.newCachedThreadPool(WorkerThreads::newThread);

  private WorkerThreads() {}

  /** Runs the work on as many threads, each with this one's logging context and class loader. */
  static void start(int threads, Runnable work) {
    Runnable task = starter(work);
    for (int i = 0; i < threads; i++) {
      task.run();
    }
  }

  /** Returns a task that any thread can call to start the work, with this thread's context. */
  static Runnable starter(Runnable work) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Runnable carried =
        LogContext.carry(
            () -> {
              Thread.currentThread().setContextClassLoader(loader);
              work.run();
            });
    return () -> POOL.execute(carried);
  }

  static Thread newThread(Runnable work) {
    // It outlives the batch that it was made for, so it inherits none of that batch's context.
    Thread thread = new Thread(null, work, "eventwright-" + MADE.incrementAndGet(), 0, false);
    thread.setDaemon(true);
    return thread;
  }
}
