// Buttons that enable, disable or delete a task, each after confirmation.
import { hasScope } from "../api/current-key.js";
import { Problem } from "../api/problem.js";
import { deleteTask, fetchCurrentVersion, putTask } from "../api/tasks.js";
import { openConfirmDialog } from "../ui/confirm-dialog.js";
import { createButton } from "../ui/dom.js";
import { omitBlankValues } from "../ui/form.js";
import { formatNumber } from "../ui/format.js";
import { createOptionalReasonField } from "../ui/inputs.js";
import { buildRouteUrl } from "../ui/navigation.js";
import {
  formatFieldChange,
  formatTaskDomains,
  formatTaskName,
  listFieldChanges,
} from "../ui/task-labels.js";

/** @import { Task } from "../api/types.js" */

/** @param {Task | null} task Null for a new task. */
export function getReadOnlyReason(task) {
  if (!hasScope("admin")) return "Needs an admin key";
  if (task?.managed_by === "operator") return "Shared with other domains";
  return task?.managed_by === "file" && "Set in the tasks file";
}

/** @param {Task} task */
export function createToggleButton(task) {
  const label = task.enabled ? "Disable" : "Enable";
  return createButton(label, () => confirmToggle(task, label), {
    "aria-label": `${label} ${formatTaskName(task)}`,
  });
}

/** @param {Task} task */
export function createDeleteButton(task) {
  return createButton("Delete task", () => confirmDeletion(task), { class: "destructive" });
}

/** @param {Task} displayedTask @param {string} confirmLabel */
function confirmToggle(displayedTask, confirmLabel) {
  const enabled = !displayedTask.enabled;
  const notice = `${confirmLabel}d ${formatTaskName(displayedTask)}.`;
  return openConfirmDialog(
    {
      title: `${confirmLabel} ${formatTaskName(displayedTask)}?`,
      description: enabled
        ? "Users can work on it again, and those who already meet it in an open period are paid."
        : "Nobody can start it and it pays nothing. Saved time and past awards are kept.",
      loadSummary: () => loadTaskSummary(displayedTask),
      fields: [createOptionalReasonField()],
      confirmLabel,
    },
    (values, { task }) => {
      const toggledTask = { ...task, enabled };
      return {
        send: () => putTask(toggledTask, task, omitBlankValues(values).reason).then(() => notice),
        verify: async () =>
          (await fetchCurrentVersion(task))?.enabled === enabled ? notice : null,
      };
    },
  );
}

/** @param {Task} displayedTask */
function confirmDeletion(displayedTask) {
  const notice = `Deleted ${formatTaskName(displayedTask)}.`;
  return openConfirmDialog(
    {
      title: `Delete ${formatTaskName(displayedTask)}?`,
      description:
        "Users lose their unfinished progress on it. Completions, receipts and ledgers are kept. A new task with the same key starts afresh, and pays again for new work. This cannot be undone.",
      loadSummary: () => loadTaskSummary(displayedTask),
      fields: [createOptionalReasonField()],
      confirmLabel: "Delete",
      isDestructive: true,
      successUrl: buildRouteUrl("tasks"),
    },
    (values, { task }) => ({
      send: () => deleteTask(task, omitBlankValues(values).reason).then(() => notice),
      verify: async () => ((await fetchCurrentVersion(task)) ? null : notice),
    }),
  );
}

/**
 * Summarizes the current version of `displayedTask`, with a warning that lists the differences.
 * @param {Task} displayedTask
 */
async function loadTaskSummary(displayedTask) {
  const task = await fetchCurrentVersion(displayedTask);
  if (!task) {
    const detail = `${formatTaskName(displayedTask)} was deleted or has another owner now. Reload the page.`;
    throw new Problem({ code: "task_not_found", detail });
  }
  const changes = listFieldChanges(displayedTask, task).map((change) => formatFieldChange(change));
  return {
    task,
    details: {
      Task: task.title,
      Domains: formatTaskDomains(task),
      Points: formatNumber(task.points),
    },
    warnings: [
      changes.length > 0 &&
        `The task was changed after this page was loaded. ${changes.join("; ")}`,
    ],
  };
}
