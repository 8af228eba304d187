// Fetches the server's facts about one user's task period, from which the timeline's reasons follow.
import { buildUserPath, getJson } from "../api/admin.js";
import { fetchAllItems, fetchPage } from "../api/pagination.js";
import { recoverWithNull } from "../api/problem.js";
import { fetchTask } from "../api/tasks.js";
import { fetchUserPeriod } from "../api/users.js";
import { groupSpans, insertGaps } from "../charts/span-groups.js";
import { MAX_LISTED_ITEMS } from "../ui/format.js";

/** @import { Page } from "../api/pagination.js" */
/** @import { Calendar, Span, Task, TaskProgress, User, UserPeriod } from "../api/types.js" */
/** @import { SpanGroup } from "../charts/span-groups.js" */

/**
 * @typedef {object} ProgressContext
 * @property {TaskProgress} taskProgress
 * @property {Task | null} task Null if it was withdrawn from the user's domain.
 * @property {SpanGroup[]} spanGroups
 * @property {Span[]} spans Oldest first.
 * @property {number | null} horizon
 * @property {Blockers} blockers
 */

/**
 * What prevents a completion. Each list has task titles.
 * @typedef {{unmetPrerequisites: string[], missingMembers: string[], competingTasks: string[],
 *   isBudgetSpent: boolean}} Blockers
 */

/** @type {Blockers} */
const NO_BLOCKERS = {
  unmetPrerequisites: [],
  missingMembers: [],
  competingTasks: [],
  isBudgetSpent: false,
};

/** Limits the search for competing tasks to the user's newest 2,000 spans. */
const MAX_SPAN_PAGES = 4;

/** @param {User} user @param {TaskProgress} taskProgress @returns {Promise<ProgressContext>} */
export async function fetchProgressContext(user, taskProgress) {
  const { task_key, period_start } = taskProgress;
  /** @type {[Span[], Task | null, Calendar]} */
  const [savedSpans, task, { horizon }] = await Promise.all([
    fetchAllItems(buildUserPath(user, "/spans"), { task_key, period_start }),
    fetchTask(task_key, user.domain_id),
    getJson("calendar"),
  ]);
  const spanGroups = groupSpans(savedSpans);
  const spans = spanGroups.flatMap((spanGroup) => spanGroup.spans);
  const blockers =
    task && !taskProgress.completed_at
      ? await fetchBlockers(user, taskProgress, task, spans)
      : NO_BLOCKERS;
  return { taskProgress, task, spanGroups, spans, horizon, blockers };
}

/** Returns the present, or the last instant of an ended period. @param {TaskProgress} taskProgress */
export function getLatestInstantInPeriod({ resets_at }) {
  return Math.min(Date.now(), (resets_at ?? Infinity) - 1);
}

/**
 * @param {User} user @param {TaskProgress} taskProgress @param {Task} task @param {Span[]} spans
 * @returns {Promise<Blockers>}
 */
async function fetchBlockers(user, taskProgress, task, spans) {
  /** @type {[UserPeriod | null, string[]]} */
  const [period, competingTasks] = await Promise.all([
    fetchUserPeriod(user, task.task_key, getLatestInstantInPeriod(taskProgress)).catch(
      recoverWithNull("task_not_found"),
    ),
    fetchCompetingTitles(user, task, spans),
  ]);
  // The periods differ if the browser's clock is behind the server's.
  if (period?.period_start !== taskProgress.period_start) return { ...NO_BLOCKERS, competingTasks };
  const [unmetPrerequisites, missingMembers] = await Promise.all([
    fetchTitles(user, period.task.locked_by),
    fetchTitles(user, period.missing_members),
  ]);
  const isBudgetSpent = period.task.completions_left === 0;
  return { unmetPrerequisites, missingMembers, competingTasks, isBudgetSpent };
}

/**
 * Replaces each key that a message can list with its task's title.
 * @param {User} user @param {string[]} taskKeys
 */
function fetchTitles(user, taskKeys) {
  return Promise.all(
    taskKeys.map(async (key, index) =>
      index < MAX_LISTED_ITEMS ? ((await fetchTask(key, user.domain_id))?.title ?? key) : key,
    ),
  );
}

/**
 * Returns the titles of the other tasks in the exclusive group of `task` that were credited during
 * a gap between `spans`.
 * @param {User} user @param {Task} task @param {Span[]} spans
 */
async function fetchCompetingTitles(user, task, spans) {
  const bounds = { from: spans[0]?.from ?? 0, to: spans.at(-1)?.to ?? 0 };
  const gaps = insertGaps(spans, bounds).filter(({ span }) => !span);
  if (!task.exclusive || gaps.length === 0) return [];
  const taskKeys = (await fetchSpansSince(user, bounds.from))
    .filter((span) => gaps.some((gap) => span.from < gap.to && gap.from < span.to))
    .map((span) => span.task_key);
  const otherTasks = await Promise.all(
    [...new Set(taskKeys)].map((key) => fetchTask(key, user.domain_id)),
  );
  return otherTasks.flatMap((other) =>
    other && other.exclusive === task.exclusive ? [other.title] : [],
  );
}

/** Returns the user's spans of all tasks, back to `instant`. @param {User} user @param {number} instant */
async function fetchSpansSince(user, instant) {
  /** @type {Page<Span>} Newest first. */
  let page = await fetchPage(buildUserPath(user, "/spans"), { limit: "500" });
  const spans = [...page.items];
  for (let pageCount = 1; pageCount < MAX_SPAN_PAGES; pageCount++) {
    if (!page.next || (spans.at(-1)?.from ?? 0) < instant) break;
    page = await page.next();
    spans.push(...page.items);
  }
  return spans;
}
