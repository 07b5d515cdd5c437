package dev.eventwright.internal.model.load;

import static dev.eventwright.internal.model.load.Loaded.HEAD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderTest {
  private static final String CONTRACT = HEAD + "description: Café\npayload: {type: object}\n";

  @TempDir Path folder;

  private final Diagnostics diagnostics = new Diagnostics();

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }

  @Test
  void filesWithOneNameInTwoFoldersAreKeptApart() throws IOException {
    for (String domain : List.of("billing", "stock")) {
      write(domain + "/events.yaml", HEAD.replace("Order", domain) + "payload: {$ref: types.YML}");
      write(domain + "/types.YML", "{type: object, title: " + domain + "}");
    }

    assertThat(ContractLoader.load(folder, diagnostics))
        .map(contract -> contract.payload().constraints().get(0).inPlace().get(0))
        .map(schema -> schema.origin().file() + " " + schema.annotations().title())
        .containsExactly("billing/types.YML billing", "stock/types.YML stock");
    assertThat(diagnostics.sorted()).isEmpty();
  }

  @Test
  void passesOverWhatIsNotAContractOrASchema() throws IOException {
    write("order.yml", CONTRACT);
    write("eventwright.yaml", "rules: {}");
    write("empty.yaml", "# nothing yet\n");
    for (String other : List.of("events.lock", ".hidden.yaml", ".git/a.yaml", "README.md")) {
      write(other, "[");
    }

    assertThat(ContractLoader.load(folder, diagnostics))
        .map(Contract::location)
        .containsExactly(new Location(folder + "/order.yml", 1, 1));
    assertThat(diagnostics.sorted()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"paid.yaml.txt", "paid.YMAL", "paid.jsonc"})
  void warnsOfAFileThatWasMeantToBeRead(String name) throws IOException {
    write("order.yaml", CONTRACT);
    write("order.yaml.orig", CONTRACT);
    write(name, CONTRACT);

    assertThat(ContractLoader.load(folder, diagnostics)).hasSize(1);
    assertThat(Loaded.lines(diagnostics.sorted()))
        .containsExactly(
            folder
                + "/"
                + name
                + ":1:1 STRAY_FILE This file is not read, because of how its name ends. End the name in .yaml, .yml or .json, or move the file.");
  }

  @Test
  void aMissingFolderIsAnError() {
    assertThat(ContractLoader.load(folder.resolve("none"), diagnostics)).isEmpty();
    assertThat(Loaded.lines(diagnostics.sorted()))
        .containsExactly(
            folder.resolve("none")
                + ":1:1 NO_CONTRACTS The contracts folder does not exist. Name the folder that holds the contracts, or create it and add one.");
  }

  @Test
  void aFolderWithOnlySchemasIsAnError() throws IOException {
    write("money.yaml", "type: number");

    assertThat(ContractLoader.load(folder, diagnostics)).isEmpty();
    assertThat(Loaded.lines(diagnostics.sorted()))
        .containsExactly(
            folder
                + ":1:1 NO_CONTRACTS The folder holds no contract. Add a .yaml file with eventType, eventVersion, source, transport and payload.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAByteOrderMarkAndCrlf(String charset) {
    byte[] bytes =
        ((char) 0xFEFF + CONTRACT.replace("\n", "\r\n")).getBytes(Charset.forName(charset));
    Contract contract = Loaded.of(Map.of("c.yaml", bytes)).contract();

    assertThat(contract.description()).isEqualTo("Café");
    assertThat(contract.location()).hasToString("c.yaml:1:1");
    assertThat(contract.locationOf("payload")).hasToString("c.yaml:6:1");
  }

  @ParameterizedTest
  @CsvSource({"windows-1252, 5:17", "UTF-16BE, 1:1"})
  void namesAnotherEncoding(String charset, String position) {
    byte[] bytes = CONTRACT.getBytes(Charset.forName(charset));

    assertThat(Loaded.of(Map.of("c.yaml", bytes)).findings())
        .containsExactly(
            "c.yaml:"
                + position
                + " FILE_UNREADABLE The file is not UTF-8 text. Save it as UTF-8.");
  }

  @Test
  void readsAJsonContractWithTabs() {
    String json =
        """
        {
        \t"eventType": "A.B", "version": 1.10, "source": "s", "transport": "sns",
        \t"payload": {}
        }""";
    Contract contract = Loaded.files("c.JSON", (char) 0xFEFF + json).contract();

    assertThat(contract).hasToString("A.B 1.10.0");
    assertThat(contract.locationOf("payload")).hasToString("c.JSON:3:2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"a": 1,} | 1:9 SYNTAX_ERROR The file is not valid JSON: Unexpected character ('}'): was expecting double-quote to start field name.
          {"a": [1 | 1:9 SYNTAX_ERROR The file is not valid JSON: it ends before a quote, bracket or brace is closed.
          // note | 1:1 SYNTAX_ERROR The file is not valid JSON: Unexpected character ('/'): maybe a (non-standard) comment?
          {} {} | 1:4 SYNTAX_ERROR More follows the end of the JSON value.
          {"type": 1, "type": 2} | 1:13 DUPLICATE_KEY The key "type" is already on line 1.
          """)
  void explainsBadJson(String json, String expected) {
    assertThat(Loaded.files("s.json", json).findings())
        .singleElement()
        .asString()
        .startsWith("s.json:" + expected);
  }
}
