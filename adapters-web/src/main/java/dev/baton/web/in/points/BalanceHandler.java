package dev.baton.web.in.points;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.RequestParser.getCaller;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.baton.application.pagination.Page;
import dev.baton.application.security.Caller;
import dev.baton.application.service.progress.GetUserProgressUseCase;
import dev.baton.domain.points.Balance;
import dev.baton.domain.points.LedgerEntry;
import dev.baton.web.in.http.Paginator;
import dev.baton.web.in.security.UserTokenVerifier;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Returns a user's own balance and ledger. */
@Component
public class BalanceHandler {

  private final GetUserProgressUseCase getUserProgressUseCase;
  private final Paginator paginator;
  private final List<String> identityClaims;

  BalanceHandler(
      GetUserProgressUseCase getUserProgressUseCase,
      Paginator paginator,
      UserTokenVerifier tokenVerifier) {
    this.getUserProgressUseCase = getUserProgressUseCase;
    this.paginator = paginator;
    this.identityClaims =
        tokenVerifier.getClaimsValidator().claimNames().listCustomIdentityClaims();
  }

  /** A page that starts no session needs {@code identityClaims} to detect a change of user. */
  record BalanceResponse(
      long balance,
      long lifetime,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> identityClaims) {}

  public Mono<ServerResponse> getBalance(ServerRequest request) {
    Caller.User caller = getCaller(request, Caller.User.class);
    Balance balance = getUserProgressUseCase.getBalance(caller);
    return createJsonResponse(
        new BalanceResponse(balance.points(), balance.lifetimePoints(), identityClaims));
  }

  public Mono<ServerResponse> listLedgerEntries(ServerRequest request) {
    Caller.User caller = getCaller(request, Caller.User.class);
    Page<LedgerEntry> entries =
        getUserProgressUseCase.listLedgerEntries(caller, paginator.readPageRequest(request));
    return createJsonResponse(paginator.toResponse(entries, LedgerEntryResponse::of));
  }
}
