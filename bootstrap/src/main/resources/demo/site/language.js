// Shows the page in the browser's language. The English text is in index.html.
import { CHINESE } from "./messages-zh.js";

/** The first of the browser's languages that the demo has, or else English. */
export const locale = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag)) ?? "en";

/**
 * Translates the text of each element with `data-message`, and the label of each with `data-label`.
 * @param {Element} root
 */
export function translate(root) {
  if (!locale.startsWith("zh")) return;
  for (const element of root.querySelectorAll("[data-message], [data-label]")) {
    const { message, label } = /** @type {HTMLElement} */ (element).dataset;
    if (message) element.textContent = CHINESE[message];
    if (label) element.setAttribute("aria-label", CHINESE[label]);
  }
}

/** @param {number} ms */
export const formatSeconds = (ms) =>
  (ms / 1000).toLocaleString(locale, {
    style: "unit",
    unit: "second",
    unitDisplay: "narrow",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
