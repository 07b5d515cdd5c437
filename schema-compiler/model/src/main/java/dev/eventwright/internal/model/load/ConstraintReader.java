package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Regex;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the keywords of one schema into constraints, in the order they are written. */
final class ConstraintReader {
  private final NodeAtPath place;
  private final ParsedNode.Mapping schema;
  private final SchemaLinker linker;
  private final LoadReporter reporter;
  private final ValueReader values;
  private final ValueKeywordReader valueKeywords;
  private final List<Constraint> constraints = new ArrayList<>();
  private boolean itemsRead;
  private boolean propertiesRead;

  private ConstraintReader(
      NodeAtPath place, ParsedNode.Mapping schema, SchemaLinker linker, LoadReporter reporter) {
    this.place = place;
    this.schema = schema;
    this.linker = linker;
    this.reporter = reporter;
    this.values = new ValueReader(reporter);
    this.valueKeywords = new ValueKeywordReader(schema, reporter, constraints::add);
  }

  static List<Constraint> read(
      NodeAtPath place, SchemaDialect dialect, SchemaLinker linker, LoadReporter reporter) {
    ParsedNode node = place.node();
    if (node instanceof ParsedNode.Mapping schema) {
      return new ConstraintReader(place, schema, linker, reporter).read(dialect);
    }
    if (node instanceof ParsedNode.Scalar scalar && scalar.toJson() instanceof JsonBoolean allows) {
      return allows.value() ? List.of() : List.of(new Constraint.Types(place.location(), Set.of()));
    }
    new ValueReader(reporter)
        .invalid(
            node,
            "A schema must be a mapping, true or false, but this is %s."
                .formatted(ValueReader.describe(node)),
            UnquotedTextChecks.fixForMapping(node, fixForNonSchema(place)));
    return List.of();
  }

  private static String fixForNonSchema(NodeAtPath place) {
    if (place.node() instanceof ParsedNode.Scalar scalar
        && ValueKeywordReader.isTypeName(scalar.text())) {
      if (!place.key().equals("type")) {
        return "Write { type: " + scalar.text() + " }.";
      }
    } else if (place.node() instanceof ParsedNode.Scalar scalar
        && ContractFiles.isSource(scalar.text())) {
      return "Write { $ref: " + Suggestions.quote(scalar.text()) + " }.";
    }
    return Keywords.isKnown(place.key()) && !Keywords.HOLD_SCHEMAS.contains(place.key())
        ? "If \"" + place.key() + "\" is meant as a keyword, check its indentation."
        : "Indent its keywords below it, or write {} for any value.";
  }

  private List<Constraint> read(SchemaDialect dialect) {
    boolean onlyRef = dialect.skipsRefSiblings() && schema.has("$ref");
    for (ParsedNode.Member member : schema.members().values()) {
      String key = member.key();
      if (!Keywords.CONSTRAIN.contains(key)) {
        KeywordChecks.checkOther(member, schema, reporter);
      } else if (onlyRef && !key.equals("$ref") && !key.equals("nullable")) {
        reporter.report(
            LoadRule.REF_SIBLING_SKIPPED,
            member.location(),
            "\"%s\" is skipped: up to draft-07, nothing applies beside $ref.".formatted(key),
            "Move the $ref into an allOf, or declare 2020-12 in $schema.");
      } else {
        KeywordChecks.checkCompany(member, schema, reporter);
        keyword(member, Objects.requireNonNull(place.child(key)));
        // After an error, such as "required: true" on a string, the warning would only distract.
        if (!reporter.failed()) {
          KeywordChecks.checkType(member, schema, reporter);
        }
      }
    }
    return constraints;
  }

  private void keyword(ParsedNode.Member member, NodeAtPath value) {
    Location at = member.location();
    switch (member.key()) {
      case "$ref" -> reference(member);
      case "allOf" -> constraints.add(new Constraint.AllOf(at, schemaList(value)));
      case "anyOf" -> constraints.add(new Constraint.Choice(at, schemaList(value), false));
      case "oneOf" -> constraints.add(new Constraint.Choice(at, schemaList(value), true));
      case "not" -> constraints.add(new Constraint.Not(at, linker.schemaAt(value)));
      case "if" -> conditional(value);
      case "items", "prefixItems" -> items(at);
      case "contains" -> contains(value);
      case "properties", "patternProperties", "additionalProperties" -> properties(at);
      case "propertyNames" ->
          constraints.add(new Constraint.PropertyNames(at, linker.schemaAt(value)));
      case "dependencies", "dependentRequired", "dependentSchemas" -> dependents(value);
      case "pattern" -> pattern(member);
      case "$dynamicRef", "$recursiveRef" -> unsupported(member, "Use $ref.");
      case "unevaluatedProperties" ->
          unsupported(member, "List the properties in one schema, with additionalProperties.");
      case "unevaluatedItems" ->
          unsupported(member, "List the items in one schema, with prefixItems and items.");
      case "then", "else", "additionalItems", "minContains", "maxContains" -> {
        // These are read together with the keyword that they modify.
      }
      default -> valueKeywords.read(member);
    }
  }

  private void unsupported(ParsedNode.Member member, String fix) {
    reporter.report(
        LoadRule.UNSUPPORTED_KEYWORD,
        member.location(),
        "Generated code cannot enforce \"" + member.key() + "\".",
        fix);
  }

  private void reference(ParsedNode.Member member) {
    String text = values.text("$ref", member.value());
    if (text != null) {
      Location at = member.value().location();
      Schema target = linker.follow(new RefResolver.Reference(text, at, place), reporter);
      if (target != null) {
        constraints.add(new Constraint.Ref(member.location(), target));
      }
    }
  }

  private void pattern(ParsedNode.Member member) {
    String source = values.text("pattern", member.value());
    Regex regex = source == null ? null : linker.regex(source, member.value().location(), reporter);
    if (regex != null) {
      constraints.add(new Constraint.Pattern(member.location(), regex));
    }
  }

  private void conditional(NodeAtPath condition) {
    Schema then = schemaUnder("then");
    Schema otherwise = schemaUnder("else");
    if (then != null || otherwise != null) {
      constraints.add(
          new Constraint.Conditional(
              condition.location(), linker.schemaAt(condition), then, otherwise));
    }
  }

  private void items(Location at) {
    if (itemsRead) {
      return;
    }
    itemsRead = true;
    NodeAtPath prefix = place.child("prefixItems");
    NodeAtPath items = place.child("items");
    if (prefix == null && items != null && items.node() instanceof ParsedNode.Sequence) {
      List<Schema> tuple = items.children().stream().map(linker::schemaAt).toList();
      constraints.add(new Constraint.Items(at, tuple, schemaUnder("additionalItems")));
    } else {
      List<Schema> tuple = prefix == null ? List.of() : schemaList(prefix);
      constraints.add(new Constraint.Items(at, tuple, schemaUnder("items")));
    }
  }

  private void contains(NodeAtPath item) {
    constraints.add(
        new Constraint.Contains(
            item.location(),
            linker.schemaAt(item),
            countUnder("minContains", 1),
            countUnder("maxContains", Integer.MAX_VALUE)));
  }

  private void properties(Location at) {
    if (propertiesRead) {
      return;
    }
    propertiesRead = true;
    Map<String, Schema> named = new LinkedHashMap<>();
    for (NodeAtPath property : members(place.child("properties"))) {
      named.put(property.key(), linker.schemaAt(property));
    }
    Map<Regex, Schema> patterns = new LinkedHashMap<>();
    for (NodeAtPath pattern : members(place.child("patternProperties"))) {
      Regex regex = linker.regex(pattern.key(), pattern.location(), reporter);
      Schema matching = linker.schemaAt(pattern);
      if (regex != null) {
        patterns.put(regex, matching);
      }
    }
    constraints.add(
        new Constraint.Properties(at, named, patterns, schemaUnder("additionalProperties")));
  }

  private void dependents(NodeAtPath keyword) {
    for (NodeAtPath entry : members(keyword)) {
      Location at = entry.location();
      boolean listsNames =
          keyword.key().equals("dependencies")
              ? entry.node() instanceof ParsedNode.Sequence
              : keyword.key().equals("dependentRequired");
      Schema then =
          listsNames
              ? Schema.of(
                  at, List.of(new Constraint.Required(at, values.names(entry.key(), entry.node()))))
              : linker.schemaAt(entry);
      constraints.add(new Constraint.Dependent(at, entry.key(), then));
    }
  }

  private List<NodeAtPath> members(@Nullable NodeAtPath keyword) {
    return keyword == null || values.mapping(keyword.key(), keyword.node()) == null
        ? List.of()
        : keyword.children();
  }

  private List<Schema> schemaList(NodeAtPath keyword) {
    List<ParsedNode> items = values.list(keyword.key(), keyword.node());
    if (items == null) {
      return List.of();
    }
    if (items.isEmpty()) {
      values.invalid(
          keyword.node(), "\"" + keyword.key() + "\" lists no schema.", "Add one, or remove it.");
    }
    return keyword.children().stream().map(linker::schemaAt).toList();
  }

  private @Nullable Schema schemaUnder(String keyword) {
    NodeAtPath value = place.child(keyword);
    return value == null ? null : linker.schemaAt(value);
  }

  private int countUnder(String keyword, int otherwise) {
    ParsedNode value = schema.get(keyword);
    return Objects.requireNonNullElse(
        value == null ? null : values.count(keyword, value), otherwise);
  }
}
