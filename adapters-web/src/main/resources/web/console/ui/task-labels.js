// Names tasks and their changes. A label includes the owner, because a key alone is ambiguous.
import { getKeyDomain } from "../api/current-key.js";
import { buildOwnerQuery } from "../api/tasks.js";
import { formatList, ZonedTimeFormatter } from "./format.js";
import { buildRouteUrl } from "./navigation.js";

/** @import { TaskRef } from "../api/tasks.js" */
/** @import { FieldChange, Task } from "../api/types.js" */

const INSTANT_FIELDS = ["opens_at", "closes_at"];
const NON_DEFINITION_FIELDS = [
  "etag",
  "managed_by",
  "owner_domain_id",
  "counts_from",
  "problem",
  "completion_problem",
];

/** @param {string} path @param {TaskRef} task */
export function buildTaskUrl(path, task) {
  return buildRouteUrl(path, { task_key: task.task_key, ...buildOwnerQuery(task) });
}

/** Returns `intro`, or `intro of acme` for a domain's own task. @param {TaskRef} task */
export function formatTaskName({ task_key, owner_domain_id }) {
  return owner_domain_id && !getKeyDomain() ? `${task_key} of ${owner_domain_id}` : task_key;
}

/** Returns the title and the owner, as in `“Welcome” (owned by acme)`. @param {Task} task */
export function formatTitleWithOwner({ title, owner_domain_id }) {
  return `“${title}” (${owner_domain_id ? `owned by ${owner_domain_id}` : "shared"})`;
}

/** @param {Task} task */
export function formatTaskDomains({ domains, managed_by }) {
  if (managed_by === "operator") return "Shared";
  return domains ? formatList(domains) : "All";
}

/** Returns a sentence if earlier work does not count for `task`, or else null. @param {Task} task */
export function explainCountsFrom({ counts_from }, formatter = new ZonedTimeFormatter()) {
  return counts_from
    ? `Work from before ${formatter.formatDateTime(counts_from)} does not count, because an earlier task had this key.`
    : null;
}

/** @param {Task} before @param {Task} after @returns {FieldChange[]} */
export function listFieldChanges(before, after) {
  return Object.keys({ ...before, ...after })
    .filter((field) => !NON_DEFINITION_FIELDS.includes(field))
    .map((field) => ({ field, before: before[field], after: after[field] }))
    .filter((change) => JSON.stringify(change.before) !== JSON.stringify(change.after));
}

/** Returns a line such as `points: 10 → 20`. @param {FieldChange} change */
export function formatFieldChange(change, formatter = new ZonedTimeFormatter()) {
  /** @param {unknown} value */
  const formatValue = (value) => {
    if (value === undefined) return "not set";
    return INSTANT_FIELDS.includes(change.field) && typeof value === "number"
      ? formatter.formatDateTime(value)
      : JSON.stringify(value);
  };
  const suffix = change.abridged ? " (abridged)" : "";
  return `${change.field}: ${formatValue(change.before)} → ${formatValue(change.after)}${suffix}`;
}
