package dev.eventwright.internal.cli.outbox;

import dev.eventwright.internal.Environment;
import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.jdbc.OutboxAdmin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Names the database, and opens it. The driver is the user's own, so that it matches their server
 * and its licence stays their choice. A password comes only from the environment, since a process's
 * arguments can be read by others.
 */
final class DatabaseOptions {
  private static final Pattern HAS_PASSWORD =
      Pattern.compile("(?i)(password\\d?|pwd)\\s*=|//[^/?;]*:[^/?;]*@");

  @Option(
      names = "--url",
      paramLabel = "JDBC_URL",
      description = "The database, with no password. Default: the variable JDBC_URL.")
  @Nullable String url;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Default: the variable JDBC_USER. The password is in JDBC_PASSWORD.")
  @Nullable String user;

  @Option(
      names = "--driver",
      paramLabel = "JAR",
      description = "The database's JDBC driver. Default: the variable JDBC_DRIVER.")
  @Nullable String driver;

  @Option(
      names = "--table-prefix",
      paramLabel = "PREFIX",
      description = "What the tables' names start with. Default: eventwright_.")
  String prefix = "eventwright_";

  /** Runs {@code work} on the outbox, and returns its exit code. */
  int withOutbox(Map<String, String> environment, ToIntFunction<OutboxAdmin> work) {
    if (url != null && HAS_PASSWORD.matcher(url).find()) {
      throw new UsageException(
          "--url holds a password, which other users and the shell's history can see. Put it in the variable JDBC_PASSWORD.");
    }
    String address = url != null ? url.strip() : Environment.get(environment, "JDBC_URL");
    if (address == null || !address.startsWith("jdbc:")) {
      throw new UsageException(
          "Name the database with --url or JDBC_URL, such as jdbc:postgresql://localhost/shop.");
    }
    Properties login = new Properties();
    String name = user != null ? user : Environment.get(environment, "JDBC_USER");
    if (name != null) {
      login.setProperty("user", name);
    }
    String password = environment.get("JDBC_PASSWORD");
    if (password != null) {
      login.setProperty("password", password);
    }
    String jar = driver != null ? driver : Environment.get(environment, "JDBC_DRIVER");
    try (URLClassLoader drivers = loaderOf(jar)) {
      return work.applyAsInt(open(new DriverDataSource(find(drivers, address), address, login)));
    } catch (ServiceException e) {
      throw new UsageException(String.valueOf(e.getMessage()).replace(address, "(the URL)"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private OutboxAdmin open(DriverDataSource dataSource) {
    try {
      return OutboxAdmin.open(dataSource, prefix);
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new UsageException(e.getMessage() + " Check the URL and --table-prefix.");
    }
  }

  private static URLClassLoader loaderOf(@Nullable String jar) throws IOException {
    if (jar != null && !Files.isRegularFile(Path.of(jar))) {
      throw new UsageException("The driver " + jar + " is not a file.");
    }
    URL[] jars = jar == null ? new URL[0] : new URL[] {Path.of(jar).toUri().toURL()};
    return new URLClassLoader(jars, DatabaseOptions.class.getClassLoader());
  }

  private static Driver find(ClassLoader drivers, String address) {
    try {
      for (Driver driver : ServiceLoader.load(Driver.class, drivers)) {
        if (driver.acceptsURL(address)) {
          return driver;
        }
      }
    } catch (SQLException | ServiceConfigurationError | LinkageError e) {
      // Only the class: a driver's message may quote the URL.
      throw new UsageException("The JDBC driver cannot be used: " + e.getClass().getName() + ".");
    }
    throw new UsageException(
        "No JDBC driver takes this URL. Check it, and name the jar of your database's driver with --driver or JDBC_DRIVER.");
  }
}
