package dev.eventwright.internal.tools.importer;

import dev.eventwright.EnvelopeFormat;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.Transport;
import dev.eventwright.internal.model.contract.Version;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.ContractLoader;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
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
    @Nullable Transport transport,
    @Nullable EnvelopeFormat envelope) {

  private static final Pattern FILE_ENDING =
      Pattern.compile("(?i)(?:[._-]schema)?\\.(?:json|ya?ml)$");
  private static final Pattern VERSION_AT_END =
      Pattern.compile(
          "(?:^|[/._-])v?(\\d{1,3}(?:\\.\\d+\\.\\d+|-\\d+-\\d+)|(?<=v)\\d+(?:\\.\\d+)?)$");

  /** A short number is a version only in a path, after a dot or as a whole name. */
  private static final Pattern NUMBER_AT_END =
      Pattern.compile("(?<=\\D)[/.](\\d{1,3}(?:\\.\\d{1,3})?)$");

  /** Names of files and folders that say what is in them, and not which event it is of. */
  private static final Pattern GENERIC_AT_END =
      Pattern.compile(
          "(?i)/(?:schemas?|jsonschema|index|event|payload|message|current|latest|versioned|versions)$");

  private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_./-]*");

  ContractHeader(
      @Nullable String eventType,
      @Nullable String eventVersion,
      @Nullable String source,
      @Nullable Transport transport) {
    this(eventType, eventVersion, source, transport, null);
  }

  /**
   * Reads the keys from a plain schema. In order of preference, they come from an export's keys,
   * Snowplow's {@code self}, its title, its id and its path.
   */
  static ContractHeader of(JsonObject schema, Path file) {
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
            transportNamed(transport),
            envelopeNamed(textAt(schema, "x-event-envelope")));
    return exported
        .or(self)
        .or(
            new ContractHeader(
                name,
                versionIn(FILE_ENDING.matcher(id.replaceFirst("#$", "")).replaceFirst("")),
                null,
                null))
        .or(ofPath(file));
  }

  /** Returns the event's name in a file's path. */
  static String nameIn(Path file) {
    return Objects.requireNonNull(ofPath(file).eventType());
  }

  /**
   * Reads layouts such as {@code placed.2.json}, {@code placed/2.1.0/schema.json} and {@code
   * v2/placed.json}: the name is the last part that is neither a version nor a generic word.
   */
  private static ContractHeader ofPath(Path file) {
    String path = FILE_ENDING.matcher(file.toString().replace('\\', '/')).replaceFirst("");
    String version = null;
    for (String before = ""; !before.equals(path); ) {
      before = path;
      path = GENERIC_AT_END.matcher(path).replaceFirst("");
      for (Pattern form : List.of(VERSION_AT_END, NUMBER_AT_END)) {
        Matcher end = form.matcher(path);
        if (version == null && end.find()) {
          version = parsed(end.group(1));
          path = path.substring(0, end.start());
        }
      }
    }
    int slash = path.lastIndexOf('/');
    String folder = path.substring(0, Math.max(slash, 0)).replaceFirst(".*/", "");
    if (version == null && folder.matches("v?\\d+(?:\\.\\d+){2}|v\\d+(?:\\.\\d+)?")) {
      version = versionIn(folder);
    }
    return new ContractHeader(
        path.substring(slash + 1).replaceAll("[^\\p{L}\\p{N}_.-]+", "_"), version, null, null);
  }

  /** Returns the transport of this name or AsyncAPI protocol, if it is one of ours. */
  static @Nullable Transport transportNamed(@Nullable String protocol) {
    String name = Objects.toString(protocol, "").replaceFirst("(?i)^amqps?$", "rabbitmq");
    return named(Transport.values(), name);
  }

  static @Nullable EnvelopeFormat envelopeNamed(@Nullable String name) {
    return named(EnvelopeFormat.values(), name);
  }

  private static <E extends Enum<E>> @Nullable E named(E[] constants, @Nullable String name) {
    return Arrays.stream(constants)
        .filter(it -> it.name().equalsIgnoreCase(name))
        .findFirst()
        .orElse(null);
  }

  /** Returns these keys, with this envelope unless they have one. */
  ContractHeader orEnvelope(@Nullable EnvelopeFormat other) {
    return or(new ContractHeader(null, null, null, null, other));
  }

  /** {@code Order.StatusChanged} gives {@code order-status-changed}. */
  static String hyphenated(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC)
        .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{M}\\p{N}]+", "-")
        .replaceAll("^-|-$", "")
        .toLowerCase(Locale.ROOT);
  }

  /** Returns a name for a file, in ASCII, which every locale can open. */
  static String slug(String name) {
    String ascii =
        Normalizer.normalize(name, Normalizer.Form.NFD)
            .replaceAll("\\p{M}", "")
            .replaceAll("\\P{ASCII}", "-");
    String words = hyphenated(ascii);
    String slug = words.substring(0, Math.min(words.length(), 100));
    return slug.isEmpty() || slug.equals("eventwright") ? "event" : slug;
  }

  /** Returns these keys, with each missing one taken from the others. */
  ContractHeader or(ContractHeader others) {
    return new ContractHeader(
        first(eventType, others.eventType),
        first(eventVersion, others.eventVersion),
        first(source, others.source),
        first(transport, others.transport),
        first(envelope, others.envelope));
  }

  private static @Nullable String textAt(JsonObject schema, String... path) {
    return JsonPaths.text(JsonPaths.at(schema, path));
  }

  /** Returns the version at the end of a text, in three parts. */
  static @Nullable String versionIn(String text) {
    Matcher version = VERSION_AT_END.matcher(text);
    return version.find() ? parsed(version.group(1)) : null;
  }

  private static @Nullable String parsed(String version) {
    return ContractLoader.parseVersion(version.replace('-', '.'))
        .map(Version::toString)
        .orElse(null);
  }

  private static <T> @Nullable T first(@Nullable T one, @Nullable T other) {
    return one != null ? one : other;
  }
}
