// Form fields shared by several views.

import { getKeyDomain } from "../api/current-key.js";
import { fetchAllItems } from "../api/pagination.js";
import { createElement } from "./dom.js";
import { createField, createInput, omitBlankValues } from "./form.js";
import { BROWSER_ZONE, formatList, ZonedTimeFormatter } from "./format.js";
import { formatTitleWithOwner } from "./task-labels.js";

/** @import { Task } from "../api/types.js" */

/** Without a `max`, the input accepts six-digit years, which `Date` cannot parse. */
const MAX_DATE_TIME = "9999-12-31T23:59:59";

let datalistCount = 0;

/**
 * Creates a `task_key` field with suggestions, fetched on first focus as there may be thousands.
 * @param {string} taskKey
 * @param {{required: boolean, help?: string, domainId?: string}} options `domainId` limits the
 *   suggestions to the tasks of that domain.
 */
export function createTaskField(taskKey, { required, help, domainId = "" }) {
  const suggestions = createElement("datalist", { id: `tasks-${++datalistCount}` });
  const control = createInput("task_key", taskKey, { list: suggestions.id, required });
  const loadSuggestions = async () => {
    /** @type {Task[]} A key can still be typed when the suggestions fail. */
    const tasks = await fetchAllItems("tasks", omitBlankValues({ domain_id: domainId })).catch(
      () => [],
    );
    /** One option for each key, because picking one enters only its key. @type {Map<string, string[]>} */
    const labelsByKey = new Map();
    for (const task of tasks) {
      const labels = labelsByKey.get(task.task_key) ?? [];
      labelsByKey.set(task.task_key, [...labels, formatTitleWithOwner(task)]);
    }
    for (const [key, labels] of labelsByKey)
      suggestions.append(new Option(formatList(labels), key));
  };
  control.addEventListener("focus", loadSuggestions, { once: true });
  const element = createField("Task key", control, help);
  element.append(suggestions);
  return element;
}

/**
 * Creates a date-time field in the browser's time zone. `parseInstant` parses its value.
 * @param {string} label @param {string} name @param {number | undefined} instant @param {string} help
 */
export function createInstantField(label, name, instant, help) {
  const localDateTime =
    instant && new ZonedTimeFormatter().formatDateTime(instant).replace(" ", "T");
  const control = createInput(name, localDateTime, {
    type: "datetime-local",
    step: "1",
    max: MAX_DATE_TIME,
  });
  return createField(`${label} (${BROWSER_ZONE})`, control, help);
}

/** @param {string | undefined} localDateTime */
export function parseInstant(localDateTime) {
  return localDateTime ? new Date(localDateTime).getTime() : undefined;
}

/**
 * Returns the ISO 8601 instant at which `date` ends in the browser's time zone.
 * @param {string} date As `yyyy-mm-dd`.
 */
export function getEndOfLocalDate(date) {
  const end = new Date(`${date}T12:00`);
  end.setHours(24, 0, 0, 0);
  return end.toISOString();
}

/**
 * Creates the `domain_id` filter field, or returns false if the API key is bound to a domain.
 * @param {{domain_id?: string}} filter
 */
export function createDomainFilter({ domain_id }) {
  return (
    !getKeyDomain() && createField("Domain, or empty for all", createInput("domain_id", domain_id))
  );
}

export function createReasonField({ autofocus = false } = {}) {
  return createField(
    "Reason",
    createInput("reason", "", { autofocus }),
    "Kept in the record with your key's name, and shown in exports.",
  );
}

export function createOptionalReasonField() {
  return createField(
    "Reason, if any",
    createInput("reason"),
    "Kept under Actions, with your key's name.",
  );
}
