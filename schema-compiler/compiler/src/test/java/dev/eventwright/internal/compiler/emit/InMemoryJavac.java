package dev.eventwright.internal.compiler.emit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.EventContract;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles against the runtime core alone, and fails the test on any warning. */
final class InMemoryJavac extends ClassLoader {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager JDK = JAVAC.getStandardFileManager(null, null, null);
  private static final List<String> OPTIONS =
      List.of(
          "-proc:none",
          "-Xlint:all",
          "-Xdoclint:all,-missing",
          "-classpath",
          home(EventContract.class) + File.pathSeparator + home(Nullable.class));

  private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

  InMemoryJavac(Map<String, String> sources) {
    super(InMemoryJavac.class.getClassLoader());
    List<JavaFileObject> units =
        sources.entrySet().stream().map(file -> source(file.getKey(), file.getValue())).toList();
    DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
    JAVAC.getTask(null, output(), messages, OPTIONS, null, units).call();
    assertThat(messages.getDiagnostics()).as("javac's messages").isEmpty();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!classes.containsKey(name)) {
      throw new ClassNotFoundException(name);
    }
    byte[] bytes = classes.get(name).toByteArray();
    return defineClass(name, bytes, 0, bytes.length);
  }

  private JavaFileManager output() {
    return new ForwardingJavaFileManager<>(JDK) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:///output.class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }

  private static JavaFileObject source(String path, String text) {
    return new SimpleJavaFileObject(URI.create("memory:///" + path), Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }

  private static Path home(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
