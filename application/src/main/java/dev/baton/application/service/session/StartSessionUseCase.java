package dev.baton.application.service.session;

import dev.baton.application.port.out.SessionTokenCodec;
import dev.baton.application.security.Caller;
import dev.baton.application.support.AccountLookupService;
import dev.baton.application.support.AccountUpdateService;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.session.Session;
import dev.baton.domain.session.SessionIdentity;
import dev.baton.domain.task.AccountFetchPlanner;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskKey;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Starts a session from the saved progress and issues its first token. */
public final class StartSessionUseCase {
  private final AccountLookupService accountLookupService;
  private final AccountUpdateService accountUpdateService;
  private final SessionTokenCodec tokenCodec;
  private final Clock clock;
  private final RandomGenerator random;

  public StartSessionUseCase(
      AccountLookupService accountLookupService,
      AccountUpdateService accountUpdateService,
      SessionTokenCodec tokenCodec,
      Clock clock,
      RandomGenerator random) {
    this.accountLookupService = accountLookupService;
    this.accountUpdateService = accountUpdateService;
    this.tokenCodec = tokenCodec;
    this.clock = clock;
    this.random = random;
  }

  public record Command(Caller.User caller, TaskKey task, CaseId caseId, Readings readings) {}

  /**
   * The first token and its session.
   *
   * @param unlockedAt nothing that the user did before it counts, if it is present
   */
  public record Result(String token, Session session, Optional<Instant> unlockedAt) {}

  public Result startSession(Command command) {
    Instant now = clock.instant();
    Caller.User user = command.caller;
    AccountSnapshot account =
        accountLookupService.loadAccount(
            user, catalog -> List.of(catalog.getTask(command.task)), now);
    Task task = account.catalog().getTask(command.task);
    task.requireSessionSupport();
    account.requireSessionAllowed(task, now);
    task.requireCaseAllowed(command.caseId);
    if (account.isNew()) {
      // The token contains the account's id, so that it cannot restore data after an erasure.
      account =
          accountUpdateService.updateAccount(
              user.id(),
              catalog -> AccountFetchPlanner.forTask(catalog, command.task, now),
              loaded -> {
                loaded.updateName(user.name());
                return loaded.open(user.zone(), now);
              });
    }
    return issueToken(command, account, now);
  }

  private Result issueToken(Command command, AccountSnapshot account, Instant now) {
    Task task = account.catalog().getTask(command.task);
    String nonce = Long.toUnsignedString(random.nextLong(), 36);
    AccountProfile profile = account.profile();
    SessionIdentity identity =
        new SessionIdentity(profile.user(), profile.id(), task.id(), command.caseId, nonce, now);
    Session session =
        Session.of(
            identity,
            task,
            account,
            tokenCodec.derivePresenceSeed(profile.id()),
            now,
            command.readings);
    return new Result(tokenCodec.encode(session), session, account.findUnlockedAt(task, now));
  }
}
