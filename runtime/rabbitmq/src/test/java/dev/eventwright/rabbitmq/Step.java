package dev.eventwright.rabbitmq;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventContract;
import dev.eventwright.EventHandler;
import dev.eventwright.PipelineBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An event with an ordering key, which is the first letter of its name. */
record Step(String name) {
  static final EventContract<Step> CONTRACT = contract("step.taken");

  static EventContract<Step> contract(String type) {
    var name = new OneFieldCodec.Field<>(Step.class, "name", Step::new, Step::name);
    return new OneFieldCodec<>(name, type, "1.0.0", "ats-service") {

      @Override
      public String orderingKey(Step step) {
        return step.name().substring(0, 1);
      }
    };
  }

  /** Returns a1, b1, a2, b2 and so on, for the keys "ab". */
  static List<String> names(String keys, int each) {
    return IntStream.rangeClosed(1, each)
        .boxed()
        .flatMap(n -> keys.chars().mapToObj(key -> Character.toString(key) + n))
        .toList();
  }

  static PipelineBuilder handledBy(EventHandler<Step> handler) {
    return ConsumerPipeline.builder("steps").environment(Map.of()).on(CONTRACT, handler);
  }

  /** Returns a body as a service without Eventwright writes it. */
  static String compact(String name) {
    return "{\"type\":\"step.taken\",\"payload\":{\"name\":\"" + name + "\"},\"version\":\"1.0\"}";
  }
}
