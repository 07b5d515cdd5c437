package dev.eventwright.internal.model.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.json.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;

/** Writes JSON for people to review: one member or item a line, the same on every platform. */
public final class IndentedJson {
  private static final DefaultIndenter LINES = new DefaultIndenter("  ", "\n");
  private static final DefaultPrettyPrinter STYLE =
      new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                  .withObjectEmptySeparator("")
                  .withArrayEmptySeparator(""))
          .withObjectIndenter(LINES)
          .withArrayIndenter(LINES);

  private IndentedJson() {}

  public static String write(JsonValue value) {
    StringWriter text = new StringWriter();
    try (JsonParser parser = Json.FACTORY.createParser(value.toString());
        JsonGenerator generator = Json.FACTORY.createGenerator(text)) {
      generator.setPrettyPrinter(STYLE.createInstance());
      while (parser.nextToken() != null) {
        generator.copyCurrentEventExact(parser);
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString()
        .lines()
        .map(Json::escapeUnsafe)
        .collect(Collectors.joining("\n", "", "\n"));
  }
}
