package dev.baton.bootstrap.config;

import dev.baton.application.service.task.CheckTasksUseCase;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.env.SimpleCommandLinePropertySource;
import org.springframework.core.env.StandardEnvironment;

/**
 * The command {@code --baton.check-tasks=FILE}. It starts no Spring application, so it needs no
 * database or port, and reads only the settings that affect tasks.
 */
public final class TasksFileCheck {
  private static final String PROPERTY_NAME = "baton.check-tasks";

  private TasksFileCheck() {}

  public static boolean isCommand(String argument) {
    return argument.split("=", 2)[0].equals("--" + PROPERTY_NAME);
  }

  /** Prints the result, or each error to the standard error stream, and returns the exit code. */
  public static int run(String... arguments) {
    // Without Spring Boot's configuration, Logback would print debug messages among the errors.
    System.setProperty("slf4j.provider", NOP_FallbackServiceProvider.class.getName());
    System.setProperty("slf4j.internal.verbosity", "WARN");
    StandardEnvironment environment = new StandardEnvironment();
    environment.getPropertySources().addFirst(new SimpleCommandLinePropertySource(arguments));
    try {
      System.out.println(checkFile(environment));
      return 0;
    } catch (RuntimeException failure) {
      FailureAnalysis analysis = new ConfigurationFailureAnalyzer().analyze(failure);
      if (analysis == null) {
        throw failure;
      }
      System.err.println(analysis.getDescription());
      return 1;
    }
  }

  private static String checkFile(StandardEnvironment environment) {
    String location = environment.getProperty(PROPERTY_NAME, "");
    ConfigurationException.require(
        !location.isBlank(),
        PROPERTY_NAME + " must name a file, as in --" + PROPERTY_NAME + "=tasks.yaml.");
    ConfigDataEnvironmentPostProcessor.applyTo(environment);
    Binder binder = Binder.get(environment);
    EvaluatorRegistry evaluators =
        PluginLoader.loadEvaluators(
            Optional.of(binder.bind("baton.plugins-dir", String.class).orElseGet(() -> ""))
                .filter(text -> !text.isBlank())
                .map(Path::of));
    CheckTasksUseCase checkTasks =
        new CheckTasksUseCase(
            binder.bindOrCreate("baton.limits", BatonProperties.Limits.class).toCatalogLimits(),
            binder.bind("baton.zone", ZoneId.class).orElseGet(() -> ZoneOffset.UTC),
            Clock.systemUTC());
    int taskCount =
        TasksFile.fromLocation(location)
            .read(evaluators, (_, batch) -> checkTasks.checkTasks(batch));
    return "The tasks file %s is valid. Tasks: %d.".formatted(location, taskCount);
  }
}
