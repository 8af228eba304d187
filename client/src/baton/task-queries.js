/** @import { Certificate, Task, TaskIndex, UserTasks } from "./element-types.js" */
/** @import { UserApi } from "./user-api.js" */
import { ApiError } from "./user-api.js";

/** How many prerequisites a locked task names. */
export const MAX_NAMED_TASKS = 3;
const TASK_PAGE_SIZE = 500;
/** This many receipts count as one request against the user's rate limit. */
const COMPLETION_PAGE_SIZE = 5;

/**
 * Loads one task, and what is needed to describe it.
 * @param {UserApi} api @param {string} key @param {UserTasks} [previous] The last result.
 * @returns {Promise<UserTasks>}
 */
export async function loadTask(api, key, previous) {
  const [task, { identityClaims }] = await Promise.all([
    fetchTask(api, key),
    previous ?? fetchAccount(api),
  ]);
  // A total follows the trackers of its members, which only the list gives at any depth.
  const result = indexTasks(task.evaluator === "total" ? await listTasks(api) : []);
  addUnlistedTask(result, task);
  await addPrerequisites(api, result, [task]);
  return { ...result, tasks: [task], identityClaims };
}

/**
 * Loads the tasks that `filter` selects, their certificates, and the balance.
 * @param {UserApi} api @param {{period: string, course: string, includesUpcoming: boolean}} filter
 * @param {UserTasks} [previous] The same user's last result, whose certificates are reused.
 * @returns {Promise<UserTasks>}
 */
export async function loadTaskCentre(api, { period, course, includesUpcoming }, previous) {
  const [listed, account] = await Promise.all([listTasks(api), fetchAccount(api)]);
  const result = indexTasks(listed);
  const { tasksByKey, upcomingKeys } = result;
  if (course && !tasksByKey.has(course)) addUnlistedTask(result, await fetchTask(api, course));
  const courseKeys = course ? findTaskTree(course, tasksByKey) : undefined;
  const tasks = [...tasksByKey.values()].filter(
    ({ task_key, period: taskPeriod }) =>
      (!period || taskPeriod === period) &&
      (courseKeys?.has(task_key) ?? (includesUpcoming || !upcomingKeys.has(task_key))),
  );
  const [certificates] = await Promise.all([
    loadCertificates(api, tasks, previous?.certificates),
    addPrerequisites(api, result, tasks),
  ]);
  return { ...result, ...account, tasks, certificates };
}

/**
 * Returns `key` and the keys of its members at any depth.
 * @param {string} key @param {Map<string, Task>} tasksByKey
 */
export function findTaskTree(key, tasksByKey) {
  const keys = new Set([key]);
  // The iteration also visits the keys that it adds.
  for (const parentKey of keys) {
    const members = tasksByKey.get(parentKey)?.of;
    if (Array.isArray(members)) for (const member of members) keys.add(member);
  }
  return keys;
}

/** @param {string} key */
export const getTaskPath = (key) => `tasks/${encodeURIComponent(key)}`;

/** @param {UserApi} api @param {string} key @returns {Promise<Task>} */
const fetchTask = (api, key) => api.sendRequest(getTaskPath(key));

/** @param {UserApi} api @returns {Promise<{balance: number, identityClaims: string[]}>} */
async function fetchAccount(api) {
  const { balance, identity_claims = [] } = await api.sendRequest("points");
  return { balance, identityClaims: identity_claims };
}

/** Returns every open or upcoming task. @param {UserApi} api */
async function listTasks(api) {
  const query = new URLSearchParams({ upcoming: "true", limit: `${TASK_PAGE_SIZE}` });
  /** @type {Task[]} */
  const tasks = [];
  for (;;) {
    const { items, next_cursor } = await api.sendRequest(`tasks?${query}`);
    tasks.push(...items);
    if (!next_cursor) return tasks;
    query.set("cursor", next_cursor);
  }
}

/** @param {Task[]} listed @returns {TaskIndex} */
function indexTasks(listed) {
  // The list has no closed task, so one that is not open is upcoming, or has spent its budget.
  const upcoming = listed.filter((task) => !task.open && task.completions_left !== 0);
  return {
    tasksByKey: new Map(listed.map((task) => [task.task_key, task])),
    upcomingKeys: new Set(upcoming.map((task) => task.task_key)),
  };
}

/** @param {TaskIndex} result @param {Task} task */
function addUnlistedTask({ tasksByKey, upcomingKeys }, task) {
  tasksByKey.set(task.task_key, task);
  if (!task.open && (task.opens_at ?? 0) > Date.now()) upcomingKeys.add(task.task_key);
}

/**
 * Loads the prerequisites that `tasks` name and `result` lacks, such as those that have closed.
 * @param {UserApi} api @param {TaskIndex} result @param {Task[]} tasks
 */
async function addPrerequisites(api, result, tasks) {
  const keys = new Set(tasks.flatMap((task) => task.locked_by.slice(0, MAX_NAMED_TASKS)));
  const missingKeys = [...keys].filter((key) => !result.tasksByKey.has(key));
  await Promise.all(
    missingKeys.map(async (key) => {
      try {
        addUnlistedTask(result, await fetchTask(api, key));
      } catch (error) {
        // A prerequisite may not exist in the user's tenant, or may be unable to run.
        if (!(error instanceof ApiError && [404, 409].includes(error.failure.status ?? 0)))
          throw error;
      }
    }),
  );
}

/** Returns true if `task` offers a certificate, and has a completion that is valid. @param {Task} task */
function hasCertificate(task) {
  const isCourse = Array.isArray(task.of) && ["ONCE", "YEARLY"].includes(task.period);
  const isOffered = task.meta.certificate ?? (isCourse || task.valid_until !== null);
  return isOffered === true && task.completion_count > 0 && !task.completion_expired;
}

/** @param {UserApi} api @param {Task[]} tasks @param {Map<string, Certificate>} [cached] */
async function loadCertificates(api, tasks, cached) {
  /** @type {Map<string, Certificate>} */
  const certificates = new Map();
  await Promise.all(
    tasks.filter(hasCertificate).map(async (task) => {
      const cacheKey = `${task.period_start} ${task.attempt} ${task.completion_count}`;
      const previous = cached?.get(task.task_key);
      const certificate =
        previous?.cacheKey === cacheKey ? previous : await fetchCertificate(api, task, cacheKey);
      if (certificate) certificates.set(task.task_key, certificate);
    }),
  );
  return certificates;
}

/**
 * Finds the completion that `task` describes. It need not be the newest, because an import can add
 * older history later.
 * @param {UserApi} api @param {Task} task @param {string} cacheKey
 * @returns {Promise<Certificate | undefined>}
 */
async function fetchCertificate(api, task, cacheKey) {
  const query = new URLSearchParams({ task_key: task.task_key, limit: `${COMPLETION_PAGE_SIZE}` });
  for (;;) {
    const { items, next_cursor } = await api.sendRequest(`completions?${query}`);
    for (const completion of items) {
      const { period_start, attempt, valid_until, receipt } = completion;
      const isCurrent =
        task.today_status === "done" ? attempt === task.attempt : valid_until === task.valid_until;
      if (period_start !== task.period_start || !isCurrent) continue;
      const { waived, waived_count, imported, imported_count } = completion;
      const isEarned = !(waived || waived_count || imported || imported_count);
      return { url: `${api.serverUrl}/verify#${receipt}`, isEarned, cacheKey };
    }
    if (!next_cursor) return undefined;
    query.set("cursor", next_cursor);
  }
}
