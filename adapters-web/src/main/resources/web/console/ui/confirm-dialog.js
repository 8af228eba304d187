// Confirmation dialog for actions that modify data. It sends a change only if the summary that it
// displays still matches the server's data.
import { ChangeSender } from "../api/change-sender.js";
import { Problem } from "../api/problem.js";
import { createButton, createElement } from "./dom.js";
import { createForm, getFormValues } from "./form.js";
import { navigateTo, refreshView } from "./navigation.js";
import { SummaryView } from "./summary-view.js";

/** @import { Change } from "../api/change-sender.js" */
/** @import { FormValues, Summary } from "./summary-view.js" */

/**
 * Opens a modal dialog that stays open until a change is confirmed or the user cancels.
 * @template {Summary} S
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.description
 * @param {(values: FormValues) => S | Promise<S>} options.loadSummary Called before the dialog
 *   opens, after input in `subjectFields`, and before each change is sent.
 * @param {Node[]} [options.subjectFields] The fields that the summary depends on, shown above it.
 * @param {Node[]} [options.fields] The fields below the summary.
 * @param {string} options.confirmLabel
 * @param {boolean} [options.isDestructive]
 * @param {string} [options.successUrl] The route to open after the change, if not the current one.
 * @param {(values: FormValues, summary: S) => Change} createChange
 */
export async function openConfirmDialog(options, createChange) {
  const { title, description, loadSummary, confirmLabel, isDestructive, successUrl } = options;
  const { subjectFields = [], fields = [] } = options;
  const sender = new ChangeSender();
  const summaryView = new SummaryView(loadSummary);
  const dialog = createElement("dialog", {
    "aria-labelledby": "question",
    "aria-describedby": "consequence",
    class: isDestructive && "destructive",
  });

  /** @param {FormValues} values */
  async function sendIfSummaryIsCurrent(values) {
    const { summary, hasChanged } = await summaryView.reload(values);
    try {
      if (!hasChanged) return await sender.sendChange(createChange(values, summary));
    } catch (error) {
      if (Problem.from(error).code !== "precondition_failed") throw error;
      await summaryView.reload(values);
    }
    const detail = `Nothing was done, because the details above have changed. Check them, and press ${confirmLabel} again.`;
    throw new Problem({ code: "summary_changed", detail });
  }

  /**
   * Hides Cancel meanwhile, because a sent request cannot be cancelled.
   * @param {FormValues} values
   */
  async function handleSubmit(values) {
    cancelButton.hidden = true;
    try {
      const notice =
        (await sender.verifyEarlierChanges()) ?? (await sendIfSummaryIsCurrent(values));
      if (successUrl) navigateTo(successUrl, notice);
      else refreshView(notice);
    } finally {
      cancelButton.hidden = false;
    }
  }

  function handleCancel() {
    dialog.close();
    // The view behind the dialog does not show a change that took effect without a response.
    if (sender.hasUnconfirmedChanges) refreshView();
  }

  // Focus Cancel, so that an accidental Enter does not confirm.
  const cancelButton = createButton("Cancel", handleCancel, {
    autofocus: isDestructive || fields.length === 0,
  });
  const subject = createElement("div", {}, ...subjectFields);
  const form = createForm(
    [subject, summaryView.element, ...fields],
    confirmLabel,
    handleSubmit,
    cancelButton,
  );
  subject.addEventListener("input", () => summaryView.scheduleReload(getFormValues(form)));
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && cancelButton.hidden) event.preventDefault();
  });
  dialog.addEventListener("cancel", handleCancel);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.append(
    createElement("h2", { id: "question" }, title),
    createElement("p", { id: "consequence" }, description),
    form,
  );

  const navigation = new AbortController();
  navigation.signal.addEventListener("abort", () => dialog.close());
  addEventListener("hashchange", () => navigation.abort(), { once: true });
  await summaryView.reload(getFormValues(form));
  // While the summary was loading, the user could leave the view or open another dialog.
  if (navigation.signal.aborted || document.querySelector("dialog")) return;
  document.body.append(dialog);
  dialog.showModal();
}
