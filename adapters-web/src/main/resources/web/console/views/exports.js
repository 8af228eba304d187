// The exports view, and the CSV download shared with other views.
import { fetchFile, getJson } from "../api/admin.js";
import { Problem } from "../api/problem.js";
import { fetchTask } from "../api/tasks.js";
import { createElement } from "../ui/dom.js";
import { createField, createForm, createInput, createSelect, omitBlankValues } from "../ui/form.js";
import { formatCount } from "../ui/format.js";
import { createDomainFilter, createTaskField } from "../ui/inputs.js";
import { createHeading } from "../ui/layout.js";
import { formatTitleWithOwner } from "../ui/task-labels.js";
import { findDomainProblem } from "./domain-check.js";

/** Delay before an object URL is revoked; long enough for the browser to save a large file. */
const OBJECT_URL_LIFETIME_MS = 60_000;

/** Exceeds the length of every header row. */
const MAX_HEADER_BYTES = 1024;

export async function renderExportsView() {
  /** @type {import("../api/types.js").Calendar} */
  const { zone } = await getJson("calendar");
  const statusElement = createElement("p", { role: "status" });
  const fileSelect = createSelect("file", [
    "completions.csv",
    "time.csv",
    "hours.csv",
    "ledger.csv",
    "checks.csv",
    "progress.csv",
    "actions.csv",
  ]);
  const dateRangeFields = createElement(
    "div",
    { class: "fields" },
    createField(
      "First day",
      createInput("from", "", { type: "date" }),
      `In Baton's zone, ${zone}. Empty for no limit.`,
    ),
    createField("Last day", createInput("to", "", { type: "date" }), "This day is included."),
  );
  const earnedRangeFields = createElement(
    "div",
    { class: "fields" },
    createField(
      "Earned from",
      createInput("earned_from", "", { type: "date" }),
      `By when the work was done, in Baton's zone, ${zone}. First day and Last day go by when the completion was recorded.`,
    ),
    createField(
      "Earned up to",
      createInput("earned_to", "", { type: "date" }),
      "This day is included.",
    ),
  );
  const expiryRangeFields = createElement(
    "div",
    { class: "fields" },
    createField(
      "Expires from",
      createInput("expires_from", "", { type: "date" }),
      `By when the user's validity ends, in Baton's zone, ${zone}. Empty for no limit.`,
    ),
    createField(
      "Expires up to",
      createInput("expires_to", "", { type: "date" }),
      "This day is included.",
    ),
  );
  const fileField = createField(
    "File",
    fileSelect,
    "A row for each completion, credited span, user with their measured and imported time, change of points, presence check, task that a user has begun, or action of a key.",
  );
  const taskField = createTaskField("", {
    required: false,
    help: "Empty for every task. For a domain's own task, also enter the domain.",
  });
  const domainField = createDomainFilter({});
  const fields = createElement("div", { class: "fields" }, fileField);
  const renderFilterFields = () => {
    const file = fileSelect.value;
    const filterFields = [
      file !== "hours.csv" && taskField,
      domainField,
      file === "progress.csv" ? expiryRangeFields : dateRangeFields,
      file === "completions.csv" && earnedRangeFields,
    ];
    // `fileField` stays in the document, so that it keeps the focus.
    while (fileField.nextSibling) fileField.nextSibling.remove();
    fields.append(...filterFields.filter((field) => field !== false));
  };
  fileSelect.addEventListener("change", renderFilterFields);
  renderFilterFields();
  const exportForm = createForm([fields], "Download", ({ file: exportName = "", ...filter }) =>
    downloadExport(exportName, omitBlankValues(filter), statusElement),
  );
  return [
    createHeading("Exports"),
    createElement("div", { class: "card" }, exportForm, statusElement),
  ];
}

/**
 * @param {string} exportName
 * @param {Record<string, string>} filter
 * @param {HTMLElement} statusElement
 */
export async function downloadExport(exportName, filter, statusElement) {
  statusElement.replaceChildren();
  const detail = await findDomainProblem(filter.domain_id);
  if (detail) throw new Problem({ code: "domain_without_data", field: "domain_id", detail });
  // The audit log is filtered by the key alone, so its rows can be of several tasks.
  const task =
    filter.task_key && exportName !== "actions.csv"
      ? await fetchTask(filter.task_key, filter.domain_id)
      : null;
  statusElement.textContent = `Fetching ${exportName}. It is saved once all of it has arrived.`;
  const blob = await fetchFile(`exports/${exportName}`, filter).finally(() =>
    statusElement.replaceChildren(),
  );
  const fileName = buildFileName(exportName, filter);
  const link = createElement("a", { href: URL.createObjectURL(blob), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), OBJECT_URL_LIFETIME_MS);
  const result = (await hasRows(blob))
    ? `${fileName} is complete: ${formatCount(blob.size, "byte")}.`
    : `${fileName} has no rows: nothing matches the filter.`;
  statusElement.textContent = task ? `${result} Task: ${formatTitleWithOwner(task)}.` : result;
}

/** @param {Blob} csvFile */
async function hasRows(csvFile) {
  return csvFile.size > MAX_HEADER_BYTES || (await csvFile.text()).trim().includes("\n");
}

/**
 * Returns a file name such as `time_lesson-1_from-2027-01-01_to-2027-01-31.csv`.
 * @param {string} exportName @param {Record<string, string>} filter
 */
function buildFileName(exportName, filter) {
  const parts = Object.entries(filter).map(([field, value]) =>
    /^(earned_|expires_)?(from|to)$/.test(field) ? `${field.replace("_", "-")}-${value}` : value,
  );
  return `${[exportName.replace(".csv", ""), ...parts].join("_").replace(/[^\p{L}\p{N}_.-]/gu, "-")}.csv`;
}
