package dev.baton.application.service.progress;

import dev.baton.application.security.Caller;
import dev.baton.application.support.AccountUpdateService;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.TaskStatus;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.TaskKey;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/** Records a user's check-in. A repeated check-in changes nothing. */
public final class RecordCheckInUseCase {
  private final AccountUpdateService accountUpdateService;
  private final Clock clock;

  public RecordCheckInUseCase(AccountUpdateService accountUpdateService, Clock clock) {
    this.accountUpdateService = accountUpdateService;
    this.clock = clock;
  }

  public record Command(Caller.User caller, TaskKey task) {}

  /**
   * The task's status after the check-in, and the {@code completions} that this call created,
   * including those of other tasks.
   */
  public record Result(TaskStatus status, List<Completion> completions) {
    /** Returns true if this call completed the task, and so awarded its points. */
    public boolean isPaid() {
      return completions.stream()
          .anyMatch(completion -> completion.taskPeriod().task().equals(status.task().id()));
    }
  }

  public Result recordCheckIn(Command command) {
    Instant now = clock.instant();
    Caller.User user = command.caller;
    return accountUpdateService.updateAccount(
        user.id(),
        catalog -> AccountFetchPlanner.forTask(catalog, command.task, now),
        account -> {
          account.updateName(user.name());
          return new Result(
              account.recordCheckIn(command.task, user.zone(), now),
              AccountEvent.listCompletions(account.getEvents()));
        });
  }
}
