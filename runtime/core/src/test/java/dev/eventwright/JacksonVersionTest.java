package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JacksonVersionTest {
  public static final class Publisher implements Runnable {
    @Override
    public void run() {
      EventPublisher.builder().build();
    }
  }

  public static final class Consumer implements Runnable {
    @Override
    public void run() {
      ConsumerPipeline.builder("notes").build();
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Publisher.class, Consumer.class})
  void aJacksonFromBeforeTheReadLimitsStopsStartUp(Class<?> start) throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      path.add(new File(entry).toURI().toURL());
    }
    try (URLClassLoader older =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.endsWith(".StreamReadConstraints")) {
              throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
          }
        }) {
      Runnable build = (Runnable) older.loadClass(start.getName()).getConstructor().newInstance();

      assertThatThrownBy(build::run)
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("jackson-core 2.15 or later, but the class path has 2.");
    }
  }
}
