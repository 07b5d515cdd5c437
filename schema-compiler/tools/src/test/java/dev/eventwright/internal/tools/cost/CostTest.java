package dev.eventwright.internal.tools.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.tools.ProjectFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostTest extends ProjectFixture {
  private static final String WEEK = "cost --events 10000000 --subscribers 2 --retention-days 7 ";

  @Test
  void printsEachChargeOnBothBuses() {
    assertThat(run(WEEK + "--size-kb 1 --replay"))
        .isEqualTo(
            new Call(
                0,
                """
                A month    Enhanced bus    Classic bus
                Publish            1.80          10.00
                Deliver            1.00           0.00
                Keep               0.16           1.00
                Replay             0.12           2.33
                Total              3.08          13.34

                Bus charges only. Prices: US dollars, us-east-1, October 2026.
                """,
                ""));
  }

  @ParameterizedTest
  @CsvSource({
    "--size-kb 1, 2.96, 10.00",
    "--size-kb 16, 47.36, 10.00",
    "--size-kb 1 --jsonata, 4.46, 10.00",
    "--size-kb 1 --jsonata 2, 5.96, 10.00",
    "--size-kb 1 --replay 3, 3.01, 12.00",
    "--size-kb 0.2, 2.96, 10.00",
    "--size-kb 64.5, 192.40, 20.00",
    // 5,000 GB at 0.18 and 5,000 at 0.12; 20,000 delivered; 2,000 kept.
    "--size-kb 1000, 2660.00, 160.00"
  })
  void totals(String options, String enhanced, String classic) {
    assertThat(run(WEEK + options).out().replaceAll(" +", " "))
        .contains("\nTotal " + enhanced + " " + classic + "\n");
  }

  @Test
  void aPriceFileReplacesThePricesThatItNames() throws IOException {
    put("prices.yaml", (char) 0xFEFF + "label: euros\r\nclassicPerMillion: 0.90\r\n");

    assertThat(run(WEEK + "--prices ~/prices.yaml").out().replaceAll(" +", " "))
        .contains("Total 2.96 9.00", "Prices: euros.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          classicPerMilion: 1     | UNKNOWN_KEY
          classicPerMillion: -1   | INVALID_VALUE
          classicPerMillion: 0,90 | INVALID_VALUE
          """)
  void aMistakeInThePriceFileGivesNoTotal(String line, String rule) throws IOException {
    put("prices.yaml", line);

    Call call = run(WEEK + "--prices ~/prices.yaml");

    assertThat(call.exit()).isEqualTo(1);
    assertThat(call.out()).isEmpty();
    assertThat(call.err()).startsWith("~/prices.yaml:1:").contains(rule, "classicPerMillion");
  }

  @ParameterizedTest
  @CsvSource({
    "--size-kb 1, --events",
    "--events -1, --events must be 0 or more",
    "--events 1 --size-kb 1025, --size-kb must be from",
    "--events 1 --size-kb 1e-999999999, --size-kb must be from",
    "--events 1 --retention-days 366, --retention-days must be from 1 to 365",
    "--events 1 --retention-days 7 --replay 8, --replay must be from",
    "--events 1 --jsonata 2, --jsonata must be from",
    "--events 1 --prices ~/none.yaml, ~/none.yaml is not a file"
  })
  void refusesAWrongCall(String options, String cause) {
    Call call = run("cost " + options);

    assertThat(call.exit()).isEqualTo(2);
    assertThat(call.err()).contains(cause);
  }
}
