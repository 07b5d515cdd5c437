package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads CloudFormation's short forms, such as {@code !Ref Table}, as their long forms. */
final class Intrinsics {
  private static final Pattern TAG =
      Pattern.compile(
          "!(?:Ref|GetAtt|Sub|ImportValue|Join|Select|Split|FindInMap|If|Base64|Cidr|GetAZs)");

  private Intrinsics() {}

  static boolean isOne(Optional<String> tag) {
    return tag.filter(TAG.asMatchPredicate()).isPresent();
  }

  static Node of(String tag, String argument, Location location) {
    Node node =
        tag.equals("!GetAtt")
            ? new Node.Sequence(
                location,
                Stream.of(argument.split("\\.", 2)).map(it -> text(it, location)).toList())
            : text(argument, location);
    return of(tag, node);
  }

  static Node of(String tag, Node argument) {
    String key = tag.equals("!Ref") ? "Ref" : "Fn::" + tag.substring(1);
    Location location = argument.location();
    return new Node.Mapping(location, Map.of(key, new Node.Member(key, location, argument)));
  }

  private static Node text(String text, Location location) {
    return new Node.Scalar(location, new JsonString(text), text, false);
  }
}
