import assert from "node:assert/strict";

/** Page code that adds `<baton-tasks id="centre">`, and helpers that read it. */
const TASKS_SCRIPT = `await import(baton + "/baton-tasks.js");
  window.getCard = (key) => centre.shadowRoot.querySelector("[data-task='" + key + "']");
  window.getCardPart = (key, part) => getCard(key)?.querySelector("[part=" + part + "]");
  window.getCardText = (key, part) => getCardPart(key, part)?.textContent;
  window.listCardKeys = () =>
    [...centre.shadowRoot.querySelectorAll("li")].map((card) => card.dataset.task);
  window.getVisibleText = () =>
    [...centre.shadowRoot.children].filter((node) => !node.hidden).map((node) => node.innerText).join(" ");`;

/** Adds `<baton-tasks>` to `tab`, and waits until it has `expectedState`. */
export async function addTasksElement(tab, attributes = {}, expectedState = "ready") {
  const allAttributes = JSON.stringify({ id: "centre", "token-url": "/token", ...attributes });
  await tab.execute(`${TASKS_SCRIPT} addElement("baton-tasks", ${allAttributes})`);
  await tab.waitUntil(`getState(centre) === "${expectedState}"`);
}

/** Reloads `<baton-tasks>`, and waits until it has rendered the result. */
export const refreshTasksElement = (tab) =>
  tab.execute(`await new Promise((resolve) => {
    centre.addEventListener("baton-change", ({ detail }) => detail && resolve());
    centre.refresh();
  })`);

/** Returns the visible lines of a task's card. */
export const readCard = (tab, key) =>
  tab.evaluate(
    `getCard("${key}").innerText.replace(/[^\\S\\n]/g, " ").split("\\n").filter(Boolean)`,
  );

/** Calls the user API as `fixture.alice`, and returns the body of its 200 response. */
export async function callUserApi({ baton, alice }, path, body) {
  const headers = { Authorization: `Bearer ${baton.createJwt(alice)}` };
  const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
  const response = await baton.sendRequest(`/api/growth/${path}`, request);
  assert.equal(response.status, 200, response.body.detail);
  return response.body;
}

/** Posts to the admin API, and asserts that it responds with 200. */
export async function postAsBackend({ baton }, path, body) {
  const response = await baton.callAdminApi(path, "POST", body);
  assert.equal(response.status, 200, response.body.detail);
}

/** Saves `seconds` on `task` as another device of `fixture.alice`. The server's clock must be frozen. */
export async function saveSeconds(fixture, task, seconds, case_id = "case-1") {
  const { session_id } = await callUserApi(fixture, `tasks/${task}/sessions`, { case_id });
  await fixture.advanceClockSeconds(seconds);
  await callUserApi(fixture, "sessions/-/heartbeat", { session_id, save: true });
}

/** Sets the languages that the browser reports to the next page that `tab` loads. */
export const setBrowserLanguages = (tab, tags) =>
  tab.page.evaluateOnNewDocument(
    `Object.defineProperty(navigator, "languages", { value: ${JSON.stringify(tags)} })`,
  );
