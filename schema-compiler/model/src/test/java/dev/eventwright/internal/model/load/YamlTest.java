package dev.eventwright.internal.model.load;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlTest {
  private static String read(String yaml) {
    return String.valueOf(Loaded.schema("default: " + yaml).value().annotations().defaultValue());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [SE, NO, on, off, yes, y] | ["SE","NO","on","off","yes","y"]
          18:45 | "18:45"
          [2026-03-01, 1_000, 1.2.3, -a, 0b1] | ["2026-03-01","1_000","1.2.3","-a","0b1"]
          [True, FALSE, ~, Null, 'true', "1"] | [true,false,null,null,"true","1"]
          [12.50, +1, .5, 0x1F, 0o17] | [12.50,1,0.5,31,15]
          0.1000000000000000000000000001 | 0.1000000000000000000000000001
          123456789012345678901234567890 | 123456789012345678901234567890
          {on: 1, 010: 2, null: 3, 1.10: 4} | {"on":1,"010":2,"null":3,"1.10":4}
          [!!str 1, !!int "2"] | ["1",2]
          [&a {x: 1}, *a, &b text, *b] | [{"x":1},{"x":1},"text","text"]
          [&a {x: 1, y: 1}, &b {y: 2, z: 2}, {w: 0, <<: [*a, *b], x: 3}] | [{"x":1,"y":1},{"y":2,"z":2},{"w":0,"x":3,"y":1,"z":2}]
          {"<<": 1} | {"<<":1}
          """)
  void noValueChanges(String yaml, String json) {
    assertThat(read(yaml)).isEqualTo(json);
  }

  @Test
  void wordsThatWereBooleansAreNamesAndValues() {
    Loaded loaded =
        Loaded.schema(
            "{required: [on], properties: {on: {type: string, enum: [SE, NO, on, off]}}}");

    assertThat(loaded.findings()).isEmpty();
    assertThat(loaded.accepts("{\"on\":\"NO\"}")).isTrue();
    assertThat(loaded.accepts("{\"on\":false}")).isFalse();
    assertThat(loaded.accepts("{\"true\":\"NO\"}")).isFalse();
  }

  @Test
  void aLeadingZeroIsDecimal() {
    assertThat(read("010")).isEqualTo("10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          minimum: 010 | 1:10 LEADING_ZERO 010 is the number 10, but older YAML readers may take it as octal. Write 10, or "010" for text.
          maximum: .inf | 1:10 INVALID_VALUE JSON has no number .inf. Leave the key out, or put the value in quotes if it is text.
          {type: string, enum: [a, 1.10]} | 1:26 UNQUOTED_TEXT YAML reads 1.10 as a number, but this schema needs a string. Put it in quotes: "1.10".
          {type: string, const: TRUE} | 1:23 UNQUOTED_TEXT YAML reads TRUE as a boolean, but this schema needs a string. Put it in quotes: "TRUE".
          x-extensible-enum: [NULL] | 1:21 UNQUOTED_TEXT YAML reads NULL as null, but this schema needs a string. Put it in quotes: "NULL".
          enum: [“web”] | 1:8 STRAY_CHARACTER The curly quotes of "“web”" are part of the text. Replace them with straight quotes, or put straight quotes around them.
          {type:string} | 1:2 SYNTAX_ERROR "type:string" is read as one key, since no space follows its colon. Put a plain space after the colon.
          {description: one, two} | 1:20 KEYWORD_WITHOUT_EFFECT "two" is not a keyword, and has no value. If it is the rest of a text with a comma between { and }, put that text in quotes.
          $ref: #/$defs/a | 1:6 INVALID_VALUE "$ref" must be text, but is empty. Give it a value, in quotes if it starts with #.
          title: "open | 1:8 SYNTAX_ERROR The file is not valid YAML: this quote is never closed. Add the closing quote.
          title: !Ref name | 1:8 SYNTAX_ERROR The tag "!Ref" does not give a JSON value here. Remove it, or quote text that starts with !.
          {a: &money 1, b: *mony} | 1:18 SYNTAX_ERROR No anchor "mony" ends before this alias in its document. Did you mean "money"?
          {[a]: 1} | 1:2 SYNTAX_ERROR A key must be text, not a list or a mapping. Put text that starts with { or [ in quotes.
          <<: 1 | 1:1 SYNTAX_ERROR The merge key << takes a mapping or a list of mappings. Give it an alias of a mapping, as in <<: *common.
          """)
  void explains(String yaml, String expected) {
    assertThat(Loaded.schema(yaml).findings()).containsExactly("s.yaml:" + expected);
  }

  @Test
  void namesATabInTheIndentation() {
    assertThat(Loaded.schema("properties:\n\ta: {}").findings())
        .containsExactly(
            "s.yaml:2:1 SYNTAX_ERROR The file is not valid YAML: this line is indented with a tab. Indent with spaces.");
  }

  @Test
  void namesANoBreakSpaceInTheIndentation() {
    assertThat(Loaded.schema("items:\n" + (char) 0xA0 + " type: string").findings())
        .containsExactly(
            "s.yaml:2:1 SYNTAX_ERROR YAML reads the invisible character U+00A0 as text, not as a space. Use plain spaces, or put the text in quotes.");
  }

  @Test
  void namesAControlCharacter() {
    assertThat(Loaded.schema("type: string\ntitle: a" + (char) 7).findings())
        .containsExactly(
            "s.yaml:2:9 SYNTAX_ERROR YAML does not allow the character U+0007. Remove it, or write it as an escape between double quotes.");
  }

  @Test
  void aBackslashBetweenDoubleQuotesNeedsSingleOnes() {
    assertThat(Loaded.schema("pattern: \"^\\d+$\"").findings())
        .singleElement()
        .asString()
        .startsWith("s.yaml:1:13 SYNTAX_ERROR")
        .endsWith("Use single quotes, in which a backslash is itself.");
  }

  @Test
  void anAliasCannotBeInsideItsAnchor() {
    assertThat(Loaded.schema("&a {items: *a}").rules()).containsExactly("s.yaml:1:12 SYNTAX_ERROR");
  }
}
