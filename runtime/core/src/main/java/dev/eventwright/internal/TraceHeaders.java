package dev.eventwright.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The W3C and X-Ray trace headers. They come from outside, and a broker refuses an event for a
 * malformed one, so only well-formed ones are kept.
 */
public final class TraceHeaders {
  public static final String TRACEPARENT = "traceparent";
  public static final String TRACESTATE = "tracestate";
  public static final String XRAY = "X-Amzn-Trace-Id";

  /** The key in an envelope's {@code meta}. The W3C headers are there under their own names. */
  public static final String XRAY_IN_META = "xrayTraceHeader";

  /** EventBridge's limit for an X-Ray header. */
  private static final int LONGEST_XRAY = 500;

  /** What W3C Trace Context asks every system to pass on. */
  private static final int LONGEST_W3C = 512;

  // In a shape, x stands for a hexadecimal digit in lower case.
  private static final String TRACEPARENT_SHAPE =
      "xx-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-xxxxxxxxxxxxxxxx-xx";
  private static final String ROOT = "Root=";
  private static final String ROOT_SHAPE = "1-xxxxxxxx-xxxxxxxxxxxxxxxxxxxxxxxx";

  private static final String LINEAGE = ";Lineage=";

  private TraceHeaders() {}

  /** Returns the X-Ray header of a Lambda invocation, unless one instance runs several at once. */
  public static @Nullable String ofInvocation() {
    return System.getProperty("com.amazonaws.xray.traceHeader");
  }

  /**
   * Returns an X-Ray header with the invocation's {@code Lineage}. Lambda counts the rounds of a
   * recursive loop there, and would never stop one if the incoming count were passed on.
   */
  public static String withLineageOf(@Nullable String invocation, String header) {
    return invocation == null || !invocation.contains(LINEAGE)
        ? header
        : withoutLineage(header) + lineage(invocation);
  }

  /** Returns an X-Ray header without the count by which Lambda stops a recursive loop. */
  public static String withoutLineage(String header) {
    return header.replace(lineage(header), "");
  }

  /** Returns the well-formed ones among the headers that {@code lookup} finds by name. */
  public static Map<String, String> read(Function<String, @Nullable String> lookup) {
    Map<String, String> headers = new HashMap<>();
    String parent = plain(lookup.apply(TRACEPARENT), LONGEST_W3C);
    if (parent != null && w3cTraceId(parent) != null) {
      headers.put(TRACEPARENT, parent);
      String state = plain(lookup.apply(TRACESTATE), LONGEST_W3C);
      if (state != null) {
        headers.put(TRACESTATE, state);
      }
    }
    String xray = plain(lookup.apply(XRAY), LONGEST_XRAY);
    if (xray != null && xrayTraceId(xray) != null) {
      headers.put(XRAY, xray);
    }
    return Map.copyOf(headers);
  }

  /** Returns a span's headers, with the flow's X-Ray header if the span has none. */
  public static Map<String, String> replaced(Map<String, String> flow, Map<String, String> span) {
    Map<String, String> headers = new HashMap<>(flow);
    headers.remove(TRACESTATE);
    headers.putAll(span);
    return Map.copyOf(headers);
  }

  /** Returns a flow's trace id if a program set it, and null if it only repeats the headers. */
  public static @Nullable String ownTraceId(@Nullable String id, Map<String, String> headers) {
    return id == null || id.equals(traceId(headers)) ? null : id;
  }

  /** Returns the trace id in what {@link #read} returned: W3C's, else X-Ray's. */
  public static @Nullable String traceId(Map<String, String> headers) {
    String parent = headers.get(TRACEPARENT);
    if (parent != null) {
      return w3cTraceId(parent);
    }
    String xray = headers.get(XRAY);
    return xray == null ? null : xrayTraceId(xray);
  }

  private static String lineage(String header) {
    int start = header.indexOf(LINEAGE);
    int end = header.indexOf(';', start + 1);
    return start < 0 ? "" : header.substring(start, end < 0 ? header.length() : end);
  }

  private static @Nullable String w3cTraceId(String parent) {
    // Versions after 00 may append fields, and ids of only zeros are invalid.
    boolean valid =
        hasField(parent, 0, TRACEPARENT_SHAPE, '-')
            && (parent.length() == TRACEPARENT_SHAPE.length() || !parent.startsWith("00"))
            && !parent.startsWith("ff")
            && !parent.startsWith("0".repeat(32), 3)
            && !parent.startsWith("0".repeat(16), 36);
    return valid ? parent.substring(3, 35) : null;
  }

  private static @Nullable String xrayTraceId(String header) {
    int field = header.indexOf(ROOT);
    int id = field + ROOT.length();
    return field >= 0 && hasField(header, id, ROOT_SHAPE, ';')
        ? header.substring(id, id + ROOT_SHAPE.length())
        : null;
  }

  private static boolean hasField(String text, int from, String shape, char separator) {
    int end = from + shape.length();
    boolean fits = end == text.length() || (end < text.length() && text.charAt(end) == separator);
    for (int i = 0; fits && i < shape.length(); i++) {
      char c = text.charAt(from + i);
      fits = shape.charAt(i) == 'x' ? "0123456789abcdef".indexOf(c) >= 0 : c == shape.charAt(i);
    }
    return fits;
  }

  private static @Nullable String plain(@Nullable String value, int longest) {
    String text = value == null ? "" : value.strip();
    return !text.isEmpty() && text.length() <= longest && LogText.isPlain(text) ? text : null;
  }
}
