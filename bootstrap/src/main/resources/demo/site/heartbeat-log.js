import { cloneTemplate, fillSlots, getElementById } from "./dom.js";
import { formatSeconds, translate } from "./language.js";

const MAX_ROWS = 50;
const resendCheckbox = /** @type {HTMLInputElement} */ (getElementById("resend"));
let firstToken = "";

/**
 * A `fetch` for baton.js that logs each heartbeat. While `resendCheckbox` is checked, it sends the
 * first session token instead of the latest, to demonstrate that client error.
 * @param {string} url @param {RequestInit} init
 */
export async function fetchAndLogHeartbeat(url, init) {
  const requestBody = JSON.parse(`${init.body}`);
  if (resendCheckbox.checked && requestBody.session_id && firstToken)
    requestBody.session_id = firstToken;
  const response = await fetch(url, { ...init, body: JSON.stringify(requestBody) });
  const responseBody = await response.clone().json();
  if (requestBody.case_id) firstToken = responseBody.session_id;
  logHeartbeat(requestBody, responseBody);
  return response;
}

/** @param {Record<string, any>} requestBody @param {Record<string, any>} responseBody */
function logHeartbeat(requestBody, responseBody) {
  // The server accepts a request with `save`, or reports status "done", only after a commit.
  const isSaved = !responseBody.code && (requestBody.save || responseBody.today_status === "done");
  const outcome = responseBody.code ?? responseBody.outcome ?? "started";
  const row = cloneTemplate("heartbeat");
  translate(row);
  if (!requestBody.case_id) row.classList.add(isSaved ? "saved" : "unsaved");
  row.classList.toggle("failed", !!(responseBody.code || responseBody.hint));
  fillSlots(row, {
    outcome,
    credited: responseBody.outcome ? `+${formatSeconds(responseBody.credited_ms)}` : "",
    total: responseBody.code ? "" : formatSeconds(responseBody.accumulated_ms),
    claims: responseBody.session_id
      ? formatTokenClaims(responseBody.session_id)
      : responseBody.detail,
  });
  const list = getElementById("beats");
  list.prepend(row);
  list.children[MAX_ROWS]?.remove();
  // Expand the newest row, unless the list is hovered or has focus.
  if (!list.matches(":hover, :focus-within")) row.children[0].setAttribute("open", "");
  fillSlots(getElementById("hint"), { hint: responseBody.hint ?? "" });
  getElementById("hint").hidden = !responseBody.hint;
}

/** @param {string} token */
function formatTokenClaims(token) {
  const claims = JSON.parse(atob(token.split(".")[1].replace(/-/g, "+").replace(/_/g, "/")));
  return JSON.stringify({ ...claims, s: `${claims.s.slice(0, 20)}…` }, null, 2);
}
