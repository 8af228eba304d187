// Form helpers. The API validates the input; its error is shown next to the field that it names.
import { Problem } from "../api/problem.js";
import { createElement, runWithBusyState } from "./dom.js";
import { createRow } from "./layout.js";
import { buildRouteUrl } from "./navigation.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

let fieldCount = 0;

/** @param {string} label @param {Control} control */
export function createField(label, control, help = "") {
  const id = `field-${++fieldCount}`;
  control.id = id;
  control.setAttribute("aria-describedby", `${id}-error ${id}-help`);
  return createElement(
    "div",
    { class: "field" },
    createElement("label", { for: id }, label),
    control,
    createElement("p", { id: `${id}-error`, class: "error", role: "alert" }),
    createElement("p", { id: `${id}-help`, class: "muted" }, help),
  );
}

/** @param {string} name @param {unknown} [value] @param {Attributes} [attributes] */
export function createInput(name, value, attributes = {}) {
  return createElement("input", {
    name,
    value: String(value ?? ""),
    autocomplete: "off",
    ...attributes,
  });
}

/** @param {string} name @param {string[]} choices @param {string} [selectedValue] */
export function createSelect(name, choices, selectedValue) {
  const options = choices.map((value) =>
    createElement("option", { selected: value === selectedValue }, value),
  );
  return createElement("select", { name }, ...options);
}

/**
 * @param {Child[]} fields
 * @param {string} submitLabel Text of the submit button.
 * @param {(values: Record<string, string>) => unknown} onSubmit
 * @param {Child[]} otherActions
 */
export function createForm(fields, submitLabel, onSubmit, ...otherActions) {
  const submitButton = createElement("button", { class: "primary" }, submitLabel);
  const formErrorElement = createElement("p", { class: "error", role: "alert" });
  const element = createElement(
    "form",
    {},
    ...fields,
    formErrorElement,
    createRow(submitButton, ...otherActions),
  );
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    return runWithBusyState(submitButton, async () => {
      for (const errorElement of element.querySelectorAll(".error")) errorElement.textContent = "";
      for (const control of element.elements) control.ariaInvalid = null;
      try {
        await onSubmit(getFormValues(element));
      } catch (error) {
        showProblem(Problem.from(error), element, formErrorElement);
      }
    });
  });
  return element;
}

/** @param {HTMLFormElement} element */
export function getFormValues(element) {
  return Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, `${value}`]));
}

/**
 * Enters `values` in order, because a `change` listener can add the fields that follow. It skips
 * read-only fields, and a value that a select has no option for.
 * @param {HTMLFormElement} element @param {Record<string, string>} values
 */
export function setFormValues(element, values) {
  for (const [name, text] of Object.entries(values)) {
    const control = /** @type {Control | null} */ (element.elements.namedItem(name));
    const isAccepted =
      control instanceof HTMLSelectElement
        ? [...control.options].some(({ value }) => value === text)
        : control?.readOnly === false;
    if (!control || !isAccepted) continue;
    control.value = text;
    control.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {Problem} problem
 * @param {HTMLFormElement} element
 * @param {HTMLElement} formErrorElement
 */
function showProblem(problem, element, formErrorElement) {
  const fieldName = problem.code === "task_key_ambiguous" ? "domain_id" : problem.field;
  const control = element.elements.namedItem(fieldName ?? "");
  const fieldErrorElement =
    control instanceof HTMLElement && control.parentElement?.querySelector(".error");
  (fieldErrorElement || formErrorElement).replaceChildren(
    problem.message,
    ...renderDependantLinks(problem),
  );
  if (fieldErrorElement) {
    control.ariaInvalid = "true";
    control.focus();
  }
}

/**
 * Links to the task list instead of the editor, because several tasks can have a dependant's key.
 * @param {Problem} problem
 */
function renderDependantLinks({ dependants }) {
  if (dependants.length === 0) return [];
  const links = dependants.flatMap((key, index) => [
    index > 0 ? ", " : "",
    createElement("a", { href: buildRouteUrl("tasks", { search: key }) }, key),
  ]);
  return [
    createElement(
      "span",
      { class: "dependent-tasks" },
      "Nothing was changed. Edit first: ",
      ...links,
    ),
  ];
}

/** Returns `values` without its blank entries. @param {Record<string, string>} values */
export function omitBlankValues(values) {
  return Object.fromEntries(Object.entries(values).filter(([, text]) => text.trim()));
}
