package dev.baton.bootstrap.support;

import dev.baton.domain.TestAssumptions;
import java.util.function.Consumer;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Starts the locally installed Chromium from the PATH. Nothing is downloaded. */
public final class Chromium {
  private Chromium() {}

  public static ChromeDriver startHeadless(Consumer<ChromeOptions> customizer) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(
                TestAssumptions.requireExecutable("chromium", "chromium-browser", "google-chrome")
                    .toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1280,900");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium will not start as root with its sandbox on.
      options.addArguments("--no-sandbox");
    }
    customizer.accept(options);
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(TestAssumptions.requireExecutable("chromedriver").toFile())
            .build(),
        options);
  }
}
