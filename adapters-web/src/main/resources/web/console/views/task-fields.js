// Creates the task form's fields, and parses their text into API values.

import { getKeyDomain } from "../api/current-key.js";
import { Problem } from "../api/problem.js";
import { createElement } from "../ui/dom.js";
import { createField, createInput, createSelect } from "../ui/form.js";
import { formatNumber, trimInvisibleCharacters } from "../ui/format.js";
import { createInstantField, parseInstant } from "../ui/inputs.js";

/** @import { Evaluator, EvaluatorSetting, Task } from "../api/types.js" */

const PERIODS = ["ONCE", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"];

/** The lists that also accept commas. A case id or a plugin's value is free text. */
const IDENTIFIER_LISTS = ["domains", "requires", "of"];

/** @param {Task | null} task Null for a new task. @param {Evaluator[]} evaluators */
export function createTaskFieldsets(task, evaluators) {
  const immutableHint = "It cannot change later.";
  const evaluatorNames = task ? [task.evaluator] : evaluators.map(({ name }) => name);
  const evaluatorSelect = createSelect("evaluator", evaluatorNames, "dwell");
  const settingsContainer = createElement("div", { class: "fields" });
  const renderSettings = () => {
    const selectedEvaluator = evaluators.find(({ name }) => name === evaluatorSelect.value);
    settingsContainer.replaceChildren(
      createElement(
        "p",
        { class: "full-width" },
        selectedEvaluator
          ? `${selectedEvaluator.description}.`
          : "This evaluator is not installed.",
      ),
      ...(selectedEvaluator?.settings ?? []).map((setting) =>
        createSettingField(setting, task?.[setting.name]),
      ),
    );
  };
  evaluatorSelect.addEventListener("change", renderSettings);
  renderSettings();
  const keyInput = createInput("task_key", task?.task_key, {
    required: true,
    readonly: task !== null,
  });
  const metaJson = task?.meta && JSON.stringify(task.meta, null, 2);
  const periodSelect = createSelect("period", task ? [task.period] : PERIODS, "DAILY");
  return [
    createFieldset(
      "Task",
      createField("Key", keyInput, `Its name in routes and records. ${immutableHint}`),
      createField("Title", createInput("title", task?.title), "What users see."),
      createField("Period", periodSelect, immutableHint),
      createField(
        "Points",
        createInput("points", task?.points, { inputmode: "numeric" }),
        "Paid for each completion.",
      ),
    ),
    createFieldset(
      "Goal",
      createField("Evaluator", evaluatorSelect, immutableHint),
      settingsContainer,
    ),
    createLimitsFieldset(task, periodSelect),
    createFieldset(
      "Where and when",
      !getKeyDomain() &&
        createField(
          "Domains",
          createListTextarea("domains", task?.domains),
          "Domain ids, on separate lines or separated by commas. With none, it is for all.",
        ),
      createField(
        "Cases",
        createListTextarea("cases", task?.cases),
        "One case id a line. With none, every case counts. If all are replaced, unfinished users start again.",
      ),
      createField(
        "Zone",
        createInput("zone", task?.zone),
        "Such as Asia/Shanghai, or user. Empty for Baton's.",
      ),
      createInstantField("Opens", "opens_at", task?.opens_at, "Empty for always."),
      createInstantField("Closes", "closes_at", task?.closes_at, "Empty for never."),
      createField("Enabled", createSelect("enabled", ["true", "false"], `${task?.enabled}`)),
    ),
    createFieldset(
      "Presence checks",
      createField(
        "check_every_seconds",
        createInput("check_every_seconds", task?.check_every_seconds),
        "One check falls in each such stretch of credited time. Empty for none.",
      ),
      createField(
        "check_window_seconds",
        createInput("check_window_seconds", task?.check_window_seconds),
        "How long there is to answer. Empty for 60.",
      ),
    ),
    createFieldset(
      "Among other tasks",
      createField(
        "Requires",
        createListTextarea("requires", task?.requires),
        "Task keys, on separate lines or separated by commas. It is locked until they are done.",
      ),
      createField(
        "Exclusive group",
        createInput("exclusive", task?.exclusive),
        "Among the tasks of a group, a moment counts for one only.",
      ),
      createField(
        "Position",
        createInput("position", task?.position),
        "Lower comes first in a user's list, and empty last.",
      ),
      createField(
        "Meta",
        createElement("textarea", { name: "meta", rows: "3" }, metaJson),
        "A JSON object of your own, for links and pictures. Users can read it.",
      ),
    ),
  ];
}

/**
 * The validity fields are in the form only while `periodSelect` is ONCE, because the API rejects
 * them for any other period.
 * @param {Task | null} task @param {HTMLSelectElement} periodSelect
 */
function createLimitsFieldset(task, periodSelect) {
  /** @param {string} name @param {string} help */
  const createLimitField = (name, help) =>
    createField(name, createInput(name, task?.[name], { inputmode: "numeric" }), help);
  const fieldset = createFieldset(
    "Limits",
    createLimitField(
      "max_completions_total",
      "The budget: how many completions all users together can have in a period. Empty for no limit.",
    ),
  );
  const validityFields = [
    createLimitField(
      "valid_for_days",
      "How long a new completion is valid. Then the task needs new work, and pays again. Empty for no expiry.",
    ),
    createLimitField(
      "renew_before_days",
      "How long before the expiry the renewal opens. Empty for 0.",
    ),
  ];
  const toggleValidityFields = () => {
    if (periodSelect.value === "ONCE") fieldset.append(...validityFields);
    else for (const field of validityFields) field.remove();
  };
  periodSelect.addEventListener("change", toggleValidityFields);
  toggleValidityFields();
  return fieldset;
}

/**
 * Converts `text` to the API value of field `name`. Numbers and booleans stay strings, which the
 * API parses and validates. Returns undefined to omit the field.
 * @param {string} name @param {string} text @param {Evaluator | undefined} evaluator
 * @param {Task | null} storedTask
 */
export function parseFieldValue(name, text, evaluator, storedTask) {
  const type = evaluator?.settings.find((setting) => setting.name === name)?.type;
  if (name === "domains" && !text.trim()) return undefined;
  if (name === "cases" || name === "domains" || name === "requires" || type === "array") {
    const lines = text.split(/\r?\n/).filter((line) => line.trim());
    return IDENTIFIER_LISTS.includes(name) ? splitAtCommas(lines, storedTask?.[name]) : lines;
  }
  if (name === "meta") return parseMeta(text);
  if (name === "opens_at" || name === "closes_at") return parseInstant(text);
  return text || undefined;
}

/**
 * Splits and trims each line, except one that is in `storedValues`: a domain id can contain commas
 * and spaces.
 * @param {string[]} lines @param {unknown} storedValues
 */
function splitAtCommas(lines, storedValues) {
  return lines.flatMap((line) =>
    Array.isArray(storedValues) && storedValues.includes(line)
      ? [line]
      : line
          .split(/[,;，；、]/)
          .map(trimInvisibleCharacters)
          .filter(Boolean),
  );
}

/** @param {string} text */
function parseMeta(text) {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch (error) {
    const detail = `meta is not JSON (${error}).`;
    throw new Problem({ code: "invalid_request", field: "meta", detail });
  }
}

/** @param {string} name @param {unknown} values */
function createListTextarea(name, values) {
  return createElement("textarea", { name, rows: "3" }, Array.isArray(values) && values.join("\n"));
}

/** @param {EvaluatorSetting} setting @param {unknown} value */
function createSettingField(
  { name, help, type, min, max, default: defaultValue, gives_meaning },
  value,
) {
  const hasBounds = min !== undefined && max !== undefined;
  const rangeHint = hasBounds ? `: ${formatNumber(min)} to ${formatNumber(max)}` : "";
  const resetHint = gives_meaning ? " If it changes, unfinished users start again." : "";
  if (type === "array")
    return createField(name, createListTextarea(name, value), `${help}, one a line.${resetHint}`);
  const control =
    type === "boolean"
      ? createSelect(name, ["false", "true"], `${value ?? defaultValue}`)
      : createInput(name, value ?? defaultValue, { inputmode: hasBounds && "decimal" });
  return createField(name, control, `${help}${rangeHint}.${resetHint}`);
}

/** @param {string} legend @param {(Node | false)[]} fields */
function createFieldset(legend, ...fields) {
  return createElement(
    "fieldset",
    { class: "fields" },
    createElement("legend", {}, legend),
    ...fields,
  );
}
