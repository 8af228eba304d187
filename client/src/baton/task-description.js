// Derives the sentences about a saved task.

/** @import { DisplayState, Task, UserTasks } from "./element-types.js" */
/** @import { MessageFormatter } from "./messages.js" */
import { describeAmount } from "./amount.js";
import { getTaskState } from "./display-state.js";
import { MAX_NAMED_TASKS } from "./task-queries.js";

/** @param {MessageFormatter} formatter @param {Task} task @param {UserTasks} data */
export function describeTask(formatter, task, { tasksByKey, upcomingKeys }) {
  const displayState = getTaskState(task, upcomingKeys.has(task.task_key));
  const [state, reason] = displayState;
  const points = task.points ?? 0;
  const amount = describeAmount(formatter, task.progress, state === "done", { points });
  const prerequisites = state === "locked" && formatPrerequisites(formatter, task, tasksByKey);
  const values = {
    ...amount.values,
    tasks: prerequisites,
    date: state === "upcoming" && formatter.formatDateTime(task.opens_at ?? 0),
  };
  return {
    displayState,
    status: formatter.formatMessage(state, values, prerequisites ? "locked-by" : reason),
    // The target of a waived or imported task was not measured here.
    amount: task.waived || task.imported ? { ...amount, text: "" } : amount,
  };
}

/**
 * Returns the title from `meta.titles` for the formatter's locale, or else `title`.
 * @param {MessageFormatter} formatter @param {Task} task @returns {string}
 */
export function getTitle(formatter, { meta, title }) {
  const titles = formatter.languageTags.map((tag) => Object(meta.titles)[tag]);
  return titles.find((text) => text && typeof text === "string") ?? title;
}

/** @param {MessageFormatter} formatter @param {Task} task */
export const formatQuotedTitle = (formatter, task) =>
  formatter.formatMessage("task-title", { title: getTitle(formatter, task) });

/**
 * Returns the sentences about the task's earlier attempts, validity, budget and closing date.
 * @param {MessageFormatter} formatter @param {Task} task @param {DisplayState} displayState
 */
export function listNotes(formatter, task, [state]) {
  const { valid_until, renews_at, closes_at, completion_count, completions_left } = task;
  const isPossible = state !== "done" && state !== "error";
  /** @param {string} name @param {Record<string, unknown>} [values] */
  const formatNote = (name, values) => formatter.formatMessage(`note-${name}`, values);
  /** @param {string} name @param {number} epochMs */
  const formatDateNote = (name, epochMs) =>
    formatNote(name, { date: formatter.formatDateTime(epochMs) });
  const validity = task.completion_expired ? "expired" : state === "todo" ? "renewable" : "valid";
  const isRepeated = (task.max_completions_per_user ?? 1) > 1 && completion_count > 0;
  return [
    task.waived && formatNote("waived"),
    task.imported && formatNote("imported"),
    task.completion_revoked && formatNote("revoked"),
    isPossible && task.unpaid_retake && formatNote("retake"),
    isRepeated && formatNote("repeats", { count: completion_count }),
    valid_until && formatDateNote(validity, valid_until),
    state === "done" &&
      renews_at &&
      renews_at !== valid_until &&
      formatDateNote("renews", renews_at),
    isPossible && completions_left && formatNote("budget", { count: completions_left }),
    isPossible && closes_at && formatDateNote("closes", closes_at),
  ].filter((note) => typeof note === "string");
}

/**
 * Returns "" if no prerequisite has a known title.
 * @param {MessageFormatter} formatter @param {Task} task @param {Map<string, Task>} tasksByKey
 */
function formatPrerequisites(formatter, { locked_by }, tasksByKey) {
  const titles = locked_by
    .slice(0, MAX_NAMED_TASKS)
    .flatMap((key) => tasksByKey.get(key) ?? [])
    .map((prerequisite) => formatQuotedTitle(formatter, prerequisite));
  const count = locked_by.length - titles.length;
  if (titles.length && count) titles.push(formatter.formatMessage("task-more", { count }));
  return formatter.formatList(titles);
}
