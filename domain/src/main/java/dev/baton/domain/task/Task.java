package dev.baton.domain.task;

import dev.baton.domain.Invalid;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.BeatEvaluator;
import dev.baton.domain.evaluator.CompositeEvaluator;
import dev.baton.domain.evaluator.Evaluator;
import dev.baton.domain.time.Cadence;
import dev.baton.domain.time.TaskCalendar;
import dev.baton.domain.time.TimeWindow;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.domain.time.ZoneSetting;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A task's current definition, with its owner and the history of earlier definitions.
 *
 * @param evidenceVersion incremented by each edit that changes the meaning of evidence, which
 *     invalidates older evidence
 */
public record Task(
    TaskId id,
    TaskDefinition definition,
    Owner owner,
    ZoneHistory zoneHistory,
    int evidenceVersion,
    TaskHistory history) {
  /** Who may edit the task. */
  public enum Owner {
    FILE,
    API,
    /**
     * Used only in the result of {@link #redactForTenant}, for a task that several tenants share.
     */
    OPERATOR
  }

  public TaskKey getKey() {
    return definition.key();
  }

  public Cadence getCadence() {
    return definition.cadence();
  }

  /** Returns the time that counts for the task. */
  public TimeWindow getWindow() {
    return definition.window().dropBefore(history.countsFrom());
  }

  /** Returns the tenant whose own task this is, or empty if it is shared. */
  public Optional<String> findOwnerTenantId() {
    return definition.allowedTenants().findSoleTenant();
  }

  public boolean isDeleted() {
    return history.deletion().isPresent();
  }

  public Optional<ValidityPolicy> findValidityPolicy() {
    return definition.completionLimits().validity();
  }

  public Optional<Long> findBudget() {
    return definition.completionLimits().budget();
  }

  /** Returns true if the task has a budget that its previous definition lacked. */
  public boolean hasNewBudget() {
    return findBudget().isPresent()
        && !history.versions().isEmpty()
        && history.versions().getLast().definition().completionLimits().budget().isEmpty();
  }

  public Evaluator getEvaluator() {
    return definition.configuredEvaluator().evaluator();
  }

  /**
   * Returns the evaluator as {@code type}. Throws if the task listens to another kind of signal.
   */
  public <E extends Evaluator> E getEvaluatorAs(Class<E> type) {
    if (type.isInstance(getEvaluator())) {
      return type.cast(getEvaluator());
    }
    requireUsable();
    throw new BusinessRuleException.WrongEvaluatorException(
        getKey().value(), definition.configuredEvaluator().name(), getEvaluator().trigger());
  }

  public TaskPeriod getPeriodOn(LocalDate date) {
    return new TaskPeriod(id, getCadence().startOf(date));
  }

  /** Returns the earliest period that contains {@code now} for some user. */
  public TaskPeriod getEarliestOpenPeriod(Instant now) {
    return getPeriodOn(createCalendar("-12:00").getDateAt(now));
  }

  /** Returns true if the definition is enabled and its evaluator is usable. */
  public boolean isEnabled() {
    return definition.enabled() && definition.configuredEvaluator().findProblem().isEmpty();
  }

  public boolean isOpenAt(Instant instant) {
    return isEnabled() && getWindow().contains(instant);
  }

  public void requireSessionSupport() {
    getEvaluatorAs(BeatEvaluator.class);
  }

  public void requireEnabled() {
    requireUsable();
    if (!definition.enabled()) {
      throw createNotOpenException("is disabled.");
    }
  }

  public void requireOpenAt(Instant instant) {
    requireEnabled();
    if (instant.isBefore(getWindow().opensAt())) {
      throw createNotOpenException("opens at " + getWindow().opensAt() + ".");
    }
    if (!getWindow().contains(instant)) {
      throw createNotOpenException("closed at " + getWindow().closesAt() + ".");
    }
  }

  public void requireCaseAllowed(CaseId caseId) {
    if (!definition.cases().isEmpty() && !definition.cases().contains(caseId)) {
      throw new BusinessRuleException.CaseNotAllowedException(getKey().value());
    }
  }

  /** Returns this task as {@code tenantId} may see it, without the ids of other tenants. */
  public Task redactForTenant(String tenantId) {
    AllowedTenants allowedTenants = definition.allowedTenants();
    AllowedTenants visibleTenants =
        allowedTenants.equals(AllowedTenants.ALL) ? allowedTenants : AllowedTenants.of(tenantId);
    return findOwnerTenantId().isPresent()
        ? this
        : new Task(
            id,
            definition.withAllowedTenants(visibleTenants),
            Owner.OPERATOR,
            zoneHistory,
            evidenceVersion,
            history);
  }

  /** Returns the keys of this task's members if it is a composite, or else an empty list. */
  public List<String> getMemberKeys() {
    return getEvaluator() instanceof CompositeEvaluator composite ? composite.members() : List.of();
  }

  /** Returns when the definition was last edited, or the epoch if it never was. */
  public Instant getEditedAt() {
    return history.versions().isEmpty()
        ? Instant.EPOCH
        : history.versions().getLast().supersededAt();
  }

  /**
   * Returns {@code at} or, if the task had closed by then, the last instant at which it was open.
   */
  public Instant getLastOpenInstantBy(Instant at) {
    return forPeriodEnding(at).getWindow().clampToEnd(at);
  }

  /** Returns when an edit made {@code key} a prerequisite, or the epoch if it always was one. */
  public Instant getRequiredSince(TaskKey key) {
    return history.versions().reversed().stream()
        .filter(version -> !version.definition().constraints().prerequisites().contains(key))
        .map(TaskHistory.Version::supersededAt)
        .findFirst()
        .orElse(Instant.EPOCH);
  }

  /** Returns this task with the rules that govern the period that contains {@code day}. */
  public Task forPeriod(LocalDate day, TaskCalendar calendar) {
    return history.versions().isEmpty()
        ? this
        : forPeriodEnding(calendar.getPeriodEnd(getCadence(), day));
  }

  /** Returns this task with the rules that govern a period that ends at {@code periodEnd}. */
  public Task forPeriodEnding(Instant periodEnd) {
    int index = history.findIndexForPeriod(definition, periodEnd);
    if (index == history.versions().size()) {
      return this;
    }
    TaskHistory.Version version = history.versions().get(index);
    // A task whose evaluator was missing can have been replaced by a task of another kind.
    boolean isComparable =
        version
                .definition()
                .configuredEvaluator()
                .name()
                .equals(definition.configuredEvaluator().name())
            && version.definition().configuredEvaluator().findProblem().isEmpty()
            && version.definition().cadence() == getCadence();
    return isComparable
        ? new Task(
            id,
            definition.withRulesOf(version.definition()),
            owner,
            zoneHistory,
            version.evidenceVersion(),
            history.truncate(index))
        : this;
  }

  /** Returns this task with the evaluator's {@code settings} that a completion recorded. */
  public Task withSettings(Map<String, Object> settings) {
    return new Task(
        id,
        definition.withConfiguredEvaluator(definition.configuredEvaluator().reconfigure(settings)),
        owner,
        zoneHistory,
        evidenceVersion,
        history);
  }

  /** Returns this task as the edit {@code editNumber} left it, or empty if it was created later. */
  Optional<Task> asOfEdit(long editNumber) {
    int index =
        (int)
            history.versions().stream()
                .takeWhile(version -> version.supersededByEdit() <= editNumber)
                .count();
    return history.createdByEdit() > editNumber ? Optional.empty() : Optional.of(getVersion(index));
  }

  /** Returns this task as it last was for that tenant, disabled if it has been withdrawn since. */
  Optional<Task> asLastAvailableTo(String tenantId) {
    if (definition.allowedTenants().includes(tenantId)) {
      return Optional.of(this);
    }
    return IntStream.range(0, history.versions().size()).boxed().toList().reversed().stream()
        .map(this::getVersion)
        .filter(version -> version.definition.allowedTenants().includes(tenantId))
        .findFirst()
        .map(last ->
            new Task(
                id,
                last.definition.withZoneAndEnabled(last.definition.zone(), false),
                owner,
                zoneHistory,
                last.evidenceVersion,
                last.history));
  }

  /** Returns each definition that can govern a period that ends after {@code from}. */
  Stream<TaskDefinition> streamDefinitionsSince(Instant from) {
    if (history.versions().isEmpty()) {
      return Stream.of(definition);
    }
    return Stream.concat(
        Stream.of(definition),
        history.versions().stream()
            .filter(version ->
                !version.supersededAt().isBefore(from)
                    || !version.definition().window().contains(version.supersededAt()))
            .map(TaskHistory.Version::definition));
  }

  Task withCountsFrom(Instant instant) {
    return new Task(
        id,
        definition,
        owner,
        zoneHistory,
        evidenceVersion,
        new TaskHistory(history.createdByEdit(), history.versions(), history.deletion(), instant));
  }

  /** Throws if the task comes from the tasks file, and {@code editor} is not that file. */
  void requireManagedBy(Owner editor) {
    if (owner == Owner.FILE && editor != Owner.FILE) {
      throw new BusinessRuleException.TaskManagedByFileException(getKey().value());
    }
  }

  /**
   * Returns the errors of replacing the definition with {@code next}. Completions are permanent,
   * and valid only for the evaluator and period that produced them.
   */
  List<Invalid> listImmutableFieldErrors(TaskDefinition next) {
    return definition.configuredEvaluator().findProblem().isPresent()
        ? List.of()
        : Stream.concat(
                checkUnchanged(
                    "evaluator",
                    definition.configuredEvaluator().name(),
                    next.configuredEvaluator().name()),
                checkUnchanged("period", getCadence(), next.cadence()))
            .toList();
  }

  /**
   * Returns the tombstone of this task, which reserves its id and has the zone of its receipts.
   *
   * @param retainsVersions whether a pending edit can still need the task's definitions
   */
  Task delete(TaskHistory.Deletion deletion, boolean retainsVersions, Instant now) {
    List<TaskHistory.Version> versions = new ArrayList<>(history.versions());
    versions.add(new TaskHistory.Version(definition, evidenceVersion, deletion.editNumber(), now));
    return new Task(
        id,
        TaskDefinition.createPlaceholder(
            getKey(), false, definition.allowedTenants(), TaskDefinition.DELETED_PROBLEM),
        owner,
        zoneHistory,
        evidenceVersion,
        new TaskHistory(
            history.createdByEdit(),
            retainsVersions ? versions : List.of(),
            Optional.of(deletion),
            Instant.EPOCH));
  }

  /** Returns this task after the edit {@code editNumber} has replaced its definition. */
  Task replaceDefinition(
      TaskDefinition next, Owner nextOwner, long editNumber, long oldestPendingEdit, Instant now) {
    if (next.equals(definition)) {
      return new Task(id, definition, nextOwner, zoneHistory, evidenceVersion, history);
    }
    return new Task(
        id,
        next,
        nextOwner,
        zoneHistory.changeTaskZone(next.zone(), now),
        next.isEvidenceCompatibleWith(definition) ? evidenceVersion : evidenceVersion + 1,
        history.append(
            new TaskHistory.Version(definition, evidenceVersion, editNumber, now),
            oldestPendingEdit,
            this::isSamePeriodForAllUsers));
  }

  private boolean isSamePeriodForAllUsers(Instant first, Instant second) {
    return getPeriodOn(createCalendar("-18:00").getDateAt(first))
        .equals(getPeriodOn(createCalendar("+18:00").getDateAt(second)));
  }

  private TaskCalendar createCalendar(String userZone) {
    return new TaskCalendar(
        zoneHistory, ZoneHistory.of(zoneHistory.defaultZone(), new ZoneSetting(userZone)));
  }

  private Task getVersion(int index) {
    if (index == history.versions().size()) {
      return this;
    }
    TaskHistory.Version version = history.versions().get(index);
    return new Task(
        id,
        version.definition(),
        owner,
        zoneHistory,
        version.evidenceVersion(),
        history.truncate(index));
  }

  private static Stream<Invalid> checkUnchanged(String field, Object before, Object after) {
    return before.equals(after)
        ? Stream.empty()
        : Stream.of(new Invalid(field, "cannot change from " + before + ". Use a new task_key."));
  }

  private void requireUsable() {
    Optional<String> problem = definition.configuredEvaluator().findProblem();
    if (problem.isPresent()) {
      throw createNotOpenException("cannot run here. " + problem.get());
    }
  }

  private BusinessRuleException createNotOpenException(String reason) {
    return new BusinessRuleException.TaskNotOpenException(getKey().value(), reason);
  }
}
