package dev.eventwright.internal.tools.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ARROW_DOWN;
import static org.openqa.selenium.Keys.END;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;
import static org.openqa.selenium.Keys.TAB;

import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.tools.ServiceFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Uses the catalog as a reader does. */
@EnabledIfEnvironmentVariable(
    named = "EVENTWRIGHT_TEST_CHROMIUM",
    matches = ".+",
    disabledReason = "It needs Chromium and its driver: run it through .ci/with-servers.")
class CatalogPageTest extends ServiceFixture {
  private static final String CREATED = "events/Order.Created.yaml";
  private static final String FIELDS = ".fields tbody tr";
  private static final String RESULTS = "#results li";

  private static Browser browser;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void stopBrowser() {
    browser.close();
  }

  @BeforeEach
  void useAWideWindow() {
    browser.emulate(1280, "light");
  }

  @AfterEach
  void thePageLoggedNoError() {
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void markupInAContractShowsAsTextAndNothingIsFetched() throws IOException {
    String markup = "</script><script>window.ran = 1</script><!--<img src=a.png> &amp; %s";
    put(
        CREATED,
        """
        eventType: Order.Created
        eventVersion: 1.0.0
        source: '<b>orders</b> & co'
        transport: sqs
        description: 'TEXT'
        owner: 'TEXT'
        deprecated: 'TEXT'
        payload:
          type: object
          properties:
            'TEXT': { description: 'TEXT', const: 'TEXT' }
        examples: [{ 'TEXT': 'TEXT' }]
        """
            .replace("TEXT", markup));

    open("#event=Order.Created", "--title <i>Ours</i>");

    assertThat(browser.texts(".lead, .fields .name, .fields .prose"))
        .containsExactly(markup, markup, markup);
    assertThat(browser.texts("dd")).contains(markup, "<b>orders</b> & co");
    assertThat(browser.texts(".notice")).containsExactly("Deprecated. " + markup);
    assertThat(browser.texts("pre")).containsExactly("{ \"%1$s\": \"%1$s\" }".formatted(markup));
    assertThat(browser.script("return document.title")).isEqualTo("Order.Created · <i>Ours</i>");
    browser.click("dd a");
    assertThat(browser.texts("h1")).containsExactly("<b>orders</b> & co");
    assertThat(browser.script("return [window.ran, document.scripts.length].join()"))
        .isEqualTo(",2");
    assertThat(browser.texts("img, b, i")).isEmpty();
    assertThat(browser.requests()).containsExactly(page().toUri().toString());
  }

  @Test
  void fieldsShowTheirTypesAndRulesWithExactNumbers() throws IOException {
    put("events/money.yaml", "{ required: [sum], properties: { sum: { multipleOf: 0.01 } } }");
    put(
        CREATED,
        payload(
                """
                additionalProperties: false
                required: [id]
                properties:
                  id: { type: integer, exclusiveMinimum: 0, maximum: 9007199254740993 }
                  email: { type: [string, "null"], format: email, x-sensitive: true }
                  channel: { type: string, x-extensible-enum: [web, app], default: web }
                  total: { $ref: money.yaml, type: object, description: What is owed. }
                  tags: { type: array, maxItems: 3, items: { enum: [a, 1] } }
                  code:
                    allOf: [{ type: string, minLength: 1 }, { pattern: "^[A-Z]+$" }]
                  when: { oneOf: [{ type: boolean }, { type: string, format: date }] }
                """)
            + "examples: [{ id: 9007199254740993, total: { sum: 12.50 } }]");

    open("#event=Order.Created", "");

    assertThat(browser.texts(FIELDS))
        .containsExactly(
            "id required integer greater than 0 at most 9007199254740993",
            "email sensitive string or null email",
            "channel string may gain values; known so far \"web\" \"app\" default \"web\"",
            "total object money What is owed.",
            "sum required any a multiple of 0.01",
            "tags array at most 3 items",
            "each item string or integer one of \"a\" 1",
            "code string at least 1 character matches ^[A-Z]+$",
            "when string or boolean matches exactly one of its options",
            "option 1 boolean",
            "option 2 string date");
    assertThat(browser.texts("section > .rules")).containsExactly("no other fields");
    assertThat(browser.texts("pre"))
        .containsExactly("{ \"id\": 9007199254740993, \"total\": { \"sum\": 12.50 } }");
  }

  @Test
  void aRecursiveFieldUnfoldsAsFarAsALinkOrAReaderAsks() throws IOException {
    put("events/node.yaml", "{ type: object, properties: { next: { $ref: node.yaml } } }");
    put(CREATED, payload("properties: { head: { $ref: node.yaml } }"));

    open("#event=Order.Created", "");
    assertThat(browser.texts(FIELDS)).hasSize(2);
    browser.click("[data-field='/head/next'] button");
    assertThat(browser.texts(FIELDS)).hasSize(3);
    browser.click("[data-field='/head'] button");
    assertThat(browser.texts(FIELDS)).hasSize(1);

    browser.open(page(), "#event=Order.Created&field=/head/next/next/next/next");
    assertThat(browser.script("return document.activeElement.dataset.field"))
        .isEqualTo("/head/next/next/next/next");
  }

  @Test
  void theDiagramJoinsPublishersAndConsumersToEachMajor() throws IOException {
    put("events/v2.yaml", ORDER.replace("1.0.0", "2.0.0"));
    shop(
        "SQS",
        "Gone.Away",
        "upcasts: " + events("Order.Created"),
        "publishes: " + events("Order.Paid"));
    put("list.yaml", "web: { handles: Order.Created }\nimporter: { publishes: Order.Created@2 }");

    open("#event=Order.Created", "--classes ~/classes --consumers ~/list.yaml");

    assertThat(arrows())
        .containsExactlyInAnyOrder(
            "orders service > Order.Created 1.0.0 · SQS · 2 consumers",
            "orders service > Order.Created 2.0.0 · SQS · 1 consumer",
            "importer publishes 2.x > Order.Created 2.0.0 · SQS · 1 consumer",
            "Order.Created 1.0.0 · SQS · 2 consumers > shop upcasts 1.x",
            "Order.Created 1.0.0 · SQS · 2 consumers > web handles 1.x, 2.x",
            "Order.Created 2.0.0 · SQS · 1 consumer > web handles 1.x, 2.x");
    browser.click(".box a[title=shop]");
    assertThat(arrows())
        .containsExactlyInAnyOrder(
            "Gone.Away handles 1.x · not in this catalog > shop SQS",
            "Order.Created upcasts 1.x · orders > shop SQS",
            "shop SQS > Order.Paid publishes 1.x · payments");
    browser.back();
    assertThat(browser.texts("h1")).containsExactly("Order.Created");
    browser.open(page(), "#service=orders");
    assertThat(browser.texts(".box.event"))
        .contains("Order.Created 2.0.0 · SQS · 1.x: 2 consumers, 2.x: 1 consumer");
  }

  @Test
  void aHitOpensTheVersionThatHasTheFieldWithExactNamesFirst() throws IOException {
    String deep =
        "{ properties: { b: { properties: { lines: { items: { properties: { sku: {} } } } } } } }";
    put(CREATED, payload("properties: { skuList: {}, a: " + deep + " }"));
    put("events/v2.yaml", ORDER.replace("1.0.0", "2.0.0"));
    put(
        "events/a.yaml",
        payload("properties: { skus: {} }").replace("Order.Created", "Cart.Saved"));
    open("", "");

    browser.press("/", "sku");
    assertThat(browser.texts(RESULTS))
        .containsExactly(
            "Order.Created draft field: a.b.lines.sku (in 1.0.0)", "Cart.Saved draft field: skus");
    browser.press(ENTER);
    assertThat(browser.texts(".versions [aria-current]")).containsExactly("1.0.0");
    assertThat(focusedField()).isEqualTo("/a/b/lines/each item/sku");

    for (String path : List.of("lines.sku", "/a/b/lines", "b.lines[].sk")) {
      browser.press("/", ESCAPE, path);
      assertThat(browser.texts(RESULTS + " .name")).as(path).containsExactly("Order.Created");
    }
    browser.press(ESCAPE, "a.sku");
    assertThat(browser.texts(RESULTS)).isEmpty();
  }

  @Test
  void aFoldedRowShowsThatItHoldsSomethingSensitiveAndANestedKeyLinksToItsRow() throws IOException {
    put(
        CREATED,
        payload(
                """
                required: [buyer]
                properties:
                  buyer: { type: object, required: [id], properties: { id: { type: string }, mail: { x-sensitive: true } } }
                """)
            + "orderingKey: buyer.id");
    open("#event=Order.Created", "");
    assertThat(browser.texts(".fields .danger")).containsExactly("sensitive");

    browser.click("[data-field='/buyer'] button");
    assertThat(browser.texts(".fields .danger")).containsExactly("holds sensitive");

    browser.click("dd a[href*=field]");
    assertThat(focusedField()).isEqualTo("/buyer/id");
  }

  @Test
  void aFilterSaysHowManyHitsItHides() {
    open("#q=payments&show=sensitive", "");
    assertThat(browser.texts("#results"))
        .containsExactly("The filter “Sensitive fields” hides 2 hits. Show all events");

    browser.click("#results button");
    assertThat(browser.texts(RESULTS + " .name")).containsExactly("Order.Paid", "Order.Refunded");
  }

  @Test
  void aLongNameWrapsInsideItsBox() throws IOException {
    contract(
        "Warehouse.InboundShipment.CustomsDeclarationAmendedAfterInspection.Confirmed",
        "depot",
        "sqs",
        "");
    open("#service=depot", "");

    for (int width : List.of(1280, 700, 340)) {
      browser.emulate(width, "light");
      // Each key waits for a frame, and the rows take two to follow.
      browser.press(TAB);
      browser.press(TAB);
      assertThat(
              browser.script(
                  """
                  const box = document.querySelector('.box.event');
                  const [outer, name, detail] = [box, ...box.querySelectorAll('a > *')].map((one) => one.getBoundingClientRect());
                  return name.height > 30 && outer.top < name.top && detail.bottom < outer.bottom;
                  """))
          .as("at %d pixels", width)
          .isEqualTo(true);
    }
  }

  @Test
  void backReturnsToTheResultsOnAPhone() {
    browser.emulate(340, "light");
    open("#event=Job.Created", "");
    browser.press("/", "payments");
    browser.click("[data-event='Order.Paid']");
    assertThat(browser.texts("h1, " + RESULTS)).containsExactly("Order.Paid");

    browser.back();
    assertThat(browser.texts("h1, " + RESULTS + " .name"))
        .containsExactly("Order.Paid", "Order.Refunded");
  }

  @Test
  void aConsumerOfOneSourceIsNotShownOnAnothersEventOfThatType() throws IOException {
    put(
        "events/legacy.yaml",
        ORDER.replace("source: orders", "source: legacy") + "javaName: Legacy");
    shop(
        "SQS",
        "Order.Created",
        "handles: [{'eventType':'Order.Created','source':'legacy','major':1}]");

    open("#event=Order.Created@legacy", "--classes ~/classes");
    assertThat(browser.texts(".box.consumer .name")).containsExactly("shop");
    browser.open(page(), "#event=Order.Created@orders");
    assertThat(browser.texts(".box.consumer")).isEmpty();
  }

  private static Object focusedField() {
    return browser.script("return document.activeElement.dataset.field");
  }

  @Test
  void theHistoryComesFromTheLock() throws IOException {
    release(ORDER);
    release(ORDER.replace("1.0.0", "1.1.0") + "    note: { type: string }\n");
    release(
        ORDER.replace("1.0.0", "1.2.0")
            + "deprecated: Use 2.x.\n"
            + "waivers: [{ rule: PROPERTY_REMOVED, path: /note, reason: Never sent. }]");
    put(CREATED, ORDER.replace("1.0.0", "2.0.0").replace("[orderId, total]", "[orderId]"));
    contract("Order.Paid", "till", "eventbridge", "");

    open("#event=Order.Created", "");

    assertThat(browser.texts(".history h3"))
        .containsExactly(
            "2.0.0 draft",
            "1.2.0 released retired",
            "1.1.0 released compatible retired",
            "1.0.0 released retired");
    assertThat(browser.texts(".history ul li"))
        .satisfiesExactly(
            one -> assertThat(one).startsWith("breaks old consumers At /total").contains("example"),
            one -> assertThat(one).isEqualTo("It is no longer deprecated"),
            one -> assertThat(one).endsWith("The property /note is removed Waived: Never sent."),
            one -> assertThat(one).isEqualTo("It is deprecated. Use 2.x."),
            one -> assertThat(one).isEqualTo("The optional property /note is added"));
    browser.click(".history a[href$='1.1.0']");
    assertThat(browser.texts(".fields .name")).containsExactly("orderId", "total", "note");
    browser.open(page(), "#event=Order.Created&version=1");
    assertThat(browser.texts(".versions [aria-current]")).containsExactly("1.2.0");
    browser.open(page(), "#event=Order.Paid");
    assertThat(browser.texts(".history h3, .history ul li"))
        .containsExactly(
            "1.0.0 released edited since release",
            "breaks consumers Source changes from \"payments\" to \"till\"");
  }

  @Test
  void theKeyboardAloneSearchesAndOpensAnEvent() throws IOException {
    put(CREATED, payload("properties: { to: { properties: { postCode: { type: string } } } }"));
    open("", "");

    browser.press("/", "post_code");
    assertThat(browser.texts(RESULTS)).containsExactly("Order.Created draft field: to.postCode");
    browser.press(ESCAPE, "payments order");
    assertThat(browser.texts(RESULTS + " .name")).containsExactly("Order.Paid", "Order.Refunded");
    assertThat(browser.texts("#count")).containsExactly("2 of 9 events");
    browser.press(ARROW_DOWN, ARROW_DOWN, ENTER);
    assertThat(browser.texts("h1:focus")).containsExactly("Order.Refunded");
    assertThat(browser.script("return location.hash")).isEqualTo("#event=Order.Refunded");
    browser.press("/", "OrderShipped", ENTER);
    assertThat(browser.texts("h1:focus")).containsExactly("Order.Shipped");
    browser.press("/", "nothing");
    assertThat(browser.texts("#results")).containsExactly("No event matches.");
  }

  @Test
  void aLinkCarriesASearchOrSaysWhatIsMissing() throws IOException {
    shop("SQS", "Order.Paid");
    put("other/order.yaml", ORDER.replace("source: orders", "source: legacy"));

    open("#q=payments&show=unconsumed", "--classes ~/classes --contracts ~/other");
    assertThat(browser.texts(RESULTS + " .name")).containsExactly("Order.Refunded");
    browser.open(page(), "#event=Order.Created@orders");
    assertThat(browser.texts("dd")).startsWith("orders");
    browser.open(page(), "#event=Order.Created@legacy");
    assertThat(browser.texts("dd")).startsWith("legacy");
    browser.open(page(), "#event=Order.Paid&version=9&show=%");
    assertThat(browser.texts(".lead").get(0)).startsWith("There is no version 9 of Order.Paid.");
  }

  @Test
  void aNarrowDarkScreenShowsTheListOrThePageAndNeverScrollsSideways() throws IOException {
    contract("Order.Created", "o".repeat(90), "sqs", "description: " + "w".repeat(200));
    String background = "return getComputedStyle(document.body).backgroundColor";
    open("", "");
    assertThat(browser.script(background)).isEqualTo("rgb(255, 255, 255)");

    browser.emulate(340, "dark");

    assertThat(browser.script(background)).isEqualTo("rgb(17, 21, 28)");
    assertThat(browser.texts(RESULTS)).isEmpty();
    assertNoOverflow();
    browser.click("#browse");
    assertThat(browser.texts("h1")).isEmpty();
    browser.click("[data-event='Order.Created']");
    assertThat(browser.texts("h1, " + RESULTS)).containsExactly("Order.Created");
    assertNoOverflow();
  }

  @Test
  void aThousandEventsAreOneTabStopAndShareTheirSchemas() throws IOException {
    StringBuilder contracts = new StringBuilder();
    for (int i = 0; i < 1000; i++) {
      contracts.append(
          "---\n{ eventType: Item.No%d, eventVersion: 1.0.0, source: service-%d, transport: sqs,"
                  .formatted(i, i % 25)
              + " payload: { type: object, properties: { at: { $ref: place.yaml } } } }\n");
    }
    put("many/all.yaml", contracts.toString());
    put("many/place.yaml", "{ description: Said only once., properties: { city: {} } }");
    put("list.yaml", "web: { handles: [Item.No3, Item.No28, Item.No4] }");
    run("catalog --contracts ~/many --consumers ~/list.yaml --out ~/site");

    browser.open(page(), "");

    assertThat(Files.readString(page())).containsOnlyOnce("Said only once.");
    assertThat(arrows())
        .containsExactlyInAnyOrder(
            "service-3 40 events > web takes 3 events", "service-4 40 events > web takes 3 events");
    browser.click(".listing a[href='#consumer=web']");
    assertThat(browser.script("return scrollY === 0")).isEqualTo(true);
    browser.back();
    assertThat(browser.script("return scrollY > 500")).isEqualTo(true);
    browser.press("/", "city");
    assertThat(browser.texts(RESULTS)).hasSize(50);
    browser.press(TAB, TAB, TAB, ENTER, END);
    assertThat(browser.texts("#count, :focus .name")).containsExactly("1,000 events", "Item.No999");
    browser.press(TAB);
    assertThat(browser.texts("main :focus")).hasSize(1);
  }

  /** Reads the diagram from the screen: the boxes at which each line starts and ends. */
  private static List<String> arrows() {
    Object arrows =
        browser.script(
            """
            const boxAt = (path, length, outwards) => {
              const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
              return [...document.querySelectorAll('.box')].find((box) => {
                const { left, right, top, bottom } = box.getBoundingClientRect();
                return left < x + outwards && x + outwards < right && top < y && y < bottom;
              }).textContent;
            };
            return [...document.querySelectorAll('.flow path')]
                .map((path) => `${boxAt(path, 0, -5)} > ${boxAt(path, path.getTotalLength(), 5)}`);
            """);
    return ((List<?>) arrows).stream().map(String.class::cast).toList();
  }

  private static void assertNoOverflow() {
    String overflow =
        "const root = document.documentElement; return root.scrollWidth - root.clientWidth";
    assertThat(browser.script(overflow)).isEqualTo(0L);
  }

  private static String payload(String schema) {
    return ORDER.substring(0, ORDER.indexOf("  required")) + schema.indent(2);
  }

  private void release(String contract) throws IOException {
    put(CREATED, contract);
    RunResult locked = lock();
    assertThat(locked.failed()).as(locked.toString()).isFalse();
  }

  private void open(String fragment, String options) {
    Call call = run("catalog --contracts ~/events --out ~/site " + options);
    assertThat(call.exit()).as("%s", call).isZero();
    browser.open(page(), fragment);
  }

  private Path page() {
    return project.resolve("site/index.html");
  }
}
