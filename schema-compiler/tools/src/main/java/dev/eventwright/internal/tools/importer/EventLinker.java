package dev.eventwright.internal.tools.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.Transport;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.contract.SchemaOrigin;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.load.LoadRule;
import dev.eventwright.internal.tools.importer.SchemaFiles.SchemaFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Loads events' schemas at their original paths, so that each error points into the user's file.
 */
final class EventLinker {
  /** Findings about a message file that the loader took for a contract. */
  private static final Set<Rule> ABOUT_CONTRACTS =
      Set.of(LoadRule.MISSING_KEY, LoadRule.UNKNOWN_KEY, LoadRule.NO_CONTRACTS);

  /**
   * An event whose schema has loaded.
   *
   * @param targets where its references lead, directly or not
   */
  record LinkedEvent(EventSchema event, Schema payload, Set<SchemaOrigin> targets) {}

  private EventLinker() {}

  /**
   * Returns the events that load, and reports why the others do not.
   *
   * @param files by their paths below {@code root}
   */
  static List<LinkedEvent> link(
      List<EventSchema> events,
      Map<String, byte[]> files,
      Path root,
      Function<SchemaFile, String> pathOf,
      Diagnostics diagnostics) {
    Map<String, byte[]> trial = new HashMap<>(files);
    Map<String, EventSchema> byStandIn = new HashMap<>();
    for (EventSchema event : events) {
      String name = String.format(Locale.ROOT, "import-%06d", byStandIn.size());
      byStandIn.put(name, event);
      JsonObject payload =
          JsonBuilder.object(
              "$ref", EventSchema.reference(pathOf.apply(event.file()), event.pointer()));
      JsonObject standIn =
          JsonBuilder.object(
              "eventType",
              name,
              "eventVersion",
              "1",
              "source",
              name,
              "transport",
              Transport.SQS,
              "payload",
              payload);
      trial.put(name + ".json", standIn.toString().getBytes(UTF_8));
    }
    Diagnostics found = new Diagnostics();
    List<Contract> loaded = ContractLoader.load(trial, SchemaFiles.shown(root), found);
    for (Diagnostic finding : found.errors()) {
      EventSchema event = byStandIn.get(finding.location().file().replaceAll(".*/|\\.json$", ""));
      AsyncApiMessage message = event == null ? null : event.message();
      if (message != null && finding.rule() == LoadRule.PAYLOAD_NOT_OBJECT) {
        MessageEvents.skip(message, "its payload is not an object", diagnostics);
      } else if (event != null) {
        diagnostics.report(finding.rule(), event.location(), finding.message(), finding.fix());
      } else if (!ABOUT_CONTRACTS.contains(finding.rule())) {
        diagnostics.add(finding);
      }
    }
    List<LinkedEvent> linked = new ArrayList<>();
    for (Contract standIn : loaded) {
      EventSchema event = byStandIn.get(standIn.eventType());
      if (event != null) {
        Schema payload = standIn.payload().constraints().get(0).inPlace().get(0);
        linked.add(new LinkedEvent(event, payload, targetsOf(payload)));
      }
    }
    return linked;
  }

  /** A schema that does not stand inside the one that applies it was reached by a reference. */
  private static Set<SchemaOrigin> targetsOf(Schema payload) {
    Set<SchemaOrigin> targets = new LinkedHashSet<>();
    for (Schema schema : SchemaGraph.reachableFrom(List.of(payload))) {
      for (Constraint constraint : schema.constraints()) {
        for (Schema child : SchemaGraph.children(constraint)) {
          SchemaOrigin origin = child.origin();
          if (!origin.file().isEmpty()
              && (constraint instanceof Constraint.Ref || !isInside(origin, schema.origin()))) {
            targets.add(origin);
          }
        }
      }
    }
    return targets;
  }

  private static boolean isInside(SchemaOrigin inner, SchemaOrigin outer) {
    return outer.file().isEmpty()
        || (inner.file().equals(outer.file()) && inner.pointer().startsWith(outer.pointer() + "/"));
  }
}
