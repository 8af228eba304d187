// The button that revokes a completion, after confirmation.
import { buildUserPath, sendRequest } from "../api/admin.js";
import { hasScope } from "../api/current-key.js";
import { fetchAllItems } from "../api/pagination.js";
import { Problem, recoverWithNull } from "../api/problem.js";
import { fetchTask } from "../api/tasks.js";
import { openConfirmDialog } from "../ui/confirm-dialog.js";
import { createButton } from "../ui/dom.js";
import { formatCount, formatNumber, formatPeriod } from "../ui/format.js";
import { createReasonField } from "../ui/inputs.js";
import { describeUser } from "./account-summary.js";

/** @import { Completion, RevocationResult, SignedCompletion, User } from "../api/types.js" */

/** @param {User} user @param {SignedCompletion} completion */
export function createRevokeButton(user, completion) {
  return (
    hasScope("write") &&
    completion.revoked_at === null &&
    createButton("Revoke", () => confirmRevocation(user, completion), {
      class: "destructive",
      "aria-label": `Revoke ${formatCompletionLabel(completion)}`,
    })
  );
}

/** @param {User} user @param {SignedCompletion} completion */
function confirmRevocation(user, completion) {
  const { task_key, title, attempt, points, earned_at } = completion;
  const summary = {
    details: {
      ...describeUser(user),
      Task: title,
      Period: formatPeriod(completion),
      Attempt: formatNumber(attempt),
      Points: formatNumber(points),
    },
    warnings: [
      "Courses, totals and streaks that depend on it are revoked too. If it is the user's latest completion of a course, the course's lessons must be taken again.",
    ],
  };
  return openConfirmDialog(
    {
      title: "Revoke this completion?",
      description:
        "It stops counting, and its points are reversed as far as the balance covers them. This cannot be undone.",
      async loadSummary() {
        const task = await fetchTask(task_key, user.domain_id);
        if (task && (await findStoredCompletion(user, completion))) return summary;
        const detail = `This completion is of a task that was deleted, replaced or withdrawn, so it cannot be revoked. To take back its points, reverse its ledger entry.`;
        throw new Problem({ code: "task_not_found", detail });
      },
      fields: [createReasonField()],
      confirmLabel: "Revoke",
      isDestructive: true,
    },
    ({ reason }) => {
      // `earned_at` is always in the period, unlike `completed_at`. With `attempt`, a retry cannot
      // revoke a later completion.
      const request = { task_key, reason, at: earned_at, attempt };
      /** @returns {Promise<RevocationResult>} */
      const sendRevocation = () =>
        sendRequest("POST", buildUserPath(user, "/revocations"), request);
      return {
        send: async () => formatRevocationResult(await sendRevocation()),
        // A repeated request changes nothing, and returns the result of the first.
        verify: async () =>
          (await findStoredCompletion(user, completion))?.revoked_at
            ? formatRevocationResult({ ...(await sendRevocation()), revoked_already: false })
            : null,
      };
    },
  );
}

/**
 * Returns the current state of `completion`, or undefined if its key now means another task. A
 * revocation names only the key, so it would then revoke a completion of that task.
 * @param {User} user @param {Completion} completion
 */
async function findStoredCompletion(user, { task_key, period_start, attempt, completed_at }) {
  /** @type {Completion[] | null} */
  const completions = await fetchAllItems(buildUserPath(user, "/completions"), { task_key }).catch(
    recoverWithNull("task_not_found"),
  );
  return completions?.find(
    (stored) =>
      stored.period_start === period_start &&
      stored.attempt === attempt &&
      stored.completed_at === completed_at,
  );
}

/** @param {RevocationResult} result */
function formatRevocationResult({ revoked, reversed_points, shortfall, revoked_already }) {
  const labels = revoked.map(formatCompletionLabel).join(", ");
  return [
    revoked_already ? `Already revoked, so nothing changed: ${labels}.` : `Revoked ${labels}.`,
    `${revoked_already ? "That reversed" : "Reversed"} ${formatCount(reversed_points, "point")}.`,
    shortfall > 0 &&
      `Shortfall: ${formatCount(shortfall, "point")}, which the balance did not cover.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Completion} completion */
function formatCompletionLabel(completion) {
  return `${completion.task_key} (${formatPeriod(completion)}, attempt ${completion.attempt})`;
}
