package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads CloudFormation's short forms, such as {@code !Ref Table}, as their long forms. */
final class CloudFormationTags {
  private static final Pattern TAG =
      Pattern.compile(
          "!(?:Ref|GetAtt|Sub|ImportValue|Join|Select|Split|FindInMap|If|Base64|Cidr|GetAZs)");

  private CloudFormationTags() {}

  static boolean isOne(Optional<String> tag) {
    return tag.filter(TAG.asMatchPredicate()).isPresent();
  }

  static ParsedNode of(String tag, String argument, Location location) {
    ParsedNode node =
        tag.equals("!GetAtt")
            ? new ParsedNode.Sequence(
                location,
                Stream.of(argument.split("\\.", 2)).map(it -> text(it, location)).toList())
            : text(argument, location);
    return of(tag, node);
  }

  static ParsedNode of(String tag, ParsedNode argument) {
    String key = tag.equals("!Ref") ? "Ref" : "Fn::" + tag.substring(1);
    Location location = argument.location();
    return new ParsedNode.Mapping(
        location, Map.of(key, new ParsedNode.Member(key, location, argument)));
  }

  private static ParsedNode text(String text, Location location) {
    return new ParsedNode.Scalar(location, new JsonString(text), text, false);
  }
}
