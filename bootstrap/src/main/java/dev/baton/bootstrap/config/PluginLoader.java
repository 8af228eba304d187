package dev.baton.bootstrap.config;

import dev.baton.domain.evaluator.EvaluatorPlugin;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.evaluator.EvaluatorType;
import dev.baton.domain.evaluator.Setting;
import dev.baton.web.in.task.ReservedNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** Loads the built-in evaluators and those of each jar in {@code baton.plugins-dir}. */
public final class PluginLoader {
  private static final Logger log = LoggerFactory.getLogger(PluginLoader.class);

  private final List<EvaluatorType> types = new ArrayList<>();
  private final Map<String, String> sourceByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private PluginLoader() {}

  public static EvaluatorRegistry loadEvaluators(Optional<Path> directory) {
    PluginLoader pluginLoader = new PluginLoader();
    ClassLoader parentLoader = EvaluatorPlugin.class.getClassLoader();
    pluginLoader.registerEvaluators("Baton itself", parentLoader);
    for (Path jar : directory.map(PluginLoader::listJars).orElse(List.of())) {
      // Each jar has its own class loader, so that two versions of one jar conflict instead of
      // shadowing each other.
      pluginLoader.registerEvaluators(
          jar.getFileName().toString(), new URLClassLoader(new URL[] {toUrl(jar)}, parentLoader));
    }
    return new EvaluatorRegistry(pluginLoader.types);
  }

  private void registerEvaluators(String source, ClassLoader loader) {
    List<EvaluatorType> loadedTypes = loadEvaluatorTypes(source, loader);
    ConfigurationException.require(
        !loadedTypes.isEmpty(),
        source
            + " in baton.plugins-dir provides no evaluator. Check that the jar is complete and that"
            + " its META-INF/services/"
            + EvaluatorPlugin.class.getName()
            + " names a plugin class.");
    for (EvaluatorType type : loadedTypes) {
      String previousSource = sourceByName.put(type.name(), source);
      ConfigurationException.require(
          previousSource == null,
          "Two evaluators are named '%s': one in %s, and one in %s. Rename or remove one."
              .formatted(type.name(), previousSource, source));
      Set<String> usedNames = new HashSet<>(ReservedNames.ALL);
      for (Setting<?> setting : type.settings()) {
        ConfigurationException.require(
            usedNames.add(setting.name()),
            "The evaluator '%s' in %s has a setting '%s', which would shadow a task's field or another setting. Rename it."
                .formatted(type.name(), source, setting.name()));
      }
      types.add(type);
    }
    log.info(
        "Evaluators from {}: {}", source, loadedTypes.stream().map(EvaluatorType::name).toList());
  }

  private static List<EvaluatorType> loadEvaluatorTypes(String source, ClassLoader loader) {
    try {
      return ServiceLoader.load(EvaluatorPlugin.class, loader).stream()
          .filter(plugin -> loader.equals(plugin.type().getClassLoader()))
          .flatMap(plugin -> plugin.get().types().stream())
          .toList();
    } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
      throw new ConfigurationException(
          "%s cannot be loaded: %s. Build it against this version of Baton's domain module, and bundle its other dependencies in the jar."
              .formatted(source, NestedExceptionUtils.getMostSpecificCause(e)));
    }
  }

  private static List<Path> listJars(Path directory) {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.jar"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new ConfigurationException(
          "baton.plugins-dir must be a readable directory, but "
              + directory.toAbsolutePath()
              + " is not.");
    }
  }

  private static URL toUrl(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
