/** @import { UserTasks } from "./baton/element-types.js" */
import { BaseElement } from "./baton/base-element.js";
import { MESSAGE_ATTRIBUTES } from "./baton/messages.js";
import { loadTaskCentre } from "./baton/task-queries.js";
import { TaskStore } from "./baton/task-store.js";
import { TasksView } from "./baton/tasks-view.js";

export { addLanguage } from "./baton/languages.js";

/** @typedef {import("./baton/element-types.js").Messages} Messages */
/** @typedef {import("./baton/element-types.js").Task} Task */

const PERIODS = ["ONCE", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"];

/** Displays the signed-in user's tasks, balance and certificates while the element is connected. */
export class BatonTasks extends BaseElement {
  static observedAttributes = [
    ...["period", "course", "upcoming", "server", "token", "token-url"],
    ...MESSAGE_ATTRIBUTES,
  ];

  #view = new TasksView(this);
  /** @type {TaskStore | undefined} */
  #store;
  /** Identifies the server and the filter of `#store`. */
  #storeKey = "";
  /** The data of the last `baton-change` event. @type {UserTasks | undefined} */
  #reportedData;

  /** Reloads the signed-in user and their tasks. */
  refresh() {
    this.#store?.refresh();
  }

  /** @protected */
  applyChanges() {
    const options = { ...this.getConnectionOptions(), ...this.options };
    const filter = this.#readFilter();
    const storeKey = this.isConnected && filter ? JSON.stringify([options.server, filter]) : "";
    if (storeKey === this.#storeKey) this.#store?.configure(options, this.authKey);
    else {
      this.#storeKey = storeKey;
      this.#store?.stop();
      this.#store = undefined;
      if (storeKey && filter) {
        /** @type {import("./baton/task-store.js").DataLoader} */
        const loadData = (api, previous) => loadTaskCentre(api, filter, previous);
        this.#store = new TaskStore(options, this.authKey, loadData, () => this.#render());
      }
    }
    this.#render();
  }

  /** Returns undefined if `period` is invalid. */
  #readFilter() {
    const period = this.getAttribute("period")?.toUpperCase() ?? "";
    if (period && !PERIODS.includes(period)) {
      this.reportInvalidAttribute("period", `one of ${PERIODS.join(", ")}`);
      return undefined;
    }
    const course = this.getAttribute("course") ?? "";
    return { period, course, includesUpcoming: this.getBooleanAttribute("upcoming") };
  }

  #render() {
    this.#view.render(this.#store);
    const data = this.#store?.isConfirmed ? this.#store.data : undefined;
    if (data === this.#reportedData) return;
    this.#reportedData = data;
    const detail = data ? { tasks: data.tasks, balance: data.balance } : null;
    this.dispatchEvent(new CustomEvent("baton-change", { detail, bubbles: true, composed: true }));
  }
}

if (globalThis.customElements && !customElements.get("baton-tasks")) {
  customElements.define("baton-tasks", BatonTasks);
}
