package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reports chains of {@code $ref} and combinators that apply to one value, and that loop or are too
 * long to follow.
 */
final class ReferenceChainChecks {
  private record Step(Constraint through, Schema to) {}

  /** A schema on the path that is being walked. */
  private static final class Visit {
    final Schema schema;
    final Iterator<Step> steps;
    int longest;

    /** The last reference on the path that led here, or else where the path starts. */
    final Location lastRef;

    Visit(Schema schema, Location lastRef) {
      this.schema = schema;
      this.lastRef = lastRef;
      List<Step> found = new ArrayList<>();
      for (Constraint constraint : schema.constraints()) {
        constraint.inPlace().forEach(next -> found.add(new Step(constraint, next)));
      }
      this.steps = found.iterator();
    }
  }

  private static final int ON_PATH = -1;

  private final Diagnostics diagnostics;
  private final Map<Schema, Integer> lengths = new HashMap<>();
  private final Set<Schema> failed = new HashSet<>();

  private ReferenceChainChecks(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** Reports each such chain, and returns a schema of each. */
  static Set<Schema> check(Collection<Schema> schemas, Diagnostics diagnostics) {
    ReferenceChainChecks chains = new ReferenceChainChecks(diagnostics);
    schemas.forEach(chains::walk);
    return chains.failed;
  }

  private void walk(Schema start) {
    if (lengths.putIfAbsent(start, ON_PATH) != null) {
      return;
    }
    Deque<Visit> path = new ArrayDeque<>();
    path.push(new Visit(start, start.location()));
    while (!path.isEmpty()) {
      Visit visit = path.element();
      if (!visit.steps.hasNext()) {
        finish(path.pop());
        if (!path.isEmpty()) {
          path.element().longest = Math.max(path.element().longest, visit.longest + 1);
        }
        continue;
      }
      Step step = visit.steps.next();
      Location ref =
          step.through() instanceof Constraint.Ref last ? last.location() : visit.lastRef;
      Integer length = lengths.putIfAbsent(step.to(), ON_PATH);
      if (length == null) {
        path.push(new Visit(step.to(), ref));
      } else if (length == ON_PATH) {
        failed.add(visit.schema);
        diagnostics.report(
            LoadRule.REF_CYCLE,
            ref,
            "This $ref leads back to the schema at %s with the same value, so validation would never end."
                .formatted(step.to().location()),
            "Recurse only below a property or an item.");
      } else {
        visit.longest = Math.max(visit.longest, length + 1);
      }
    }
  }

  private void finish(Visit visit) {
    lengths.put(visit.schema, visit.longest);
    if (visit.longest == LoaderLimits.IN_PLACE_CHAIN + 1) {
      failed.add(visit.schema);
      diagnostics.report(
          LoadRule.LIMIT_EXCEEDED,
          visit.schema.location(),
          "A chain of more than %s references and combinators starts here."
              .formatted(LoaderLimits.IN_PLACE_CHAIN),
          "Refer to the last schema directly, or list the parts in one allOf.");
    }
  }
}
