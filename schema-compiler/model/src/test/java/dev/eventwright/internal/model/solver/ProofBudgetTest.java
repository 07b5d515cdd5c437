package dev.eventwright.internal.model.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ProofBudgetTest {
  private final ProofBudget budget = new ProofBudget();

  @Test
  void aQuestionHasTwoMillionSteps() {
    budget.spend(5);
    budget.startQuestion();
    budget.spend(2_000_000);

    assertThatThrownBy(() -> budget.spend(1)).isInstanceOf(ProofBudget.Exhausted.class);
    assertThat(budget.isUsedUp()).isFalse();
  }

  @Test
  void allQuestionsTogetherHaveTwentyMillion() {
    budget.spend(20_000_000);
    budget.startQuestion();
    assertThat(budget.isUsedUp()).isFalse();

    assertThatThrownBy(() -> budget.spend(1)).isInstanceOf(ProofBudget.Exhausted.class);
    assertThat(budget.isUsedUp()).isTrue();
  }
}
