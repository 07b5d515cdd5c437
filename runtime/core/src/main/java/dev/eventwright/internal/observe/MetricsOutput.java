package dev.eventwright.internal.observe;

import dev.eventwright.Timing;
import dev.eventwright.internal.Environment;
import dev.eventwright.internal.LogText;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where embedded metrics go: standard output, under one namespace and service. */
public record MetricsOutput(String namespace, String service, Timing timing) {
  private static final int LONGEST_NAMESPACE = 255;

  /**
   * Returns null if metrics are off. Unless the user has chosen, they are on where something will
   * collect them: on Lambda, and where a namespace is set.
   *
   * @throws IllegalStateException if CloudWatch would refuse the namespace
   */
  public static @Nullable MetricsOutput of(
      @Nullable Boolean chosen, Map<String, String> environment, Timing timing) {
    String namespace = Environment.get(environment, "METRICS_NAMESPACE");
    String function = Environment.lambdaFunction(environment);
    if (chosen != null ? !chosen : namespace == null && function == null) {
      return null;
    }
    if (namespace != null && !isNamespace(namespace)) {
      throw new IllegalStateException(
          "METRICS_NAMESPACE is "
              + LogText.id(namespace)
              + ", which CloudWatch would refuse. Use at most 255 ASCII letters, digits, spaces"
              + " and .-_/#: and do not start with AWS/ or a colon.");
    }
    String service = Environment.get(environment, "SERVICE_NAME");
    return new MetricsOutput(
        namespace != null ? namespace : "Eventwright",
        service != null ? service : function != null ? function : "unknown",
        timing);
  }

  /** One write, past any logger: a prefix, or another thread's text, would spoil a line. */
  void write(StringBuilder lines) {
    byte[] bytes = lines.toString().getBytes(StandardCharsets.UTF_8);
    System.out.write(bytes, 0, bytes.length);
    System.out.flush();
  }

  private static boolean isNamespace(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c > '~' || !(Character.isLetterOrDigit(c) || ".-_/#: ".indexOf(c) >= 0)) {
        return false;
      }
    }
    return name.length() <= LONGEST_NAMESPACE && !name.startsWith("AWS/") && !name.startsWith(":");
  }
}
