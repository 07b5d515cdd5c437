package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.contract.SchemaOrigin;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonPaths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed node together with its path in its document. There is one object for each path, so these
 * compare by identity, and each use of a YAML alias gets its own.
 */
final class NodeAtPath {
  private static final Pattern INDEX = Pattern.compile("0|[1-9][0-9]{0,8}");

  private final Document document;
  private final @Nullable NodeAtPath parent;
  private final String key;
  private final Location location;
  private final ParsedNode node;
  private final Map<String, NodeAtPath> children = new HashMap<>(4);
  private @Nullable String pointer;

  NodeAtPath(
      Document document,
      @Nullable NodeAtPath parent,
      String key,
      Location location,
      ParsedNode node) {
    this.document = document;
    this.parent = parent;
    this.key = key;
    this.location = location;
    this.node = node;
  }

  Document document() {
    return document;
  }

  @Nullable NodeAtPath parent() {
    return parent;
  }

  /** Returns its key or index in its parent. */
  String key() {
    return key;
  }

  /** Returns where its key stands, or where it starts if it has none. */
  Location location() {
    return location;
  }

  ParsedNode node() {
    return node;
  }

  /** Returns the member with this key, or the item with this index. */
  @Nullable NodeAtPath child(String step) {
    return children.computeIfAbsent(step, this::find);
  }

  /** Returns the members or the items, in order. */
  List<NodeAtPath> children() {
    Stream<String> steps =
        node instanceof ParsedNode.Sequence list
            ? IntStream.range(0, list.items().size()).mapToObj(Integer::toString)
            : keys().stream();
    return steps.map(step -> Objects.requireNonNull(child(step))).toList();
  }

  Set<String> keys() {
    return node instanceof ParsedNode.Mapping mapping ? mapping.members().keySet() : Set.of();
  }

  SchemaOrigin origin() {
    return new SchemaOrigin(document.path(), pointer(), !document.isContract());
  }

  private String pointer() {
    if (pointer == null) {
      pointer = parent == null ? "" : JsonPaths.append(parent.pointer(), key);
    }
    return pointer;
  }

  private @Nullable NodeAtPath find(String step) {
    if (node instanceof ParsedNode.Mapping mapping) {
      ParsedNode.Member member = mapping.members().get(step);
      return member == null
          ? null
          : new NodeAtPath(document, this, step, member.location(), member.value());
    }
    if (node instanceof ParsedNode.Sequence list
        && INDEX.matcher(step).matches()
        && Integer.parseInt(step) < list.items().size()) {
      ParsedNode item = list.items().get(Integer.parseInt(step));
      return new NodeAtPath(document, this, step, item.location(), item);
    }
    return null;
  }
}
