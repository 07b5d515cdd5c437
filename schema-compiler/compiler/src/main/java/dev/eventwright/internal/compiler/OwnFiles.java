package dev.eventwright.internal.compiler;

import dev.eventwright.internal.compiler.gate.Baseline;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.load.ExternalSchemaFile;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Picks the files that a producer packs: all but those which only external contracts need. */
final class OwnFiles {
  private OwnFiles() {}

  /** Takes and returns the files of a contracts folder and its lock, by their paths. */
  static Map<String, byte[]> among(Map<String, byte[]> files) {
    List<Contract> contracts = ContractLoader.load(files, "", new Diagnostics());
    List<Contract> external = contracts.stream().filter(Contract::external).toList();
    Set<String> leftOut = filesOf(external);
    leftOut.removeAll(filesOf(contracts.stream().filter(one -> !one.external()).toList()));
    Set<String> externalEvents =
        external.stream().map(Contract::typeAndSource).collect(Collectors.toSet());

    Map<String, byte[]> own = new TreeMap<>(files);
    own.keySet()
        .removeIf(path -> leftOut.contains(Normalizer.normalize(path, Normalizer.Form.NFC)));
    own.entrySet()
        .removeIf(
            file ->
                file.getKey().startsWith(Baseline.LOCK_NAME + "/")
                    && locksExternal(file.getValue(), externalEvents));
    return own;
  }

  private static Set<String> filesOf(List<Contract> contracts) {
    return SchemaGraph.reachableFrom(contracts.stream().map(Contract::payload).toList()).stream()
        .map(schema -> schema.origin().file())
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** An entry from before its event was marked as external does not say so itself. */
  private static boolean locksExternal(byte[] entry, Set<String> externalEvents) {
    return ExternalSchemaFile.parse("entry.json", entry, new Diagnostics()).stream()
        .map(document -> JsonPaths.members(JsonPaths.at(document, "contract")))
        .anyMatch(
            keys ->
                keys.containsKey("external")
                    || externalEvents.contains(
                        JsonPaths.text(keys.get("eventType"))
                            + "@"
                            + JsonPaths.text(keys.get("source"))));
  }
}
