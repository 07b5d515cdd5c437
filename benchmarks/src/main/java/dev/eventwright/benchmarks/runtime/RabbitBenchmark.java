package dev.eventwright.benchmarks.runtime;

import dev.eventwright.benchmarks.harness.Benchmark;
import dev.eventwright.benchmarks.harness.ChildJvm;
import dev.eventwright.benchmarks.harness.Goal;
import dev.eventwright.benchmarks.harness.RoundFigures;
import dev.eventwright.benchmarks.harness.Rounds;
import dev.eventwright.benchmarks.harness.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Throughput on a real broker, beside RabbitMQ's own client with the same guarantees. */
public final class RabbitBenchmark implements Benchmark {
  private static final String PORT = "EVENTWRIGHT_TEST_RABBITMQ_PORT";
  private static final int EVENTS_A_TURN = 10_000;
  private static final int COLUMNS = 4;
  private static final int END_TO_END = 0;

  enum Client {
    EVENTWRIGHT("Eventwright"),
    BARE("Bare client"),
    WITH_JACKSON("Bare client and Jackson");

    private final String label;

    Client(String label) {
      this.label = label;
    }
  }

  @Override
  public String name() {
    return "rabbitmq";
  }

  @Override
  public Optional<String> obstacle() {
    return System.getenv(PORT) == null
        ? Optional.of(
            "It needs a broker: SERVERS=rabbitmq .ci/with-servers benchmarks/run rabbitmq")
        : Optional.empty();
  }

  @Override
  public Result run(boolean quick) throws Exception {
    Function<Client, List<double[]>> rates = race(quick ? 3 : 10, quick ? 5 : 21);
    Table table =
        new Table(
            "Events a second",
            "End to end",
            "Publishing batches",
            "Consuming a backlog",
            "Publishing singly");
    for (Client client : Client.values()) {
      table.add(row(client.label, column -> samples(rates, client, column).median()));
    }
    for (Client peer : List.of(Client.BARE, Client.WITH_JACKSON)) {
      table.add(
          row("Eventwright ÷ " + peer.label, column -> Table.times(ratio(rates, peer, column))));
    }
    return new Result(
        table.toString(), Map.of(Goal.RABBITMQ, ratio(rates, Client.BARE, END_TO_END)));
  }

  private static Function<Client, List<double[]>> race(int warmUps, int rounds) throws Exception {
    List<Client> clients = List.of(Client.values());
    List<String> flags = List.of("-Xmn64m", "-cp", System.getProperty("java.class.path"));
    String port = Objects.requireNonNull(System.getenv(PORT));
    List<ChildJvm> jvms = new ArrayList<>();
    try {
      for (Client client : clients) {
        jvms.add(new ChildJvm(flags, Map.of(), RabbitWorker.class, client.name(), port));
      }
      Rounds.Turn<Client, double[]> turn =
          client -> {
            String answer = jvms.get(clients.indexOf(client)).ask(Integer.toString(EVENTS_A_TURN));
            return Arrays.stream(answer.split(" ")).mapToDouble(Double::parseDouble).toArray();
          };
      for (int i = 0; i < warmUps; i++) {
        for (Client client : clients) {
          turn.measure(client);
        }
      }
      return Rounds.run(rounds, clients, turn);
    } finally {
      jvms.forEach(ChildJvm::close);
    }
  }

  private static Object[] row(String label, Function<Integer, Object> cell) {
    return Stream.concat(Stream.of(label), IntStream.range(0, COLUMNS).boxed().map(cell)).toArray();
  }

  private static double ratio(Function<Client, List<double[]>> rates, Client peer, int column) {
    return samples(rates, Client.EVENTWRIGHT, column).over(samples(rates, peer, column)).median();
  }

  private static RoundFigures samples(
      Function<Client, List<double[]>> rates, Client client, int column) {
    return RoundFigures.of(rates.apply(client), turn -> turn[column]);
  }
}
