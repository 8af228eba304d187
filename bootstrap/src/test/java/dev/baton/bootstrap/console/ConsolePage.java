package dev.baton.bootstrap.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.baton.bootstrap.support.Chromium;
import dev.baton.bootstrap.support.NodeJs;
import dev.baton.web.support.ApiClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/**
 * A page object for the console in Chromium. It locates controls by label, and each step waits.
 *
 * @param clock if present, {@code Date.now()} in a page returns its instant at the page load
 */
public record ConsolePage(
    ChromeDriver browser, ApiClient api, Path downloadDirectory, Optional<InstantSource> clock)
    implements AutoCloseable {

  public static ConsolePage of(ApiClient api) {
    return startBrowser(api, Optional.empty());
  }

  static ConsolePage of(ApiClient api, InstantSource clock) {
    return startBrowser(api, Optional.of(clock));
  }

  private static ConsolePage startBrowser(ApiClient api, Optional<InstantSource> clock) {
    Path downloads = Path.of("target", "downloads", UUID.randomUUID().toString()).toAbsolutePath();
    ChromeDriver browser =
        Chromium.startHeadless(options ->
            options.setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString())));
    browser.manage().timeouts().scriptTimeout(Duration.ofMinutes(2));
    return new ConsolePage(browser, api, downloads, clock).setTimeZone("UTC");
  }

  /** Loads the page afresh. */
  public ConsolePage loadPage(String path) {
    clock.map(InstantSource::instant).ifPresent(this::freezeClock);
    browser.get("about:blank");
    browser.get(api.baseUri() + path);
    findElement("h1");
    return this;
  }

  /** Goes to a view such as {@code tasks?search=x}, signed in as the operator. */
  ConsolePage openView(String view) {
    return openViewWithKey(ApiClient.API_KEY, view);
  }

  ConsolePage openViewWithKey(String key, String view) {
    loadPage("/console")
        .browser
        .executeScript("sessionStorage.setItem('baton.api-key', arguments[0])", key);
    return loadPage("/console#/" + view);
  }

  public ConsolePage click(String label) {
    String control = "//*[self::a or self::button or self::summary][.='%s']".formatted(label);
    awaitWithTimeout().untilAsserted(() -> findInActiveLayer(control).click());
    return this;
  }

  ConsolePage fill(String name, String text) {
    WebElement control = findControl(name);
    if (control.getTagName().equals("select")) {
      control.findElement(By.xpath("option[.='%s']".formatted(text))).click();
    } else if (control.getDomProperty("type").startsWith("date")) {
      // The keys that a date picker takes depend on the machine's language.
      browser.executeScript(
          """
          const [control, value] = arguments;
          control.value = value;
          for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
          """,
          control,
          text);
    } else {
      control.clear();
      control.sendKeys(text);
    }
    return this;
  }

  ConsolePage setTimeZone(String zone) {
    browser.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", zone));
    return this;
  }

  /** Clicks the control whose {@code aria-label} is {@code label}. */
  ConsolePage clickByAriaLabel(String label) {
    String control = "//*[@aria-label='%s']".formatted(label);
    awaitWithTimeout().untilAsserted(() -> findInActiveLayer(control).click());
    return this;
  }

  /** Sends the next write request, and fails it in the page after Baton has responded. */
  ConsolePage dropNextResponse() {
    return failNextWrite("await sendRequest()");
  }

  /** Like {@link #dropNextResponse}, and then fails every request until {@link #reconnect}. */
  ConsolePage dropNextResponseAndDisconnect() {
    return failNextWrite("await sendRequest(); window.isOffline = true");
  }

  /** Fails the next write request in the page. {@link #deliverDelayedRequest} sends it. */
  ConsolePage delayNextRequest() {
    return failNextWrite("window.sendDelayedRequest = sendRequest");
  }

  ConsolePage deliverDelayedRequest() {
    return runScript("await sendDelayedRequest()");
  }

  ConsolePage reconnect() {
    return runScript("window.isOffline = false");
  }

  ConsolePage runScript(String script) {
    browser.executeScript(script);
    return this;
  }

  /** Returns the page's URL, session storage and local storage as one string. */
  String dumpTabState() {
    return (String)
        browser.executeScript(
            "return JSON.stringify([location.href, { ...sessionStorage }, { ...localStorage }])");
  }

  ConsolePage pressKeys(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
    return this;
  }

  /** Presses Tab until the control of that name has the focus. */
  ConsolePage tabTo(String name) {
    awaitIdleView();
    for (int presses = 0; presses < 100 && !getFocusedName().equals(name); presses++) {
      pressKeys(Keys.TAB);
    }
    assertThat(getFocusedName()).isEqualTo(name);
    return this;
  }

  String getFocusedName() {
    return browser.switchTo().activeElement().getAccessibleName().strip();
  }

  public ConsolePage assertShows(String... texts) {
    awaitWithTimeout()
        .untilAsserted(() -> assertThat(findElement("body").getText()).contains(texts));
    return this;
  }

  /** Waits until the first element that matches {@code selector} contains all {@code texts}. */
  ConsolePage assertShowsIn(String selector, String... texts) {
    awaitWithTimeout().untilAsserted(() -> assertThat(getText(selector)).contains(texts));
    return this;
  }

  ConsolePage assertFieldError(String name, String error) {
    String id = findControl(name).getDomAttribute("aria-describedby").split(" ", 2)[0];
    awaitWithTimeout()
        .untilAsserted(() -> assertThat(findElement("#" + id).getText()).contains(error));
    assertThat(findControl(name).getDomAttribute("aria-invalid")).isEqualTo("true");
    return this;
  }

  WebElement findControl(String name) {
    return awaitWithTimeout()
        .until(() -> findInActiveLayer("//*[@name='" + name + "']"), WebElement::isDisplayed);
  }

  WebElement findElement(String selector) {
    return awaitWithTimeout().until(() -> findElements(selector), found -> !found.isEmpty()).get(0);
  }

  List<WebElement> findElements(String selector) {
    return browser.findElements(By.cssSelector(selector));
  }

  String getText(String selector) {
    return findElement(selector).getText();
  }

  List<String> getTexts(String selector) {
    return findElements(selector).stream().map(WebElement::getText).toList();
  }

  String awaitDownload(String name) {
    Path file = downloadDirectory.resolve(name);
    return awaitWithTimeout()
        .until(() -> Files.exists(file) ? readFile(file) : "", text -> !text.isEmpty());
  }

  /** Checks what is on show, light on a wide screen and dark on a narrow one. */
  ConsolePage assertAccessible() {
    if (browser.executeScript("return window.axe && true") == null) {
      browser.executeScript(readFile(NodeJs.resolveFile("node_modules/axe-core/axe.min.js")));
    }
    auditAccessibility("dark", 360);
    auditAccessibility("light", 1280);
    return this;
  }

  /** Script errors and blocked content since the last call. A refused request is not one. */
  public List<String> getBrowserErrors() {
    return browser.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.matches(".*/(api/admin|demo)/.* Failed to load resource.*"))
        .toList();
  }

  @Override
  public void close() {
    browser.quit();
  }

  /** Makes {@code Date.now()} return {@code instant} in every page that is loaded from now on. */
  private void freezeClock(Instant instant) {
    browser.executeCdpCommand(
        "Page.addScriptToEvaluateOnNewDocument",
        Map.of("source", "Date.now = () => " + instant.toEpochMilli()));
  }

  /** Makes the next write request run {@code statements}, and then throw a network error. */
  private ConsolePage failNextWrite(String statements) {
    return runScript(
        """
        window.originalFetch ??= fetch.bind(window);
        let hasFailed = false;
        window.fetch = async (url, request) => {
          if (window.isOffline) throw new TypeError("Failed to fetch");
          const sendRequest = () => originalFetch(url, request);
          if (hasFailed || request.method === "GET" || url.includes("dry_run")) return sendRequest();
          hasFailed = true;
          STATEMENTS;
          throw new TypeError("Failed to fetch");
        };
        """
            .replace("STATEMENTS", statements));
  }

  private void auditAccessibility(String scheme, int width) {
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    Object violations =
        browser.executeScript(
            """
            const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
            const { scrollWidth, clientWidth } = document.documentElement;
            return violations
              .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)
              .concat(scrollWidth > clientWidth ? ["the page scrolls sideways"] : []);
            """);
    assertThat((List<?>) violations).as("%s at %d px", scheme, width).isEmpty();
  }

  /** Waits while the view is loading, or one of its buttons is, for example to open a dialog. */
  private void awaitIdleView() {
    awaitWithTimeout().until(() -> findElements("#view[inert], #view [aria-disabled]").isEmpty());
  }

  /** An open dialog is last on the page, and covers the rest. */
  private WebElement findInActiveLayer(String xpath) {
    awaitIdleView();
    return browser.findElement(
        By.xpath((findElements("dialog").isEmpty() ? "" : "//dialog") + xpath));
  }

  static ConditionFactory awaitWithTimeout() {
    return await()
        .atMost(Duration.ofSeconds(40))
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .ignoreExceptionsInstanceOf(WebDriverException.class);
  }

  private static String readFile(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
