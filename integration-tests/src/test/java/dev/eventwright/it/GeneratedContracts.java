package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.PublishOptions;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The generated types of a contracts folder, for tests that are compiled without them. */
final class GeneratedContracts {
  private static final Map<Path, GeneratedContracts> COMPILED = new HashMap<>();

  private final ClassLoader types;

  private GeneratedContracts(Path contracts) throws IOException {
    Path classes = Files.createTempDirectory(Path.of("target"), "contracts").toAbsolutePath();
    Tools.eventwright(
        "generate",
        "--no-frozen",
        "--contracts=" + contracts,
        "--package=events",
        "--out=" + classes);
    Tools.compile(List.of("-proc:none"), classes, classes);
    types = new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }

  static synchronized GeneratedContracts of(Path contracts) throws IOException {
    if (!COMPILED.containsKey(contracts)) {
      COMPILED.put(contracts, new GeneratedContracts(contracts));
    }
    return COMPILED.get(contracts);
  }

  @SuppressWarnings("unchecked") // The event's class exists only at run time.
  EventContract<Object> get(String javaName) throws ReflectiveOperationException {
    return (EventContract<Object>)
        types.loadClass("events." + javaName).getField("CONTRACT").get(null);
  }

  void publish(EventPublisher publisher, String javaName, String payload, PublishOptions options)
      throws ReflectiveOperationException {
    EventContract<Object> contract = get(javaName);
    publisher.publish(contract, contract.fromJson(payload.getBytes(UTF_8)), options);
  }
}
