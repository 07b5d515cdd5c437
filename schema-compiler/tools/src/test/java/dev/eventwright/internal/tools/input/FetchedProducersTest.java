package dev.eventwright.internal.tools.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.internal.compiler.ContractSource;
import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.tools.ProjectFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FetchedProducersTest extends ProjectFixture {
  private static final String POM =
      "<artifactId>eventwright-maven-plugin</artifactId><producer><version>1</version></producer>";

  @Test
  void aListThatWasCleanedAwayIsRefused() throws IOException {
    put("pom.xml", POM);

    assertRefused("is missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pom.xml", "parent/pom.xml"})
  void aListFromBeforeAnEditIsRefused(String edited) throws IOException {
    put("pom.xml", POM);
    put("parent/pom.xml", POM);
    put("orders.jar", "");
    Path jar = project.resolve("orders.jar");
    FetchedProducers.write(
        project.resolve("target"),
        List.of(new ProducerContracts(jar, List.of(), "orders")),
        List.of(project.resolve("pom.xml"), project.resolve("parent/pom.xml")));
    assertThat(FetchedProducers.read(project)).map(ContractSource::path).containsExactly(jar);

    put(edited, POM.replace("1", "2"));

    assertRefused("is out of date");
  }

  @Test
  void anEditMattersOnlyOnceThereAreProducers() throws IOException {
    put("pom.xml", "<project/>");
    FetchedProducers.write(
        project.resolve("target"), List.of(), List.of(project.resolve("pom.xml")));

    put("pom.xml", "<project></project>");
    assertThat(FetchedProducers.read(project)).isEmpty();

    put("pom.xml", POM);
    assertRefused("is out of date");
  }

  private void assertRefused(String problem) {
    assertThatThrownBy(() -> FetchedProducers.read(project))
        .hasMessageContainingAll("producers.json " + problem, "Run `mvn generate-sources`.");
  }
}
