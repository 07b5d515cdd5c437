package dev.eventwright.internal.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.EventContract;
import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.compiler.ProducersRun;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.payload.PayloadSamples;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whenever the gate passes a chain of edits as minors, a program for the first version compiles
 * against the last, and reads the same values. For a longer run, set -Dchains and -Dseed.
 */
class MinorVersionsPropertyTest {
  private static final int CHAINS = Integer.getInteger("chains", 6);
  private static final long SEED = Long.getLong("seed", 1);
  private static final int EDITS_PER_CHAIN = 14;
  private static final int PAYLOADS_PER_EVENT = 15;

  @TempDir Path root;
  private int accepted;

  @Test
  void aProgramForTheFirstVersionWorksOnTheLast() throws Exception {
    for (int chain = 0; chain < CHAINS; chain++) {
      runChain(SEED + chain);
    }

    // The gate must both pass and refuse a fair share, or the chains would prove little.
    assertThat(accepted)
        .isBetween(CHAINS * EDITS_PER_CHAIN / 2, CHAINS * EDITS_PER_CHAIN * 19 / 20);
  }

  private void runChain(long seed) throws Exception {
    Random random = new Random(seed);
    Path folder = Files.createDirectory(root.resolve("chain" + seed));
    RandomEdits edits = new RandomEdits(random);
    assertThat(lock(folder, edits.files())).as("the first version of seed %s", seed).isTrue();
    List<Contract> contracts = ContractLoader.load(folder, new Diagnostics());
    Map<String, String> first = run(folder).sources("events").files();
    for (int i = 0; i < EDITS_PER_CHAIN; i++) {
      accepted += edits.tryEdit(files -> lock(folder, files)) ? 1 : 0;
    }
    assertThat(lock(folder, edits.files())).as("the last version of seed %s", seed).isTrue();
    Path jar = root.resolve(seed + ".jar");
    run(folder).pack(jar);
    Map<String, String> last =
        new ProducersRun(List.of(new ProducerContracts(jar, List.of(), "events")))
            .sources()
            .files();
    assertThat(last)
        .as("a consumer's code for seed %s", seed)
        .isEqualTo(run(folder).sources("events").files());

    try {
      compare(contracts, first, last, random);
    } catch (AssertionError failure) {
      throw new AssertionError("Seed " + seed + " ends as " + edits.files(), failure);
    }
  }

  private static void compare(
      List<Contract> contracts, Map<String, String> first, Map<String, String> last, Random random)
      throws ReflectiveOperationException {
    ClassLoader api = new InMemoryJavac(first);
    List<Class<?>> types = new ArrayList<>();
    for (String path : first.keySet()) {
      types.add(api.loadClass(path.replace(".java", "").replace('/', '.')));
    }
    String program = ApiProgram.of("events", types);
    ClassLoader before = withProgram(first, program);
    ClassLoader after = withProgram(last, program);
    for (Contract contract : contracts) {
      PayloadSamples samples = new PayloadSamples(contract);
      for (int i = 0; i < PAYLOADS_PER_EVENT; i++) {
        String payload = samples.draw(random).orElseThrow().toString();
        assertThat(describe(after, contract, payload))
            .as(payload)
            .isEqualTo(describe(before, contract, payload));
      }
    }
  }

  private static ClassLoader withProgram(Map<String, String> sources, String program) {
    Map<String, String> files = new HashMap<>(sources);
    files.put("events/app/Program.java", program);
    return new InMemoryJavac(files);
  }

  @SuppressWarnings("unchecked")
  private static String describe(ClassLoader code, Contract contract, String payload)
      throws ReflectiveOperationException {
    Class<?> type = code.loadClass("events." + contract.eventType().replace(".", ""));
    Object event =
        ((EventContract<?>) type.getField("CONTRACT").get(null)).fromJson(payload.getBytes(UTF_8));
    Object program = code.loadClass("events.app.Program").getConstructor().newInstance();
    return ((Function<Object, String>) program).apply(event);
  }

  /** Makes these the folder's files, beside its lock, and returns whether they could be locked. */
  private static boolean lock(Path folder, Map<String, String> files) {
    try (Stream<Path> old = Files.walk(folder)) {
      for (Path file : old.filter(one -> one.toString().matches(".*\\.(json|yaml)")).toList()) {
        Files.delete(file);
      }
      for (Map.Entry<String, String> file : files.entrySet()) {
        Files.createDirectories(folder.resolve(file.getKey()).getParent());
        Files.writeString(folder.resolve(file.getKey()), file.getValue());
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return !run(folder).lock().failed();
  }

  private static CompilerRun run(Path folder) {
    return new CompilerRun(folder, BaselineSource.LOCK, false);
  }
}
