// Builds the messages that explain why a task is incomplete or its totals differ from its spans.
// Each message needs evidence about this user: a setting of the task alone is not a reason.
import { sumLengths } from "../charts/span-groups.js";
import {
  formatCount,
  formatDuration,
  formatList,
  formatMediaPosition,
  formatNumber,
  formatQuotedList,
} from "../ui/format.js";
import { explainCountsFrom } from "../ui/task-labels.js";

/** @import { Task } from "../api/types.js" */
/** @import { ZonedTimeFormatter } from "../ui/format.js" */
/** @import { ProgressContext } from "./progress-context.js" */
/** @typedef {ProgressContext & {task: Task}} ShortfallContext */

/** @param {ProgressContext} context @param {ZonedTimeFormatter} formatter */
export function buildProgressDiagnostics(context, formatter) {
  const { taskProgress, task, spans, horizon } = context;
  const prunedMessage =
    horizon &&
    hasPrunedSpans(context) &&
    `Spans from before ${formatter.formatDateTime(horizon)} have been pruned. Their time still counts.`;
  const withdrawnMessage =
    !task &&
    "The task was withdrawn from this user's domain. Its history is kept, and it pays nothing more.";
  const attemptMessage =
    taskProgress.attempt > 1 &&
    spans.length > 0 &&
    `The timeline shows the time of all attempts. The progress, presence checks and parts played are those of attempt ${taskProgress.attempt} alone.`;
  const reasons =
    taskProgress.completed_at || !task ? [] : listShortfallReasons({ ...context, task }, formatter);
  return [withdrawnMessage, prunedMessage, attemptMessage, ...reasons].filter(
    (reason) => typeof reason === "string",
  );
}

/** @param {ShortfallContext} context @param {ZonedTimeFormatter} formatter */
function listShortfallReasons(context, formatter) {
  const endMessage = explainPeriodEnd(context, formatter);
  const hasEnded = Boolean(endMessage);
  return [
    ...(hasEnded ? [endMessage] : listAvailabilityReasons(context)),
    explainMissingMembers(context, hasEnded),
    // A missing member can have a completion that is too early to count.
    context.blockers.missingMembers.length > 0 && explainCountsFrom(context.task, formatter),
    ...listTimeReasons(context),
    ...listPlaybackReasons(context),
    ...listPresenceReasons(context, hasEnded),
  ];
}

/**
 * Names the earlier of the task's closing and the period's end, if it has passed.
 * @param {ShortfallContext} context @param {ZonedTimeFormatter} formatter
 */
function explainPeriodEnd({ taskProgress }, formatter) {
  const closesAt = taskProgress.closes_at ?? Infinity;
  const resetsAt = taskProgress.resets_at ?? Infinity;
  if (Math.min(closesAt, resetsAt) > Date.now()) return null;
  return closesAt <= resetsAt
    ? `The task closed at ${formatter.formatDateTime(closesAt)}. Nothing after that counts, and it keeps the target that it had then.`
    : `The period ended at ${formatter.formatDateTime(resetsAt)}. Later work counts for the next, and this one keeps the target that it had then.`;
}

/** Lists what blocks the user at present. @param {ShortfallContext} context */
function listAvailabilityReasons({ task, blockers }) {
  return [
    task.problem && `The task cannot run here, so it pays nothing. ${task.problem}`,
    task.completion_problem && `The task cannot be completed. ${task.completion_problem}`,
    !task.enabled &&
      "The task is disabled, so it pays nothing. Time is kept, and is paid if the task is enabled again within its period.",
    blockers.unmetPrerequisites.length > 0 &&
      `It is locked, and no work counts, until the user completes ${formatQuotedList(blockers.unmetPrerequisites)}.`,
    blockers.isBudgetSpent &&
      `Its budget of ${formatCount(task.max_completions_total ?? 0, "completion")} by all users in a period is spent, so nobody can start or complete it.`,
  ];
}

/** @param {ShortfallContext} context @param {boolean} hasEnded */
function explainMissingMembers({ taskProgress, blockers: { missingMembers } }, hasEnded) {
  const { current, target, unit } = taskProgress.progress;
  if (missingMembers.length === 0 || current >= target) return null;
  const isChoice = unit === "tasks" && target - current < missingMembers.length;
  const quantifier = isChoice ? `${formatNumber(target - current)} of ` : "";
  return `Not all of the tasks that it needs ${hasEnded ? "were" : "are"} done. Missing: ${quantifier}${formatQuotedList(missingMembers)}.`;
}

/** @param {ShortfallContext} context */
function listTimeReasons(context) {
  const { taskProgress, task, spans, blockers } = context;
  // Spans have no attempt number, so in a later attempt a surplus does not prove an edit.
  const surplusMs = sumLengths(spans) - taskProgress.elapsed_seconds * 1000;
  const wasRestarted = taskProgress.attempt === 1 && surplusMs >= 1000;
  const areSpansCurrent = taskProgress.attempt === 1 && !wasRestarted && !hasPrunedSpans(context);
  return [
    wasRestarted &&
      "The task was edited to mean something else, so the time from before that does not count.",
    blockers.competingTasks.length > 0 &&
      `During its gaps, time counted for ${formatQuotedList(blockers.competingTasks)}. In the exclusive group ${task.exclusive}, a moment counts for one task only.`,
    task.evaluator === "visits" && areSpansCurrent && explainShortCases(context),
  ];
}

/** @param {ShortfallContext} context */
function explainShortCases({ taskProgress: { need_seconds = 0 }, spans }) {
  /** @type {Map<string, number>} */
  const msByCase = new Map();
  for (const { case_id, from, to } of spans) {
    msByCase.set(case_id, (msByCase.get(case_id) ?? 0) + to - from);
  }
  const labels = [...msByCase]
    .filter(([, ms]) => ms < need_seconds * 1000)
    .map(([caseId, ms]) => `“${caseId}” has ${formatDuration(ms)}`);
  return (
    labels.length > 0 &&
    `A case counts only once it has had ${need_seconds} s of its own: ${formatList(labels)}.`
  );
}

/** @param {ShortfallContext} context */
function listPlaybackReasons({ taskProgress: { parts, progress, max_rate, attempt } }) {
  if (!parts || !max_rate) return [];
  const playedLength = sumLengths(parts.spans);
  const furthestPosition = parts.spans.at(-1)?.to ?? 0;
  const isShort = playedLength > 0 && playedLength < progress.target;
  return [
    playedLength > progress.current &&
      `It was played faster than the speed cap of ${max_rate}×: of ${formatDuration(playedLength)} played, ${formatDuration(progress.current)} count.`,
    isShort &&
      playedLength < furthestPosition &&
      `Parts of it were ${attempt > 1 ? "not played in this attempt" : "skipped"}, or went by in a gap.`,
    isShort &&
      furthestPosition < parts.length &&
      `Nothing after ${formatMediaPosition(furthestPosition)} has been counted.`,
  ];
}

/** @param {ShortfallContext} context @param {boolean} hasEnded */
function listPresenceReasons(context, hasEnded) {
  const { progress, check_every_seconds, checks = [] } = context.taskProgress;
  const missedCount = checks.filter(({ status }) => status === "missed").length;
  const hasUnansweredCheck = checks.some((check) => check.answered_at === null);
  const isCheckDue =
    check_every_seconds &&
    progress.current >= progress.target &&
    !hasUnansweredCheck &&
    !listAvailabilityReasons(context).some(Boolean);
  return [
    missedCount > 0 &&
      `After ${formatCount(missedCount, "missed presence check")}, time did not count until the answer.`,
    hasUnansweredCheck &&
      "A presence check has no answer, and the task cannot be done without one.",
    isCheckDue &&
      (hasEnded
        ? "The target was reached with a presence check due, and the user did not return in time to be asked."
        : "The target is reached, and a presence check is due. It is asked when the user returns to the page, and the task cannot be done until it is answered."),
  ];
}

/** @param {ProgressContext} context */
function hasPrunedSpans({ taskProgress, spans, horizon }) {
  return (
    horizon !== null && !taskProgress.of && sumLengths(spans) < taskProgress.elapsed_seconds * 1000
  );
}
