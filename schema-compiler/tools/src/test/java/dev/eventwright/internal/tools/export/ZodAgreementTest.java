package dev.eventwright.internal.tools.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.emit.Compiled;
import dev.eventwright.internal.compiler.emit.RandomSchemas;
import dev.eventwright.internal.compiler.emit.ReleasedApis;
import dev.eventwright.internal.compiler.emit.Sources;
import dev.eventwright.internal.compiler.emit.TypeNames;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.StringFormat;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.spi.ContractCodec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles exported TypeScript, and holds its Zod schemas to the generated Java validators. For a
 * longer run, set -Dschemas and -Dseed.
 */
@EnabledIfEnvironmentVariable(
    named = NodeProject.MODULES,
    matches = ".+",
    disabledReason = NodeProject.ABSENT)
class ZodAgreementTest {
  private static final String TSC =
      "node node_modules/typescript/bin/tsc --strict --noUnusedLocals --noUncheckedIndexedAccess"
          + " --exactOptionalPropertyTypes --declaration --skipLibCheck --target es2020 --module node16 events.ts";

  private static final List<String> TEXTS =
      Stream.of(
              """
              2024-02-29 2023-02-29 0000-01-01 2024-13-01 2024-02-29t10:00:00.5z 2024-02-29T10:00Z
              2024-02-29T24:00:00Z 1998-12-31T23:59:60Z 1998-12-31T15:59:60-08:00 23:58:60Z
              10:00:00+01:00 10:00:00 P1DT12H P2W PT1H5S P PT P1Y2W QQ== QR== QUJD QUJ 192.0.2.1
              192.0.2.01 256.0.0.1 :: ::1 1::2::3 ::ffff:192.0.2.1 1:2:3:4:5:6:7:8 1:2:3:4:5:6:7 :1
              example.com example.com. -a.com a_b.com bücher.de a@example.com a..b@example.com
              "a@b"@example.com a@[192.0.2.1] a@[IPv6:::1] é@example.com a@b @b urn:a:b /a?b#c
              https://u@[::1]:80/a%20b https://[v1.a] https://a:b/ https://a/é https://a/{b} a:b 1:b
              a#b#c %zz /a{/b,c:3}{?d*} {a {} /a~0 /a~ 0# 01/a 1/a ^a+$ (a a\\-b \\A 😀 a-b a.b ]
              3F2B8C1E-5a47-0d0e-0c3a-7b1d2e4f6a80 3f2b8c1e5a474d0e9c3a7b1d2e4f6a80 a{ aa - _ :
              """
                  .split("\\s+"),
              new String[] {"", "a b", "QUJD\n"})
          .flatMap(Stream::of)
          .toList();

  private static final List<String> PATTERNS =
      List.of(
          "^a\\-b$",
          "^[\\w-.]+$",
          "^a{$",
          "^]$",
          "^a{2}$",
          "^[\\_\\:]$",
          "^.$",
          "^\\p{L}+$",
          "^[+--]$",
          "^[^\\d-]+$",
          "\\/a",
          "^(?<x>a)\\k<x>$",
          "^[\\u{1F600}-\\u{1F64F}]$",
          "^[.-\\d]+$");

  @TempDir Path folder;

  private final List<Sample> samples = new ArrayList<>();

  private record Sample(String event, JsonValue payload) {}

  @Test
  void onTheExamplesValidAndInvalidSamples() throws Exception {
    Map<String, String> files = new TreeMap<>(NodeProject.filesIn(NodeProject.RECRUITING));
    NodeProject.filesIn(NodeProject.SHOP).forEach((path, text) -> files.put("shop/" + path, text));
    Sources sources = Sources.of(files);
    TypeNames names = TypeNames.of(sources.contracts(), ReleasedApis.NONE, new Diagnostics());
    for (Contract contract : names.events().keySet()) {
      List<JsonValue> valid = new ArrayList<>(List.of(SamplePayloads.valid(contract.payload())));
      contract.examples().forEach(example -> valid.add(example.value()));
      for (JsonValue payload : valid) {
        samples.add(new Sample(names.of(contract), payload));
        SamplePayloads.changed(payload)
            .forEach(other -> samples.add(new Sample(names.of(contract), other)));
      }
    }

    assertAgreement(files, sources);
  }

  @Test
  void onUnionsWithoutATagAndPropertiesOfBranches() throws Exception {
    String payload =
        """
        type: object
        properties:
          pay:
            oneOf:
              - {type: object, required: [iban], properties: {kind: {const: bank, default: bank}, iban: {type: string}}}
              - {type: object, required: [last4], properties: {kind: {const: card}, last4: {type: string}}}
          info: {properties: {a: {type: string}}, additionalProperties: true}
        if: {required: [pay]}
        then: {properties: {fee: {type: integer}}}
        """;
    Map<String, String> files = Map.of("order.yaml", Sources.contract("Order.Placed", payload));
    for (String json :
        List.of(
            "{'pay':{'iban':'a'},'fee':1,'info':{'a':'x','b':1}}",
            "{'pay':{'last4':'1'},'info':7}",
            "{'pay':{'iban':'a','last4':'1'}}",
            "{'fee':'none'}")) {
      JsonValue value = JsonValue.parse(json.replace('\'', '"'));
      samples.add(new Sample("OrderPlaced", value));
      SamplePayloads.changed(value).forEach(other -> samples.add(new Sample("OrderPlaced", other)));
    }

    assertAgreement(files, Sources.of(files));
  }

  @Test
  void onRandomSchemasFormatsAndPatterns() throws Exception {
    RandomSchemas random = new RandomSchemas(new Random(Long.getLong("seed", 1)));
    Map<String, String> files = new TreeMap<>();
    for (int i = 0; i < Integer.getInteger("schemas", 50); i++) {
      JsonValue schema = random.payloadSchema();
      files.put(i + ".yaml", Sources.contract("Event." + i, "$ref: schema" + i + ".json"));
      files.put("schema" + i + ".json", schema.toString());
      for (int j = 0; j < 100; j++) {
        samples.add(new Sample("Event" + i, random.payload(schema)));
      }
    }
    Map<String, JsonValue> rules = new LinkedHashMap<>();
    for (StringFormat format : StringFormat.values()) {
      String keyword = format == StringFormat.BASE64 ? "byte" : format.keyword();
      rules.put(keyword, new JsonBuilder().put("type", "string").put("format", keyword).build());
    }
    PATTERNS.forEach(
        it ->
            rules.put(
                "p" + rules.size(),
                new JsonBuilder().put("type", "string").put("pattern", it).build()));
    files.put("texts.yaml", Sources.contract("Texts", "properties: " + new JsonObject(rules)));
    for (String name : rules.keySet()) {
      TEXTS.forEach(
          text -> samples.add(new Sample("Texts", new JsonBuilder().put(name, text).build())));
    }

    assertAgreement(files, Sources.of(files));
  }

  @Test
  void parsesAwkwardContractsToTheseValues() throws Exception {
    List<String> expected = new ArrayList<>();
    """
    AwkwardNames | {"unknown":1} | {}
    AwkwardNames | {"constructor":"a","+1":"__proto__","rule":null} | {"constructor":"a","+1":"__proto__","rule":null}
    AwkwardNames | {"toString":"a"} | null
    AwkwardNames | {"counts":[1,2,1],"price":0.07} | {"counts":[1,2,1],"price":0.07}
    AwkwardNames | {"counts":[1,2]} | null
    AwkwardNames | {"price":0.075} | null
    AwkwardNames | {"small":2147483648} | null
    AwkwardNames | {"short":"😀😀"} | {"short":"😀😀"}
    AwkwardNames | {"short":"😀"} | null
    JsonValue | {"note":null,"next":{"size":1}} | {"size":3,"note":null,"box":{"depth":0.5},"next":{"size":1,"note":"none","box":{"depth":0.5}}}
    JsonValue | {"size":9007199254740993} | null
    PaymentMadeV2 | {"kind":"split","parts":[{"kind":"card","last4":"1234","a":1}]} | {"kind":"split","parts":[{"kind":"card","last4":"1234"}]}
    PaymentMadeV2 | {"kind":"split","parts":[{"kind":"card","last4":"123"}]} | null
    PaymentMadeV2 | {"kind":"cash"} | null
    """
        .lines()
        .map(line -> line.split(" \\| "))
        .forEach(
            row -> {
              samples.add(new Sample(row[0], JsonValue.parse(row[1])));
              expected.add(row[2]);
            });

    assertThat(parsedByZod(NodeProject.filesIn(NodeProject.RESOURCES))).isEqualTo(expected);
  }

  private void assertAgreement(Map<String, String> files, Sources sources) throws Exception {
    Compiled java = new Compiled(sources);
    List<String> zod = parsedByZod(files);
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      Sample sample = samples.get(i);
      boolean valid =
          ContractCodec.of(java.contract(sample.event()))
              .validateJson(sample.payload().toString().getBytes(UTF_8))
              .isEmpty();
      if (valid == zod.get(i).equals("null")) {
        faults.add((valid ? "Only Java accepts " : "Only Zod accepts ") + sample);
      }
    }
    long rejected = zod.stream().filter("null"::equals).count();
    System.out.printf("%d samples, %d of them invalid%n", samples.size(), rejected);

    assertThat(faults).isEmpty();
    assertThat(rejected).isBetween(samples.size() / 5L, samples.size() * 4L / 5);
  }

  private List<String> parsedByZod(Map<String, String> files) throws Exception {
    NodeProject project = new NodeProject(folder);
    assertThat(project.export(files).typeScript().findings()).isEmpty();
    assertThat(project.run(TSC)).isEmpty();
    Files.write(
        folder.resolve("samples.jsonl"),
        samples.stream().map(it -> "[\"" + it.event() + "\"," + it.payload() + "]").toList());
    return project.runScript("zod-verdicts.cjs");
  }
}
