package dev.eventwright.internal.cli.dlq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.Timing;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RateLimiterTest implements Timing {
  private final List<Long> sleeps = new ArrayList<>();
  private Instant now = Instant.EPOCH;

  @Test
  void spacesSendsOutAndSavesNothingUp() throws InterruptedException {
    RateLimiter limiter = new RateLimiter(20, this);

    limiter.awaitTurn(10);
    limiter.awaitTurn(1);
    limiter.awaitTurn(1);
    now = now.plusSeconds(60);
    limiter.awaitTurn(4);
    now = now.plusMillis(80);
    limiter.awaitTurn(1);

    assertThat(sleeps).containsExactly(500L, 50L, 120L);
  }

  @Test
  void theBarIsRedrawnOnATerminalAndGrowsPastAnEstimate() {
    StringWriter text = new StringWriter();

    try (ProgressBar progress = new ProgressBar(new PrintWriter(text), 20, true)) {
      progress.advance(5);
      progress.advance(16);
    }

    assertThat(text.toString())
        .isEqualTo(
            "\r[#####...............] 5 of 20\r[####################] 21 of 21"
                + System.lineSeparator());
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public void sleep(Duration duration) {
    sleeps.add(duration.toMillis());
    now = now.plus(duration);
  }

  @Override
  public double jitter() {
    return 0;
  }
}
