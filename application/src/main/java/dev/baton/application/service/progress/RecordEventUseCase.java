package dev.baton.application.service.progress;

import dev.baton.application.port.out.AccountRepository;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.UserRef;
import dev.baton.application.support.AccountUpdateService;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.EventResult;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.Event;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.task.AccountFetchPlanner;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Counts an event exactly once for every open and unlocked task that listens to it. */
public final class RecordEventUseCase {
  private final AccountRepository accountRepository;
  private final AccountUpdateService accountUpdateService;
  private final Clock clock;

  public RecordEventUseCase(
      AccountRepository accountRepository, AccountUpdateService accountUpdateService, Clock clock) {
    this.accountRepository = accountRepository;
    this.accountUpdateService = accountUpdateService;
    this.clock = clock;
  }

  /** An event to record. If {@code occurredAt} is empty, the current time is used. */
  public record Command(
      ApiKey.Writer caller,
      UserRef user,
      String eventId,
      String name,
      Optional<String> subject,
      Optional<Instant> occurredAt,
      Readings readings) {}

  /** The result of recording an event, and the completions that this call created. */
  public record Result(
      Instant occurredAt, boolean duplicate, EventResult result, List<Completion> completions) {}

  /** The first event with an id, and its result if it has been applied. */
  private record Attempt(Event original, Optional<Result> result) {}

  public Result recordEvent(Command command) {
    UserId user = command.caller.tenantIsolation().resolveUserId(command.user);
    Instant now = clock.instant();
    Instant at = Event.timeOf("occurred_at", command.occurredAt, now);
    Event received =
        new Event(command.eventId, command.name, command.subject, at, command.readings);
    Attempt attempt = new Attempt(received, Optional.empty());
    while (attempt.result.isEmpty()) {
      attempt = applyEvent(user, command, attempt.original, now);
    }
    return attempt.result.get();
  }

  /**
   * A duplicate is processed as the first event with its id. If that differs from {@code event}, it
   * needs another attempt with its own fetch plan.
   */
  private Attempt applyEvent(UserId user, Command command, Event event, Instant now) {
    return accountUpdateService.updateAccount(
        user,
        catalog -> AccountFetchPlanner.forEvent(catalog, event, now),
        account -> {
          account.getCatalog().requireWithinRetention(command.occurredAt.orElse(now));
          Optional<Event> original = accountRepository.findOriginalEvent(account, event);
          if (original.isPresent() && !original.get().equals(event)) {
            return new Attempt(original.get(), Optional.empty());
          }
          EventResult result =
              account.recordEvent(event, original.isPresent(), command.occurredAt.isPresent(), now);
          return new Attempt(
              event,
              Optional.of(
                  new Result(
                      event.occurredAt(),
                      original.isPresent(),
                      result,
                      AccountEvent.listCompletions(account.getEvents()))));
        });
  }
}
