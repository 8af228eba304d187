// Completions per day for one task, the re-evaluation jobs, and the webhooks that are failing.
import { buildTaskPath, getJson } from "../api/admin.js";
import { hasScope } from "../api/current-key.js";
import { fetchPage } from "../api/pagination.js";
import { Problem } from "../api/problem.js";
import { buildOwnerQuery, fetchTask } from "../api/tasks.js";
import { renderDailyChart } from "../charts/daily-chart.js";
import { createElement } from "../ui/dom.js";
import { createField, createForm, createSelect, omitBlankValues } from "../ui/form.js";
import { createDomainFilter, createTaskField } from "../ui/inputs.js";
import { createCard, createEmptyState, createHeading } from "../ui/layout.js";
import { buildRouteUrl, navigateTo } from "../ui/navigation.js";
import { formatTitleWithOwner } from "../ui/task-labels.js";
import { createReevaluationsCard } from "./reevaluations.js";
import { renderFailingWebhooks } from "./webhooks.js";

/** @import { Page } from "../api/pagination.js" */
/** @import { DailyCompletionCount, WebhookDelivery, WebhookEndpoint, ListResponse, Task } from "../api/types.js" */

/** @param {URLSearchParams} query */
export async function renderOverviewView(query) {
  const domainQuery = omitBlankValues({ domain_id: query.get("domain_id") ?? "" });
  /** @type {[ListResponse<Task>, Page<WebhookDelivery>, ListResponse<WebhookEndpoint>, HTMLElement]} */
  const [tasks, failures, endpoints, jobsCard] = await Promise.all([
    getJson("tasks", { ...domainQuery, limit: "1" }),
    fetchPage("webhooks/failures", domainQuery),
    getJson("webhooks/endpoints"),
    createReevaluationsCard({ filter: domainQuery, showHistory: true }),
  ]);
  const defaultTask = query.has("task_key") ? undefined : tasks.items[0];
  const taskKey = query.get("task_key") ?? defaultTask?.task_key;
  const chartDomainQuery = { ...(defaultTask && buildOwnerQuery(defaultTask)), ...domainQuery };
  const chart = taskKey
    ? await renderCompletionsChart(taskKey, query.get("days") ?? "30", chartDomainQuery)
    : [
        createEmptyState(
          `There are no tasks yet.${hasScope("admin") ? " Create the first under Tasks." : ""}`,
        ),
      ];
  return [
    createHeading("Overview"),
    createCard("Completions per day", ...chart),
    jobsCard,
    createCard("Failing webhooks", renderFailingWebhooks(failures, endpoints.items)),
  ];
}

/** @param {string} task_key @param {string} days @param {Record<string, string>} domainQuery */
async function renderCompletionsChart(task_key, days, domainQuery) {
  const fields = [
    createTaskField(task_key, { required: true }),
    createDomainFilter(domainQuery),
    createField("Days", createSelect("days", ["7", "30", "90", "365"], days)),
  ];
  const filterForm = createForm(fields, "Show", (values) =>
    navigateTo(buildRouteUrl("overview", omitBlankValues(values))),
  );
  filterForm.className = "inline";
  try {
    /** @type {ListResponse<DailyCompletionCount>} */
    const dailyCounts = await getJson(`${buildTaskPath(task_key)}/completions-per-day`, {
      days,
      ...domainQuery,
    });
    const task = await fetchTask(task_key, domainQuery.domain_id);
    const note =
      "A completion counts on the date that it was earned, in the task's zone, or in the user's if the task follows that. Revoked and imported completions are not counted. Users who have been erased are still counted here, but are in no export.";
    return [
      filterForm,
      task && createElement("h3", {}, formatTitleWithOwner(task)),
      renderDailyChart(task_key, dailyCounts.items),
      createElement("p", { class: "muted" }, note),
    ];
  } catch (error) {
    return [
      filterForm,
      createElement("p", { class: "error", role: "alert" }, Problem.from(error).message),
    ];
  }
}
