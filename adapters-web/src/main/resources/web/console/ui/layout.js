// Layout components shared by all views.
import { createElement } from "./dom.js";
import { buildRouteUrl } from "./navigation.js";

/** @import { TaskProgress, User } from "../api/types.js" */
/** @import { Child } from "./dom.js" */

const MIN_SHOWN_DELAY_MS = 60_000;

/** @param {Child} title @param {Child[]} actions */
export function createHeading(title, ...actions) {
  return createElement(
    "div",
    { class: "heading" },
    createElement("h1", {}, title),
    createRow(...actions),
  );
}

/** @param {string} title @param {Child[]} content */
export function createCard(title, ...content) {
  return createElement(
    "section",
    { class: "card", "aria-label": title },
    createElement("h2", {}, title),
    ...content,
  );
}

/** @param {Child[]} content */
export function createRow(...content) {
  return createElement("div", { class: "row" }, ...content);
}

/** @param {Record<string, Child>} values Keyed by label. Falsy values are omitted. */
export function createDescriptionList(values) {
  const pairs = Object.entries(values).map(
    ([label, value]) =>
      value &&
      createElement("div", {}, createElement("dt", {}, label), createElement("dd", {}, value)),
  );
  return createElement("dl", { class: "description-list" }, ...pairs);
}

/** @param {Child} main @param {Child[]} details One line each. Falsy values are omitted. */
export function createTextWithDetail(main, ...details) {
  const lines = details.map((detail) => detail && createElement("div", { class: "muted" }, detail));
  return createElement("div", {}, main, ...lines);
}

/** @param {User} user @param {Record<string, string>} [extraQuery] Selects a task and period. */
export function renderUserLink({ iam_id, domain_id }, extraQuery = {}) {
  return createElement(
    "a",
    { href: buildRouteUrl("users", { iam_id, domain_id, exact: "1", ...extraQuery }) },
    iam_id,
  );
}

/**
 * Renders `earned_at`, with `completed_at` below it if they differ by MIN_SHOWN_DELAY_MS or more.
 * @param {Pick<TaskProgress, "completed_at" | "earned_at">} completion
 * @param {import("./format.js").ZonedTimeFormatter} formatter
 */
export function renderEarnedAt({ earned_at, completed_at }, formatter) {
  if (earned_at === null || completed_at === null) return "–";
  const differs = Math.abs(completed_at - earned_at) >= MIN_SHOWN_DELAY_MS;
  return createTextWithDetail(
    formatter.formatDateTime(earned_at),
    differs && `Recorded ${formatter.formatDateTime(completed_at)}`,
  );
}

/** @param {string} text @param {"success" | "warning" | "plain"} variant */
export function createBadge(text, variant) {
  return createElement("span", { class: `badge ${variant}` }, text);
}

/** @param {Child[]} content */
export function createWarning(...content) {
  return createElement("p", { class: "warning alert" }, ...content);
}

/** @param {string} text */
export function createEmptyState(text) {
  return createElement("p", { class: "empty-state" }, text);
}

/** @param {string} summary @param {Child[]} content */
export function createCollapsible(summary, ...content) {
  return createElement("details", {}, createElement("summary", {}, summary), ...content);
}
