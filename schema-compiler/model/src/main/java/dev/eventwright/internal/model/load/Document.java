package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.List;
import java.util.Objects;

/** One YAML or JSON document: a contract or a shared schema. */
final class Document {
  private static final List<String> ONLY_IN_CONTRACTS =
      List.of(
          "eventType", "eventVersion", "transport", "orderingKey", "idempotencyKey", "wireVersion");

  private static final List<String> ONLY_IN_ASYNCAPI_MESSAGES =
      List.of(
          "name",
          "messageId",
          "title",
          "summary",
          "contentType",
          "schemaFormat",
          "headers",
          "correlationId",
          "bindings",
          "traits");

  private final String path;
  private final boolean failed;
  private final boolean contract;
  private final NodeAtPath root;

  Document(String path, ParsedFile.Root parsed) {
    this.path = path;
    this.failed = parsed.failed();
    this.contract =
        parsed.node() instanceof ParsedNode.Mapping mapping && isMeantAsContract(mapping);
    this.root = new NodeAtPath(this, null, "", parsed.node().location(), parsed.node());
  }

  /**
   * Guesses whether a document is a contract, even with misspelt keys. Shared schemas also have
   * keys such as {@code description}, {@code version} and {@code source}, so those do not count.
   */
  private static boolean isMeantAsContract(ParsedNode.Mapping root) {
    boolean hasContractKeys =
        root.has("payload")
            || root.get("eventType") instanceof ParsedNode.Scalar
            || (root.members().keySet().stream().noneMatch(Keywords::marksSchema)
                && root.members().values().stream()
                    .filter(member -> member.value() instanceof ParsedNode.Scalar)
                    .anyMatch(
                        member ->
                            Suggestions.nearest(member.key(), ONLY_IN_CONTRACTS).isPresent()));
    return hasContractKeys && !isAsyncApiMessage(root);
  }

  /** A message file has a payload too, which a contract may refer to. */
  private static boolean isAsyncApiMessage(ParsedNode.Mapping root) {
    return ONLY_IN_ASYNCAPI_MESSAGES.stream().anyMatch(root::has)
        && !root.has("source")
        && root.members().keySet().stream()
            .noneMatch(key -> Suggestions.nearest(key, ONLY_IN_CONTRACTS).isPresent());
  }

  /** Returns the path of its file below the contracts folder. */
  String path() {
    return path;
  }

  boolean failed() {
    return failed;
  }

  boolean isContract() {
    return contract;
  }

  NodeAtPath root() {
    return root;
  }

  /** Returns what {@code #} means here: a contract's payload, or the whole of a shared schema. */
  NodeAtPath schemaRoot() {
    return contract ? Objects.requireNonNullElse(root.child("payload"), root) : root;
  }
}
