package dev.baton.web.in.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.baton.domain.account.TaskStatus;
import java.util.List;

/** A task as its user reads it, with the facts that a page cannot derive from the other fields. */
record OwnTaskResponse(
    @JsonUnwrapped TaskResponse task,
    @JsonInclude(Include.NON_DEFAULT) boolean unpaidRetake,
    @JsonInclude(Include.NON_DEFAULT) boolean completionRevoked,
    @JsonInclude(Include.NON_DEFAULT) boolean completionExpired,
    @JsonInclude(Include.NON_EMPTY) List<String> countedCases) {

  static OwnTaskResponse of(TaskStatus status) {
    return new OwnTaskResponse(
        TaskResponse.of(status),
        status.isUnpaidRetake(),
        status.isCompletionRevoked(),
        status.isCompletionExpired(),
        status.listCountedCases());
  }
}
