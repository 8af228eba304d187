// Buttons that adjust points or reverse a ledger entry, each after confirmation.
import { adjustPoints, takeAppliedAdjustment } from "../api/adjustments.js";
import { buildUserPath, sendRequest } from "../api/admin.js";
import { EARLIER_REQUEST_NOTICE } from "../api/change-sender.js";
import { hasScope } from "../api/current-key.js";
import { fetchPage, findItem } from "../api/pagination.js";
import { getPendingAdjustments } from "../api/pending-adjustments.js";
import { Problem } from "../api/problem.js";
import { fetchAccount } from "../api/users.js";
import { openConfirmDialog } from "../ui/confirm-dialog.js";
import { createButton } from "../ui/dom.js";
import { createField, createInput } from "../ui/form.js";
import { formatNumber, formatSignedNumber } from "../ui/format.js";
import { createReasonField } from "../ui/inputs.js";
import { refreshView } from "../ui/navigation.js";
import { describeUser, fetchAccountStatus } from "./account-summary.js";

/** @import { Page } from "../api/pagination.js" */
/** @import { LedgerEntry, User } from "../api/types.js" */

/** @param {User} user */
export function createAdjustButton(user) {
  return hasScope("write") && createButton("Adjust points", () => confirmAdjustment(user));
}

/** @param {User} user @param {LedgerEntry} entry */
export function createReverseButton(user, entry) {
  return (
    hasScope("write") &&
    createButton("Reverse", () => confirmReversal(user, entry), {
      "aria-label": `Reverse entry ${entry.entry}`,
    })
  );
}

/** @param {User} user */
async function confirmAdjustment(user) {
  const verifyAdjustment = async () => {
    const entry = await takeAppliedAdjustment(user);
    return entry && formatAdjustmentResult(user, entry);
  };
  // No dialog opens in this case, because the operator is probably about to repeat that adjustment.
  const earlierResult = await verifyAdjustment();
  if (earlierResult) return refreshView(`${EARLIER_REQUEST_NOTICE} ${earlierResult}`);

  const pendingAdjustment = getPendingAdjustments(user).at(-1);
  const pendingWarning =
    !!pendingAdjustment &&
    `An earlier adjustment of ${formatSignedNumber(Number(pendingAdjustment.amount))} got no response, and is not in the ledger. This one replaces it: Baton applies at most one of the two.`;
  return openConfirmDialog(
    {
      title: "Adjust points?",
      description: "This adds an entry to the user's ledger.",
      async loadSummary() {
        const { account, warnings } = await fetchAccountStatus(user);
        return {
          hasAccount: account !== null,
          details: { ...describeUser(user), Balance: formatNumber(account?.balance ?? 0) },
          warnings: [...warnings, pendingWarning],
        };
      },
      fields: [
        createField("Amount", createInput("amount"), "A negative amount takes points."),
        createReasonField(),
      ],
      confirmLabel: "Adjust",
    },
    ({ amount = "", reason = "" }, { hasAccount }) => ({
      async send() {
        const request = { amount: amount.trim(), reason: reason.trim() };
        try {
          return await formatAdjustmentResult(user, await adjustPoints(user, request, hasAccount));
        } catch (error) {
          const result =
            Problem.from(error).code === "idempotency_key_reused" && (await verifyAdjustment());
          if (!result) throw error;
          return `${EARLIER_REQUEST_NOTICE} ${result}`;
        }
      },
      verify: verifyAdjustment,
    }),
  );
}

/**
 * Fetches the balance, because `entry.balance` is outdated if `entry` is from an earlier request.
 * @param {User} user @param {LedgerEntry} entry
 */
async function formatAdjustmentResult(user, entry) {
  // The adjustment is applied, so a failure here must not be reported as its failure.
  const account = await fetchAccount(user).catch(() => null);
  const balanceNote = account ? ` The balance is ${formatNumber(account.balance)}.` : "";
  return `Adjusted by ${formatNumber(entry.amount)}.${balanceNote}`;
}

/** @param {User} user @param {LedgerEntry} entry */
function confirmReversal(user, { entry, amount, task_key, reason }) {
  const notice = `Entry ${entry} is reversed.`;
  const details = {
    ...describeUser(user),
    // The reason of an award is the title of its task.
    [task_key ? "Task" : "Adjustment"]: reason,
    Points: formatSignedNumber(-amount),
  };
  return openConfirmDialog(
    {
      title: `Reverse entry ${entry}?`,
      description: `This adds the opposite entry to the user's ledger.${task_key ? " It revokes no completion." : ""}`,
      loadSummary: () => ({ details }),
      fields: [createReasonField()],
      confirmLabel: "Reverse",
    },
    (values) => ({
      async send() {
        await sendRequest("POST", buildUserPath(user, `/ledger/${entry}/reversal`), values);
        return notice;
      },
      async verify() {
        /** @type {Page<LedgerEntry>} Newest first, so a reversal precedes its entry. */
        const page = await fetchPage(buildUserPath(user, "/ledger"));
        const match = await findItem(page, (row) => row.reverses === entry || row.entry === entry);
        return match?.reverses === entry ? notice : null;
      },
    }),
  );
}
