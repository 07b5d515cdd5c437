package dev.eventwright.internal.tools.catalog;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A headless Chromium for local files. It can resolve no host name. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(System.getenv("EVENTWRIGHT_TEST_CHROMIUM"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-component-update",
                "--disable-background-networking",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--remote-debugging-pipe");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium refuses to start as root with its sandbox on.
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
    // With the driver named, Selenium looks for none and downloads none.
    File executable = new File(System.getenv("EVENTWRIGHT_TEST_CHROMEDRIVER"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(executable).build(), options);
  }

  /** Loads the file afresh, as following a link from elsewhere does. */
  void open(Path file, String fragment) {
    driver.get("about:blank");
    requests();
    driver.get(file.toUri() + fragment);
  }

  void emulate(int width, String colorScheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
  }

  /** Returns the text of each match that is shown, with its white space collapsed. */
  List<String> texts(String selector) {
    Object texts =
        script(
            """
            return [...document.querySelectorAll(arguments[0])]
                .filter((one) => one.checkVisibility())
                .map((one) => one.innerText.replace(/\\s+/g, ' ').trim());
            """,
            selector);
    return ((List<?>) texts).stream().map(String.class::cast).toList();
  }

  void click(String selector) {
    driver.findElement(By.cssSelector(selector)).click();
    settle();
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
    settle();
  }

  void back() {
    driver.navigate().back();
    settle();
  }

  Object script(String body, Object... arguments) {
    return driver.executeScript(body, arguments);
  }

  /** Returns what the page has logged since the last call: errors, and what its policy blocked. */
  List<String> console() {
    return log(LogType.BROWSER);
  }

  /** Returns the address of each request since the file was opened. */
  List<String> requests() {
    return log(LogType.PERFORMANCE).stream()
        .filter(entry -> entry.contains("\"Network.requestWillBeSent\""))
        .map(entry -> entry.replaceFirst("(?s).*?\"request\":\\{.*?\"url\":\"(.*?)\".*", "$1"))
        .toList();
  }

  private List<String> log(String type) {
    return driver.manage().logs().get(type).getAll().stream().map(LogEntry::getMessage).toList();
  }

  /** A change of the fragment reaches the page as a later task. */
  private void settle() {
    driver.executeAsyncScript("requestAnimationFrame(() => setTimeout(arguments[0]))");
  }

  @Override
  public void close() {
    driver.quit();
  }
}
