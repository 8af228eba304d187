// The task progress view: the users who have started a task, and their completion status.
import { buildTaskPath } from "../api/admin.js";
import { fetchPage } from "../api/pagination.js";
import { buildOwnerQuery, fetchTask } from "../api/tasks.js";
import { createButton, createElement } from "../ui/dom.js";
import {
  createField,
  createForm,
  createInput,
  createSelect,
  getFormValues,
  omitBlankValues,
} from "../ui/form.js";
import { formatPeriod, ZonedTimeFormatter } from "../ui/format.js";
import { createDomainFilter } from "../ui/inputs.js";
import { createHeading, createWarning, renderEarnedAt, renderUserLink } from "../ui/layout.js";
import { buildRouteUrl, navigateTo } from "../ui/navigation.js";
import { renderProgressBar, renderProgressState } from "../ui/progress.js";
import { createTable } from "../ui/table.js";
import { formatTitleWithOwner } from "../ui/task-labels.js";
import { downloadExport } from "./exports.js";
import { createReevaluationsCard } from "./reevaluations.js";

/** @import { ProgressRow } from "../api/types.js" */

const EXPIRING_WINDOW_MS = 30 * 86_400_000;
const STATUS_LABELS = { "": "Any", todo: "Not done", done: "Done" };
const VALIDITY_LABELS = { "": "Any", expired: "Expired", expiring: "Expires within 30 days" };

/** @param {URLSearchParams} query */
export async function renderTaskProgressView(query) {
  const { task_key = "", ...queryValues } = Object.fromEntries(query);
  const { validity } = queryValues;
  const filter = buildApiFilter(queryValues);
  // The task is null if it was withdrawn from the domain, or deleted.
  const task = await fetchTask(task_key, filter.domain_id);
  // The owner identifies the task, so it is not a filter that the form can change.
  const taskQuery = { task_key, ...(task && buildOwnerQuery(task)) };
  /** @returns {Promise<import("../api/pagination.js").Page<ProgressRow>>} */
  const fetchRows = () => fetchPage(`${buildTaskPath(task_key)}/progress`, filter);
  const emptyMessage = Object.keys(filter).some((name) => !(name in taskQuery))
    ? "Nobody matches."
    : "Nobody has begun.";
  const tableCard = createElement("div", { class: "card" });
  const renderRows = async () =>
    tableCard.replaceChildren(
      createTable(await fetchRows(), createColumns(task_key, task?.evaluator), emptyMessage),
    );
  // Fetch the jobs first, so a job that finishes while the rows load still triggers a re-render.
  const jobsCard = await createReevaluationsCard({
    taskKey: task_key,
    ownerDomainId: task?.owner_domain_id ?? null,
    onJobDone: renderRows,
  });
  await renderRows();
  const statusElement = createElement("p", { role: "status" });
  const fields = [
    !task?.owner_domain_id && createDomainFilter(filter),
    createField("Status", createLabelledSelect("status", STATUS_LABELS, filter.status)),
    !!(task?.valid_for_days || validity) &&
      createField("Validity", createLabelledSelect("validity", VALIDITY_LABELS, validity)),
    task?.period !== "ONCE" &&
      createField(
        "A day in the period",
        createInput("period_start", filter.period_start, { type: "date" }),
      ),
  ];
  const filterForm = createForm(fields, "Filter", (values) =>
    navigateTo(buildRouteUrl("tasks/progress", { ...taskQuery, ...values })),
  );
  filterForm.className = "inline card";
  const downloadCsv = () =>
    downloadExport(
      "progress.csv",
      { ...taskQuery, ...buildApiFilter(getFormValues(filterForm)) },
      statusElement,
    );
  const withdrawnMessage =
    "This task was withdrawn from the domain, or deleted. Its completions are kept.";
  return [
    createHeading(
      `Progress: ${task?.title ?? task_key}`,
      createButton("Download CSV", downloadCsv),
    ),
    statusElement,
    task
      ? createElement("p", { class: "muted" }, `${task_key}: ${formatTitleWithOwner(task)}`)
      : createWarning(withdrawnMessage),
    jobsCard,
    filterForm,
    tableCard,
  ];
}

/** @param {Record<string, string>} values @returns {Record<string, string>} */
function buildApiFilter({ validity, ...otherValues }) {
  return { ...omitBlankValues(otherValues), ...buildExpiryFilter(validity) };
}

/**
 * Converts `validity` to bounds on `valid_until`. The URL keeps the name instead of the bounds, so
 * a bookmark stays relative to the current time.
 * @param {string | undefined} validity @returns {Record<string, string>}
 */
function buildExpiryFilter(validity) {
  // A completion is expired at `valid_until`, and `expires_to` is exclusive.
  const boundary = Date.now() + 1;
  const formatBound = (offsetMs = 0) => new Date(boundary + offsetMs).toISOString();
  if (validity === "expired") return { expires_to: formatBound() };
  if (validity !== "expiring") return {};
  return { expires_from: formatBound(), expires_to: formatBound(EXPIRING_WINDOW_MS) };
}

/**
 * @param {string} name @param {Record<string, string>} labels Keyed by option value.
 * @param {string} [selectedValue]
 */
function createLabelledSelect(name, labels, selectedValue) {
  const select = createSelect(name, []);
  for (const [value, label] of Object.entries(labels)) {
    select.append(new Option(label, value, false, value === selectedValue));
  }
  return select;
}

/**
 * @param {string} task_key @param {string | undefined} evaluator
 * @returns {Record<string, (row: ProgressRow) => Node | string>}
 */
function createColumns(task_key, evaluator) {
  const formatter = new ZonedTimeFormatter();
  return {
    User: (row) => renderUserLink(row, { task_key, period_start: row.period_start }),
    Domain: (row) => row.domain_id,
    Period: formatPeriod,
    Progress: (row) => renderProgressBar(row, evaluator),
    State: (row) => renderProgressState(row, formatter),
    [`Earned (${formatter.zone})`]: (row) => renderEarnedAt(row, formatter),
  };
}
