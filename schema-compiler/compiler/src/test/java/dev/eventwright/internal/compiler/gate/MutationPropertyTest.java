package dev.eventwright.internal.compiler.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.EventContract;
import dev.eventwright.InvalidEventException;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.compiler.emit.Compiled;
import dev.eventwright.internal.compiler.emit.RandomSchemas;
import dev.eventwright.internal.compiler.emit.Sources;
import dev.eventwright.internal.compiler.examples.IndependentValidator;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.solver.InclusionProver;
import dev.eventwright.internal.model.solver.Rejection;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the gate's verdicts to real code. For a longer run, set -Dschemas and -Dseed. */
@Tag("slow")
class MutationPropertyTest {
  private static final int SCHEMAS = Integer.getInteger("schemas", 10);
  private static final int MUTANTS = 4;
  private static final int PAYLOADS = 150;

  private record Side(JsonValue schema, EventContract<Object> code) {}

  private final Random random = new Random(Long.getLong("seed", 1));
  private final RandomSchemas schemas = new RandomSchemas(random);
  private final Mutations mutations = new Mutations(random);
  private final List<String> faults = new ArrayList<>();
  private int delivered;
  private int shown;

  @Test
  void whatTheGatePassesGeneratedReadersAcceptAndWhatItShowsTheyReject() {
    List<JsonValue> all = new ArrayList<>();
    for (int i = 0; i < SCHEMAS; i++) {
      JsonValue original = schemas.payloadSchema();
      all.add(original);
      Stream.generate(() -> mutations.mutate(original)).limit(MUTANTS).forEach(all::add);
    }
    Map<String, String> folder = new HashMap<>();
    for (int i = 0; i < all.size(); i++) {
      folder.put("e" + i + ".yaml", Sources.contract("Event." + i, "$ref: s" + i + ".json"));
      folder.put("s" + i + ".json", all.get(i).toString());
    }
    Compiled code = new Compiled(Sources.of(folder));

    for (int i = 0; i < all.size(); i += MUTANTS + 1) {
      Side old = new Side(all.get(i), code.contract("Event" + i));
      for (int m = i + 1; m <= i + MUTANTS; m++) {
        Side mutant = new Side(all.get(m), code.contract("Event" + m));
        List<Change> changes =
            PayloadChanges.between(Mutations.load(old.schema()), Mutations.load(mutant.schema()));
        tryOut(old, mutant, only(BreakDirection.BACKWARD, changes));
        tryOut(mutant, old, only(BreakDirection.FORWARD, changes));
      }
    }

    assertNoFaults();
    assertThat(delivered).isGreaterThan(SCHEMAS * PAYLOADS);
    assertThat(shown).isGreaterThan(SCHEMAS);
  }

  /** Far more pairs, since nothing is compiled: plain inclusion, against everit. */
  @Test
  void everitFindsNoValueOutsideAProofAndAgreesWithEveryWitness() {
    int proved = 0;
    int undecided = 0;
    int pairs = SCHEMAS * 16;
    for (int i = 0; i < pairs; i++) {
      JsonValue original = schemas.payloadSchema();
      List<JsonValue> pair = new ArrayList<>(List.of(original, mutations.mutate(original)));
      Collections.shuffle(pair, random);
      List<Schema> loaded = pair.stream().map(Mutations::load).toList();
      List<Rejection> rejections =
          new InclusionProver(loaded).rejections(loaded.get(0), loaded.get(1));
      IndependentValidator inner = IndependentValidator.of(loaded.get(0));
      IndependentValidator outer = IndependentValidator.of(loaded.get(1));
      Predicate<JsonValue> escapes =
          v -> inner.verdict(v).accepted() && outer.verdict(v).rejected();
      if (rejections.isEmpty()) {
        proved++;
        payloads(pair.get(0), pair.get(1))
            .filter(escapes)
            .findFirst()
            .ifPresent(value -> fault("Proved, but for " + value, pair.get(0), pair.get(1)));
      } else if (rejections.stream().allMatch(rejection -> rejection.witness() == null)) {
        undecided++;
      }
      rejections.stream()
          .map(Rejection::witness)
          .filter(witness -> witness != null && !escapes.test(witness))
          .forEach(witness -> fault("No witness: " + witness, pair.get(0), pair.get(1)));
    }

    assertNoFaults();
    assertThat(proved).isBetween(pairs / 4, pairs * 9 / 10);
    assertThat(undecided).isLessThan(pairs / 50);
  }

  @Test
  void aLockedSchemaMeansWhatItDid() {
    for (int i = 0; i < SCHEMAS * 8; i++) {
      JsonValue schema = schemas.payloadSchema();
      Schema payload = Mutations.load(schema);
      // The wrapper keeps the two from being spelled alike, which would skip the comparison.
      Schema reloaded = Mutations.load(SchemaWriter.write(payload));
      Schema wrapped =
          Schema.of(payload.location(), List.of(new Constraint.Ref(payload.location(), reloaded)));

      assertThat(PayloadChanges.between(wrapped, payload)).as("%s", schema).isEmpty();
    }
  }

  private void tryOut(Side writer, Side reader, List<Change> breaks) {
    for (Change found : breaks) {
      if (found.counterexample() != null) {
        shown++;
        byte[] example = found.counterexample().toString().getBytes(UTF_8);
        if (!reads(writer, example)
            || (found.isLoss() ? !losesSome(writer, reader, found) : reads(reader, example))) {
          fault("No counter-example: " + found, writer.schema(), reader.schema());
        }
      }
    }
    if (breaks.isEmpty()) {
      payloads(writer.schema(), reader.schema())
          .filter(usesNoLaterName(writer, reader))
          .flatMap(payload -> written(writer, payload))
          .peek(sent -> delivered++)
          .filter(sent -> !reads(reader, sent))
          .findFirst()
          .map(sent -> "Passed, but rejects " + new String(sent, UTF_8))
          .ifPresent(what -> fault(what, writer.schema(), reader.schema()));
    }
  }

  private static boolean losesSome(Side old, Side reader, Change loss) {
    List<JsonValue> kept =
        Stream.of(old, reader)
            .flatMap(side -> written(side, loss.counterexample()))
            .map(json -> JsonValue.parse(new String(json, UTF_8)))
            .toList();
    return kept.size() == 1 || (kept.size() == 2 && !kept.get(0).equals(kept.get(1)));
  }

  /** Code may write back a member that it does not declare, but a producer makes up none. */
  private static Predicate<JsonValue> usesNoLaterName(Side writer, Side reader) {
    Schema own = Mutations.load(writer.schema());
    Schema sent = new NewProperties(own, Mutations.load(reader.schema())).absentFrom(own);
    SchemaEvaluator evaluator = new SchemaEvaluator();
    return payload -> evaluator.accepts(sent, payload);
  }

  private Stream<JsonValue> payloads(JsonValue writer, JsonValue reader) {
    return IntStream.range(0, PAYLOADS)
        .mapToObj(i -> schemas.payload(i % 3 == 0 ? reader : writer));
  }

  private static Stream<byte[]> written(Side writer, JsonValue payload) {
    try {
      Object event = writer.code().fromJson(payload.toString().getBytes(UTF_8));
      return Stream.<byte[]>of(writer.code().toJson(event));
    } catch (InvalidEventException notSent) {
      return Stream.empty();
    }
  }

  private static boolean reads(Side reader, byte[] payload) {
    try {
      reader.code().fromJson(payload);
      return true;
    } catch (InvalidEventException rejected) {
      return false;
    }
  }

  private static List<Change> only(BreakDirection direction, List<Change> changes) {
    return changes.stream().filter(change -> change.direction() == direction).toList();
  }

  private void fault(String what, JsonValue writer, JsonValue reader) {
    faults.add("%s%n  writer: %s%n  reader: %s%n".formatted(what, writer, reader));
  }

  private void assertNoFaults() {
    faults.sort(Comparator.comparing(String::length));
    assertThat(faults).isEmpty();
  }
}
