package dev.eventwright.testkit;

import static dev.eventwright.testkit.ParcelEvent.MOVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.lambda.SqsTrigger;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the kit on the class path that a user gets. */
class OptionalDependencyTest {
  @Test
  void onlyTheLocalEnhancedBusNeedsTheAwsSdk() throws Exception {
    runWithout(
        ".*(awssdk|ruler|databind|(runtime/|eventwright-)(aws|eventbridge)).*", WithoutAws.class);
  }

  @Test
  void onlyAFilterNeedsEventRuler() throws Exception {
    runWithout(".*(ruler|databind).*", WithoutRuler.class);
  }

  public static final class WithoutAws implements Runnable {
    @Override
    public void run() {
      TestBus bus = new TestBus();
      List<ParcelEvent> seen = new ArrayList<>();
      SqsTrigger function =
          new SqsTrigger(
              bus.pipeline(
                  ConsumerPipeline.builder("tracker")
                      .on(MOVED, (parcel, context) -> seen.add(parcel))));
      ParcelEvent sample = bus.sample(MOVED);

      LambdaEvent.sqs()
          .add(MOVED, sample)
          .addRaw(LambdaEvent.eventBridge(MOVED, sample).json())
          .invoke(function);

      assertThat(seen).containsExactly(sample, sample);
      assertThat(LambdaEvent.sns(MOVED, sample).json()).contains("Notification");
      assertThat(LambdaEvent.eventBusV2().add(MOVED, sample).json()).contains("SystemMetadata");
      assertThatThrownBy(LocalEnhancedBus::new)
          .hasMessage(
              "LocalEnhancedBus needs the test dependency dev.eventwright:eventwright-eventbridge.");
    }
  }

  public static final class WithoutRuler extends BusFixture implements Runnable {
    @Override
    public void run() {
      bus.subscriber("s").invoke(function);
      put("a1");

      assertThat(drain()).isEqualTo("[[a1]]");
      assertThatThrownBy(() -> bus.subscriber("t").filter(LocalSubscriber.Scope.DATA, "{}"))
          .hasMessage(
              "A filter needs the test dependency software.amazon.event.ruler:event-ruler.");
    }
  }

  private static void runWithout(String paths, Class<? extends Runnable> check) throws Exception {
    List<URL> kept = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      URL url = new File(entry).toURI().toURL();
      if (!url.getPath().matches(paths)) {
        kept.add(url);
      }
    }
    try (URLClassLoader loader =
        new URLClassLoader(kept.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      ((Runnable) loader.loadClass(check.getName()).getConstructor().newInstance()).run();
    }
  }
}
