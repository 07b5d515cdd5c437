package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Regex;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Builds the {@link Schema} graph from parsed files, resolving each {@code $ref}. It uses a work
 * list and not recursion, because a chain of references through properties may be of any length.
 */
final class SchemaLinker {
  private record Pending(NodeAtPath place, Schema schema, LoadReporter reporter) {}

  final FileLinks links;
  private final SchemaIndex index;
  private final RefResolver resolver;
  private final Set<String> ignoredFormats;
  private final Diagnostics diagnostics;
  private final Map<NodeAtPath, Schema> schemas = new LinkedHashMap<>();
  private final Deque<Pending> waiting = new ArrayDeque<>();
  private final Map<String, Regex> regexes = new HashMap<>();

  SchemaLinker(
      SchemaIndex index,
      RefResolver resolver,
      Set<String> ignoredFormats,
      FileLinks links,
      Diagnostics diagnostics) {
    this.links = links;
    this.ignoredFormats = ignoredFormats;
    this.index = index;
    this.resolver = resolver;
    this.diagnostics = diagnostics;
  }

  /** Returns the schema at a place. It has its constraints once {@link #link} has run. */
  Schema schemaAt(NodeAtPath place) {
    Schema schema = schemas.get(place);
    if (schema == null) {
      LoadReporter reporter = new LoadReporter(diagnostics);
      schema = new Schema(place.location(), place.origin(), annotations(place.node(), reporter));
      schemas.put(place, schema);
      waiting.add(new Pending(place, schema, reporter));
    }
    return schema;
  }

  /** Returns the target of a reference, or fails the schema that holds it. */
  @Nullable Schema follow(RefResolver.Reference reference, LoadReporter reporter) {
    try {
      NodeAtPath target = resolver.resolve(reference);
      if (target != null) {
        return schemaAt(target);
      }
      reporter.fail();
    } catch (LoadException refusal) {
      reporter.add(refusal.diagnostic());
    }
    return null;
  }

  @Nullable Regex regex(String source, Location location, LoadReporter reporter) {
    PatternChecks.check(source, location, reporter);
    try {
      return regexes.computeIfAbsent(source, Regex::new);
    } catch (PatternSyntaxException malformed) {
      String reason = malformed.getDescription();
      reporter.report(
          LoadRule.INVALID_PATTERN,
          location,
          "The pattern %s cannot be used: %s%s"
              .formatted(Suggestions.quote(source), reason, reason.endsWith(".") ? "" : "."),
          "Write it as JavaScript would read it with the u flag.");
      return null;
    }
  }

  /** Defines every schema, and returns those that have an error or reach one that has. */
  Set<Schema> link() {
    Set<Schema> failed = new HashSet<>();
    OpenApiKeywords openApi = new OpenApiKeywords(this, diagnostics);
    while (!waiting.isEmpty()) {
      Pending next = waiting.remove();
      SchemaDialect dialect = index.scopeOf(next.place()).dialect();
      List<Constraint> read = ConstraintReader.read(next.place(), dialect, this, next.reporter());
      next.schema().define(read.stream().filter(this::isEnforced).toList());
      openApi.read(next.place(), next.schema());
      if (next.reporter().failed() || next.place().document().failed()) {
        failed.add(next.schema());
      }
    }
    failed.addAll(ReferenceChainChecks.check(schemas.values(), diagnostics));
    Set<Schema> unusable =
        failed.isEmpty() ? failed : SchemaGraph.leadingTo(failed, schemas.values());
    openApi.apply(
        schemas.values().stream().filter(one -> !unusable.contains(one)).toList(), unusable);
    return unusable;
  }

  boolean isEnforced(Constraint constraint) {
    return constraint instanceof Constraint.Format text
        ? !ignoredFormats.contains(text.format().keyword())
        : !(constraint instanceof Constraint.NumberFormat number
            && ignoredFormats.contains(number.width().keyword()));
  }

  private static SchemaAnnotations annotations(ParsedNode node, LoadReporter reporter) {
    if (!(node instanceof ParsedNode.Mapping schema)) {
      return SchemaAnnotations.NONE;
    }
    ValueReader values = new ValueReader(reporter);
    ParsedNode defaultValue = schema.get("default");
    ParsedNode examples = schema.get("examples");
    // OpenAPI and vendors also have named examples, and a reason under "deprecated".
    List<ParsedNode> listed =
        examples instanceof ParsedNode.Sequence list ? list.items() : List.of();
    String reason = schema.string("deprecated");
    return new SchemaAnnotations(
        values.prose("title", schema.get("title")),
        values.prose("description", schema.get("description")),
        defaultValue == null ? null : defaultValue.toJson(),
        listed.stream().map(ParsedNode::toJson).toList(),
        (reason != null && !ValueReader.looksBoolean(reason))
            || values.flag("deprecated", schema.get("deprecated")),
        values.javaName("x-java-name", schema.get("x-java-name")),
        values.flag("x-sensitive", schema.get("x-sensitive")),
        schema.isFalse("x-sensitive"),
        values.flag("x-keep-null", schema.get("x-keep-null")),
        enumNames(schema, reporter));
  }

  /** OpenAPI Generator reads the first of these keywords, and NSwag the second. */
  private static Map<JsonValue, String> enumNames(
      ParsedNode.Mapping schema, LoadReporter reporter) {
    ParsedNode.Member member =
        schema.members().getOrDefault("x-enum-varnames", schema.members().get("x-enumNames"));
    Map<JsonValue, String> byValue = new LinkedHashMap<>();
    if (member == null) {
      return byValue;
    }
    if (schema.get(schema.has("enum") ? "enum" : "x-extensible-enum")
            instanceof ParsedNode.Sequence values
        && member.value() instanceof ParsedNode.Sequence names
        && names.items().size() == values.items().size()) {
      for (int i = 0; i < names.items().size(); i++) {
        if (names.items().get(i) instanceof ParsedNode.Scalar name) {
          byValue.putIfAbsent(values.items().get(i).toJson(), name.text());
        }
      }
    } else {
      KeywordChecks.withoutEffect(
          member,
          "does not list one name for each value of an \"enum\" beside it.",
          "List the names in the order of the values.",
          reporter);
    }
    return byValue;
  }
}
