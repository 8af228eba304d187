// The view that creates a task, or shows one for editing.
import { buildTaskPath, getJson } from "../api/admin.js";
import { fetchAllItems } from "../api/pagination.js";
import { createElement } from "../ui/dom.js";
import { omitBlankValues } from "../ui/form.js";
import { createHeading, createWarning } from "../ui/layout.js";
import { buildRouteUrl } from "../ui/navigation.js";
import { buildTaskUrl, explainCountsFrom } from "../ui/task-labels.js";
import { createDeleteButton, getReadOnlyReason } from "./task-actions.js";
import { createTaskFieldsets } from "./task-fields.js";
import { TaskForm } from "./task-form.js";

/** @import { Evaluator, Task } from "../api/types.js" */

/** @param {URLSearchParams} query */
export async function renderTaskEditorView(query) {
  const taskKey = query.get("task_key");
  const domainQuery = omitBlankValues({ domain_id: query.get("domain_id") ?? "" });
  /** @type {[Task | null, Evaluator[]]} */
  const [task, evaluators] = await Promise.all([
    taskKey ? getJson(buildTaskPath(taskKey), domainQuery) : null,
    fetchAllItems("evaluators"),
  ]);
  const readOnlyReason = getReadOnlyReason(task);
  const backLink = createElement(
    "a",
    { class: "button", href: buildRouteUrl("tasks") },
    "Back to tasks",
  );
  const content = readOnlyReason
    ? [...renderReadOnlyFields(task, evaluators, readOnlyReason), backLink]
    : [
        task?.problem && createWarning(task.problem),
        new TaskForm(task, evaluators, backLink).element,
      ];
  return [
    createHeading(
      task?.title ?? "New task",
      task && createElement("a", { href: buildTaskUrl("overview", task) }, "Completions"),
      task && !readOnlyReason && createDeleteButton(task),
    ),
    createElement(
      "div",
      { class: "card" },
      task?.owner_domain_id &&
        createElement("p", {}, `This task is owned by the domain “${task.owner_domain_id}”.`),
      !!task?.counts_from && createElement("p", {}, explainCountsFrom(task)),
      task?.completion_problem &&
        createWarning(`This task cannot be completed. ${task.completion_problem}`),
      ...content,
    ),
  ];
}

/** @param {Task | null} task @param {Evaluator[]} evaluators @param {string} reason */
function renderReadOnlyFields(task, evaluators, reason) {
  const fieldsets = createTaskFieldsets(task, evaluators);
  for (const fieldset of fieldsets) fieldset.disabled = true;
  return [createElement("p", {}, `${reason}, so it cannot be edited here.`), ...fieldsets];
}
