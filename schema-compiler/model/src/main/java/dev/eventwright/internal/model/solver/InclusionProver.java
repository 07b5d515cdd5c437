package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Proves that one schema accepts every value that another does, or finds a value that it rejects.
 * It never claims inclusion without a proof, and it ends on every input. Not thread-safe.
 *
 * <pre>{@code
 * new InclusionProver(List.of(writer, reader)).rejections(writer, reader);
 * }</pre>
 */
public final class InclusionProver {
  /** Holds of the numbers that are unchanged by rounding to a double. No keyword says that. */
  public static final Constraint.NumberFormat EXACT_DOUBLE =
      new Constraint.NumberFormat(TermFactory.NOWHERE, Constraint.NumberFormat.Width.DOUBLE);

  /** The smallest number that rounds to infinity. */
  public static final BigDecimal DOUBLE_OVERFLOW =
      new BigDecimal(Double.MAX_VALUE).add(new BigDecimal(Math.ulp(Double.MAX_VALUE) / 2));

  private final TermFactory terms = new TermFactory();
  private final Map<Schema, Term> bySchema;

  /** Prepares for questions about these schemas. */
  public InclusionProver(List<Schema> schemas) {
    bySchema = TermTranslator.translate(schemas, terms);
  }

  /** Returns whether every value that meets the inner schema is proved to meet the outer. */
  public boolean isProved(Schema inner, Schema outer) {
    Solver solver = new Solver(terms);
    SearchResult answer = solver.ask(terms.all(terms.not(termOf(outer)), termOf(inner)));
    // Taken rule by rule, a proof may fit the budget where the whole did not.
    return answer.isNone()
        || (!answer.isFound()
            && RejectionFinder.explain(termOf(inner), termOf(outer), solver).isEmpty());
  }

  /** Returns each way in which the reader may reject a value of the writer. None is a proof. */
  public List<Rejection> rejections(Schema writer, Schema reader) {
    return RejectionFinder.explain(termOf(writer), termOf(reader), new Solver(terms));
  }

  /** Searches for a small value that meets the schema. */
  public Example exampleOf(Schema schema) {
    SearchResult answer = new Solver(terms).ask(termOf(schema));
    return new Example(answer.value(), answer.isNone());
  }

  /** A value, or a proof that there is none, or neither. */
  public record Example(@Nullable JsonValue value, boolean isImpossible) {}

  private Term termOf(Schema schema) {
    return Objects.requireNonNull(bySchema.get(schema));
  }
}
