package dev.baton.application.fake;

import dev.baton.application.model.ClockCheck;
import dev.baton.application.port.out.RetentionRepository;
import dev.baton.application.webhook.WebhookDelivery;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.CreditedSpan;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.domain.presence.PresenceHistory;
import dev.baton.domain.task.TaskId;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

record FakeRetentionRepository(InMemoryDatabase database) implements RetentionRepository {
  @Override
  public boolean deleteSpansBefore(Instant cutoff) {
    return deleteAll(CreditedSpan.class, span -> !span.to().isAfter(cutoff));
  }

  @Override
  public boolean deleteEventIdsBefore(Instant cutoff) {
    return deleteAll(
        AccountEvent.EventReceived.class,
        received -> received.hasExplicitTime() && received.event().occurredAt().isBefore(cutoff));
  }

  @Override
  public boolean prunePeriodsBefore(TaskId task, LocalDate cutoff) {
    Predicate<TaskProgress> isOld =
        progress ->
            progress.taskPeriod().task().equals(task)
                && progress.taskPeriod().periodStart().isBefore(cutoff);
    database
        .streamAll(TaskProgress.class)
        .filter(isOld)
        .forEach(progress ->
            database.replace(
                progress,
                new TaskProgress(
                    progress.taskPeriod(),
                    progress.evidenceVersion(),
                    progress.evidence(),
                    PresenceHistory.NONE,
                    progress.observations(),
                    progress.completion(),
                    progress.attempt(),
                    progress.pastAttempts())));
    return deleteAll(
        TaskProgress.class,
        isOld.and(progress -> progress.streamAttempts().noneMatch(TaskProgress::isDone)));
  }

  @Override
  public boolean deleteDeadDeliveriesBefore(Instant cutoff) {
    return deleteAll(
        WebhookDelivery.class,
        delivery -> delivery.dueAt().isEmpty() && delivery.webhookEvent().at().isBefore(cutoff));
  }

  /** Returns false, because no matching row remains. */
  private <T> boolean deleteAll(Class<T> type, Predicate<T> condition) {
    database.streamAll(type).filter(condition).forEach(database::remove);
    return false;
  }

  @Override
  public void resetPruningCheckpoints() {
    database.requireWrite();
  }

  @Override
  public Optional<Instant> findLatestRecordTime() {
    return Stream.of(
            database.streamAll(CreditedSpan.class).map(CreditedSpan::from),
            database.streamAll(LedgerEntry.class).map(LedgerEntry::at),
            database
                .streamAll(AccountEvent.EventReceived.class)
                .filter(AccountEvent.EventReceived::hasExplicitTime)
                .map(received -> received.event().occurredAt()))
        .flatMap(times -> times)
        .max(Instant::compareTo);
  }

  @Override
  public Optional<ClockCheck> findClockCheck() {
    return database.streamAll(ClockCheck.class).findFirst();
  }

  @Override
  public void saveClockCheck(ClockCheck check) {
    database.put(check);
  }
}
