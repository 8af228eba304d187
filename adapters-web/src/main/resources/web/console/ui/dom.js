// DOM helpers. String children are inserted as text nodes, never parsed as HTML.
import { Problem } from "../api/problem.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | boolean | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function createElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "string") element.setAttribute(name, value);
    else if (value) element.setAttribute(name, "");
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Returns the element that matches `selector`, which must exist.
 * @param {string} selector
 */
export function getElement(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Creates a button that ignores clicks while `action` runs, and is followed by its error, if any.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function createButton(label, action, attributes = {}) {
  const element = createElement("button", { type: "button", ...attributes }, label);
  const errorElement = createElement("p", { class: "error", role: "alert" });
  element.addEventListener("click", () =>
    runWithBusyState(element, async () => {
      errorElement.remove();
      try {
        await action();
      } catch (error) {
        errorElement.textContent = Problem.from(error).message;
        element.after(errorElement);
      }
    }),
  );
  return element;
}

/**
 * Runs `action` unless `control` is busy. Sets `aria-disabled` rather than `disabled`, which would
 * remove keyboard focus.
 * @param {HTMLElement} control
 * @param {() => Promise<void>} action
 */
export async function runWithBusyState(control, action) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  await action().finally(() => {
    control.ariaDisabled = null;
  });
}
