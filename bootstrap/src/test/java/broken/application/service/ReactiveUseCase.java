package broken.application.service;

import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.builtin.DwellEvaluator;
import java.util.concurrent.Executor;
import reactor.core.publisher.Mono;

/**
 * Violates the architecture rules on purpose: it depends on Reactor, an executor and a built-in
 * evaluator, and takes no caller parameter.
 */
public record ReactiveUseCase(Mono<String> reply, Executor executor, DwellEvaluator evaluator) {
  public Account createAccount(AccountSnapshot snapshot) {
    return new Account(snapshot);
  }
}
