// The table of failed webhook deliveries, with retry, redirect and dismiss actions.
import { sendRequest } from "../api/admin.js";
import { ChangeSender } from "../api/change-sender.js";
import { hasScope } from "../api/current-key.js";
import { fetchPage, findItem } from "../api/pagination.js";
import { fetchTask } from "../api/tasks.js";
import { openConfirmDialog } from "../ui/confirm-dialog.js";
import { createButton, getElement } from "../ui/dom.js";
import { createField, createSelect } from "../ui/form.js";
import { formatCount, formatNumber, ZonedTimeFormatter } from "../ui/format.js";
import { createBadge, createRow, createTextWithDetail } from "../ui/layout.js";
import { refreshView } from "../ui/navigation.js";
import { createTable } from "../ui/table.js";
import { describeUser } from "./account-summary.js";

/** @import { Change } from "../api/change-sender.js" */
/** @import { Page } from "../api/pagination.js" */
/** @import { User, WebhookDelivery, WebhookEndpoint } from "../api/types.js" */

/** @param {Page<WebhookDelivery>} failures @param {WebhookEndpoint[]} configuredEndpoints */
export function renderFailingWebhooks(failures, configuredEndpoints) {
  const formatter = new ZonedTimeFormatter();
  return createTable(
    failures,
    {
      Event: (delivery) =>
        createTextWithDetail(
          delivery.type,
          `${delivery.data.iam_id} in ${delivery.data.domain_id}`,
        ),
      Endpoint: ({ endpoint }) => {
        const domain = configuredEndpoints.find(({ name }) => name === endpoint)?.domain_id;
        return createTextWithDetail(endpoint, domain && `For ${domain}`);
      },
      "Last error": (delivery) =>
        createTextWithDetail(delivery.last_error, formatCount(delivery.attempts, "attempt")),
      [`Created (${formatter.zone})`]: (delivery) => formatter.formatDateTime(delivery.created_at),
      "Next attempt": ({ stranded, next_attempt_at: nextAttemptAt }) => {
        if (stranded) return createBadge("Endpoint removed", "warning");
        return nextAttemptAt
          ? formatter.formatDateTime(nextAttemptAt)
          : createBadge("Given up", "warning");
      },
      ...(hasScope("admin") && {
        Action: (/** @type {WebhookDelivery} */ delivery) =>
          renderDeliveryActions(delivery, configuredEndpoints),
      }),
    },
    "No webhook is failing.",
  );
}

/** @param {WebhookDelivery} delivery @param {WebhookEndpoint[]} configuredEndpoints */
function renderDeliveryActions(delivery, configuredEndpoints) {
  const endpointNames = configuredEndpoints
    .filter(({ domain_id }) => domain_id === null || domain_id === delivery.data.domain_id)
    .map(({ name }) => name);
  return createRow(
    delivery.stranded
      ? endpointNames.length > 0 &&
          createButton("Send elsewhere", () => confirmRedirect(delivery, endpointNames))
      : createButton("Send again", () => retryDelivery(delivery)),
    createButton("Dismiss", () => confirmDismissal(delivery)),
  );
}

/** @param {WebhookDelivery} delivery */
async function retryDelivery(delivery) {
  const initialHash = location.hash;
  getElement("#notice").textContent = `Sending to ${delivery.endpoint}…`;
  try {
    const outcome = await new ChangeSender().sendChange(createRetry(delivery));
    if (location.hash === initialHash) refreshView(outcome);
  } catch (error) {
    if (location.hash === initialHash) getElement("#notice").textContent = "";
    throw error;
  }
}

/**
 * @param {WebhookDelivery} delivery
 * @param {string} [endpoint] Redirects the delivery.
 * @returns {Change}
 */
function createRetry(delivery, endpoint) {
  const target = { ...delivery, endpoint: endpoint ?? delivery.endpoint };
  return {
    async send() {
      const path = `${buildDeliveryPath(delivery)}/retries`;
      return pollDeliveryOutcome(await sendRequest("POST", path, { endpoint }));
    },
    async verify() {
      const current = await fetchFailedDelivery(delivery);
      const isQueued =
        current?.endpoint !== delivery.endpoint ||
        current.attempts !== delivery.attempts ||
        current.next_attempt_at !== delivery.next_attempt_at;
      return isQueued ? pollDeliveryOutcome(target) : null;
    },
  };
}

/**
 * Polls for 20 s, slightly longer than an attempt's timeout.
 * @param {WebhookDelivery} queuedDelivery
 */
async function pollDeliveryOutcome(queuedDelivery) {
  for (let elapsedSeconds = 0; elapsedSeconds < 20; elapsedSeconds++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const currentDelivery = await fetchFailedDelivery(queuedDelivery);
    if (!currentDelivery) return `Sent to ${queuedDelivery.endpoint}.`;
    if (currentDelivery.attempts > queuedDelivery.attempts)
      return `It failed again: ${currentDelivery.last_error}.`;
  }
  return `Queued for ${queuedDelivery.endpoint}, which is busy or has asked for a pause.`;
}

/**
 * Returns the current state of `delivery`, or undefined if it has succeeded or was dismissed.
 * @param {WebhookDelivery} delivery
 */
async function fetchFailedDelivery(delivery) {
  /** @type {Page<WebhookDelivery>} */
  const page = await fetchPage("webhooks/failures", {
    domain_id: `${delivery.data.domain_id}`,
    limit: "500",
  });
  return findItem(page, ({ id }) => id === delivery.id);
}

/** @param {WebhookDelivery} delivery @param {string[]} endpointNames */
function confirmRedirect(delivery, endpointNames) {
  return openConfirmDialog(
    {
      title: "Send to another endpoint?",
      description: "One that was configured at the time has had its own copy, under another id.",
      loadSummary: () => summarizeDelivery(delivery),
      fields: [createField("Endpoint", createSelect("endpoint", endpointNames))],
      confirmLabel: "Send",
    },
    ({ endpoint }) => createRetry(delivery, endpoint),
  );
}

/** @param {WebhookDelivery} delivery */
function confirmDismissal(delivery) {
  const notice = "Dismissed.";
  return openConfirmDialog(
    {
      title: "Dismiss this webhook?",
      description: `${delivery.endpoint} will never hear of it. This cannot be undone.`,
      loadSummary: () => summarizeDelivery(delivery),
      confirmLabel: "Dismiss",
      isDestructive: true,
    },
    () => ({
      send: () => sendRequest("DELETE", buildDeliveryPath(delivery)).then(() => notice),
      verify: async () => ((await fetchFailedDelivery(delivery)) ? null : notice),
    }),
  );
}

/** @param {WebhookDelivery} delivery */
async function summarizeDelivery({ type, data }) {
  const taskKey = typeof data.task_key === "string" && data.task_key;
  const title =
    data.title ?? (taskKey && ((await fetchTask(taskKey, `${data.domain_id}`))?.title ?? taskKey));
  const points = data.points ?? data.amount;
  return {
    details: {
      Event: type,
      ...describeUser(/** @type {User} */ (data)),
      Task: typeof title === "string" && title,
      Points: typeof points === "number" && formatNumber(points),
    },
  };
}

/** @param {WebhookDelivery} delivery */
function buildDeliveryPath({ id }) {
  return `webhooks/failures/${encodeURIComponent(id)}`;
}
