package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The recipe in the docs of 0.1.0, beside Lombok. {@link GradleIT} runs it. */
abstract class GradleWithoutThePlugin {
  private static final String SOURCES = "build/generated/sources/annotationProcessor/java/main/";
  private static final String SHOP = SOURCES + "com/example/shop/";
  private static final String CLASSES = "build/classes/java/main/";
  private static final String PARCEL = "src/main/events/parcel-packed.yaml";

  private UserProject shop;

  @BeforeEach
  void createProject(@TempDir Path folder) throws IOException {
    shop = new UserProject("gradle", folder.resolve("my shop"));
    Checkout.copyFolder(Checkout.EXAMPLE_CONTRACTS, shop.file("src/main/events"));
    UserProject.release("orders", "0.9.0");
  }

  @Test
  void buildsAndThenRebuildsJustWhatAnEditCallsFor() throws Exception {
    writesWhatThePluginDoes();
    aJavaEditLeavesTheEventsAlone();
    aContractEditRegenerates();
    aNewAdapterReachesTheConsumer();
    aBreakingChangeFails();
  }

  private void writesWhatThePluginDoes() throws Exception {
    assertThat(gradle("eventsJar").passed())
        .contains("warning VERSION_NOT_LOCKED: Parcel.Packed 1.0.0")
        .doesNotContain("not recognized", "last round", "Deprecated Gradle features");

    Checkout.assertHoldsTheExamplesSources(shop.file(SOURCES));
    assertThat(shop.file(SHOP + "orders/OrderCreated.java")).exists();
    assertThat(shop.file(SHOP + "orders/OrderViewed.java")).doesNotExist();
    assertThat(shop.file(SHOP + "PackingLambda.java"))
        .content()
        .contains("PackingLambda(Packing consumer)")
        .doesNotContain("PackingLambda()");
    Tools.eventwright(
        "generate",
        "--producer=" + shop.file("build/libs/shop-events.jar"),
        "--out=" + shop.file("elsewhere"),
        "--package=com.example.shop.events");
    Checkout.assertHoldsTheExamplesSources(shop.file("elsewhere"));
  }

  private void aJavaEditLeavesTheEventsAlone() throws Exception {
    String[] events = {SHOP + "events", CLASSES + "com/example/shop/events"};
    Map<String, FileTime> before = shop.times(events);
    shop.edit("src/main/java/com/example/shop/Label.java", "text", "words");
    shop.edit("src/main/java/com/example/shop/Packing.java", "packing.orders", "packing.all");

    assertThat(gradle("compileJava", "--info").passed())
        .contains("Incremental compilation of ")
        .doesNotContain("Full recompilation", "not recognized");

    assertThat(shop.times(events)).isNotEmpty().isEqualTo(before);
    assertThat(shop.file(CLASSES + "META-INF/eventwright-consumers/com.example.shop.Packing.json"))
        .content()
        .contains("packing.all", "Parcel.Packed");
  }

  private void aContractEditRegenerates() throws Exception {
    shop.edit(PARCEL, "grams", "kilos");
    shop.write(
        "src/main/events/lost.yaml", Files.readString(shop.file(PARCEL)).replace("Packed", "Lost"));

    gradle("compileJava").passed();

    assertThat(shop.file(SHOP + "events/ParcelPacked.java")).content().contains("Long kilos");
    assertThat(shop.file(CLASSES + "com/example/shop/events/ParcelLost.class")).exists();

    Files.delete(shop.file("src/main/events/lost.yaml"));
    gradle("compileJava").passed();

    assertThat(shop.file(SHOP + "events/ParcelLost.java")).doesNotExist();
    assertThat(shop.file(CLASSES + "com/example/shop/events/ParcelLost.class")).doesNotExist();
  }

  private void aNewAdapterReachesTheConsumer() throws Exception {
    assertThat(shop.file(SHOP + "PackingPipeline.java")).content().doesNotContain("SqsAdapter");
    shop.edit(
        "build.gradle",
        "    compileOnly ",
        "    implementation 'dev.eventwright:eventwright-sqs:0.2.0'\n    compileOnly ");

    gradle("compileJava").passed();

    assertThat(shop.file(SHOP + "PackingPipeline.java")).content().contains("new SqsAdapter()");
  }

  private void aBreakingChangeFails() throws Exception {
    shop.edit("src/main/events/order-created.yaml", "[orderId, total]", "[orderId]");

    assertThat(gradle("compileJava").failed())
        .containsPattern("\\[EventContracts] .*order-created.yaml:\\d+:\\d+: error ")
        .contains("breaks: old consumers reading new events")
        .doesNotContain("cannot find symbol");
  }

  private Command gradle(String... arguments) throws IOException, InterruptedException {
    return Gradle.run(shop, Map.of(), arguments);
  }
}
