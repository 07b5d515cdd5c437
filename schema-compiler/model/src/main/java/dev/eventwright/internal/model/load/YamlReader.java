package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Reads one YAML document into nodes. It composes them from the parser's events, because the
 * library's composer limits neither the nesting nor what aliases expand to.
 */
final class YamlReader {
  /** A node, and its extent with every alias expanded. */
  private record Measured(ParsedNode node, int height, long values, long characters) {}

  /** What the aliases of the whole file have added so far. */
  private static final class Expansion {
    long values;
    long characters;
  }

  /**
   * Never fills the library's buffer, where half a surrogate pair at the end would overflow it. The
   * library takes six bytes for each character of a chunk, and copies a long word at each refill.
   */
  private static final class Chunks extends StringReader {
    static final int LONGEST = 1 << 18;

    Chunks(String text) {
      super(text);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      return super.read(buffer, offset, Math.min(length, LONGEST));
    }
  }

  private final String file;
  private final Parser parser;
  private final LoadReporter reporter;
  private final Expansion expansion;
  private final boolean intrinsics;
  private final Map<String, Measured> anchors = new HashMap<>();

  private YamlReader(
      String file, Parser parser, LoadReporter reporter, Expansion expansion, boolean intrinsics) {
    this.file = file;
    this.parser = parser;
    this.reporter = reporter;
    this.expansion = expansion;
    this.intrinsics = intrinsics;
  }

  static void read(
      String file,
      String text,
      boolean intrinsics,
      Diagnostics diagnostics,
      Consumer<ParsedFile.Root> documents)
      throws LoadException {
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(Math.min(text.length(), Chunks.LONGEST) + 2)
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    StreamReader stream = new StreamReader(settings, new Chunks(text));
    Expansion expansion = new Expansion();
    try {
      Parser parser = new ParserImpl(settings, stream);
      while (parser.hasNext()) {
        if (parser.next().getEventId() == Event.ID.DocumentStart) {
          LoadReporter reporter = new LoadReporter(diagnostics);
          ParsedNode root =
              new YamlReader(file, parser, reporter, expansion, intrinsics).node(1, false).node();
          if (!(root instanceof ParsedNode.Scalar scalar && scalar.isAbsent())) {
            documents.accept(new ParsedFile.Root(root, reporter.failed()));
          }
        }
      }
    } catch (YamlEngineException | IllegalArgumentException malformed) {
      // The second comes from an escape such as \UFFFFFFFF.
      Location reached = new Location(file, stream.getLine() + 1, stream.getColumn() + 1);
      throw YamlErrors.explain(malformed, text, reached);
    }
  }

  private Measured node(int depth, boolean isKey) throws LoadException {
    NodeEvent event = (NodeEvent) parser.next();
    Location location = YamlErrors.locate(file, event.getStartMark().orElseThrow());
    if (event instanceof AliasEvent alias) {
      return alias(alias.getAlias().getValue(), location, depth);
    }
    event.getAnchor().ifPresent(anchor -> anchors.remove(anchor.getValue()));
    Measured read;
    if (event instanceof ScalarEvent scalar) {
      ParsedNode node =
          isKey ? YamlScalars.key(scalar, location, reporter) : value(scalar, location);
      read = new Measured(node, 0, 1, scalar.getValue().length());
    } else {
      read = collection((CollectionStartEvent) event, location, depth);
    }
    event.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), read));
    return read;
  }

  private ParsedNode value(ScalarEvent scalar, Location location) throws LoadException {
    return intrinsics && CloudFormationTags.isOne(scalar.getTag())
        ? CloudFormationTags.of(scalar.getTag().orElseThrow(), scalar.getValue(), location)
        : YamlScalars.value(scalar, location, reporter);
  }

  private Measured alias(String name, Location location, int depth) throws LoadException {
    Measured target = anchors.get(name);
    if (target == null) {
      throw new LoadException(
          LoadRule.SYNTAX_ERROR,
          location,
          "No anchor %s ends before this alias in its document.".formatted(Suggestions.quote(name)),
          Suggestions.didYouMean(
              name,
              anchors.keySet(),
              "Define the anchor first, use $ref for recursion, or quote text that starts with *."));
    }
    if (depth + target.height() - 1 > LoaderLimits.NESTING) {
      throw LoaderLimits.tooDeep(location);
    }
    expansion.values += target.values();
    expansion.characters += target.characters();
    if (expansion.values > LoaderLimits.ALIASED_VALUES
        || expansion.characters > LoaderLimits.FILE_BYTES) {
      throw new LoadException(
          LoadRule.LIMIT_EXCEEDED,
          location,
          "The file's aliases expand to more than %s values or %s MiB of text."
              .formatted(LoaderLimits.ALIASED_VALUES, LoaderLimits.FILE_MEBIBYTES),
          "Share schemas with $ref, which copies nothing.");
    }
    return target;
  }

  private Measured collection(CollectionStartEvent start, Location location, int depth)
      throws LoadException {
    if (depth > LoaderLimits.NESTING) {
      throw LoaderLimits.tooDeep(location);
    }
    boolean isMapping = start.getEventId() == Event.ID.MappingStart;
    String tag = start.getTag().orElse("!");
    boolean intrinsic = intrinsics && CloudFormationTags.isOne(start.getTag());
    if (!intrinsic
        && !tag.equals("!")
        && !tag.equals(YamlScalars.TAG_PREFIX + (isMapping ? "map" : "seq"))) {
      throw YamlScalars.unsupportedTag(tag, location);
    }
    List<ParsedNode> parts = new ArrayList<>();
    int height = 0;
    long values = 1;
    long characters = 0;
    while (!parser.checkEvent(isMapping ? Event.ID.MappingEnd : Event.ID.SequenceEnd)) {
      if (!isMapping && parser.peekEvent() instanceof ScalarEvent item) {
        UnquotedTextChecks.checkItem(
            item, YamlErrors.locate(file, item.getStartMark().orElseThrow()), reporter);
      }
      Measured part = node(depth + 1, isMapping && parts.size() % 2 == 0);
      parts.add(part.node());
      height = Math.max(height, part.height());
      values += part.values();
      characters += part.characters();
    }
    parser.next();
    ParsedNode node =
        isMapping ? mapping(location, parts) : new ParsedNode.Sequence(location, parts);
    return new Measured(
        intrinsic ? CloudFormationTags.of(tag, node) : node, height + 1, values, characters);
  }

  private ParsedNode mapping(Location location, List<ParsedNode> keysAndValues)
      throws LoadException {
    ParsedNode.Mapping written = new ParsedNode.Mapping(location, new LinkedHashMap<>());
    boolean merges = false;
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      if (!(keysAndValues.get(i) instanceof ParsedNode.Scalar key)) {
        throw new LoadException(
            LoadRule.SYNTAX_ERROR,
            keysAndValues.get(i).location(),
            "A key must be text, not a list or a mapping.",
            "Put text that starts with { or [ in quotes.");
      }
      merges |= key.plain() && key.text().equals("<<");
      written.add(
          new ParsedNode.Member(key.text(), key.location(), keysAndValues.get(i + 1)), reporter);
    }
    return merges ? merged(written) : written;
  }

  /** Merged keys take the place of {@code <<}. A written key wins, and then the earlier source. */
  private static ParsedNode merged(ParsedNode.Mapping written) throws LoadException {
    Map<String, ParsedNode.Member> members = new LinkedHashMap<>();
    for (ParsedNode.Member member : written.members().values()) {
      if (!member.key().equals("<<")) {
        members.put(member.key(), member);
        continue;
      }
      ParsedNode value = member.value();
      for (ParsedNode source :
          value instanceof ParsedNode.Sequence list ? list.items() : List.of(value)) {
        if (!(source instanceof ParsedNode.Mapping mapping)) {
          throw new LoadException(
              LoadRule.SYNTAX_ERROR,
              member.location(),
              "The merge key << takes a mapping or a list of mappings.",
              "Give it an alias of a mapping, as in <<: *common.");
        }
        mapping.members().forEach(members::putIfAbsent);
      }
    }
    return new ParsedNode.Mapping(written.location(), members);
  }
}
