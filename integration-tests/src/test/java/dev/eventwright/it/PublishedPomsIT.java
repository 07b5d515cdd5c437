package dev.eventwright.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Developer;
import org.apache.maven.model.License;
import org.apache.maven.model.Model;
import org.apache.maven.model.Parent;
import org.apache.maven.model.Repository;
import org.apache.maven.model.building.DefaultModelBuilderFactory;
import org.apache.maven.model.building.DefaultModelBuildingRequest;
import org.apache.maven.model.building.FileModelSource;
import org.apache.maven.model.building.ModelBuildingException;
import org.apache.maven.model.resolution.ModelResolver;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each POM, as Maven reads it from a repository, is whole and meets <a
 * href="https://central.sonatype.org/publish/requirements/">Maven Central's requirements</a>.
 */
class PublishedPomsIT {
  private static final String GROUP = "dev.eventwright";

  @BeforeAll
  static void install() throws IOException {
    UserProject.installEventwright();
  }

  static List<String> artifacts() {
    List<String> artifacts = Checkout.published().stream().map(Checkout::artifactIdOf).toList();
    assertThat(artifacts)
        .contains("eventwright-parent", "eventwright-core", "dev.eventwright.gradle.plugin")
        .doesNotContain("eventwright-schemas-example");
    return artifacts;
  }

  @ParameterizedTest
  @MethodSource("artifacts")
  void itSaysWhatItIsAndWhereItComesFrom(String artifact) throws ModelBuildingException {
    Model pom = installed(artifact);
    String address = pom.getProperties().getProperty("source.repository");

    assertThat(pom.getName()).startsWith("Eventwright");
    // A POM with none of its own would inherit a description.
    assertThat(Checkout.read(InRepository.file(GROUP, artifact, Checkout.VERSION)))
        .contains("<description>" + pom.getDescription() + "</description>");
    assertThat(pom.getLicenses()).extracting(License::getName).containsExactly("Apache-2.0");
    assertThat(pom.getDevelopers())
        .extracting(Developer::getName)
        .containsExactly("The Eventwright developers");
    assertThat(address).startsWith("https://");
    assertThat(List.of(pom.getUrl(), pom.getScm().getUrl())).containsOnly(address);
    assertThat(List.of(pom.getScm().getConnection(), pom.getScm().getDeveloperConnection()))
        .containsOnly("scm:git:" + address + ".git");
  }

  @ParameterizedTest
  @MethodSource("artifacts")
  void itNeedsOnlyReleasesFromMavenCentral(String artifact) throws ModelBuildingException {
    Model pom = installed(artifact);

    // Maven itself adds Central.
    assertThat(pom.getRepositories()).extracting(Repository::getId).containsExactly("central");
    assertThat(pom.getPluginRepositories())
        .extracting(Repository::getId)
        .containsExactly("central");
    assertThat(pom.getVersion()).isEqualTo(Checkout.VERSION);
    for (Dependency dependency : pom.getDependencies()) {
      if (dependency.getGroupId().equals(GROUP)) {
        assertThat(dependency.getArtifactId()).isIn(artifacts());
        assertThat(dependency.getVersion()).isEqualTo(Checkout.VERSION);
      } else {
        assertThat(dependency.getVersion()).as("%s", dependency).doesNotContain("SNAPSHOT");
      }
    }
  }

  @Test
  void theBomManagesOnlyOurOwnArtifacts() throws ModelBuildingException {
    Model bom = installed("eventwright-bom");

    assertThat(bom.getDependencies()).isEmpty();
    assertThat(bom.getDependencyManagement().getDependencies())
        .isNotEmpty()
        .allSatisfy(
            managed -> {
              assertThat(managed.getGroupId()).isEqualTo(GROUP);
              assertThat(managed.getArtifactId()).isIn(artifacts());
              assertThat(managed.getScope()).isNull();
            });
  }

  @Test
  void aProjectElsewhereResolvesEveryLibrary(@TempDir Path folder) throws Exception {
    // This Maven has only the third-party versions that this build chose, so it leaves them out.
    String dependency =
        """
        <dependency>
          <groupId>dev.eventwright</groupId><artifactId>%s</artifactId><version>%s</version>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        """;
    UserProject project = UserProject.shop(folder);
    project.edit(
        "pom.xml",
        "<dependencies>",
        Checkout.libraries().stream()
            .map(Checkout::artifactIdOf)
            .filter(id -> !id.equals("eventwright-core"))
            .map(id -> dependency.formatted(id, Checkout.VERSION))
            .collect(joining("", "<dependencies>", "")));

    // With a POM that is missing or invalid, Maven only warns.
    assertThat(project.mvn("-Deventwright.skip", "-Dmaven.main.skip", "test-compile").passed())
        .doesNotContain("[WARNING]");
  }

  private static Model installed(String artifact) throws ModelBuildingException {
    InRepository repository = new InRepository();
    return new DefaultModelBuilderFactory()
        .newInstance()
        .build(
            new DefaultModelBuildingRequest()
                .setModelSource(repository.resolveModel(GROUP, artifact, Checkout.VERSION))
                .setModelResolver(repository)
                .setSystemProperties(System.getProperties()))
        .getEffectiveModel();
  }

  /** Finds our POMs where they were installed, and the others among this build's downloads. */
  private static final class InRepository implements ModelResolver {
    static Path file(String group, String artifact, String version) {
      Path repository =
          group.equals(GROUP)
              ? UserProject.REPOSITORY
              : Path.of(System.getProperty("outer.repository"));
      return repository.resolve(
          "%1$s/%2$s/%3$s/%2$s-%3$s.pom".formatted(group.replace('.', '/'), artifact, version));
    }

    @Override
    public FileModelSource resolveModel(String group, String artifact, String version) {
      return new FileModelSource(file(group, artifact, version).toFile());
    }

    @Override
    public FileModelSource resolveModel(Parent parent) {
      return resolveModel(parent.getGroupId(), parent.getArtifactId(), parent.getVersion());
    }

    @Override
    public FileModelSource resolveModel(Dependency bom) {
      return resolveModel(bom.getGroupId(), bom.getArtifactId(), bom.getVersion());
    }

    @Override
    public void addRepository(Repository repository) {}

    @Override
    public void addRepository(Repository repository, boolean replace) {}

    @Override
    public ModelResolver newCopy() {
      return this;
    }
  }
}
