package dev.eventwright.internal.tools.importer;

import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.Transport;
import dev.eventwright.internal.model.contract.Version;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.ContractLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a contract beside its payload. Each is null if its source, such as a file name or an
 * option, does not give it.
 */
public record ContractHeader(
    @Nullable String eventType,
    @Nullable String eventVersion,
    @Nullable String source,
    @Nullable Transport transport) {

  private static final Pattern FILE_ENDING =
      Pattern.compile("(?i)(?:[._-]schema)?\\.(?:json|ya?ml)$");
  private static final Pattern VERSION_AT_END =
      Pattern.compile(
          "(?:^|[/._-])v?(\\d{1,3}(?:\\.\\d+\\.\\d+|-\\d+-\\d+)|(?<=v)\\d+(?:\\.\\d+)?)$");
  private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_./-]*");

  /**
   * Reads the keys from a plain schema. In order of preference, they come from an export's keys,
   * Snowplow's {@code self}, its title, its id and its path.
   */
  static ContractHeader of(JsonObject schema, Path file) {
    String path = FILE_ENDING.matcher(file.toString().replace('\\', '/')).replaceFirst("");
    String unversioned = VERSION_AT_END.matcher(path).replaceFirst("");
    String fileName = unversioned.substring(unversioned.lastIndexOf('/') + 1);
    String title = textAt(schema, "title");
    String name = title != null && NAME.matcher(title).matches() ? title.replace('/', '.') : null;
    String id = Objects.toString(first(textAt(schema, "$id"), textAt(schema, "id")), "");
    ContractHeader self =
        new ContractHeader(
            textAt(schema, "self", "name"),
            versionIn(Objects.toString(textAt(schema, "self", "version"), "")),
            textAt(schema, "self", "vendor"),
            null);
    String transport = Objects.toString(textAt(schema, "x-event-transport"), "");
    ContractHeader exported =
        new ContractHeader(
            textAt(schema, "x-event-type"),
            versionIn(Objects.toString(textAt(schema, "x-event-version"), "")),
            textAt(schema, "x-event-source"),
            Arrays.stream(Transport.values())
                .filter(it -> it.name().equalsIgnoreCase(transport))
                .findFirst()
                .orElse(null));
    return exported
        .or(self)
        .or(
            new ContractHeader(
                name,
                versionIn(FILE_ENDING.matcher(id.replaceFirst("#$", "")).replaceFirst("")),
                null,
                null))
        .or(
            new ContractHeader(
                fileName.replaceAll("[^\\p{L}\\p{N}_.-]+", "_"), versionIn(path), null, null));
  }

  /** Returns these keys, with each missing one taken from the others. */
  ContractHeader or(ContractHeader others) {
    return new ContractHeader(
        first(eventType, others.eventType),
        first(eventVersion, others.eventVersion),
        first(source, others.source),
        first(transport, others.transport));
  }

  private static @Nullable String textAt(JsonObject schema, String... path) {
    return JsonPaths.text(JsonPaths.at(schema, path));
  }

  private static @Nullable String versionIn(String text) {
    Matcher version = VERSION_AT_END.matcher(text);
    return version.find()
        ? ContractLoader.parseVersion(version.group(1).replace('-', '.'))
            .map(Version::toString)
            .orElse(null)
        : null;
  }

  private static <T> @Nullable T first(@Nullable T one, @Nullable T other) {
    return one != null ? one : other;
  }
}
