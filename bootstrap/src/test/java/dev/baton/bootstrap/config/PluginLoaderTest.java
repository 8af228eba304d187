package dev.baton.bootstrap.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.domain.evaluator.EvaluatorPlugin;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.EventEvaluator;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evaluator.Setting;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PluginLoaderTest {
  private static final Path CURRENT_API =
      Path.of(
          URI.create(Setting.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  private static final Path API_BASELINE = Path.of("../domain/api-baseline/plugin-api-0.2.0.jar");

  @TempDir private Path directory;

  @Test
  void loadsBuiltInEvaluatorsBeforePluginJars() throws IOException {
    buildPluginJar("b.jar", "second", "fine");
    buildPluginJar("a.JAR", "first", "fine");
    Files.writeString(directory.resolve("README.txt"), "Not a jar");
    Files.writeString(directory.resolve("._a.jar"), "What macOS leaves behind");
    assertThat(PluginLoader.loadEvaluators(Optional.of(directory)).types())
        .extracting(EvaluatorType::name)
        .containsExactly(
            "dwell",
            "coverage",
            "checkin",
            "count",
            "streak",
            "all",
            "total",
            "visits",
            "first",
            "second");
  }

  @Test
  void reportsBothSourcesOfDuplicateName() throws IOException {
    buildPluginJar("ours-1.0.jar", "ours", "fine");
    buildPluginJar("ours-1.1.jar", "ours", "fine");
    assertLoadFails("'ours'", "ours-1.0.jar", "ours-1.1.jar");
    buildPluginJar("ours-1.1.jar", "Dwell", "fine");
    assertLoadFails("'Dwell'", "Baton itself", "ours-1.1.jar");
  }

  @ParameterizedTest
  @ValueSource(strings = {"points", "managed_by", "progress", "session_id"})
  void rejectsSettingThatShadowsField(String setting) throws IOException {
    buildPluginJar("ours.jar", "ours", setting);
    assertLoadFails("'" + setting + "'", "ours.jar", "shadow");
  }

  @Test
  void reportsEmptyOrUnloadableJar() throws IOException {
    Files.writeString(directory.resolve("half.jar"), "PK");
    assertLoadFails("half.jar", "META-INF/services");
    writeJar("half.jar", Map.of("Plugin.class", new byte[] {1, 2, 3, 4}));
    assertLoadFails("half.jar", "cannot be loaded");
    assertThatThrownBy(() -> PluginLoader.loadEvaluators(Optional.of(directory.resolve("absent"))))
        .hasMessageContainingAll("baton.plugins-dir", "absent");
  }

  @Test
  void runsPluginThatWasCompiledAgainstVersion020() throws IOException {
    compilePlugin(
        "old.jar",
        API_BASELINE,
        """
        import dev.baton.domain.evaluator.*;
        import dev.baton.domain.evidence.*;
        import java.util.*;
        public class Plugin implements EvaluatorPlugin, EventEvaluator {
          public List<EvaluatorType> types() {
            return List.of(EvaluatorType.of("old", "", settings -> this));
          }
          public String eventName() {
            return "passed";
          }
          public Evidence observe(Event event) {
            Event copy = new Event(event.id(), event.name(), Optional.of("copy"), event.occurredAt());
            return copy instanceof Event(var id, var name, var subject, var occurredAt)
                ? Evidence.of("seen", Spans.named(id + subject.orElseThrow()))
                : Evidence.NONE;
          }
          public Progress progress(Evidence evidence) {
            return new Progress(evidence.track("seen").total(), 1, "events");
          }
        }
        """);

    EventEvaluator evaluator =
        (EventEvaluator)
            PluginLoader.loadEvaluators(Optional.of(directory))
                .getType("old")
                .configure(Map.of())
                .evaluator();
    Evidence evidence =
        evaluator.observe(
            new Event("1", "passed", Optional.empty(), Instant.EPOCH, Readings.of("score", 80)));

    assertThat(evidence.track("seen")).isEqualTo(Spans.named("1copy"));
    assertThat(evaluator.progress(evidence).reached()).isTrue();
  }

  private void assertLoadFails(String... expectedFragments) {
    assertThatThrownBy(() -> PluginLoader.loadEvaluators(Optional.of(directory)))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll(expectedFragments);
  }

  private void buildPluginJar(String file, String evaluator, String setting) throws IOException {
    compilePlugin(
        file,
        CURRENT_API,
        """
        import dev.baton.domain.builtin.SingleCheckInEvaluator;
        import dev.baton.domain.evaluator.*;
        public class Plugin implements EvaluatorPlugin {
          public java.util.List<EvaluatorType> types() {
            return java.util.List.of(EvaluatorType.of("%s", "", settings -> new SingleCheckInEvaluator(), Setting.flag("%s", "")));
          }
        }
        """
            .formatted(evaluator, setting));
  }

  private void compilePlugin(String file, Path classpath, String sourceText) throws IOException {
    Path source = Files.writeString(directory.resolve("Plugin.java"), sourceText);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-nowarn",
                    "-cp",
                    classpath.toString(),
                    source.toString()))
        .isZero();
    writeJar(file, Map.of("Plugin.class", Files.readAllBytes(directory.resolve("Plugin.class"))));
  }

  private void writeJar(String file, Map<String, byte[]> classes) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(directory.resolve(file)))) {
      zip.putNextEntry(new ZipEntry("META-INF/services/" + EvaluatorPlugin.class.getName()));
      zip.write("Plugin".getBytes(UTF_8));
      for (var entry : classes.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
  }
}
