package dev.eventwright.internal.model.json;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Writes YAML that means the same under 1.2 and under 1.1, which CloudFormation reads. */
public final class YamlText {

  /** For people: short lists and mappings take one line, and sentences need no quotes. */
  public static final YamlText READABLE = new YamlText(YamlText::isShort, true);

  private static final int SHORT = 60;
  private static final String NO_KEYWORD = "(?i)(?!(?:y|n|yes|no|on|off|true|false|null)$)";
  private static final Pattern WORD = Pattern.compile(NO_KEYWORD + "[a-z][\\w.:/-]*(?<!:)");
  private static final Pattern SENTENCE =
      Pattern.compile(NO_KEYWORD + "(?!.*: )[a-z$][\\w$ .,:;'()/-]*(?<![: ])");
  private static final DumpSettings SETTINGS =
      DumpSettings.builder()
          .setSplitLines(false)
          .setIndicatorIndent(2)
          .setIndentWithIndicator(true)
          .build();

  private final Predicate<JsonValue> fitsOneLine;
  private final boolean prose;

  private YamlText(Predicate<JsonValue> fitsOneLine, boolean prose) {
    this.fitsOneLine = fitsOneLine;
    this.prose = prose;
  }

  /** Returns a writer that quotes all but single words. */
  public static YamlText strict(Predicate<JsonValue> fitsOneLine) {
    return new YamlText(fitsOneLine, false);
  }

  public String write(JsonObject document) {
    return new Present(SETTINGS)
        .emitToString(new Serialize(SETTINGS).serializeOne(node(document, false)).iterator());
  }

  private Node node(JsonValue value, boolean inFlow) {
    boolean flow = inFlow || fitsOneLine.test(value);
    FlowStyle style = flow ? FlowStyle.FLOW : FlowStyle.BLOCK;
    if (value instanceof JsonObject object) {
      List<NodeTuple> members = new ArrayList<>();
      object
          .members()
          .forEach(
              (key, member) -> members.add(new NodeTuple(text(key, flow), node(member, flow))));
      return new MappingNode(Tag.MAP, members, style);
    }
    if (value instanceof JsonArray array) {
      return new SequenceNode(
          Tag.SEQ, array.items().stream().map(item -> node(item, flow)).toList(), style);
    }
    if (value instanceof JsonString string) {
      return text(string.value(), inFlow);
    }
    String plain =
        value instanceof JsonNumber number ? number.value().toPlainString() : value.toString();
    return new ScalarNode(
        SETTINGS.getSchema().getScalarResolver().resolve(plain, true), plain, ScalarStyle.PLAIN);
  }

  private static boolean isShort(JsonValue value) {
    Collection<JsonValue> parts =
        value instanceof JsonObject object
            ? object.members().values()
            : value instanceof JsonArray array ? array.items() : List.of();
    return parts.stream().noneMatch(part -> part instanceof JsonObject || part instanceof JsonArray)
        && value.toString().length() <= SHORT;
  }

  private Node text(String text, boolean inFlow) {
    if (prose
        && text.contains("\n")
        && text.chars().allMatch(c -> c == '\n' || (c >= ' ' && c <= '~'))) {
      return new ScalarNode(Tag.STR, text, ScalarStyle.LITERAL);
    }
    boolean plain =
        (prose ? SENTENCE : WORD).matcher(text).matches() && !(inFlow && text.contains(":"));
    boolean ascii = text.chars().allMatch(c -> c >= ' ' && c <= '~');
    ScalarStyle quoted = ascii ? ScalarStyle.SINGLE_QUOTED : ScalarStyle.DOUBLE_QUOTED;
    return new ScalarNode(Tag.STR, text, plain ? ScalarStyle.PLAIN : quoted);
  }
}
