// Buttons that erase a user or a whole domain after confirmation.

import { buildUserPath, sendRequest } from "../api/admin.js";
import { hasScope } from "../api/current-key.js";
import { clearPendingAdjustments, storePendingAdjustments } from "../api/pending-adjustments.js";
import { Problem } from "../api/problem.js";
import { fetchAccount, hasDomainItems } from "../api/users.js";
import { openConfirmDialog } from "../ui/confirm-dialog.js";
import { createButton } from "../ui/dom.js";
import { createField, createInput, omitBlankValues } from "../ui/form.js";
import { formatCount, formatNumber } from "../ui/format.js";
import { createOptionalReasonField } from "../ui/inputs.js";
import { buildRouteUrl } from "../ui/navigation.js";
import { describeUser } from "./account-summary.js";

/** @import { UserProfile } from "../api/types.js" */

/** @param {UserProfile} user */
export function createEraseUserButton(user) {
  return (
    hasScope("admin") &&
    createButton("Erase user", () => confirmUserErasure(user), { class: "destructive" })
  );
}

/** @param {string} domain */
export function createEraseDomainButton(domain) {
  return (
    hasScope("admin") &&
    createButton("Erase domain", () => confirmDomainErasure(domain), { class: "destructive" })
  );
}

/** @param {UserProfile} user */
function confirmUserErasure(user) {
  const finishErasure = () => {
    storePendingAdjustments(user, []);
    return `Erased ${user.iam_id}.`;
  };
  return openConfirmDialog(
    {
      title: "Erase this user?",
      description:
        "All of the user's time, completions and points are deleted. The chart of completions per day, which names nobody, goes on counting them. This cannot be undone.",
      async loadSummary() {
        const account = await fetchAccount(user);
        return { details: { ...describeUser(user), Balance: formatNumber(account?.balance ?? 0) } };
      },
      fields: [createOptionalReasonField()],
      confirmLabel: "Erase",
      isDestructive: true,
      successUrl: buildRouteUrl("users"),
    },
    (values) => ({
      send: () =>
        sendRequest("DELETE", buildUserPath(user), omitBlankValues(values)).then(finishErasure),
      verify: async () => ((await fetchAccount(user)) ? null : finishErasure()),
    }),
  );
}

/** @param {string} domain */
function confirmDomainErasure(domain) {
  /** @param {string} usersLabel */
  const finishErasure = (usersLabel) => {
    clearPendingAdjustments(domain);
    return `Erased ${usersLabel} of ${domain}.`;
  };
  return openConfirmDialog(
    {
      title: "Erase this domain?",
      description:
        "Every user of the domain is deleted, with all their time, completions and points. The tasks that it owns are deleted too, and whoever signs in again starts from nothing. This cannot be undone.",
      loadSummary: () => ({ details: { Domain: domain } }),
      fields: [
        createField("Type the domain to confirm", createInput("domain")),
        createOptionalReasonField(),
      ],
      confirmLabel: "Erase",
      isDestructive: true,
    },
    ({ domain: enteredDomain, ...reasonValues }) => ({
      async send() {
        if (enteredDomain !== domain) {
          const detail = `Type ${domain}.`;
          throw new Problem({ code: "invalid_request", field: "domain", detail });
        }
        /** @type {{users: number}} */
        const { users } = await sendRequest(
          "DELETE",
          `domains/${encodeURIComponent(domain)}`,
          omitBlankValues(reasonValues),
        );
        return finishErasure(formatCount(users, "user"));
      },
      verify: async () =>
        (await hasDomainItems("users", domain)) ? null : finishErasure("all users"),
    }),
  );
}
