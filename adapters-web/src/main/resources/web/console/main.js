// Entry point: renders the view for the route in the URL fragment.

import { fetchCurrentKey, isSignedIn } from "./api/current-key.js";
import { clearApiKey, consumeKeyFromUrl, getApiKey } from "./api/key-storage.js";
import { clearPendingAdjustments } from "./api/pending-adjustments.js";
import { Problem } from "./api/problem.js";
import { createButton, createElement, getElement } from "./ui/dom.js";
import { createTextWithDetail, createWarning } from "./ui/layout.js";
import { consumeNotice, getCurrentRoute, refreshView } from "./ui/navigation.js";
import { renderAuditLogView } from "./views/audit-log.js";
import { findRouteDomainProblem } from "./views/domain-check.js";
import { renderExportsView } from "./views/exports.js";
import { renderOverviewView } from "./views/overview.js";
import { renderSignInView } from "./views/sign-in.js";
import { renderTaskEditorView } from "./views/task-editor.js";
import { renderTaskProgressView } from "./views/task-progress.js";
import { renderTasksView } from "./views/tasks.js";
import { renderUsersView } from "./views/users.js";

/** @typedef {(query: URLSearchParams) => Node[] | Promise<Node[]>} ViewRenderer */

const VIEW_RENDERERS = new Map(
  /** @type {[string, ViewRenderer][]} */ ([
    ["overview", renderOverviewView],
    ["tasks", renderTasksView],
    ["tasks/edit", renderTaskEditorView],
    ["tasks/progress", renderTaskProgressView],
    ["users", renderUsersView],
    ["actions", renderAuditLogView],
    ["exports", renderExportsView],
  ]),
);

let latestRenderId = 0;

async function renderCurrentRoute() {
  const renderId = ++latestRenderId;
  const notice = consumeNotice() + (await consumeKeyFromUrl());
  const { path, query } = getCurrentRoute();
  const viewElement = getElement("#view");
  viewElement.inert = true;
  const content = getApiKey()
    ? await renderView(VIEW_RENDERERS.get(path) ?? renderOverviewView, query)
    : renderSignInView();
  // Discard the result if a newer render started while this view was loading.
  if (renderId !== latestRenderId) return;

  viewElement.replaceChildren(...content);
  viewElement.inert = false;
  getElement("#notice").textContent = notice;
  getElement("nav").hidden = getElement("#current-key").hidden = !getApiKey();
  for (const link of getElement("nav").querySelectorAll("a")) {
    link.ariaCurrent = `#/${path}`.startsWith(link.hash) ? "page" : null;
  }
  const heading = getElement("h1");
  document.title = `${heading.textContent} · Baton console`;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {ViewRenderer} renderContent @param {URLSearchParams} query */
async function renderView(renderContent, query) {
  try {
    const { name, scope, domain_id } = await fetchCurrentKey();
    getElement("#key-name").replaceChildren(
      createTextWithDetail(name, `${scope}, ${domain_id ?? "all domains"}`),
    );
    const [content, domainProblem] = await Promise.all([
      renderContent(query),
      findRouteDomainProblem(getCurrentRoute()),
    ]);
    return domainProblem ? [createWarning(domainProblem), ...content] : content;
  } catch (error) {
    const problem = Problem.from(error);
    if (problem.code === "unauthenticated") {
      clearSession();
      return renderSignInView(
        "Baton refused the key. Check it, or ask whoever runs Baton for one.",
      );
    }
    if (problem.code === "forbidden" && !isSignedIn()) {
      clearSession();
      return renderSignInView("That key reads only metrics.");
    }
    return [
      createElement("h1", {}, "This page could not be loaded"),
      createElement("p", { class: "error", role: "alert" }, problem.message),
      ...(problem.code === "forbidden" ? [] : [createButton("Try again", () => refreshView())]),
    ];
  }
}

/** Removes the API key, and all data about users that the tab has stored. */
function clearSession() {
  clearApiKey();
  clearPendingAdjustments();
}

getElement("#sign-out").addEventListener("click", () => {
  clearSession();
  // The route can contain a user id.
  history.replaceState(null, "", location.pathname);
  refreshView();
});
addEventListener("hashchange", renderCurrentRoute);
await renderCurrentRoute();
