package dev.eventwright.internal.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.EventContract;
import dev.eventwright.InvalidEventException;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.compiler.examples.IndependentValidator;
import dev.eventwright.internal.compiler.examples.Verdict;
import dev.eventwright.internal.model.contract.Contract;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds generated code to everit's verdicts. For a longer run, set -Dschemas and -Dseed. */
class ValidatorPropertyTest {
  private static final int SCHEMAS = Integer.getInteger("schemas", 120);
  private static final int PAYLOADS_PER_SCHEMA = 100;

  /** Rules whose verdict can turn on a member that a record skips. The writer then refuses. */
  private static final Pattern SEES_SKIPPED_MEMBERS =
      Pattern.compile("\"(oneOf|if|not|uniqueItems|contains)\":");

  private final RandomSchemas random = new RandomSchemas(new Random(Long.getLong("seed", 1)));
  private int accepted;
  private int rejected;

  @Test
  void readsWhatEveritAcceptsAndWritesItBackValid() {
    Map<String, JsonValue> schemas = new HashMap<>();
    Map<String, String> folder = new HashMap<>();
    for (int i = 0; i < SCHEMAS; i++) {
      String name = "Event" + i;
      schemas.put(name, random.payloadSchema());
      folder.put(name + ".yaml", Sources.contract("Event." + i, "$ref: " + name + ".json"));
      folder.put(name + ".json", schemas.get(name).toString());
    }
    Compiled code = new Compiled(Sources.of(folder));

    List<String> faults = new ArrayList<>();
    for (Contract contract : code.sources.contracts()) {
      String name = contract.eventType().replace(".", "");
      IndependentValidator judge = IndependentValidator.of(contract.payload());
      boolean mayRefuse = SEES_SKIPPED_MEMBERS.matcher(schemas.get(name).toString()).find();
      for (int i = 0; i < PAYLOADS_PER_SCHEMA; i++) {
        JsonValue payload = random.payload(schemas.get(name));
        String fault = fault(code.contract(name), judge, payload, mayRefuse);
        if (fault != null) {
          faults.add("%s%n  %s%n  %s%n".formatted(fault, payload, schemas.get(name)));
          break;
        }
      }
    }

    faults.sort(Comparator.comparing(String::length));
    assertThat(faults).isEmpty();
    assertThat(accepted).isGreaterThan(SCHEMAS * PAYLOADS_PER_SCHEMA / 5);
    assertThat(rejected).isGreaterThan(SCHEMAS * PAYLOADS_PER_SCHEMA / 5);
  }

  private String fault(
      EventContract<Object> contract,
      IndependentValidator judge,
      JsonValue payload,
      boolean mayRefuse) {
    Verdict verdict = judge.verdict(payload);
    Object event;
    try {
      event = contract.fromJson(payload.toString().getBytes(UTF_8));
    } catch (InvalidEventException invalid) {
      rejected++;
      return verdict.rejected() ? null : "Rejected: " + invalid.getMessage();
    }
    accepted++;
    if (!verdict.accepted()) {
      return "Accepted: " + verdict;
    }
    try {
      byte[] written = contract.toJson(event);
      JsonValue again = JsonValue.parse(new String(written, UTF_8));
      if (!judge.verdict(again).accepted()) {
        return "Wrote the invalid " + again;
      }
      return event.equals(contract.fromJson(written)) ? null : "Changed into " + again;
    } catch (InvalidEventException invalid) {
      return mayRefuse ? null : "Not written back: " + invalid.getMessage();
    }
  }
}
