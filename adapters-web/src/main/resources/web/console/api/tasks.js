// Reads and writes task definitions. Each domain has its own task keys, so a task is addressed by
// its key and its owner. Every write is conditional on the version that the user has seen.
import { appendQuery, buildTaskPath, getJson, sendRequest } from "./admin.js";
import { Problem, recoverWithNull } from "./problem.js";

/** @import { Task, TaskPreview } from "./types.js" */

/**
 * Without `owner_domain_id`, the shared task with `task_key`.
 * @typedef {{task_key: string, owner_domain_id?: string}} TaskRef
 */

/**
 * Returns the task that `taskKey` means in the domain `domainId`: its own, or else the shared one.
 * Returns null if the API key can see neither.
 * @param {string} taskKey @param {string | undefined} domainId
 * @returns {Promise<Task | null>}
 */
export function fetchTask(taskKey, domainId) {
  return getJson(buildTaskPath(taskKey), domainId ? { domain_id: domainId } : {}).catch(
    recoverWithNull("task_not_found"),
  );
}

/**
 * Returns the current version of `task`, or null if its owner no longer has a task with that key.
 * @param {TaskRef} task
 */
export async function fetchCurrentVersion({ task_key, owner_domain_id }) {
  const current = await fetchTask(task_key, owner_domain_id).catch(
    recoverWithNull("task_key_ambiguous"),
  );
  return current?.owner_domain_id === owner_domain_id ? current : null;
}

/**
 * Throws the Problem `precondition_failed` unless the stored task is still `baseTask`.
 * @param {TaskRef} task The new definition.
 * @param {Task | null} baseTask Null to create the task.
 * @param {string | undefined} reason
 * @returns {Promise<Task>}
 */
export function putTask(task, baseTask, reason) {
  /** @type {Record<string, string>} */
  const precondition = baseTask ? { "If-Match": baseTask.etag } : { "If-None-Match": "*" };
  const path = appendQuery(buildTaskPath(task.task_key), buildOwnerQuery(baseTask ?? task));
  return sendRequest("PUT", path, { ...task, reason }, precondition);
}

/** @param {Task} task @param {string | undefined} reason @returns {Promise<void>} */
export function deleteTask(task, reason) {
  const path = appendQuery(buildTaskPath(task.task_key), buildOwnerQuery(task));
  return sendRequest("DELETE", path, { reason }, { "If-Match": task.etag });
}

/**
 * Returns what saving `task` would change, or null if the server would reject it.
 * @param {TaskRef} task
 */
export async function previewTask(task) {
  try {
    /** @type {{tasks: TaskPreview[]}} */
    const { tasks } = await sendRequest("PUT", "tasks?dry_run=true", { tasks: [task] });
    return tasks[0] ?? null;
  } catch (error) {
    const problem = Problem.from(error);
    if (problem.isRejected) return null;
    // A dry run has no effect, so its outcome is never unknown.
    throw problem.cause ?? problem;
  }
}

/** @param {TaskRef} task @returns {Record<string, string>} */
export function buildOwnerQuery({ owner_domain_id }) {
  return owner_domain_id ? { domain_id: owner_domain_id } : {};
}
