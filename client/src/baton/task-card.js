/** @import { Task, UserTasks } from "./element-types.js" */
/** @import { MessageFormatter } from "./messages.js" */
import { createPart, getFocusedElement, setOptionalText, setText } from "./dom.js";
import { ProgressBar } from "./progress-bar.js";
import { describeTask, getTitle, listNotes } from "./task-description.js";

let cardCount = 0;

/** One task in `<baton-tasks>`. It updates its nodes in place, so that the focus is kept. */
export class TaskCard {
  element = createPart("task", undefined, "li");
  #title = createPart("title");
  #points = createPart("points");
  #period = createPart("period");
  #status = createPart("task-status");
  #amount = createPart("amount");
  #bar = new ProgressBar();
  #note = createPart("note");
  #failure = createPart("failure", "alert");
  #checkInButton = createPart("check-in", undefined, "button");
  #link = createPart("link", undefined, "a");
  #certificate = createPart("certificate", undefined, "a");
  #slot = document.createElement("slot");
  /** @type {"idle" | "pending" | "failed"} */
  #checkInStatus = "idle";

  /**
   * @param {string} key
   * @param {() => Promise<boolean>} checkIn Resolves with false if the outcome is unknown.
   * @param {() => void} requestRender
   */
  constructor(key, checkIn, requestRender) {
    this.element.dataset.task = this.#slot.name = key;
    this.element.tabIndex = -1;
    this.#title.id = `title-${++cardCount}`;
    this.#title.dir = "auto";
    const controls = [this.#checkInButton, this.#link, this.#certificate];
    controls.forEach((control, index) => {
      // Every card has the same labels, so the accessible name also includes the title.
      control.id = `control-${cardCount}-${index}`;
      control.setAttribute("aria-labelledby", `${control.id} ${this.#title.id}`);
    });
    this.#checkInButton.addEventListener("click", async () => {
      if (this.#checkInStatus === "pending") return;
      this.#checkInStatus = "pending";
      requestRender();
      this.#checkInStatus = (await checkIn()) ? "idle" : "failed";
      requestRender();
    });
    this.element.append(
      createRow("heading", this.#title, this.#points),
      this.#period,
      createRow("summary", this.#status, this.#amount),
      this.#bar.element,
      this.#note,
      this.#failure,
      createRow("actions", ...controls, this.#slot),
    );
  }

  /** @param {MessageFormatter} formatter @param {Task} task @param {UserTasks} data */
  render(formatter, task, data) {
    const { displayState, status, amount } = describeTask(formatter, task, data);
    const [state] = displayState;
    const title = getTitle(formatter, task);
    const isCheckIn = task.evaluator === "checkin";
    const count =
      state === "done" || state === "error" || task.unpaid_retake ? 0 : task.points_hint;
    const hasAmount = !isCheckIn && (["todo", "done"].includes(state) || amount.fraction > 0);
    const focused = getFocusedElement();

    this.element.part.value = `task ${state}`;
    setText(this.#title, title);
    setOptionalText(this.#points, count ? formatter.formatMessage("task-points", { count }) : "");
    setOptionalText(this.#period, formatter.formatMessage(`period-${task.period.toLowerCase()}`));
    setText(this.#status, status);
    setOptionalText(this.#amount, hasAmount ? amount.text : "");
    this.#bar.element.hidden = !hasAmount;
    this.#bar.render(title, amount);
    setOptionalText(this.#note, listNotes(formatter, task, displayState).join("\n"));
    this.#renderActions(formatter, task, data, state === "todo");
    // A control that is hidden would pass the focus to the start of the page.
    const control = focused?.closest("[slot]")?.assignedSlot ?? focused;
    if (control?.matches("[hidden]") && this.element.contains(control)) {
      this.element.focus({ preventScroll: true });
    }
  }

  /**
   * @param {MessageFormatter} formatter @param {Task} task @param {UserTasks} data
   * @param {boolean} isAvailable Whether the user can work on the task now.
   */
  #renderActions(formatter, task, data, isAvailable) {
    const canCheckIn = isAvailable && task.evaluator === "checkin";
    if (!canCheckIn && this.#checkInStatus === "failed") this.#checkInStatus = "idle";
    setOptionalText(
      this.#checkInButton,
      canCheckIn ? formatter.formatMessage("task-check-in") : "",
    );
    this.#checkInButton.setAttribute("aria-disabled", `${this.#checkInStatus === "pending"}`);
    const hasFailed = this.#checkInStatus === "failed";
    setOptionalText(
      this.#failure,
      hasFailed ? formatter.formatMessage("note-check-in-failed") : "",
    );

    const isLinked = isAvailable || task.today_status === "done";
    const linkUrl = isLinked ? parseWebUrl(task.meta.link) : undefined;
    renderLink(this.#link, linkUrl, formatter.formatMessage("task-link"));
    const { url, isEarned } = data.certificates?.get(task.task_key) ?? {};
    const label = formatter.formatMessage(isEarned ? "task-certificate" : "task-record");
    renderLink(this.#certificate, url, label);
    this.#slot.hidden = !isAvailable;
  }
}

/** @param {string} name @param {...Node} children */
function createRow(name, ...children) {
  const row = createPart(name, undefined, "div");
  row.append(...children);
  return row;
}

/** @param {HTMLElement} link @param {string | undefined} url @param {string} label */
function renderLink(link, url, label) {
  if (url) link.setAttribute("href", url);
  setOptionalText(link, url ? label : "");
}

/**
 * Resolves `link` against the page. A tenant can write `meta`, so a scheme that could run a script
 * is rejected.
 * @param {unknown} link
 */
function parseWebUrl(link) {
  if (!link || typeof link !== "string") return undefined;
  try {
    const { protocol, href } = new URL(link, document.baseURI);
    return ["http:", "https:"].includes(protocol) ? href : undefined;
  } catch {
    return undefined;
  }
}
