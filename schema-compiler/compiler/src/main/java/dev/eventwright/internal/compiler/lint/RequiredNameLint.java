package dev.eventwright.internal.compiler.lint;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.Set;

/** Checks that an object declares the properties that it requires. */
final class RequiredNameLint {
  /** Each suggestion is a search through all the declared names. */
  private static final int MAX_REPORTED = 20;

  private RequiredNameLint() {}

  static void check(MergedSchema parts, Diagnostics diagnostics) {
    Set<String> declared = parts.properties().keySet();
    boolean declaresElsewhere =
        parts.has(Constraint.Choice.class)
            || parts.has(Constraint.Conditional.class)
            || parts.all(Constraint.Properties.class).stream()
                .anyMatch(it -> !it.patterns().isEmpty());
    if (declared.isEmpty() || declaresElsewhere) {
      return;
    }
    for (Constraint.Required required : parts.all(Constraint.Required.class)) {
      required.names().stream()
          .filter(name -> !declared.contains(name))
          .limit(MAX_REPORTED)
          .forEach(
              name ->
                  diagnostics.report(
                      LintRule.UNDECLARED_PROPERTY,
                      required.location(),
                      Suggestions.quote(name) + " is required, but is not among the properties.",
                      Suggestions.didYouMean(
                          name,
                          declared,
                          "Declare it below \"properties\", or correct the list.")));
    }
  }
}
