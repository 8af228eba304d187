package dev.baton.web.in.user;

import static dev.baton.web.in.http.JsonResponses.createJsonResponse;
import static dev.baton.web.in.http.RequestParser.getCaller;
import static dev.baton.web.in.http.RequestParser.readReasonBody;
import static dev.baton.web.in.http.RequestParser.readUserRef;

import dev.baton.application.security.ApiKey;
import dev.baton.application.service.user.EraseUserDataUseCase;
import dev.baton.domain.account.UserId;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Erases the data of a user or of a whole tenant. */
@Component
public class ErasureHandler {

  private final EraseUserDataUseCase eraseUserDataUseCase;

  ErasureHandler(EraseUserDataUseCase eraseUserDataUseCase) {
    this.eraseUserDataUseCase = eraseUserDataUseCase;
  }

  record ErasedUserResponse(String iamId, String domainId, boolean erased) {}

  record ErasedTenantResponse(String domainId, long users, boolean erased) {}

  public Mono<ServerResponse> eraseUser(ServerRequest request) {
    ApiKey.Admin caller = getCaller(request, ApiKey.Admin.class);
    UserId user =
        eraseUserDataUseCase.eraseUser(caller, readUserRef(request), readReasonBody(request));
    return createJsonResponse(new ErasedUserResponse(user.iamId(), user.tenantId(), true));
  }

  public Mono<ServerResponse> eraseTenant(ServerRequest request) {
    ApiKey.Admin caller = getCaller(request, ApiKey.Admin.class);
    String tenantId = request.pathVariable("domain_id");
    long userCount = eraseUserDataUseCase.eraseTenant(caller, tenantId, readReasonBody(request));
    return createJsonResponse(new ErasedTenantResponse(tenantId, userCount, true));
  }
}
