// The tables of a user's completions: all of them, or one row for each attempt at a task period.
import { paginateArray } from "../api/pagination.js";
import { createElement } from "../ui/dom.js";
import { formatCount, formatDuration, formatNumber, formatPeriod } from "../ui/format.js";
import { createBadge, createRow, createTextWithDetail, renderEarnedAt } from "../ui/layout.js";
import { formatValidity, isExpired } from "../ui/progress.js";
import { createTable } from "../ui/table.js";
import { createRevokeButton } from "./revocation.js";

/** @import { Page } from "../api/pagination.js" */
/** @import { Completion, SignedCompletion, TaskProgress, User } from "../api/types.js" */
/** @import { ZonedTimeFormatter } from "../ui/format.js" */

/** @param {User} user @param {Page<SignedCompletion>} page @param {ZonedTimeFormatter} formatter */
export function renderCompletionsTable(user, page, formatter) {
  return createTable(
    page,
    {
      Earned: (completion) => renderEarnedAt(completion, formatter),
      Task: ({ title, task_key }) => createTextWithDetail(title, task_key),
      Period: (completion) =>
        createTextWithDetail(formatPeriod(completion), `Attempt ${completion.attempt}`),
      Points: (completion) => formatNumber(completion.points),
      How: renderOrigin,
      State: (completion) => renderCompletionState(completion, formatter),
      Actions: (completion) => renderCompletionActions(user, completion),
    },
    "No task has been completed.",
  );
}

/**
 * Lists the attempts by descending number. Numbers are consecutive, so one that is missing from
 * `completions` belongs to an attempt that has no completion.
 * @param {User} user
 * @param {TaskProgress} taskProgress
 * @param {SignedCompletion[]} completions Those of the same task and period.
 * @param {ZonedTimeFormatter} formatter
 */
export function renderAttemptsTable(user, taskProgress, completions, formatter) {
  const completionByAttempt = new Map(completions.map((item) => [item.attempt, item]));
  const attemptCount = Math.max(taskProgress.attempt, ...completionByAttempt.keys());
  const rows = Array.from({ length: attemptCount }, (_, index) => {
    const attempt = attemptCount - index;
    const isCurrent = attempt === taskProgress.attempt;
    return { attempt, isCurrent, completion: completionByAttempt.get(attempt) };
  });
  return createTable(paginateArray(rows, 10), {
    Attempt: ({ attempt, isCurrent }) =>
      createTextWithDetail(formatNumber(attempt), isCurrent && "Current"),
    Earned: ({ completion }) => (completion ? renderEarnedAt(completion, formatter) : "–"),
    How: ({ completion }) => (completion ? renderOrigin(completion) : "–"),
    State: ({ completion, isCurrent }) =>
      completion
        ? renderCompletionState(completion, formatter)
        : createBadge(isCurrent ? "Not done" : "Ended unfinished", "plain"),
    Actions: ({ completion }) => (completion ? renderCompletionActions(user, completion) : "–"),
  });
}

/** Renders whether `completion` was earned, waived or imported. @param {SignedCompletion} completion */
function renderOrigin(completion) {
  const { waived, waived_count = 0, reason, imported, imported_count, imported_ms } = completion;
  const badgeLabels = [
    waived && "Waived",
    imported && "Imported",
    !waived && waived_count > 0 && `${formatCount(waived_count, "task")} waived`,
    !imported && imported_count > 0 && `${formatCount(imported_count, "task")} imported`,
  ].filter((label) => label !== false);
  const settingLabels = Object.entries(completion.settings).map(([name, value]) =>
    [name, value].flat().join(" "),
  );
  const details = [
    imported ? `Source: ${completion.source}` : waived ? reason : settingLabels.join(", "),
    imported_ms > 0 &&
      `${formatDuration(imported_ms)} imported, ${formatDuration(completion.time_ms)} measured`,
  ];
  return createTextWithDetail(
    badgeLabels.length > 0
      ? createRow(...badgeLabels.map((label) => createBadge(label, "warning")))
      : `Earned by ${completion.evaluator}`,
    ...details,
  );
}

/** @param {Completion} completion @param {ZonedTimeFormatter} formatter */
function renderCompletionState({ task_key, valid_until, revoked_at, revocation }, formatter) {
  if (revoked_at === null || !revocation) {
    return createTextWithDetail(
      isExpired(valid_until) ? createBadge("Expired", "warning") : createBadge("Valid", "success"),
      valid_until !== null && formatValidity(valid_until, formatter),
    );
  }
  const { reason, origin_task_key, shortfall } = revocation;
  const details = [
    formatter.formatDateTime(revoked_at),
    origin_task_key === task_key ? reason : `With ${origin_task_key}: ${reason}`,
    shortfall > 0 && `Shortfall: ${formatCount(shortfall, "point")}`,
  ];
  return createTextWithDetail(createBadge("Revoked", "warning"), ...details);
}

/** @param {User} user @param {SignedCompletion} completion */
function renderCompletionActions(user, completion) {
  const { receipt, revoked_at } = completion;
  if (revoked_at !== null) return "–";
  return createRow(
    receipt && createElement("a", { href: `verify#${receipt}` }, "Receipt"),
    createRevokeButton(user, completion),
  );
}
