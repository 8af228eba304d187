package dev.baton.domain.session;

import dev.baton.domain.account.UserId;
import dev.baton.domain.task.CaseId;
import dev.baton.domain.task.TaskId;
import java.time.Instant;

/** The fields that are shared by all tokens of one session, from its start call on. */
public record SessionIdentity(
    UserId user, long accountId, TaskId task, CaseId caseId, String nonce, Instant startedAt) {}
