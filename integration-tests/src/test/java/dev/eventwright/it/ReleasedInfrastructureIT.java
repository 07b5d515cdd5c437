package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.everit.json.schema.loader.SchemaLoader;
import org.json.JSONObject;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A release's infrastructure lock still guards its stack. {@link CdkRecipeIT} deploys its manifest.
 */
class ReleasedInfrastructureIT {
  @TempDir private Path folder;

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void theLockKeepsEachEntryAndStillGuardsIt(Release release) throws IOException {
    Path classes = release.compileAsReleased(folder.resolve("classes"));
    Path lock = folder.resolve("infrastructure.lock");
    Checkout.copy(release.file("stored/infrastructure.lock"), lock);
    Path settings = release.file("infrastructure.yaml");
    Path previous = release.file("previous-template.yaml");

    // Only the lock says that the previous template's queue was given up.
    release.infra(settings, classes, folder, "--previous=" + previous).passed();
    assertThat(Checkout.read(lock).lines())
        .containsAll(release.read("stored/infrastructure.lock").lines().toList());

    // And only the lock says that this bucket lets nothing expire.
    release.infra(settings, classes, folder).passed();
    assertThat(new TemplateFile(folder.resolve("template.yaml")).resources("AWS::S3::Bucket"))
        .hasEntrySatisfying(
            "StockLevelsFailureBucket",
            bucket -> assertThat(bucket.findValues("ExpirationInDays")).isEmpty());

    String renamed = Checkout.read(settings).replace("audit-2", "audit-3");
    String standard = renamed.replace("    fifo: true", "    fifo: false");
    assertThat(
            release
                .infra(Files.writeString(folder.resolve("next.yaml"), standard), classes, folder)
                .failed())
        .contains("QUEUE_REPLACED", "replaces Audit.", "replaces BillingOrdersQueue.");
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void theManifestKeepsToThePublishedSchema(Release release) throws IOException {
    String text = release.read("stored/manifest.json");
    String schema = Checkout.read(Checkout.ROOT.resolve("docs/manifest.schema.json"));

    SchemaLoader.load(new JSONObject(schema)).validate(new JSONObject(text));
    JsonNode mapping =
        TemplateFile.JSON.readTree(text).at("/queueMappings/BillingOrdersQueueMapping");
    assertThat(mapping.get("queue").asText()).isEqualTo("${queues.BillingOrdersQueue.arn}");
    assertThat(mapping.get("batchSize").asInt()).isEqualTo(5);
  }
}
