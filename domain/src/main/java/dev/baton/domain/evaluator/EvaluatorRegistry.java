package dev.baton.domain.evaluator;

import dev.baton.domain.Invalid;
import java.util.List;

/**
 * The evaluator types that are installed. Baton creates it at startup, and plugins do not use it.
 *
 * @param types the built-in types, followed by those of each plugin
 */
public record EvaluatorRegistry(List<EvaluatorType> types) {
  /**
   * Copies {@code types}.
   *
   * @param types the installed types
   */
  public EvaluatorRegistry {
    types = List.copyOf(types);
  }

  /**
   * {@return the type with {@code name}}
   *
   * @param name a type's name, in any letter case
   * @throws Invalid if no such type is installed
   */
  public EvaluatorType getType(String name) {
    for (EvaluatorType type : types) {
      if (type.name().equalsIgnoreCase(name.strip())) {
        return type;
      }
    }
    throw new Invalid(
        "evaluator", "must be one of " + types.stream().map(EvaluatorType::name).toList() + ".");
  }
}
