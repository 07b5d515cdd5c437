package dev.eventwright.internal.model.sensitive;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import java.util.Collection;
import java.util.Set;

/** Recognises properties that are sensitive by their name alone, such as {@code password}. */
public final class SecretNames {
  private static final Set<String> SECRETS =
      NameWords.setOf(
          """
          password passwords passwd passphrase passwordhash secret secrets token credential
          credentials apikey accesskey privatekey secretkey ssn cvv cvc cardnumber
          """);

  /** These tokens give no access to anything. */
  private static final Set<String> NOT_SECRETS =
      NameWords.setOf("pagetoken nexttoken paginationtoken continuationtoken idempotencytoken");

  private static final Set<JsonType> BOOLEAN_OR_NULL = Set.of(JsonType.BOOLEAN, JsonType.NULL);

  private SecretNames() {}

  /**
   * Returns whether a property is named like a secret and could hold one. A boolean and an enum
   * cannot, and {@code x-sensitive: false} says that it does not.
   *
   * @param schemas those that always apply to the property
   */
  public static boolean isSecret(String name, Collection<Schema> schemas) {
    return NameWords.endsIn(name, SECRETS)
        && !NameWords.endsIn(name, NOT_SECRETS)
        && SchemaGraph.withAllOf(schemas).stream().noneMatch(SecretNames::rulesOutSecrets);
  }

  private static boolean rulesOutSecrets(Schema schema) {
    return schema.annotations().notSensitive()
        || schema.constraints().stream()
            .anyMatch(
                rule ->
                    rule instanceof Constraint.Values
                        || (rule instanceof Constraint.Types allowed
                            && BOOLEAN_OR_NULL.containsAll(allowed.types())));
  }
}
