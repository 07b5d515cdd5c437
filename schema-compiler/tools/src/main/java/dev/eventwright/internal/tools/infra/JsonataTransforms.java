package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;

import com.dashjoin.jsonata.JException;
import com.dashjoin.jsonata.Jsonata;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and checks a subscriber's JSONata transform. */
final class JsonataTransforms {
  private static final int MAX_CHARACTERS = 8192;
  private static final Pattern DETAIL_FIELD = Pattern.compile("\\$events\\.Data\\.detail\\.(\\w+)");

  /** The members of both forms of the envelope. */
  private static final Set<String> ENVELOPE =
      Set.of(
          "eventId",
          "eventType",
          "eventVersion",
          "timestamp",
          "source",
          "idempotencyKey",
          "payload",
          "meta",
          "type",
          "service",
          "version");

  private JsonataTransforms() {}

  /**
   * Without a transform, events come with their metadata, which shows the group and marks replays.
   */
  static JsonObject read(SettingsSection settings, List<Contract> events, Template template) {
    String written = settings.lines("transform");
    if (written == null) {
      return object("Type", "WITH_METADATA");
    }
    Location location = settings.locationOf("transform");
    String body = written.strip().replaceFirst("(?s)^\\{%(.*)%}$", "$1").strip();
    String expression = "{% " + body + " %}";
    String mistake =
        expression.length() > MAX_CHARACTERS
            ? "it is longer than 8,192 characters"
            : syntaxError(body);
    if (mistake != null) {
      template.report(
          InfraRule.INVALID_TRANSFORM,
          location,
          "The bus cannot take this transform: " + mistake + ".",
          "Write one JSONata expression that reads $events.");
    } else if (events.stream().noneMatch(event -> event.source().startsWith("aws."))) {
      checkPaths(body, location, template);
    }
    return object(
        "Type",
        "JSONATA",
        "JsonataConfiguration",
        object("Expression", template.tool().literal(expression)));
  }

  private static @Nullable String syntaxError(String expression) {
    try {
      Jsonata.jsonata(expression);
      return null;
    } catch (JException mistake) {
      return mistake.getMessage();
    } catch (RuntimeException | StackOverflowError unreadable) {
      // The parser fails in other ways on text that ends early, or nests very deeply.
      return "it cannot be read as JSONata";
    }
  }

  /** Warns of paths that skip the envelope. JSONata would silently give no value for them. */
  private static void checkPaths(String expression, Location location, Template template) {
    DETAIL_FIELD
        .matcher(expression)
        .results()
        .filter(path -> !ENVELOPE.contains(path.group(1)))
        .forEach(
            path ->
                template.report(
                    InfraRule.TRANSFORM_PATH,
                    location,
                    path.group() + " finds nothing: the detail is the envelope.",
                    "Write $events.Data.detail.payload." + path.group(1) + "."));
  }
}
