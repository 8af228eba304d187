// The form that saves a task. It never overwrites a version that the user has not seen.
import { ChangeSender } from "../api/change-sender.js";
import { getKeyDomain } from "../api/current-key.js";
import { Problem } from "../api/problem.js";
import { fetchCurrentVersion, fetchTask, previewTask, putTask } from "../api/tasks.js";
import { createElement } from "../ui/dom.js";
import { createForm, getFormValues, setFormValues } from "../ui/form.js";
import { formatCount } from "../ui/format.js";
import { createOptionalReasonField } from "../ui/inputs.js";
import { buildRouteUrl, navigateTo } from "../ui/navigation.js";
import { formatFieldChange, formatTaskName, listFieldChanges } from "../ui/task-labels.js";
import { createTaskFieldsets, parseFieldValue } from "./task-fields.js";

/** @import { TaskRef } from "../api/tasks.js" */
/** @import { Evaluator, Task } from "../api/types.js" */
/** @typedef {Record<string, string>} FormValues */

export class TaskForm {
  element;
  #evaluators;
  #fieldsets = createElement("div");
  #alerts = createElement("div", { role: "alert", tabindex: "-1" });
  #sender = new ChangeSender();

  /** The version that the fields were filled from, or null for a new task. @type {Task | null} */
  #baseTask = null;

  /** The text of the fields for `#baseTask`. @type {FormValues} */
  #baseValues = {};

  /** The latest request whose values the server has stored. @type {{task: TaskRef, values: FormValues} | null} */
  #verifiedSave = null;

  /** Confirms the restart that `#alerts` warns about. @type {HTMLInputElement | null} */
  #restartCheckbox = null;

  /** @param {Task | null} task @param {Evaluator[]} evaluators @param {Node} backLink */
  constructor(task, evaluators, backLink) {
    this.#evaluators = evaluators;
    const saveNote = createElement(
      "p",
      { class: "muted" },
      "Saving applies to every user, in the periods that are open now, and pays those who then meet the task. Ended periods keep their figures.",
    );
    this.element = createForm(
      [this.#fieldsets, createOptionalReasonField(), saveNote, this.#alerts],
      "Save",
      ({ reason, ...values }) => this.#handleSubmit(values, reason?.trim() || undefined),
      backLink,
    );
    // A confirmation applies only to the values that it was given for.
    this.#fieldsets.addEventListener("input", () => this.#restartCheckbox && this.#clearAlerts());
    this.#rebase(task, {});
  }

  /** @param {FormValues} values @param {string | undefined} reason */
  async #handleSubmit(values, reason) {
    const earlierNotice = await this.#sender.verifyEarlierChanges();
    if (earlierNotice) return this.#handleEarlierSave(earlierNotice, values);

    const baseTask = this.#baseTask;
    const task = this.#buildDefinition(values);
    // The dry run of an outdated definition would also report the undoing of the other edit.
    if (baseTask && (await this.#handleConflict(baseTask, values))) return;
    const restartWarning =
      !this.#restartCheckbox?.checked && (await findRestartWarning(task, baseTask));
    if (restartWarning) return this.#requestRestartConfirmation(restartWarning);

    const savedTask = { task_key: task.task_key, owner_domain_id: findOwner(task) };
    const notice = `${baseTask ? "Saved" : "Created"} ${formatTaskName(savedTask)}.`;
    const change = {
      send: () => putTask(task, baseTask, reason).then(() => notice),
      verify: async () => {
        if ((await previewTask(task))?.result !== "unchanged") return null;
        this.#verifiedSave = { task: savedTask, values };
        return notice;
      },
    };
    try {
      showTaskList(task, await this.#sender.sendChange(change));
    } catch (error) {
      if (Problem.from(error).code !== "precondition_failed") throw error;
      if (baseTask && (await this.#handleConflict(baseTask, values))) return;
      throw createDuplicateKeyProblem(baseTask);
    }
  }

  /**
   * PUT replaces the whole task, so the edited fields are merged into `#baseTask`. The others keep
   * their exact values, which their text may not represent.
   * @param {FormValues} values @returns {TaskRef & {domains?: string[]}}
   */
  #buildDefinition(values) {
    const evaluator = this.#evaluators.find(({ name }) => name === values.evaluator);
    const edits = Object.entries(selectEditedValues(values, this.#baseValues)).map(
      ([name, text]) => [name, parseFieldValue(name, text, evaluator, this.#baseTask)],
    );
    const task = { ...this.#baseTask, ...Object.fromEntries(edits) };
    if (!this.#baseTask) return { ...task, owner_domain_id: findOwner(task) };
    // The server would keep the task limited to its owner, although the field means all domains.
    if (task.owner_domain_id && !task.domains?.length) {
      const detail = `domains must include the domain that owns the task, '${task.owner_domain_id}'.`;
      throw new Problem({ code: "invalid_request", field: "domains", detail });
    }
    return task;
  }

  /**
   * Returns true, and displays the differences, if the stored task is no longer `baseTask`.
   * @param {Task} baseTask @param {FormValues} values
   */
  async #handleConflict(baseTask, values) {
    const currentTask = await fetchCurrentVersion(baseTask);
    if (currentTask?.etag === baseTask.etag) return false;
    if (!currentTask) {
      this.#rebase(null, values);
      this.#showAlert(
        "Nothing was saved: this task was deleted, or got another owner, while you were editing it. Press Save to create it as a new task, which starts afresh for every user.",
      );
      return true;
    }
    const editedValues = selectEditedValues(values, this.#baseValues);
    const items = listFieldChanges(baseTask, currentTask).map((change) =>
      createElement(
        "li",
        {},
        formatFieldChange(change),
        change.field in editedValues && " (you edited this too, and your value would replace it)",
      ),
    );
    this.#rebase(currentTask, editedValues);
    this.#showAlert(
      "Nothing was saved: someone else changed this task while you were editing it. The form now has their version with your edits. Check it, and press Save again.",
      createElement("ul", {}, ...items),
    );
    return true;
  }

  /** @param {string} warning */
  #requestRestartConfirmation(warning) {
    const checkbox = createElement("input", { type: "checkbox" });
    this.#showAlert(
      `Nothing was saved yet. ${warning}`,
      createElement(
        "label",
        { class: "checkbox" },
        checkbox,
        "Restart their progress when I press Save",
      ),
    );
    this.#restartCheckbox = checkbox;
  }

  /**
   * Leaves the form, unless it was edited after the request that has turned out to be saved.
   * @param {string} notice @param {FormValues} values
   */
  async #handleEarlierSave(notice, values) {
    if (!this.#verifiedSave) return;
    const { task, values: savedValues } = this.#verifiedSave;
    const laterEdits = selectEditedValues(values, savedValues);
    if (Object.keys(laterEdits).length === 0) return showTaskList(task, notice);
    const savedTask = await fetchCurrentVersion(task);
    this.#sender = new ChangeSender();
    this.#rebase(savedTask, savedTask ? laterEdits : values);
    this.#showAlert(`${notice} Your later edits are not saved yet. Check them, and press Save.`);
  }

  /**
   * Fills the fields from `task`, and then enters `editedValues`.
   * @param {Task | null} task @param {FormValues} editedValues
   */
  #rebase(task, editedValues) {
    this.#baseTask = task;
    this.#fieldsets.replaceChildren(...createTaskFieldsets(task, this.#evaluators));
    this.#baseValues = task ? getFormValues(this.element) : {};
    setFormValues(this.element, editedValues);
  }

  /** @param {string} message @param {Node[]} details */
  #showAlert(message, ...details) {
    this.#clearAlerts();
    this.#alerts.append(createElement("div", { class: "warning alert" }, message, ...details));
    // Moving the focus off Save keeps a repeated Enter from dismissing the alert unread.
    this.#alerts.focus();
  }

  #clearAlerts() {
    this.#alerts.replaceChildren();
    this.#restartCheckbox = null;
  }
}

/**
 * Returns a warning if saving `task` makes users start again, or else null.
 * @param {TaskRef} task @param {Task | null} baseTask
 */
async function findRestartWarning(task, baseTask) {
  const preview = await previewTask(task);
  if (preview?.restarts_progress && baseTask)
    return `This edit restarts the progress of ${formatCount(preview.restarted_user_count, "user")} who began the task and did not finish it. Undoing the edit does not restore that progress.`;
  const { task_key, owner_domain_id } = task;
  const replacedTask =
    preview?.result === "created" &&
    owner_domain_id &&
    (await fetchTask(task_key, owner_domain_id));
  return replacedTask
    ? `For ${owner_domain_id}, this task replaces the shared task “${replacedTask.title}”, which has the same key. The users of ${owner_domain_id} start again, and can be paid again.`
    : null;
}

/** A task with exactly one domain is owned by it. @param {{domains?: string[]}} task */
function findOwner({ domains }) {
  return domains?.length === 1 ? domains[0] : getKeyDomain();
}

/** @param {FormValues} values @param {FormValues} baseValues */
function selectEditedValues(values, baseValues) {
  return Object.fromEntries(
    Object.entries(values).filter(([name, text]) => text !== baseValues[name]),
  );
}

/** @param {TaskRef} savedTask @param {string} notice */
function showTaskList({ task_key }, notice) {
  navigateTo(buildRouteUrl("tasks", { search: task_key }), notice);
}

/** @param {Task | null} baseTask */
function createDuplicateKeyProblem(baseTask) {
  const [field, detail] = baseTask
    ? ["domains", "That domain already has its own task with this key."]
    : ["task_key", "A task with this key exists. Choose another key, or edit that task."];
  return new Problem({ code: "task_exists", field, detail });
}
