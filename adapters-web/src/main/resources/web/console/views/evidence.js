// The stored evidence for one user, task and period, used to resolve disputes about progress.
import { buildUserPath } from "../api/admin.js";
import { fetchAllItems, paginateArray } from "../api/pagination.js";
import { renderPlayedRanges } from "../charts/played-ranges.js";
import { sumLengths } from "../charts/span-groups.js";
import { renderTimeline } from "../charts/timeline.js";
import { createElement } from "../ui/dom.js";
import { formatCount, formatDuration, formatPeriod } from "../ui/format.js";
import {
  createBadge,
  createCard,
  createDescriptionList,
  createEmptyState,
  createWarning,
} from "../ui/layout.js";
import { formatAttemptProgress, isExpired } from "../ui/progress.js";
import { createTable } from "../ui/table.js";
import { renderAttemptsTable } from "./completions.js";
import { fetchProgressContext, getLatestInstantInPeriod } from "./progress-context.js";
import { buildProgressDiagnostics } from "./progress-diagnostics.js";
import { createWaiveButton } from "./waiver.js";

/** @import { PresenceCheck, SignedCompletion, TaskProgress, User } from "../api/types.js" */
/** @import { ZonedTimeFormatter } from "../ui/format.js" */

/** @param {User} user @param {TaskProgress} taskProgress @param {ZonedTimeFormatter} formatter */
export async function renderEvidenceCard(user, taskProgress, formatter) {
  const { task_key, period_start, progress, completed_at, earned_at, parts, max_gap_ms } =
    taskProgress;
  const { attempt, imported, valid_until, renews_at } = taskProgress;
  const [context, completions] = await Promise.all([
    fetchProgressContext(user, taskProgress),
    fetchAttemptCompletions(user, taskProgress),
  ]);
  const { task, spanGroups, spans } = context;
  const remainingAmount = progress.target - progress.current;
  const summary = createDescriptionList({
    Period: formatPeriod(taskProgress),
    Attempt: attempt > 1 && `${attempt}`,
    [attempt > 1 ? "Credited in all attempts" : "Credited"]:
      spans.length > 0 &&
      `${formatDuration(sumLengths(spans))} in ${formatCount(spans.length, "span")}`,
    Progress: formatAttemptProgress(taskProgress, taskProgress.evaluator),
    "Short by":
      !completed_at &&
      progress.unit === "ms" &&
      remainingAmount > 0 &&
      formatDuration(remainingAmount),
    [taskProgress.waived ? "Waived as of" : imported ? "Imported as of" : "Earned"]: earned_at
      ? formatter.formatDateTime(earned_at)
      : completions
        ? "Not in this attempt"
        : "No",
    Recorded: !!completed_at && formatter.formatDateTime(completed_at),
    [isExpired(valid_until) ? "Expired" : "Valid until"]:
      !!valid_until && formatter.formatDateTime(valid_until),
    "Next attempt starts": !!renews_at && formatter.formatDateTime(renews_at),
  });
  const gapExplanation =
    max_gap_ms &&
    `Baton does not store the cause of a gap. The usual ones are a hidden, idle, paused or closed page, and no heartbeat for over ${formatDuration(max_gap_ms)}. Time that an open page has not saved yet is not shown.`;
  // A saved span is always inside the period, even if the browser's clock is wrong. A span of an
  // earlier attempt would backdate the waiver to before the current one.
  const lastSpan = attempt === 1 || taskProgress.elapsed_seconds > 0 ? spans.at(-1) : undefined;
  const instantInPeriod = lastSpan?.from ?? getLatestInstantInPeriod(taskProgress);
  return createCard(
    `Timeline: ${taskProgress.title}`,
    summary,
    ...buildProgressDiagnostics(context, formatter).map((message) => createWarning(message)),
    spans.length > 0
      ? renderTimeline(spanGroups, imported ? null : earned_at, formatter)
      : createEmptyState(explainMissingSpans(taskProgress)),
    createElement("p", { class: "muted" }, gapExplanation || ""),
    taskProgress.checks && renderPresenceChecks(taskProgress.checks, formatter),
    parts && renderPlayedRanges(parts, progress.unit),
    completions &&
      createElement(
        "div",
        { class: "attempts" },
        createElement("h3", {}, "Attempts"),
        renderAttemptsTable(user, taskProgress, completions, formatter),
      ),
    !completed_at &&
      task !== null &&
      createWaiveButton(user, { task_key, period_start, instantInPeriod }),
  );
}

/**
 * Returns the completions of the period, or null if `taskProgress` shows no other attempt.
 * @param {User} user @param {TaskProgress} taskProgress
 */
async function fetchAttemptCompletions(user, taskProgress) {
  const { task_key, period_start, attempt, completed_at, completion_count } = taskProgress;
  // An import of older history adds an attempt without replacing the current one.
  if (attempt === 1 && completion_count === (completed_at ? 1 : 0)) return null;
  /** @type {SignedCompletion[]} */
  const completions = await fetchAllItems(buildUserPath(user, "/completions"), { task_key });
  return completions.filter((completion) => completion.period_start === period_start);
}

/** @param {TaskProgress} taskProgress */
function explainMissingSpans({ of, elapsed_seconds, imported, attempt }) {
  if (imported && elapsed_seconds === 0) return "Baton measured no time for this import.";
  if (Array.isArray(of)) return `Any measured time is in the timelines of ${of.join(", ")}.`;
  if (elapsed_seconds > 0) return "Its spans are no longer kept.";
  return `No time has been saved for this ${attempt > 1 ? "attempt" : "task and period"}.`;
}

/** @param {PresenceCheck[]} checks @param {ZonedTimeFormatter} formatter */
function renderPresenceChecks(checks, formatter) {
  const checksTable = createTable(paginateArray(checks), {
    Asked: (check) => formatter.formatDateTime(check.asked_at),
    "Due by": (check) => formatter.formatTime(check.expires_at),
    Answered: ({ answered_at }) =>
      answered_at ? formatter.formatDateTime(answered_at) : "Not yet",
    State: ({ status }) => createBadge(status, status === "missed" ? "warning" : "plain"),
  });
  return createElement("div", {}, createElement("h3", {}, "Presence checks"), checksTable);
}
