package dev.baton.domain.task;

import dev.baton.domain.Invalid;
import dev.baton.domain.TextValidator;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.CompletionEvaluator;
import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.Limits;
import dev.baton.domain.evaluator.Repeatable;
import dev.baton.domain.evaluator.Trigger;
import dev.baton.domain.time.Cadence;
import dev.baton.domain.time.TimeWindow;
import dev.baton.domain.time.ZoneSetting;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The definition of a task, as its author specified it. If {@code cases} is empty, any case counts.
 */
public record TaskDefinition(
    TaskKey key,
    String title,
    ConfiguredEvaluator configuredEvaluator,
    Cadence cadence,
    long points,
    ZoneSetting zone,
    TimeWindow window,
    List<CaseId> cases,
    boolean enabled,
    TaskConstraints constraints,
    CompletionLimits completionLimits,
    TaskDisplayOptions displayOptions,
    Optional<PresencePolicy> presencePolicy,
    AllowedTenants allowedTenants) {
  public static final long MAX_POINTS = 1_000_000_000;
  public static final int MAX_CASES = 1000;

  /** The problem of a deleted task's placeholder. */
  public static final String DELETED_PROBLEM = "It has been deleted.";

  private static final int MAX_TITLE_BYTES = 600;

  public TaskDefinition {
    title = normalizeTitle(title);
    cases = cases.stream().distinct().toList();
    if (points < 0 || points > MAX_POINTS) {
      throw new Invalid("points", "must be from 0 to " + MAX_POINTS + ".");
    }
    if (cases.size() > MAX_CASES) {
      throw new Invalid("cases", "may list at most " + MAX_CASES + ".");
    }
  }

  /** Returns {@code title} without surrounding spaces, or throws {@link Invalid}. */
  public static String normalizeTitle(String title) {
    return TextValidator.requireValid("title", title.strip(), MAX_TITLE_BYTES);
  }

  /**
   * Returns the definition of a task that has no readable one, and cannot run because of {@code
   * problem}.
   */
  public static TaskDefinition createPlaceholder(
      TaskKey key, boolean enabled, AllowedTenants allowedTenants, String problem) {
    return new TaskDefinition(
        key,
        key.value(),
        ConfiguredEvaluator.unusable("unknown", Map.of(), Trigger.UNKNOWN, problem),
        Cadence.ONCE,
        0,
        ZoneSetting.DEFAULT,
        TimeWindow.ALWAYS,
        List.of(),
        enabled,
        TaskConstraints.NONE,
        CompletionLimits.NONE,
        TaskDisplayOptions.NONE,
        Optional.empty(),
        allowedTenants);
  }

  /**
   * Returns the settings that determine completion: those of the evaluator and of the presence
   * policy.
   */
  public Map<String, Object> getSettings() {
    Map<String, Object> settings = new LinkedHashMap<>(configuredEvaluator.settings().byName());
    presencePolicy.ifPresent(policy -> settings.putAll(policy.toSettings()));
    return Collections.unmodifiableMap(settings);
  }

  /**
   * Returns the number of listed cases, tasks and tenants, which determines the size of the
   * definition.
   */
  public int countListedNames() {
    return cases.size()
        + getSourceKeys().size()
        + constraints.prerequisites().size()
        + allowedTenants.tenantIds().size();
  }

  /** Returns how often one user can complete the task in a period. */
  public int getMaxCompletions() {
    return configuredEvaluator.evaluator() instanceof Repeatable repeatable
        ? repeatable.maxCompletions()
        : 1;
  }

  /** Throws {@link Invalid} if no user could complete the task. */
  void requireFeasible(Instant now) {
    requireSessionsFor("cases", !cases.isEmpty());
    requireSessionsFor("exclusive", constraints.exclusiveGroup().isPresent());
    requireSessionsFor("check_every_seconds", presencePolicy.isPresent());
    completionLimits.requireApplicable(cadence, getMaxCompletions());
    Duration windowLength = Duration.between(window.opensAt(), window.closesAt());
    Duration maxDuration =
        isActive(now)
            ? Collections.min(List.of(cadence.longest(), windowLength))
            : Cadence.ONCE.longest();
    configuredEvaluator.evaluator().checkTask(new Limits(cadence, maxDuration, cases.size()));
  }

  /** Returns true if the task is enabled and has not closed by {@code now}. */
  boolean isActive(Instant now) {
    return enabled && now.isBefore(window.closesAt());
  }

  /**
   * Returns true if evidence that was collected for {@code previous} is also valid for this
   * definition.
   */
  boolean isEvidenceCompatibleWith(TaskDefinition previous) {
    boolean casesReplaced =
        !cases.isEmpty()
            && !previous.cases.isEmpty()
            && Collections.disjoint(cases, previous.cases);
    return configuredEvaluator.isEvidenceCompatibleWith(previous.configuredEvaluator)
        && !casesReplaced;
  }

  /** Returns true if both definitions evaluate and pay a period in the same way. */
  boolean hasSameRulesAs(TaskDefinition other) {
    return equals(withRulesOf(other));
  }

  /**
   * Returns a copy with the evaluator, points, window, constraints, limits and presence policy of
   * {@code other}.
   */
  TaskDefinition withRulesOf(TaskDefinition other) {
    return new TaskDefinition(
        key,
        title,
        other.configuredEvaluator,
        cadence,
        other.points,
        zone,
        other.window,
        cases,
        enabled,
        other.constraints,
        other.completionLimits,
        displayOptions,
        other.presencePolicy,
        allowedTenants);
  }

  TaskDefinition withConfiguredEvaluator(ConfiguredEvaluator other) {
    return new TaskDefinition(
        key,
        title,
        other,
        cadence,
        points,
        zone,
        window,
        cases,
        enabled,
        constraints,
        completionLimits,
        displayOptions,
        presencePolicy,
        allowedTenants);
  }

  /** Returns the keys of the tasks that a streak or composite is derived from. */
  List<String> getSourceKeys() {
    if (configuredEvaluator.evaluator() instanceof CompositeEvaluator composite) {
      return composite.members();
    }
    return configuredEvaluator.evaluator() instanceof CompletionEvaluator follower
        ? List.of(follower.followedTask())
        : List.of();
  }

  /** Returns the keys of the source tasks and of the prerequisites. */
  List<String> getDependencyKeys() {
    return Stream.concat(
            getSourceKeys().stream(), constraints.prerequisites().stream().map(TaskKey::value))
        .toList();
  }

  TaskDefinition withZoneAndEnabled(ZoneSetting otherZone, boolean isEnabled) {
    return new TaskDefinition(
        key,
        title,
        configuredEvaluator,
        cadence,
        points,
        otherZone,
        window,
        cases,
        isEnabled,
        constraints,
        completionLimits,
        displayOptions,
        presencePolicy,
        allowedTenants);
  }

  TaskDefinition withAllowedTenants(AllowedTenants other) {
    return new TaskDefinition(
        key,
        title,
        configuredEvaluator,
        cadence,
        points,
        zone,
        window,
        cases,
        enabled,
        constraints,
        completionLimits,
        displayOptions,
        presencePolicy,
        other);
  }

  private void requireSessionsFor(String field, boolean isSet) {
    if (isSet && !(configuredEvaluator.evaluator() instanceof BeatEvaluator)) {
      throw new Invalid(
          field,
          "is not supported by the "
              + configuredEvaluator.name()
              + " evaluator, which has no sessions.");
    }
  }
}
