package dev.eventwright.internal.compiler.emit;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.UnionShape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * One type of a {@link GeneratedApi}. Its members lead on to other types by what they stand for on
 * the wire, which is how a type is found again in a later version, wherever its schema has moved.
 *
 * @param name such as {@code OrderCreated.Line}
 */
record ApiType(GeneratedApi api, String name) {
  /** The last name in a type such as {@code List<Line>}, which may have an accessor after it. */
  private static final Pattern INNERMOST =
      Pattern.compile("(?:.*<(?:String, )?)?([^<> ]+)>*(?: .*)?");

  static String keyOf(JsonValue constant) {
    return constant instanceof JsonValue.JsonString text ? text.value() : constant.toString();
  }

  static List<String> keysOf(UnionShape.Variant variant) {
    return variant.tags().isEmpty() ? List.of(variant.key()) : variant.tags();
  }

  Map<String, String> members() {
    return api.types().getOrDefault(name, Map.of());
  }

  String simpleName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  Optional<ApiType> enclosing() {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? Optional.empty() : Optional.of(new ApiType(api, name.substring(0, dot)));
  }

  /** Returns the names of the accessors or constants, by what they stand for on the wire. */
  Map<String, String> memberNames() {
    Map<String, String> names = new LinkedHashMap<>();
    members()
        .forEach(
            (key, member) -> {
              String last = member.substring(member.lastIndexOf(' ') + 1);
              if (isLegal(last) && !last.equals(GeneratedType.EXTRAS)) {
                names.put(key, last);
              }
            });
    return names;
  }

  /** Returns the generated type of a member, looking through lists and maps. */
  Optional<ApiType> typeOf(String key) {
    Matcher innermost = INNERMOST.matcher(members().getOrDefault(key, ""));
    return innermost.matches() ? existing(Stream.of(innermost.group(1))) : Optional.empty();
  }

  /** Returns the type that implements this union for a variant: its own, or a wrapper. */
  Optional<ApiType> armOf(UnionShape.Variant variant) {
    return keysOf(variant).stream()
        .flatMap(key -> Stream.ofNullable(members().get(key)))
        .filter(SourceVersion::isName)
        .map(arm -> new ApiType(api, arm))
        .findFirst();
  }

  /** Returns whether this arm of a union is a record around the variant's value. */
  boolean isWrapper() {
    return !api.types().containsKey(name) || members().containsKey(GeneratedApi.WRAPPED);
  }

  /** Returns the generated type of a variant's value, which has the given shape. */
  Optional<ApiType> typeOf(UnionShape.Variant variant, NamedShape shape) {
    return armOf(variant).flatMap(arm -> arm.isWrapper() ? arm.wrapped(shape) : Optional.of(arm));
  }

  /** Eventwright 0.1.0 did not record wrappers, but their names follow from what they hold. */
  private Optional<ApiType> wrapped(NamedShape shape) {
    if (api.isExact()) {
      return typeOf(GeneratedApi.WRAPPED);
    }
    if (shape.source().definition() == null) {
      return existing(Stream.of(name + "Item", name + "Value", name.replaceFirst("Value$", "")));
    }
    return existing(
        Stream.of(simpleName().replaceFirst("Value$", ""), DefinitionNames.plain(shape))
            .flatMap(simple -> Stream.of(simple, api.root() + "." + simple)));
  }

  private Optional<ApiType> existing(Stream<String> names) {
    return names
        .filter(one -> api.types().containsKey(one) && SourceVersion.isName(one))
        .map(one -> new ApiType(api, one))
        .findFirst();
  }

  /** A lock can come from another team's jar, and its text must not become code. */
  private static boolean isLegal(String name) {
    return SourceVersion.isIdentifier(name) && !SourceVersion.isKeyword(name);
  }
}
