package dev.eventwright.internal.tools.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.BundledFiles;
import dev.eventwright.internal.compiler.gate.VersionHistory;
import dev.eventwright.internal.text.Sha256;
import dev.eventwright.internal.tools.consumers.KnownConsumer;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Joins the catalog's data, style and script into one HTML file. Users' text appears only in the
 * data, and the script inserts it only as text. The page's Content-Security-Policy blocks all other
 * scripts and requests.
 */
public final class CatalogPage {
  /** Tells a catalog from a page that somebody wrote. */
  public static final String MARK = "<meta name=\"generator\" content=\"Eventwright\">";

  private static final List<String> SCRIPTS =
      List.of("dom", "model", "schemas", "search", "flow", "fields", "event", "pages", "main");

  private CatalogPage() {}

  /** Returns the page for these events, each given as its versions, oldest first. */
  public static String html(
      String title, List<List<VersionHistory.Entry>> events, List<KnownConsumer> consumers) {
    String style = BundledFiles.text(CatalogPage.class, "catalog.css");
    String script =
        SCRIPTS.stream()
            .map(name -> BundledFiles.text(CatalogPage.class, name + ".js"))
            .collect(Collectors.joining("\n"));
    // Only a "<" can end or disturb a script element, and JSON has it only in strings.
    String data = PageData.of(title, events, consumers).toString().replace("<", "\\u003c");
    return BundledFiles.text(CatalogPage.class, "page.html")
        .formatted(sha256(script), sha256(style), MARK, style, data, script);
  }

  private static String sha256(String text) {
    return Base64.getEncoder().encodeToString(Sha256.newDigest().digest(text.getBytes(UTF_8)));
  }
}
