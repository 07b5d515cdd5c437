package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads typed values from a mapping in a YAML or JSON settings file. A wrong value is reported, and
 * reads as if it were left out. A key that nothing asks for is unknown: see {@link
 * #reportUnknownKeys()}.
 */
public final class SettingsSection {
  private final String what;
  private final ParsedNode.Mapping mapping;
  private final ValueReader values;
  private final Set<String> asked = new LinkedHashSet<>();
  private final List<SettingsSection> children = new ArrayList<>();

  private SettingsSection(
      String what, Location location, @Nullable ParsedNode node, ValueReader values) {
    ParsedNode.Mapping written =
        node == null || ValueReader.isNull(node) ? null : values.mapping(what, node);
    this.what = what;
    this.mapping = new ParsedNode.Mapping(location, written == null ? Map.of() : written.members());
    this.values = values;
  }

  /**
   * Reads a file that holds one mapping.
   *
   * @param what names it in messages, after "a"
   */
  public static SettingsSection read(Path file, String what, Diagnostics diagnostics)
      throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return parse(file.toString(), in.readNBytes(ContractLoader.BYTES_READ), what, diagnostics);
    }
  }

  /** Does what {@link #read} does, with the file's bytes. */
  public static SettingsSection parse(
      String file, byte[] bytes, String what, Diagnostics diagnostics) {
    List<ParsedFile.Root> documents = ParsedFile.parse(file, bytes, true, diagnostics).documents();
    ValueReader values = new ValueReader(new LoadReporter(diagnostics));
    if (documents.size() > 1) {
      values.invalid(
          documents.get(1).node(), "A second document starts here.", "Remove the line of ---.");
    }
    ParsedNode root = documents.isEmpty() ? null : documents.get(0).node();
    return new SettingsSection(what, Location.startOf(file), root, values);
  }

  /** Returns whether the key is written. */
  public boolean has(String key) {
    asked.add(key);
    return mapping.has(key);
  }

  /** Returns the keys that are written, in their order. */
  public Set<String> keys() {
    return mapping.members().keySet();
  }

  /** Returns where the section starts. */
  public Location location() {
    return mapping.location();
  }

  /** Returns where a key stands, or where the section starts when it is left out. */
  public Location locationOf(String key) {
    ParsedNode.Member member = mapping.members().get(key);
    return member == null ? location() : member.location();
  }

  /** Returns one line of text. */
  public @Nullable String text(String key) {
    return read(key, values::exact);
  }

  /** Returns one line of text that matches a regular expression. */
  public @Nullable String text(String key, String regex, String fix) {
    String text = text(key);
    if (text != null && !text.matches(regex)) {
      invalid(
          key, "%s cannot be %s.".formatted(Suggestions.quote(key), Suggestions.quote(text)), fix);
      return null;
    }
    return text;
  }

  /** Returns text of any number of lines. */
  public @Nullable String lines(String key) {
    return read(key, values::nonBlank);
  }

  /** Returns a list of texts, each with its position. One text alone is a list of one. */
  public Map<String, Location> texts(String key) {
    Map<String, Location> texts = new LinkedHashMap<>();
    for (ParsedNode item :
        mapping.get(key) instanceof ParsedNode.Scalar one ? List.of(one) : list(key)) {
      String text = values.exact(key, item);
      if (text != null) {
        texts.putIfAbsent(text, item.location());
      }
    }
    asked.add(key);
    return texts;
  }

  /** Returns a number. */
  public @Nullable BigDecimal decimal(String key) {
    return read(key, values::number);
  }

  /** Returns a whole number from {@code min} to {@code max}. */
  public int number(String key, int min, int max, int fallback) {
    Integer number = read(key, values::count);
    if (number != null && (number < min || number > max)) {
      values.mismatch(
          key,
          "from %s to %s".formatted(min, max),
          Objects.requireNonNull(mapping.get(key)),
          "Choose a number in that range, or leave the key out for " + fallback + ".");
      return fallback;
    }
    return number == null ? fallback : number;
  }

  /** Returns a boolean. */
  public boolean flag(String key, boolean fallback) {
    return has(key) ? values.flag(key, mapping.get(key)) : fallback;
  }

  /** Returns the constant that the value names, in any letter case. */
  public <E extends Enum<E>> @Nullable E choice(String key, Class<E> type) {
    return read(key, (name, node) -> values.choice(name, node, type));
  }

  /** Returns a value of any kind. */
  public @Nullable JsonValue json(String key) {
    return read(key, (name, node) -> node.toJson());
  }

  /** Returns a mapping whose content is the user's own. */
  public JsonObject object(String key) {
    return (JsonObject) new SettingsSection(key, location(), node(key), values).mapping.toJson();
  }

  /** Returns the mapping below a key, which is empty if the key is left out. */
  public SettingsSection section(String key, String what) {
    ParsedNode node = node(key);
    ParsedNode.Mapping written =
        node == null || ValueReader.isNull(node) ? null : values.mapping(key, node);
    SettingsSection child = new SettingsSection(what, locationOf(key), written, values);
    children.add(child);
    return child;
  }

  /** Returns the mappings in a list. Their keys are not checked. */
  public List<SettingsSection> items(String key) {
    return list(key).stream()
        .map(item -> new SettingsSection(key, item.location(), item, values))
        .toList();
  }

  /** Returns the whole section as it is written. */
  public JsonObject toJson() {
    return (JsonObject) mapping.toJson();
  }

  /** Reports a value as wrong. */
  public void invalid(String key, String message, String fix) {
    values.invalid(Objects.requireNonNullElse(mapping.get(key), mapping), message, fix);
  }

  /** Reports each key, here and below, that nothing has asked for. Call it last. */
  public void reportUnknownKeys() {
    values.checkKeys(what, mapping, List.copyOf(asked), List.of());
    children.forEach(SettingsSection::reportUnknownKeys);
  }

  private List<ParsedNode> list(String key) {
    return Objects.requireNonNullElse(read(key, values::list), List.of());
  }

  private <T> @Nullable T read(String key, BiFunction<String, ParsedNode, @Nullable T> reader) {
    ParsedNode node = node(key);
    return node == null ? null : reader.apply(key, node);
  }

  private @Nullable ParsedNode node(String key) {
    asked.add(key);
    return mapping.get(key);
  }
}
