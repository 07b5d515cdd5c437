package dev.eventwright.internal.tools.cost;

import dev.eventwright.internal.BundledFiles;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.load.SettingsSection;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The prices of both buses.
 *
 * @param label where and when they held
 */
record Prices(String label, Map<String, BigDecimal> byKey) {
  private static final String FILE = "prices.yaml";
  private static final BigDecimal MOST = BigDecimal.valueOf(1_000_000_000);

  /** Returns the built-in prices, with those of a file in their place. */
  static Prices read(@Nullable Path override, Diagnostics diagnostics) throws IOException {
    byte[] builtIn = BundledFiles.text(Prices.class, FILE).getBytes(StandardCharsets.UTF_8);
    SettingsSection usual = SettingsSection.parse(FILE, builtIn, "price list", diagnostics);
    SettingsSection own =
        override == null ? usual : SettingsSection.read(override, "price list", diagnostics);
    Map<String, BigDecimal> byKey = new HashMap<>();
    for (String key : usual.keys()) {
      if (!key.equals("label")) {
        BigDecimal price = own.decimal(key);
        if (price != null
            && (price.signum() < 0 || price.compareTo(MOST) > 0 || price.scale() > 12)) {
          own.invalid(
              key,
              Suggestions.quote(key) + " is out of range.",
              "Use 0 to 1000000000, with at most 12 decimals.");
        }
        byKey.put(key, Objects.requireNonNullElse(price, usual.decimal(key)));
      }
    }
    String label = own.text("label");
    own.reportUnknownKeys();
    return new Prices(label != null ? label : usual.text("label") + ", and " + override, byKey);
  }

  BigDecimal of(String key) {
    return Objects.requireNonNull(byKey.get(key), key);
  }
}
