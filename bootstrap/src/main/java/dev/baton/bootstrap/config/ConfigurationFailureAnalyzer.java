package dev.baton.bootstrap.config;

import static java.util.stream.Collectors.joining;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/**
 * Reports what to change instead of a stack trace. It takes precedence over Spring Boot's
 * analyzers, which print property values.
 */
@Order(Ordered.HIGHEST_PRECEDENCE)
class ConfigurationFailureAnalyzer implements FailureAnalyzer {
  @Override
  public @Nullable FailureAnalysis analyze(Throwable failure) {
    Throwable rootCause = NestedExceptionUtils.getMostSpecificCause(failure);
    if (rootCause instanceof ConfigurationException) {
      return new FailureAnalysis(rootCause.getMessage(), null, rootCause);
    }
    if (rootCause instanceof MarkedYAMLException yaml && yaml.getProblemMark() != null) {
      // The exception message is omitted, because it includes the source line.
      return new FailureAnalysis(
          "application.yaml, or another configuration file, is not valid YAML at line %d, column %d."
              .formatted(
                  yaml.getProblemMark().getLine() + 1, yaml.getProblemMark().getColumn() + 1),
          "Check that line and the previous one. Indent with spaces, remove duplicate keys, and"
              + " quote values that contain special characters.",
          rootCause);
    }
    if (rootCause instanceof UnboundConfigurationPropertiesException unbound) {
      return new FailureAnalysis(
          "Baton does not know "
              + unbound.getUnboundProperties().stream()
                  .map(property -> appendSuggestion(property.getName().toString()))
                  .collect(joining(" "))
              + " Check the spelling, and that lists are numbered from [0] with no gap.",
          null,
          rootCause);
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof BindException bindFailure
          && bindFailure.getName().toString().startsWith("baton")) {
        return new FailureAnalysis(
            bindFailure.getName()
                + " has an invalid value. A zone looks like Asia/Shanghai, a duration like 5m,"
                + " a limit like 400, a webhook has a url and a secret, and a key has a name, a"
                + " secret and a scope.",
            null,
            rootCause);
      }
    }
    return null;
  }

  private static String appendSuggestion(String unknownName) {
    return unknownName
        + "."
        + SettingNames.findClosestName(unknownName.substring("baton.".length()))
            .map(" Did you mean baton.%s?"::formatted)
            .orElse("");
  }
}
