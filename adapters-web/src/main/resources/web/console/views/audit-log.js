// The audit log view: each action with its API key, time and reason.

import { fetchPage } from "../api/pagination.js";
import { createButton, createElement } from "../ui/dom.js";
import {
  createField,
  createForm,
  createInput,
  getFormValues,
  omitBlankValues,
} from "../ui/form.js";
import { BROWSER_ZONE, formatCount, formatSignedNumber, ZonedTimeFormatter } from "../ui/format.js";
import { createDomainFilter, createTaskField, getEndOfLocalDate } from "../ui/inputs.js";
import { createHeading, createTextWithDetail, renderUserLink } from "../ui/layout.js";
import { buildRouteUrl, navigateTo } from "../ui/navigation.js";
import { createTable } from "../ui/table.js";
import { formatFieldChange } from "../ui/task-labels.js";
import { downloadExport } from "./exports.js";

/** @import { Page } from "../api/pagination.js" */
/** @import { AuditEntry } from "../api/types.js" */

/** @type {Record<string, string>} */
const ACTION_LABELS = {
  "task.created": "Created a task",
  "task.edited": "Edited a task",
  "task.deleted": "Deleted a task",
  "task.waived": "Waived a task",
  "task.revoked": "Revoked a completion",
  "task.imported": "Imported a completion",
  "points.changed": "Changed points",
  "points.reversed": "Reversed a change",
  "user.erased": "Erased a user",
  "domain.erased": "Erased a domain",
};

/** @param {URLSearchParams} query */
export async function renderAuditLogView(query) {
  const filter = omitBlankValues(Object.fromEntries(query));
  const fields = [
    createTaskField(filter.task_key ?? "", { required: false }),
    createField("User id", createInput("iam_id", filter.iam_id)),
    createDomainFilter(filter),
    createField(`Up to (${BROWSER_ZONE})`, createInput("to", filter.to, { type: "date" })),
  ];
  const statusElement = createElement("p", { role: "status" });
  const downloadCsv = () =>
    downloadExport("actions.csv", buildApiFilter(getFormValues(filterForm)), statusElement);
  const filterForm = createForm(fields, "Filter", (values) =>
    navigateTo(buildRouteUrl("actions", omitBlankValues(values))),
  );
  filterForm.className = "inline card";
  const page = await fetchPage("actions", buildApiFilter(filter));
  return [
    createHeading("Actions", createButton("Download CSV", downloadCsv)),
    statusElement,
    filterForm,
    createElement("div", { class: "card" }, renderAuditLogTable(page, new ZonedTimeFormatter())),
  ];
}

/**
 * Converts the date in `to` to an instant, because the API would interpret it in `baton.zone`
 * and the rows are displayed in the browser's zone.
 * @param {Record<string, string>} values
 */
function buildApiFilter({ to = "", ...otherValues }) {
  const isDate = /^\d{4}-\d\d-\d\d$/.test(to);
  return omitBlankValues({ ...otherValues, to: isDate ? getEndOfLocalDate(to) : to });
}

/** @param {Page<AuditEntry>} page @param {ZonedTimeFormatter} formatter */
export function renderAuditLogTable(page, formatter) {
  return createTable(
    page,
    {
      [`When (${formatter.zone})`]: (action) => formatter.formatDateTime(action.at),
      Key: (action) => action.key,
      What: (action) =>
        createTextWithDetail(
          ACTION_LABELS[action.action] ?? action.action,
          formatActionDetail(action),
          ...(action.changes ?? []).map((change) => formatFieldChange(change, formatter)),
        ),
      Whose: renderActionSubject,
      Why: ({ action, reason }) =>
        action === "task.imported" && reason ? `Source: ${reason}` : reason,
    },
    "Nothing has been recorded.",
  );
}

/** @param {AuditEntry} action */
function formatActionDetail({ action, task_key, entry, points }) {
  if (action === "task.imported" || action === "task.deleted" || points === null) return task_key;
  if (entry) return `Entry ${entry}: ${formatSignedNumber(points)}`;
  return action === "task.revoked"
    ? `${task_key}, ${formatCount(Math.abs(points), "point")} reversed`
    : `${task_key}, ${formatCount(points, "point")}`;
}

/** @param {AuditEntry} action */
function renderActionSubject({ action, iam_id, domain_id }) {
  if (domain_id === null) return "Several domains";
  const erasedUserLabel =
    /^(points|user)\.|(waived|revoked|imported)$/.test(action) && "An erased user";
  const user = iam_id === null ? erasedUserLabel : renderUserLink({ iam_id, domain_id });
  return user ? createTextWithDetail(user, domain_id) : domain_id;
}
