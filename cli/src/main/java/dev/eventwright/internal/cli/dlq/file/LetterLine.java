package dev.eventwright.internal.cli.dlq.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.GetResponse;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.cli.common.QueueAddress;
import dev.eventwright.internal.compiler.report.TerminalEscapes;
import dev.eventwright.internal.json.JsonTrees;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.text.Sha256;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.Message;

/**
 * One letter of an export: a JSON object, which is written as one line. Each has the format's
 * version, so that any choice of lines is an export too. Exports outlive releases, so a member
 * never changes its meaning.
 */
final class LetterLine {
  private static final int FORMAT = 1;
  private static final List<String> BODIES = List.of(BodyText.JSON, BodyText.TEXT, BodyText.BASE64);
  private static final List<String> COMMON =
      List.of("format", "broker", "from", "id", "exportedAt", "bodySha256");
  private static final Map<String, List<String>> BY_BROKER =
      Map.of(
          "sqs", List.of("attributes", "systemAttributes"),
          "rabbitmq", List.of("exchange", "routingKey", "properties", "headers"),
          "s3", List.of("details"));
  private static final String RESTORE = "Write it as `dlq export` does.";

  private final Location start;
  private final Map<String, Location> locations = new LinkedHashMap<>();

  /** Each member's JSON text. */
  private final Map<String, String> members = new TreeMap<>();

  private @Nullable String repeated;

  private LetterLine(Location start) {
    this.start = start;
  }

  /** Returns the line, without its end. It holds no character that a terminal would act on. */
  static String write(StoredMessage stored, Instant exportedAt) {
    JsonBuilder rest = new JsonBuilder();
    String broker = "s3";
    if (stored instanceof StoredMessage.OnSqs sqs) {
      broker = "sqs";
      rest.put("attributes", SqsAttributes.write(sqs.message().messageAttributes()))
          .put("systemAttributes", new TreeMap<>(sqs.message().attributesAsStrings()));
    } else if (stored instanceof StoredMessage.OnRabbitMq rabbit) {
      broker = "rabbitmq";
      GetResponse message = rabbit.message();
      Map<String, Object> headers = message.getProps().getHeaders();
      rest.put("exchange", message.getEnvelope().getExchange())
          .put("routingKey", message.getEnvelope().getRoutingKey())
          .put("properties", AmqpProperties.write(message.getProps()))
          .put("headers", headers == null ? null : AmqpProperties.writeTable(headers));
    } else {
      rest.put("details", ((StoredMessage.InBucket) stored).details());
    }
    byte[] body = stored.body();
    rest.put("broker", broker)
        .put("from", stored.from())
        .put("exportedAt", exportedAt)
        .put("bodySha256", Sha256.hex(body));
    return TerminalEscapes.line(
        "{\"format\":%d,\"id\":%s,%s,%s"
            .formatted(
                FORMAT,
                new JsonString(stored.id()),
                BodyText.member(body),
                rest.build().toString().substring(1)));
  }

  /** Reads the object that the parser stands on, to its end. */
  static LetterLine scan(String file, JsonParser parser) throws IOException {
    LetterLine line = new LetterLine(Location.of(file, parser.currentTokenLocation()));
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      line.locations.put(name, Location.of(file, parser.currentTokenLocation()));
      if (line.members.put(name, BodyText.copy(parser)) != null) {
        line.repeated = name;
      }
    }
    return line;
  }

  /** Throws {@link MalformedExportException} unless the members make a letter. */
  ExportedLetter toLetter() {
    String broker = checkMembers();
    List<String> bodies = BODIES.stream().filter(members::containsKey).toList();
    if (bodies.size() != 1) {
      throw new MalformedExportException(
          start,
          "The letter has " + (bodies.isEmpty() ? "no body." : "more than one body."),
          "Give it one of " + String.join(", ", BODIES) + ".");
    }
    byte[] body = body(bodies.get(0));
    String from = required("from", Values::text);
    String id = required("id", Values::text);
    StoredMessage message =
        switch (broker) {
          case "sqs" -> onSqs(from, id, textOf(body));
          case "rabbitmq" -> onRabbitMq(from, id, body);
          default ->
              new StoredMessage.InBucket(
                  from, id, new JsonObject(required("details", Values::members)), textOf(body));
        };
    return new ExportedLetter(
        message,
        locationOf(bodies.get(0)),
        !Sha256.hex(body).equals(optional("bodySha256", Values::text, "")),
        Sha256.hex(members.toString()),
        Sha256.hex(members.get("id") + members.get("exportedAt") + members.get("bodySha256")));
  }

  /** Returns the broker. */
  private String checkMembers() {
    if (!members.containsKey("format")) {
      throw new MalformedExportException(
          start,
          "This is not an exported letter: it has no format.",
          "Name a file that `dlq export` or `dlq delete` wrote.");
    }
    if (required("format", Values::number).compareTo(BigDecimal.valueOf(FORMAT)) != 0) {
      throw new MalformedExportException(
          locationOf("format"),
          "The letter is not in format " + FORMAT + ", the only one that this release reads.",
          "Use the release that wrote it, or a later one.");
    }
    String broker = required("broker", Values::text).toLowerCase(Locale.ROOT);
    if (!BY_BROKER.containsKey(broker)) {
      throw malformed("broker", "must be sqs, rabbitmq or s3");
    }
    if (repeated != null) {
      throw malformed(repeated, "stands twice");
    }
    List<String> known =
        Stream.of(COMMON, BODIES, BY_BROKER.get(broker)).flatMap(List::stream).toList();
    for (String name : locations.keySet()) {
      if (!known.contains(name)) {
        throw new MalformedExportException(
            locationOf(name),
            "A letter from " + broker + " has no member " + Suggestions.quote(name) + ".",
            Suggestions.didYouMean(name, known, "Remove it, or check the braces before it."));
      }
    }
    return broker;
  }

  private byte[] body(String member) {
    return switch (member) {
      case BodyText.JSON -> members.getOrDefault(member, "").getBytes(UTF_8);
      case BodyText.TEXT -> required(member, Values::text).getBytes(UTF_8);
      default -> required(member, Values::bytes);
    };
  }

  private String textOf(byte[] body) {
    String text = BodyText.asText(body);
    if (text == null) {
      throw malformed(BodyText.BASE64, "must hold UTF-8 text, except on RabbitMQ");
    }
    return text;
  }

  private StoredMessage onSqs(String from, String id, String body) {
    if (QueueAddress.of(from) == null) {
      throw malformed("from", "needs the ARN of the dead-letter queue");
    }
    return new StoredMessage.OnSqs(
        from,
        Message.builder()
            .messageId(id)
            .body(body)
            .messageAttributes(optional("attributes", SqsAttributes::read, Map.of()))
            .attributesWithStrings(
                optional("systemAttributes", SqsAttributes::readSystem, Map.of()))
            .build());
  }

  private StoredMessage onRabbitMq(String from, String id, byte[] body) {
    AMQP.BasicProperties.Builder properties =
        optional("properties", AmqpProperties::read, new AMQP.BasicProperties.Builder());
    if (members.containsKey("headers")) {
      properties.headers(required("headers", AmqpProperties::readTable));
    }
    com.rabbitmq.client.Envelope route =
        new com.rabbitmq.client.Envelope(
            0,
            false,
            optional("exchange", Values::text, ""),
            optional("routingKey", Values::text, ""));
    return new StoredMessage.OnRabbitMq(
        from, id, new GetResponse(route, properties.build(), body, 0));
  }

  private <T> T optional(String name, Function<JsonValue, T> reader, T otherwise) {
    return members.containsKey(name) ? required(name, reader) : otherwise;
  }

  private <T> T required(String name, Function<JsonValue, T> reader) {
    String json = members.get(name);
    if (json == null) {
      throw malformed(name, "is missing");
    }
    try (JsonParser parser = BodyText.FACTORY.createParser(json)) {
      parser.nextToken();
      return reader.apply(JsonTrees.read(parser));
    } catch (Values.WrongForm e) {
      throw malformed(name, String.valueOf(e.getMessage()));
    } catch (IOException | ArithmeticException | IllegalArgumentException | DateTimeException e) {
      throw malformed(name, "has a value that does not fit its type");
    }
  }

  private Location locationOf(String name) {
    return locations.getOrDefault(name, start);
  }

  private MalformedExportException malformed(String name, String problem) {
    return new MalformedExportException(
        locationOf(name), "The member " + Suggestions.quote(name) + " " + problem + ".", RESTORE);
  }
}
