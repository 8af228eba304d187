package dev.baton.domain.task;

import static java.util.stream.Collectors.toSet;

import dev.baton.domain.Invalid;
import dev.baton.domain.error.BusinessRuleException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Definitions that are applied together or not at all.
 *
 * @param errors those of the entries that could not become proposals. The proposals are still
 *     validated, so that one response has every error
 */
public record TaskBatch(List<TaskProposal> proposals, List<TaskError> errors) {
  /** Bounds the size of a response. Tasks after this many errors are not checked. */
  public static final int MAX_ERRORS = 5000;

  /** Applies {@code mapper} to each proposal. One that it rejects becomes an error. */
  public TaskBatch mapProposals(UnaryOperator<TaskProposal> mapper) {
    List<TaskProposal> accepted = new ArrayList<>();
    List<TaskError> allErrors = new ArrayList<>(errors);
    for (TaskProposal proposal : proposals) {
      try {
        accepted.add(mapper.apply(proposal));
      } catch (Invalid | BusinessRuleException rejection) {
        allErrors.add(proposal.createError(rejection));
      }
    }
    return new TaskBatch(accepted, allErrors);
  }

  /**
   * Returns the keys of the entries that have errors. What they were meant to define is unknown.
   */
  Set<String> getRejectedKeys() {
    return errors.stream()
        .flatMap(error -> error.key().stream())
        .map(TaskKey::value)
        .collect(toSet());
  }

  /** Returns the keys that more than one entry has. */
  Set<TaskKey> findRepeatedKeys() {
    Map<Integer, TaskKey> keysByIndex = new HashMap<>();
    proposals.forEach(proposal -> keysByIndex.put(proposal.index(), proposal.getKey()));
    errors.forEach(
        error -> error.key().ifPresent(key -> keysByIndex.put(error.index().orElseThrow(), key)));
    Set<TaskKey> seen = new HashSet<>();
    return keysByIndex.values().stream().filter(key -> !seen.add(key)).collect(toSet());
  }
}
