// Renders one user's record: account, progress, completions, ledger and audit entries.
import { buildUserPath } from "../api/admin.js";
import { createPage, fetchPage, findItem } from "../api/pagination.js";
import { createButton, createElement } from "../ui/dom.js";
import { createField, createSelect } from "../ui/form.js";
import {
  BROWSER_ZONE,
  formatNumber,
  formatPeriod,
  formatSignedNumber,
  ZonedTimeFormatter,
} from "../ui/format.js";
import {
  createCard,
  createDescriptionList,
  createHeading,
  createTextWithDetail,
} from "../ui/layout.js";
import { refreshView, updateQueryParams } from "../ui/navigation.js";
import { renderProgressBar, renderProgressState } from "../ui/progress.js";
import { createTable } from "../ui/table.js";
import { renderAuditLogTable } from "./audit-log.js";
import { renderCompletionsTable } from "./completions.js";
import { createEraseUserButton } from "./erasure.js";
import { renderEvidenceCard } from "./evidence.js";
import { createAdjustButton, createReverseButton } from "./ledger-actions.js";
import { createWaiveButton } from "./waiver.js";

/** @import { LedgerEntry, Span, TaskProgress, UserRecord } from "../api/types.js" */
/** @import { Page } from "../api/pagination.js" */

/** @param {UserRecord} user @param {URLSearchParams} query */
export async function renderUserRecord(user, query) {
  const zones = [...new Set([user.zone ?? BROWSER_ZONE, BROWSER_ZONE, "UTC"])].filter(
    ZonedTimeFormatter.supportsZone,
  );
  const formatter = new ZonedTimeFormatter(
    zones.find((zone) => zone === query.get("zone")) ?? zones[0],
  );
  const zoneSelect = createSelect("zone", zones, formatter.zone);
  zoneSelect.addEventListener("change", () => {
    updateQueryParams({ zone: zoneSelect.value });
    refreshView();
  });
  const progressPage = createPage(user.progress, buildUserPath(user, "/progress"));
  const selectedProgress = query.has("task_key")
    ? await findProgress(progressPage, Object.fromEntries(query))
    : await findLatestProgress(progressPage, user.spans.items);
  const evidenceContainer = createElement(
    "div",
    { tabindex: "-1" },
    selectedProgress && (await renderEvidenceCard(user, selectedProgress, formatter)),
  );
  /** @param {TaskProgress} taskProgress */
  const showEvidence = async (taskProgress) => {
    evidenceContainer.replaceChildren(await renderEvidenceCard(user, taskProgress, formatter));
    if (!evidenceContainer.isConnected) return;
    updateQueryParams({ task_key: taskProgress.task_key, period_start: taskProgress.period_start });
    evidenceContainer.focus({ preventScroll: true });
    evidenceContainer.scrollIntoView();
  };
  const { iam_id, domain_id } = user;
  const accountSummary = createDescriptionList({
    Balance: formatNumber(user.balance),
    "Lifetime points": formatNumber(user.lifetime),
    Domain: user.domain_id,
    "User's zone": user.zone ?? "Not given",
  });
  return [
    createHeading(
      user.iam_id,
      createWaiveButton(user),
      createAdjustButton(user),
      createEraseUserButton(user),
    ),
    createElement(
      "div",
      { class: "card heading" },
      accountSummary,
      createField("Show times in", zoneSelect),
    ),
    createCard("Progress", renderProgressTable(progressPage, showEvidence, formatter)),
    evidenceContainer,
    createCard(
      "Completions",
      renderCompletionsTable(
        user,
        createPage(user.completions, buildUserPath(user, "/completions")),
        formatter,
      ),
    ),
    createCard("Ledger", renderLedgerTable(user, formatter)),
    createCard(
      "Actions",
      renderAuditLogTable(
        await fetchPage("actions", { iam_id, domain_id, limit: "10" }),
        formatter,
      ),
    ),
  ];
}

/**
 * @param {Page<TaskProgress>} progressPage
 * @param {{task_key?: string, period_start?: string}} taskPeriod
 */
function findProgress(progressPage, { task_key, period_start }) {
  return findItem(
    progressPage,
    (candidate) => candidate.task_key === task_key && candidate.period_start === period_start,
  );
}

/**
 * Returns the task period that the user worked on last, preferring an unfinished one. A course or
 * a total has no spans of its own, so it is never returned.
 * @param {Page<TaskProgress>} progressPage @param {Span[]} latestSpans Newest first.
 */
async function findLatestProgress(progressPage, latestSpans) {
  let latestFinished;
  for (const span of latestSpans) {
    const taskProgress = await findProgress(progressPage, span);
    if (taskProgress?.completed_at === null) return taskProgress;
    latestFinished ??= taskProgress;
  }
  // Retention can have pruned all spans.
  return (
    latestFinished ??
    progressPage.items.find(({ of, elapsed_seconds }) => !of && elapsed_seconds > 0)
  );
}

/**
 * @param {Page<TaskProgress>} page
 * @param {(taskProgress: TaskProgress) => Promise<void>} showEvidence
 * @param {ZonedTimeFormatter} formatter
 */
function renderProgressTable(page, showEvidence, formatter) {
  return createTable(
    page,
    {
      Task: (taskProgress) => createTextWithDetail(taskProgress.title, taskProgress.task_key),
      Period: formatPeriod,
      Progress: (taskProgress) => renderProgressBar(taskProgress, taskProgress.evaluator),
      State: (taskProgress) => renderProgressState(taskProgress, formatter),
      Evidence: (taskProgress) =>
        createButton("Timeline", () => showEvidence(taskProgress), {
          "aria-label": `Timeline of ${taskProgress.task_key}, ${formatPeriod(taskProgress)}`,
        }),
    },
    "No progress has been saved.",
  );
}

/** @param {UserRecord} user @param {ZonedTimeFormatter} formatter */
function renderLedgerTable(user, formatter) {
  /** Rows are newest first, so a reversal is rendered before its entry. @type {Map<number, LedgerEntry>} */
  const reversedBy = new Map();
  /** @param {LedgerEntry} entry */
  const renderReversalCell = (entry) => {
    if (entry.reverses) reversedBy.set(entry.reverses, entry);
    if (entry.reverses) return `Of entry ${entry.reverses}`;
    const reversal = reversedBy.get(entry.entry);
    if (!reversal) return createReverseButton(user, entry);
    // A revocation reverses only as many points as the balance covers.
    return `${reversal.amount === -entry.amount ? "By" : "In part, by"} entry ${reversal.entry}`;
  };
  return createTable(
    createPage(user.ledger, buildUserPath(user, "/ledger")),
    {
      Entry: (entry) => formatNumber(entry.entry),
      At: (entry) => formatter.formatDateTime(entry.at),
      Reason: (entry) => createTextWithDetail(entry.reason, entry.task_key),
      Amount: ({ amount }) => formatSignedNumber(amount),
      Balance: (entry) => formatNumber(entry.balance),
      Reversal: renderReversalCell,
    },
    "No points have been earned or spent.",
  );
}
