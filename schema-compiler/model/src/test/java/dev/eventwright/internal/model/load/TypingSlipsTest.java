package dev.eventwright.internal.model.load;

import static dev.eventwright.internal.model.load.Loaded.HEAD;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people type and paste them. In the tables, ¶ is a line break and · a no-break space. */
class TypingSlipsTest {
  private static String typed(String text) {
    return text.replace('¶', '\n').replace('·', (char) 0xA0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
          enum:¶- SE· => 2:3 STRAY_CHARACTER "SE·" ends in the invisible character U+00A0, which is part of the text.
          properties:¶  day·: {} => 2:3 STRAY_CHARACTER "day·" ends in the invisible character U+00A0
          enum:¶- SE,¶- NO => 2:3 STRAY_CHARACTER The comma of "SE," is part of the text.
          enum: [„SE“] => 1:8 STRAY_CHARACTER The curly quotes of "„SE“" are part of the text.
          enum: [«SE»] => 1:8 STRAY_CHARACTER The curly quotes
          enum:¶- SE¶  - NO => 2:3 JOINED_LINES YAML joins these lines into the one item "SE - NO".
          required: [a,¶  b¶  c] => 2:3 JOINED_LINES YAML joins these lines into the one item "b c".
          pattern: |¶  ^a$¶ => 1:10 SUSPECT_PATTERN The pattern "^a$\\n" ends in a line break
          pattern: "\\ba" => 1:10 SUSPECT_PATTERN The pattern "\\ba" holds a backspace
          pattern: /^a+/ => 1:10 SUSPECT_PATTERN The pattern "/^a+/" stands between slashes
          patternProperties: {/a$/i: {}} => 1:21 SUSPECT_PATTERN The pattern "/a$/i" stands between slashes
          pattern: '^\\\\d+$' => 1:10 SUSPECT_PATTERN The pattern "^\\\\\\\\d+$" has a doubled backslash
          properties:¶  a: {}¶b:¶  type: string => 3:1 MISPLACED_PROPERTY "b" is not a keyword, so the schema below it has no effect.
          properties:¶  a:¶    type: string¶    b: {$ref: b.yaml} => 4:5 MISPLACED_PROPERTY "b" is not
          fields:¶  a: {type: [string, null]} => 1:1 MISPLACED_PROPERTY "fields" is not
          {type: string, maximum: 5} => 1:16 KEYWORD_WITHOUT_EFFECT "maximum" is only for numbers, but the type here is string.
          {type: array, required: [a]} => 1:15 KEYWORD_WITHOUT_EFFECT "required" is only for objects, but the type here is array.
          {type: integer, enum: ["1"]} => 1:24 KEYWORD_WITHOUT_EFFECT This value is the text "1", which "type" does not allow.
          {type: string, enum: [a, null]} => 1:26 KEYWORD_WITHOUT_EFFECT This value is null, which "type" does not allow.
          divisibleBy: 2 => 1:1 KEYWORD_WITHOUT_EFFECT "divisibleBy" is from draft-03, and is not enforced. Use multipleOf.
          {maximum: 1,000} => 1:13 SYNTAX_ERROR The comma before "000" ends the value before it.
          {minimum: 0,5} => 1:13 SYNTAX_ERROR The comma before "5" ends the value before it.
          type: string¶enum:¶- #fff => 3:2 UNQUOTED_TEXT YAML reads an empty value as null, but this schema needs a string. Put it in quotes. Without them, # starts a comment.
          type:·string¶title: a => 1:6 SYNTAX_ERROR YAML reads the invisible character U+00A0 as text
          title: a¶type:·string¶format: date => 2:6 SYNTAX_ERROR YAML reads the invisible character U+00A0 as text
          items:¶  type:·string => 2:3 INVALID_VALUE A schema must be a mapping, true or false, but this is the text "type:·string". Put a plain space after the colon.
          properties:¶  a:{} => 2:3 INVALID_VALUE "properties" must be a mapping, but is the text "a:{}". Put a plain space after the colon.
          enum:¶- a¶-·b¶title: a => 3:2 SYNTAX_ERROR YAML reads the invisible character U+00A0 as text
          enum:¶- a¶-b¶title: a => 3:1 SYNTAX_ERROR The file is not valid YAML: this line is no list item.
          enum:¶- a¶– b¶title: a => 3:1 SYNTAX_ERROR The file is not valid YAML: this line is no list item.
          title: `a` => 1:8 SYNTAX_ERROR The file is not valid YAML: unquoted text cannot start with this character.
          ```yaml¶type: string¶``` => 1:1 SYNTAX_ERROR This line is a Markdown code fence.
          title: a¶<<<<<<< HEAD¶type: string¶=======¶>>>>>>> b => 2:1 SYNTAX_ERROR A merge conflict starts here.
          """)
  void namesTheSlip(String yaml, String expected) {
    assertThat(Loaded.schema(typed(yaml)).findings())
        .singleElement()
        .asString()
        .startsWith("s.yaml:" + typed(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "description: One, and¶  two·words,",
        "description: |¶  ```json¶  {}¶  ```",
        "enum:¶- 'SE,'¶- \"a¶  b\"¶-¶- last¶¶",
        "enum: [a,¶  b¶ ]",
        "pattern: |-¶  ^/a\\b\\d\\\\.\\$/",
        "pattern: '^C:\\\\data'",
        "{type: [string, integer], maximum: 5, maxLength: 5}",
        "x-vendor: {type: string}",
        "type:\tstring\t# tabs¶\t¶enum: [a,\tb]\t"
      })
  void leavesWhatIsMeant(String yaml) {
    assertThat(Loaded.schema(typed(yaml)).findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"'orders '", "|¶  orders", "\"ord\\ters\""})
  void aSourceHasNoHiddenSpacing(String source) {
    String contract = HEAD.replace("orders", typed(source)) + "payload: {}";

    assertThat(Loaded.files("c.yaml", contract).findings())
        .singleElement()
        .asString()
        .startsWith("c.yaml:3:9 INVALID_VALUE \"source\" has a line break, a tab or outer spaces");
  }
}
