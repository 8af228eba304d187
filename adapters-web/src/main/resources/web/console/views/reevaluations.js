// The background jobs that apply edits to every user, with live progress.
import { fetchPage, paginateArray } from "../api/pagination.js";
import { Problem } from "../api/problem.js";
import { createElement } from "../ui/dom.js";
import { formatCount, formatNumber, ZonedTimeFormatter } from "../ui/format.js";
import { createBadge, createCard, createTextWithDetail } from "../ui/layout.js";
import { createTable } from "../ui/table.js";

/** @import { Reevaluation } from "../api/types.js" */

const POLL_INTERVAL_MS = 1000;
const IDLE_POLL_INTERVAL_MS = 10_000;
const VIEW_LOAD_TIMEOUT_MS = 60_000;
const PAGE_SIZE = "100";
const HISTORY_LENGTH = 5;
const MAX_LISTED_KEYS = 5;

/**
 * Creates a card of the running jobs, which polls while it is attached to the document. It is
 * hidden while it has no job to list, unless `showHistory` is set.
 * @param {object} options
 * @param {Record<string, string>} [options.filter] The query for the list of jobs.
 * @param {string | null} [options.taskKey] Also lists the latest job of this task, even if it is done.
 * @param {string | null} [options.ownerDomainId] The owner of that task, or null if it is shared.
 * @param {boolean} [options.showHistory] Also lists the latest jobs of all tasks.
 * @param {() => Promise<void>} [options.onJobDone] Called after a poll finds that a job has finished.
 */
export async function createReevaluationsCard(options) {
  const { filter, taskKey, ownerDomainId, showHistory, onJobDone } = options;
  const list = createElement("div");
  const errorElement = createElement("p", { class: "error", role: "alert" });
  const explanation = "After an edit, every affected user is evaluated again in the background.";
  const element = createCard(
    "Re-evaluations",
    createElement("p", { class: "muted" }, explanation),
    list,
    errorElement,
  );
  /** @type {Reevaluation[]} */
  let shownJobs = [];
  let shownJson = "";
  const attachDeadline = Date.now() + VIEW_LOAD_TIMEOUT_MS;

  async function updateJobs() {
    /** @type {{items: Reevaluation[]}} */
    const { items } = await fetchPage("reevaluations", { ...filter, limit: PAGE_SIZE });
    const latestOfTask = items.find(
      (job) =>
        job.task_keys.includes(taskKey ?? "") &&
        (ownerDomainId === undefined || job.domain_id === ownerDomainId),
    );
    const previousJobs = shownJobs;
    const wasShown = (/** @type {Reevaluation} */ job) =>
      previousJobs.some(({ id }) => id === job.id);
    const jobs = items.filter(
      (job, index) =>
        isRunning(job) ||
        job === latestOfTask ||
        (showHistory ? index < HISTORY_LENGTH : wasShown(job)),
    );
    const hasFinishedJob = previousJobs.some(
      (previous) =>
        isRunning(previous) && !jobs.some((job) => job.id === previous.id && isRunning(job)),
    );
    if (hasFinishedJob) await onJobDone?.();
    shownJobs = jobs;
    element.hidden = jobs.length === 0 && !showHistory;
    // Re-rendering an unchanged table would clear the user's text selection.
    if (JSON.stringify(jobs) === shownJson) return;
    shownJson = JSON.stringify(jobs);
    const page = paginateArray(jobs, jobs.length);
    list.replaceChildren(createTable(page, createColumns(), "No edit has needed a re-evaluation."));
  }

  async function pollJobs() {
    try {
      await updateJobs();
      errorElement.textContent = "";
    } catch (error) {
      const message = `Progress could not be updated. ${Problem.from(error).message}`;
      if (errorElement.textContent !== message) errorElement.textContent = message;
    }
    schedulePoll();
  }

  function schedulePoll() {
    const delayMs = shownJobs.some(isRunning) ? POLL_INTERVAL_MS : IDLE_POLL_INTERVAL_MS;
    setTimeout(() => {
      if (element.isConnected && !document.hidden) pollJobs();
      // A card is not connected yet while the rest of its view loads.
      else if (element.isConnected || Date.now() < attachDeadline) schedulePoll();
    }, delayMs);
  }

  await pollJobs();
  return element;
}

/** @param {Reevaluation} job */
function isRunning(job) {
  return job.status === "running";
}

/** @returns {Record<string, (job: Reevaluation) => Node | string>} */
function createColumns() {
  const formatter = new ZonedTimeFormatter();
  return {
    Tasks: (job) => createTextWithDetail(formatTaskKeys(job.task_keys), job.domain_id),
    [`Started (${formatter.zone})`]: (job) => formatter.formatDateTime(job.created_at),
    State: ({ status, percent, finished_at }) =>
      status === "running"
        ? createTextWithDetail(
            createElement("progress", { value: `${percent}`, max: "100", "aria-hidden": "true" }),
            `Running: ${percent}%`,
          )
        : createTextWithDetail(
            createBadge("Finished", "success"),
            !!finished_at && formatter.formatDateTime(finished_at),
          ),
    Result: ({ user_count, completion_count, failure_count }) =>
      createTextWithDetail(
        `${formatCount(user_count, "user")} evaluated, ${formatCount(completion_count, "new completion")}`,
        failure_count > 0 &&
          createElement(
            "span",
            { class: "error" },
            `${formatNumber(failure_count)} failed. See the server's log.`,
          ),
      ),
  };
}

/** @param {string[]} keys */
function formatTaskKeys(keys) {
  if (keys.length === 0) return "All tasks, after an upgrade";
  const omittedCount = keys.length - MAX_LISTED_KEYS;
  const listed = keys.slice(0, MAX_LISTED_KEYS).join(", ");
  return omittedCount > 0 ? `${listed} and ${formatNumber(omittedCount)} more` : listed;
}
