package dev.baton.bootstrap.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Chromium;
import dev.baton.bootstrap.support.Jar;
import dev.baton.persistence.TestDatabase;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;

@Tag("slow")
class SwaggerUiIT {
  @Test
  void callsBothApisAndLoadsOnlySameOriginResources() {
    ChromeDriver browser = Chromium.startHeadless(options -> {});
    try (TestDatabase database = TestDatabase.createH2();
        Jar demo = DemoJar.start(database)) {
      browser.manage().timeouts().implicitlyWait(Duration.ofMinutes(1));
      browser.get(demo.api().baseUri() + "/demo/swagger/index.html");

      assertThat(executeOperation(browser, "Records-adjustPoints")).contains("Welcome gift");
      assertThat(executeOperation(browser, "User-getPoints")).contains("\"balance\": 50");
      assertThat(
              (List<?>)
                  browser.executeScript(
                      "return performance.getEntriesByType('resource').map(file => file.name)"))
          .isNotEmpty()
          .allMatch(address -> address.toString().startsWith(demo.api().baseUri() + "/"));
    } finally {
      browser.quit();
    }
  }

  /** Clicks by script, since a real click can miss while the page is still unfolding. */
  private static String executeOperation(ChromeDriver browser, String operation) {
    String block = "#operations-" + operation;
    for (String button : List.of(" .opblock-summary-control", " .execute")) {
      browser.executeScript(
          "arguments[0].click()", browser.findElement(By.cssSelector(block + button)));
    }
    return browser.findElement(By.cssSelector(block + " .live-responses-table code")).getText();
  }
}
