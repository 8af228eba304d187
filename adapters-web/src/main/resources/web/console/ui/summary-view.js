// The part of a confirmation dialog that names what the change applies to.
import { Problem } from "../api/problem.js";
import { createElement } from "./dom.js";
import { createDescriptionList, createWarning } from "./layout.js";

/** @typedef {Record<string, string>} FormValues */

/**
 * What a change applies to. `details` is keyed by label. Falsy details and warnings are omitted.
 * @typedef {{details: Record<string, string | false>, warnings?: (string | false)[]}} Summary
 */

const INPUT_DEBOUNCE_MS = 200;

/**
 * Displays the latest result of `loadSummary`.
 * @template {Summary} S
 */
export class SummaryView {
  element = createElement("div", { class: "dialog-summary", "aria-live": "polite" });
  #loadSummary;
  #displayedJson = "";
  #latestLoadId = 0;
  #timerId = 0;

  /** @param {(values: FormValues) => S | Promise<S>} loadSummary */
  constructor(loadSummary) {
    this.#loadSummary = loadSummary;
  }

  /**
   * Loads and displays the summary. `hasChanged` compares it with the one displayed at the call.
   * @param {FormValues} values
   */
  async reload(values) {
    clearTimeout(this.#timerId);
    const loadId = ++this.#latestLoadId;
    const previousJson = this.#displayedJson;
    const summary = await this.#loadSummary(values);
    if (loadId === this.#latestLoadId) this.#render(summary);
    return { summary, hasChanged: serializeSummary(summary) !== previousJson };
  }

  /** @param {FormValues} values */
  scheduleReload(values) {
    clearTimeout(this.#timerId);
    this.#timerId = setTimeout(() => {
      this.reload(values).catch((error) =>
        this.#render({ details: {}, warnings: [Problem.from(error).message] }),
      );
    }, INPUT_DEBOUNCE_MS);
  }

  /** @param {Summary} summary */
  #render(summary) {
    if (serializeSummary(summary) === this.#displayedJson) return;
    this.#displayedJson = serializeSummary(summary);
    this.element.replaceChildren(
      createDescriptionList(summary.details),
      ...(summary.warnings ?? [])
        .filter((text) => text !== false)
        .map((text) => createWarning(text)),
    );
  }
}

/** @param {Summary} summary */
function serializeSummary({ details, warnings }) {
  return JSON.stringify([details, warnings]);
}
