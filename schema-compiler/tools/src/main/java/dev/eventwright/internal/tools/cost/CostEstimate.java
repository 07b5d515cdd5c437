package dev.eventwright.internal.tools.cost;

import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Calculates a month's charges on each EventBridge bus. Amounts are rounded only for display.
 *
 * @see <a href="https://aws.amazon.com/eventbridge/pricing/">EventBridge pricing</a>
 */
public final class CostEstimate {
  private static final MathContext PRECISION = MathContext.DECIMAL128;
  private static final long MILLION = 1_000_000;
  private static final int MONTH_DAYS = 30;
  private static final int CLASSIC_CHUNK_KB = 64;

  /** A charge on each bus, or null where that bus has none of this kind. */
  private record Line(String name, @Nullable BigDecimal enhanced, @Nullable BigDecimal classic) {}

  private final MonthlyTraffic traffic;
  private final Prices prices;
  private final BigDecimal events;

  private CostEstimate(MonthlyTraffic traffic, Prices prices) {
    this.traffic = traffic;
    this.prices = prices;
    this.events = BigDecimal.valueOf(traffic.events());
  }

  /** Returns a table of the charges, or nothing once a mistake in the price file is reported. */
  public static String table(
      MonthlyTraffic traffic, @Nullable Path priceFile, Diagnostics diagnostics)
      throws IOException {
    Prices prices = Prices.read(priceFile, diagnostics);
    return diagnostics.hasErrors() ? "" : new CostEstimate(traffic, prices).table();
  }

  private List<Line> lines() {
    // The enhanced bus bills whole KB, and takes a GB for a million of them.
    BigDecimal gb = over(events.multiply(roundedUp(traffic.sizeKb())), MILLION);
    BigDecimal chunks = roundedUp(over(traffic.sizeKb(), CLASSIC_CHUNK_KB));
    BigDecimal classic = charge(over(events.multiply(chunks), MILLION), "classicPerMillion");
    BigDecimal delivery = charge(gb, "enhancedDeliveryPerGb");
    BigDecimal retention = charge(gb, "enhancedRetentionPerGbMonth");
    int days = traffic.retentionDays();
    int replayed = traffic.replayDays();

    List<Line> lines = new ArrayList<>();
    lines.add(new Line("Publish", publishing(gb), classic));
    lines.add(new Line("Deliver", times(delivery, traffic.subscribers()), BigDecimal.ZERO));
    // The first day is free. A classic bus keeps nothing, unless it has an archive to replay.
    lines.add(new Line("Keep", forDays(retention, days - 1), replayed > 0 ? archive() : null));
    if (replayed > 0) {
      lines.add(new Line("Replay", forDays(delivery, replayed), forDays(classic, replayed)));
    }
    if (traffic.jsonata() > 0) {
      BigDecimal each = charge(over(events, MILLION), "enhancedJsonataPerMillion");
      lines.add(new Line("JSONata", times(each, traffic.jsonata()), null));
    }
    return lines;
  }

  private BigDecimal publishing(BigDecimal gb) {
    BigDecimal first = gb.min(prices.of("enhancedFirstTierGb"));
    return charge(first, "enhancedPublishPerGb")
        .add(charge(gb.subtract(first), "enhancedPublishPerGbBeyond"));
  }

  /** The archive's GB is 1,024 times 1,024 KB. */
  private BigDecimal archive() {
    BigDecimal gb = over(events.multiply(traffic.sizeKb()), 1024 * 1024);
    return charge(gb, "classicArchivePerGb")
        .add(forDays(charge(gb, "classicStoragePerGbMonth"), traffic.retentionDays()));
  }

  private String table() {
    List<Line> lines = lines();
    lines.add(new Line("Total", sum(lines, Line::enhanced), sum(lines, Line::classic)));
    StringBuilder table = new StringBuilder(row("A month", "Enhanced bus", "Classic bus"));
    lines.forEach(it -> table.append(row(it.name(), money(it.enhanced()), money(it.classic()))));
    return table + "\nBus charges only. Prices: " + prices.label() + ".\n";
  }

  private static BigDecimal sum(List<Line> lines, Function<Line, @Nullable BigDecimal> bus) {
    BigDecimal sum = BigDecimal.ZERO;
    for (Line line : lines) {
      sum = sum.add(Objects.requireNonNullElse(bus.apply(line), BigDecimal.ZERO));
    }
    return sum;
  }

  private static String row(String name, String enhanced, String classic) {
    return "%-8s %14s %14s".formatted(name, enhanced, classic) + "\n";
  }

  private static String money(@Nullable BigDecimal amount) {
    return amount == null ? "-" : amount.setScale(2, RoundingMode.HALF_UP).toPlainString();
  }

  private BigDecimal charge(BigDecimal quantity, String price) {
    return quantity.multiply(prices.of(price));
  }

  private static BigDecimal forDays(BigDecimal monthly, int days) {
    return over(times(monthly, days), MONTH_DAYS);
  }

  private static BigDecimal times(BigDecimal amount, int factor) {
    return amount.multiply(BigDecimal.valueOf(factor));
  }

  private static BigDecimal over(BigDecimal amount, long divisor) {
    return amount.divide(BigDecimal.valueOf(divisor), PRECISION);
  }

  private static BigDecimal roundedUp(BigDecimal amount) {
    return amount.setScale(0, RoundingMode.CEILING);
  }
}
