// The task list view, with client-side search.
import { hasScope } from "../api/current-key.js";
import { fetchAllItems, paginateArray } from "../api/pagination.js";
import { createElement } from "../ui/dom.js";
import { createField, createForm, createInput, omitBlankValues } from "../ui/form.js";
import { formatCount, formatNumber, ZonedTimeFormatter } from "../ui/format.js";
import { createDomainFilter } from "../ui/inputs.js";
import { createBadge, createHeading, createTextWithDetail, createWarning } from "../ui/layout.js";
import { buildRouteUrl, navigateTo, updateQueryParams } from "../ui/navigation.js";
import { createTable } from "../ui/table.js";
import { buildTaskUrl, formatTaskDomains, formatTaskName } from "../ui/task-labels.js";
import { createReevaluationsCard } from "./reevaluations.js";
import { createToggleButton, getReadOnlyReason } from "./task-actions.js";

/** @import { Task } from "../api/types.js" */

const MAX_LINKED_TASKS = 20;

/** @param {URLSearchParams} query */
export async function renderTasksView(query) {
  const domainQuery = omitBlankValues({ domain_id: query.get("domain_id") ?? "" });
  /** @type {Task[]} */
  const allTasks = await fetchAllItems("tasks", domainQuery);
  const jobsCard = await createReevaluationsCard({
    filter: domainQuery,
    taskKey: query.get("search"),
  });
  const searchInput = createInput("search", query.get("search"), { type: "search" });
  const countElement = createElement("p", { class: "muted", role: "status" });
  const results = createElement("div");
  const renderResults = () => {
    const searchTerm = searchInput.value.trim().toLowerCase();
    const matchingTasks = allTasks.filter((task) =>
      `${task.task_key} ${task.title} ${task.evaluator}`.toLowerCase().includes(searchTerm),
    );
    countElement.textContent = `${searchTerm && `${formatNumber(matchingTasks.length)} of `}${formatCount(allTasks.length, "task")}`;
    results.replaceChildren(
      createTable(
        paginateArray(matchingTasks),
        COLUMNS,
        allTasks.length ? "No task matches." : "There are no tasks yet.",
      ),
    );
  };
  searchInput.addEventListener("input", renderResults);
  searchInput.addEventListener("change", () => updateQueryParams({ search: searchInput.value }));
  renderResults();
  const fields = [
    createField("Search by key, title or evaluator", searchInput),
    createDomainFilter(domainQuery),
  ];
  const filterForm = createForm(fields, "Filter", (values) =>
    navigateTo(buildRouteUrl("tasks", omitBlankValues(values))),
  );
  filterForm.className = "inline";
  return [
    createHeading(
      "Tasks",
      hasScope("admin") &&
        createElement(
          "a",
          { class: "button primary", href: buildRouteUrl("tasks/edit") },
          "New task",
        ),
    ),
    ...renderCompletionWarning(allTasks),
    jobsCard,
    createElement("div", { class: "card" }, filterForm, countElement, results),
  ];
}

/**
 * Links the tasks that have a `completion_problem`, whose rows may be on a later page.
 * @param {Task[]} allTasks
 */
function renderCompletionWarning(allTasks) {
  const tasks = allTasks.filter((task) => task.completion_problem);
  if (tasks.length === 0) return [];
  const links = tasks
    .slice(0, MAX_LINKED_TASKS)
    .flatMap((task, index) => [
      index > 0 ? ", " : "",
      renderEditorLink(task, formatTaskName(task)),
    ]);
  const summary = `${formatCount(tasks.length, "task")} cannot be completed: `;
  return [createWarning(summary, ...links, tasks.length > MAX_LINKED_TASKS && ", …")];
}

/** @param {Task} task @param {string} text */
function renderEditorLink(task, text) {
  return createElement("a", { href: buildTaskUrl("tasks/edit", task) }, text);
}

/** @type {Record<string, (task: Task) => Node | string>} */
const COLUMNS = {
  Task: (task) => createTextWithDetail(renderEditorLink(task, task.title), task.task_key),
  Domains: (task) => createTextWithDetail(formatTaskDomains(task), task.owner_domain_id && "Owner"),
  Evaluator: (task) => task.evaluator,
  Period: (task) => task.period,
  Points: (task) => formatNumber(task.points),
  State: ({ enabled, problem, completion_problem, opens_at = 0, closes_at = Infinity }) => {
    if (problem)
      return createTextWithDetail(
        createBadge(enabled ? "Cannot run" : "Disabled", "warning"),
        problem,
      );
    if (!enabled) return createBadge("Disabled", "plain");
    if (closes_at <= Date.now())
      return createTextWithDetail(
        createBadge("Closed", "plain"),
        new ZonedTimeFormatter().formatDateTime(closes_at),
      );
    if (completion_problem)
      return createTextWithDetail(createBadge("Unachievable", "warning"), completion_problem);
    if (opens_at > Date.now())
      return createTextWithDetail(
        createBadge("Not open yet", "plain"),
        new ZonedTimeFormatter().formatDateTime(opens_at),
      );
    return createBadge("Enabled", "success");
  },
  Users: (task) => {
    const href = buildTaskUrl("tasks/progress", task);
    return createElement(
      "a",
      { href, "aria-label": `Progress of ${formatTaskName(task)}` },
      "Progress",
    );
  },
  Action: (task) => {
    const readOnlyReason = getReadOnlyReason(task);
    if (readOnlyReason && !(task.problem && task.managed_by === "file" && hasScope("admin")))
      return createElement("span", { class: "muted" }, readOnlyReason);
    return createToggleButton(task);
  },
};
