/** @import { DisplayState, Task, UserTasks } from "./element-types.js" */
/** @import { TaskStore } from "./task-store.js" */
import { getErrorState } from "./display-state.js";
import {
  attachStyledShadow,
  createPart,
  getFocusedElement,
  setOptionalText,
  setStateAttributes,
  setText,
} from "./dom.js";
import { MessageFormatter } from "./messages.js";
import { TaskCard } from "./task-card.js";
import { formatQuotedTitle } from "./task-description.js";
import { TASKS_STYLE } from "./tasks-style.js";

/** The message for each state whose name is not also that of its message. @type {Record<string, string>} */
const STATUS_MESSAGES = { ready: "", empty: "tasks-empty", error: "tasks-error" };

/** Renders a store's tasks and balance in the shadow root of `<baton-tasks>`. */
export class TasksView {
  #host;
  #status = createPart("status", "status");
  #balance = createPart("balance");
  #list = createPart("list", "list", "ul");
  #announcement = document.createElement("span");
  /** By task key. @type {Map<string, TaskCard>} */
  #cards = new Map();
  /** @type {TaskStore | undefined} */
  #store;
  /** @type {UserTasks | undefined} */
  #renderedData;
  /** The control that had the focus when the list became invisible. @type {Element | null} */
  #suspendedFocus = null;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    this.#announcement.className = "announcement";
    this.#announcement.setAttribute("aria-live", "polite");
    const header = createPart("header", undefined, "div");
    header.append(this.#status, this.#balance);
    attachStyledShadow(host, TASKS_STYLE).append(header, this.#list, this.#announcement);
  }

  /** @param {TaskStore | undefined} store It is undefined if the host is invalid or disconnected. */
  render(store) {
    this.#store = store;
    const formatter = new MessageFormatter(this.#host);
    const data = store?.data;
    const displayState = getDisplayState(store, this.#host.isConnected);
    const [state, reason] = displayState;
    const name = STATUS_MESSAGES[state] ?? state;
    setStateAttributes(this.#host, displayState);
    setText(this.#status, name && formatter.formatMessage(name, {}, reason));
    const count = data?.balance;
    setOptionalText(this.#balance, data ? formatter.formatMessage("tasks-balance", { count }) : "");
    this.#list.setAttribute("aria-label", formatter.formatMessage("tasks-label"));
    this.#renderCards(formatter, store);
    this.#setVisible(!!store?.isConfirmed);
    if (data !== this.#renderedData) this.#announceCompletions(formatter, data);
    this.#renderedData = data;
  }

  /** @param {MessageFormatter} formatter @param {TaskStore | undefined} store */
  #renderCards(formatter, store) {
    const tasks = store?.getLiveTasks() ?? [];
    const keys = new Set(tasks.map((task) => task.task_key));
    for (const [key, card] of this.#cards) {
      if (keys.has(key)) continue;
      card.element.remove();
      this.#cards.delete(key);
    }
    this.#list.hidden = !tasks.length;
    if (!store?.data) return;
    let next = this.#list.firstElementChild;
    for (const task of tasks) {
      const card = this.#getOrCreateCard(task.task_key);
      card.render(formatter, task, store.data);
      // Moving a node removes its focus, so a card that is already in position stays there.
      if (card.element === next) next = next.nextElementSibling;
      else this.#list.insertBefore(card.element, next);
    }
  }

  /** @param {string} key */
  #getOrCreateCard(key) {
    const checkIn = async () => !!(await this.#store?.checkIn(key));
    const card = this.#cards.get(key) ?? new TaskCard(key, checkIn, () => this.render(this.#store));
    this.#cards.set(key, card);
    return card;
  }

  /** Keeps the layout and restores the focus, because the same user usually returns. @param {boolean} isVisible */
  #setVisible(isVisible) {
    if (!isVisible && this.#host.matches(":focus-within")) {
      this.#suspendedFocus = getFocusedElement();
    }
    for (const part of [this.#balance, this.#list, this.#announcement]) {
      part.classList.toggle("unconfirmed", !isVisible);
    }
    if (!isVisible) return;
    if (this.#suspendedFocus instanceof HTMLElement && document.activeElement === document.body) {
      this.#suspendedFocus.focus({ preventScroll: true });
    }
    this.#suspendedFocus = null;
  }

  /** @param {MessageFormatter} formatter @param {UserTasks | undefined} data */
  #announceCompletions(formatter, data) {
    /** @param {Task} task */
    const isNewlyCompleted = ({ task_key, completion_count }) =>
      completion_count >
      (this.#renderedData?.tasksByKey.get(task_key)?.completion_count ?? Infinity);
    const titles = (data?.tasks ?? [])
      .filter(isNewlyCompleted)
      .map((task) => formatQuotedTitle(formatter, task));
    if (data && !titles.length) return;
    const tasks = formatter.formatList(titles);
    this.#announcement.textContent = tasks && formatter.formatMessage("tasks-completed", { tasks });
  }
}

/** @param {TaskStore | undefined} store @param {boolean} isConnected @returns {DisplayState} */
function getDisplayState(store, isConnected) {
  if (!store) return isConnected ? ["error"] : ["loading"];
  if (store.error) return getErrorState(store.error);
  if (!store.data || !store.isConfirmed) return ["loading"];
  return store.data.tasks.length ? ["ready"] : ["empty"];
}
