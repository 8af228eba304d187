// The button that waives a task, after confirmation.
import { buildUserPath, sendRequest } from "../api/admin.js";
import { hasScope } from "../api/current-key.js";
import { fetchPage, findItem } from "../api/pagination.js";
import { recoverWithNull } from "../api/problem.js";
import { fetchUserPeriod } from "../api/users.js";
import { openConfirmDialog } from "../ui/confirm-dialog.js";
import { createButton } from "../ui/dom.js";
import { formatCount, formatNumber, formatPeriod } from "../ui/format.js";
import {
  createInstantField,
  createReasonField,
  createTaskField,
  parseInstant,
} from "../ui/inputs.js";
import { updateQueryParams } from "../ui/navigation.js";
import { describeUser, fetchAccountStatus } from "./account-summary.js";

/** @import { Page } from "../api/pagination.js" */
/** @import { Completion, User, UserPeriod } from "../api/types.js" */
/** @import { FormValues } from "../ui/summary-view.js" */
/** @typedef {{task_key: string, period_start: string, instantInPeriod: number}} TaskPeriod */

/** @param {User} user @param {TaskPeriod} [taskPeriod] Initial form values. */
export function createWaiveButton(user, taskPeriod) {
  return (
    hasScope("write") &&
    createButton(taskPeriod ? "Waive this task" : "Waive a task", () =>
      confirmWaiver(user, taskPeriod),
    )
  );
}

/** @param {User} user @param {TaskPeriod} [taskPeriod] */
function confirmWaiver(user, taskPeriod) {
  // Without a selection in the URL, the refreshed record would show another unfinished task.
  if (taskPeriod)
    updateQueryParams({ task_key: taskPeriod.task_key, period_start: taskPeriod.period_start });
  return openConfirmDialog(
    {
      title: "Waive a task?",
      description:
        "It counts as done and its points are paid, as are those of any course that it completes. Only a revocation undoes this.",
      subjectFields: [
        createTaskField(taskPeriod?.task_key ?? "", { required: true, domainId: user.domain_id }),
        createInstantField(
          "When",
          "at",
          taskPeriod?.instantInPeriod,
          "Picks the period, and is recorded as the date earned. A ONCE task needs none.",
        ),
      ],
      loadSummary: (values) => loadWaiverSummary(user, values),
      fields: [createReasonField({ autofocus: taskPeriod !== undefined })],
      confirmLabel: "Waive",
    },
    ({ task_key, at, reason = "" }, { period }) => ({
      async send() {
        /** @type {Completion & {done_already: boolean}} */
        const completion = await sendRequest("POST", buildUserPath(user, "/waivers"), {
          task_key,
          reason,
          at: parseInstant(at),
        });
        return formatWaiverResult(completion, completion.done_already);
      },
      async verify() {
        const completion = period && (await findWaiver(user, period, reason));
        return completion ? formatWaiverResult(completion, isDone(period)) : null;
      },
    }),
  );
}

/**
 * The server resolves the period and its points, because the time zone depends on the task and on
 * `user`, and an ended period keeps the points that it had.
 * @param {User} user @param {FormValues} values
 */
async function loadWaiverSummary(user, { task_key, at }) {
  const [{ warnings }, period] = await Promise.all([
    fetchAccountStatus(user),
    task_key
      ? fetchUserPeriod(user, task_key, parseInstant(at) ?? Date.now()).catch(
          recoverWithNull("task_not_found"),
        )
      : null,
  ]);
  if (!period) {
    const details = { ...describeUser(user), Task: task_key ? "No such task" : "–" };
    return { period, details: { ...details, Period: "–", Points: "–" }, warnings };
  }
  const { task, zone, missing_members } = period;
  const isOnce = task.period === "ONCE";
  const isPeriodSelected = isOnce || Boolean(at);
  const paysNothing = isPeriodSelected && isDone(period);
  const missingCount = isPeriodSelected ? missing_members.length : 0;
  return {
    period,
    details: {
      ...describeUser(user),
      Task: task.title,
      Period: isOnce
        ? formatPeriod(period)
        : at
          ? `${period.period_start} (${zone})`
          : "Enter When",
      Points: formatNumber(paysNothing ? 0 : task.points_hint),
    },
    warnings: [
      ...warnings,
      paysNothing && "This task is already done in that period, so a waiver changes nothing.",
      missingCount > 0 &&
        `This waives a whole course or bonus, although ${formatNumber(missingCount)} of its tasks ${missingCount === 1 ? "is" : "are"} not done.`,
    ],
  };
}

/** @param {UserPeriod} period */
function isDone({ task }) {
  return task.today_status === "done";
}

/**
 * Returns the unrevoked waiver with `reason` of the attempt in `period` or of a later one.
 * @param {User} user @param {UserPeriod} period @param {string} reason
 */
async function findWaiver(user, { task, period_start }, reason) {
  /** @type {Page<Completion> | null} */
  const page = await fetchPage(buildUserPath(user, "/completions"), {
    task_key: task.task_key,
  }).catch(recoverWithNull("user_not_found"));
  /** @param {Completion} completion */
  const isWaiver = (completion) =>
    completion.waived &&
    completion.reason === reason &&
    completion.revoked_at === null &&
    completion.period_start === period_start &&
    completion.attempt >= task.attempt;
  return page && findItem(page, isWaiver);
}

/** @param {Completion} completion @param {boolean} wasDone */
function formatWaiverResult(completion, wasDone) {
  const taskLabel = `${completion.task_key} (${formatPeriod(completion)})`;
  return wasDone
    ? `${taskLabel} was done already, so nothing changed.`
    : `Waived ${taskLabel}, for ${formatCount(completion.points, "point")}.`;
}
