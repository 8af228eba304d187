import "../baton-progress.js";
import "../baton-tasks.js";
import { getElementById } from "./dom.js";
import { fetchAndLogHeartbeat } from "./heartbeat-log.js";
import { locale, translate } from "./language.js";
import { fetchUserToken, reportQuiz, resetVisitor, visitorId, waiveTwoDays } from "./mock-host.js";

const taskCentre = /** @type {import("../baton-tasks.js").BatonTasks} */ (getElementById("tasks"));

/** Runs a request of the site's backend, which no tracker reports. @param {() => unknown} action */
async function runBackendAction(action) {
  getElementById("trouble").hidden = true;
  try {
    await action();
  } catch (error) {
    console.warn(error);
    getElementById("trouble").hidden = false;
  }
  taskCentre.refresh();
}

document.documentElement.lang = locale;
translate(document.documentElement);
for (const element of document.querySelectorAll("baton-tasks, baton-progress")) {
  const fetch = element.id === "reading" ? fetchAndLogHeartbeat : undefined;
  Object.assign(element, { options: { token: fetchUserToken, fetch } });
}
for (const lesson of getElementById("course").querySelectorAll("details")) {
  // The element tracks time only while its `case` attribute is not empty.
  lesson.addEventListener("toggle", () =>
    lesson.children[1].setAttribute("case", lesson.open ? "text" : ""),
  );
}
getElementById("visitor").textContent = visitorId;
getElementById("reset-visitor").addEventListener("click", resetVisitor);
getElementById("pass-quiz").addEventListener("click", () => runBackendAction(reportQuiz));
getElementById("waive-days").addEventListener("click", () => runBackendAction(waiveTwoDays));
