package dev.eventwright.rabbitmq;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EnvelopeFormat;
import dev.eventwright.EventContract;
import dev.eventwright.EventHandler;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.spi.BareMatch;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An event as the compiler would generate it. */
record Job(String jobId) {
  static final EventContract<Job> CONTRACT = contract("job.created", "1.0.0");

  static EventContract<Job> contract(String type, String version) {
    return contract(type, version, "ats-service", false);
  }

  static EventContract<Job> contract(String type, String version, String source, boolean shared) {
    return contract(type, version, source, shared, null);
  }

  static EventContract<Job> bare(BareMatch match) {
    return contract("job.created", "1.0.0", "ats-service", false, match);
  }

  private static EventContract<Job> contract(
      String type, String version, String source, boolean shared, BareMatch match) {
    var jobId = new OneFieldCodec.Field<>(Job.class, "jobId", Job::new, Job::jobId);
    return new OneFieldCodec<>(jobId, type, version, source) {
      @Override
      public EnvelopeFormat declaredEnvelope() {
        return match == null ? null : EnvelopeFormat.NONE;
      }

      @Override
      public BareMatch match() {
        return match;
      }

      @Override
      public boolean sharesType() {
        return shared;
      }
    };
  }

  static List<Job> range(int from, int to) {
    return IntStream.range(from, to).mapToObj(n -> new Job(Integer.toString(n))).toList();
  }

  static PipelineBuilder handledBy(EventHandler<Job> handler) {
    return ConsumerPipeline.builder("jobs").environment(Map.of()).on(CONTRACT, handler);
  }

  /** Returns a body as a service without Eventwright writes it. */
  static String compact(String jobId) {
    return "{\"type\":\"job.created\",\"payload\":{\"jobId\":\""
        + jobId
        + "\"},\"version\":\"1.0\"}";
  }
}
