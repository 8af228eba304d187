/** @import { Options } from "./baton/types.js" */

import { BaseElement } from "./baton/base-element.js";
import { MESSAGE_ATTRIBUTES, MessageFormatter } from "./baton/messages.js";
import { PresenceDialog } from "./baton/presence-dialog.js";
import { ProgressView } from "./baton/progress-view.js";
import { loadTask } from "./baton/task-queries.js";
import { TaskStore } from "./baton/task-store.js";
import { Tracker } from "./baton.js";
import { MediaTracker } from "./baton-media.js";

export { addLanguage } from "./baton/languages.js";

/** @typedef {import("./baton/element-types.js").Messages} Messages */

const TRACKER_EVENTS = [
  "progress",
  "pause",
  "resume",
  "done",
  "error",
  "reset",
  "warning",
  "parts",
  "check",
  "stale",
  "recovered",
];

/**
 * Tracks a task while the element is connected, and displays the user's progress. With no `case`,
 * or for a task that has no sessions, it only displays.
 */
export class BatonProgress extends BaseElement {
  static observedAttributes = [
    ...["task", "case", "server", "token", "token-url", "media", "idle-seconds", "while-hidden"],
    ...MESSAGE_ATTRIBUTES,
  ];

  /** The running tracker. @type {Tracker | MediaTracker | undefined} */
  tracker;

  /** The saved task, if the tracker's state is not enough to display. @type {TaskStore | undefined} */
  #store;
  #view = new ProgressView(this);
  #dialog = new PresenceDialog(() => this.tracker?.answer());
  /** The id of the presence check whose `baton-check` event the page cancelled. */
  #customCheckId = "";
  #playerObserver = new MutationObserver(() => this.#attachPlayer());
  /** The attributes last applied: those that select the tracker, and those that supply the JWT. */
  #applied = { trackerKey: "", authKey: "" };
  /** Identifies the server and the task of `#store`. */
  #storeKey = "";
  #extrapolatedMs = 0;
  #extrapolationTimer = 0;

  /** Reloads the signed-in user and their saved progress. */
  refresh() {
    this.tracker?.refresh();
    this.#store?.refresh();
  }

  /** @protected */
  applyChanges() {
    const options = this.#buildOptions();
    const { server, task, caseId } = options;
    const hasMedia = !!this.getAttribute("media");
    const shouldTrack = this.isConnected && task && caseId;
    const trackerKey = shouldTrack ? JSON.stringify([server, task, caseId, hasMedia]) : "";
    const { authKey } = this;
    if (trackerKey !== this.#applied.trackerKey) {
      this.#replaceTracker(
        trackerKey ? Tracker.acquire(hasMedia ? MediaTracker : Tracker, options) : undefined,
      );
    } else {
      this.tracker?.configure(options);
      if (authKey !== this.#applied.authKey) this.tracker?.refresh();
    }
    this.#applied = { trackerKey, authKey };
    this.#playerObserver.disconnect();
    if (trackerKey && hasMedia) {
      const observerOptions = { subtree: true, childList: true, attributeFilter: ["id"] };
      this.#playerObserver.observe(this.getRootNode(), observerOptions);
      this.#attachPlayer();
    }
    this.#updateStore();
    this.#store?.configure(options, authKey);
    this.#render();
  }

  /** Whether the element has no session to display, and so displays the saved task. */
  get #isDisplayOnly() {
    return !this.tracker || this.tracker.error?.code === "wrong_evaluator";
  }

  #updateStore() {
    const options = this.#buildOptions();
    const { server, task } = options;
    // A session does not say whether a `visits` task has counted its case.
    const isNeeded = this.#isDisplayOnly || this.tracker?.state?.progress.unit === "cases";
    const storeKey = this.isConnected && task && isNeeded ? JSON.stringify([server, task]) : "";
    if (storeKey === this.#storeKey) return;
    this.#storeKey = storeKey;
    this.#store?.stop();
    /** @type {import("./baton/task-store.js").DataLoader} */
    const loadData = (api, previous) => loadTask(api, task, previous);
    this.#store = storeKey
      ? new TaskStore(options, this.authKey, loadData, () => this.#render())
      : undefined;
  }

  /** @param {Tracker | undefined} tracker */
  async #replaceTracker(tracker) {
    const previous = this.tracker;
    this.tracker = tracker;
    for (const type of TRACKER_EVENTS) {
      if (type !== "done") previous?.removeEventListener(type, this.#handleTrackerEvent);
      tracker?.addEventListener(type, this.#handleTrackerEvent);
    }
    this.#restartExtrapolation();
    await previous?.stop();
    // The final save of a playlist item may fire `done` while the next item is displayed.
    if (previous !== this.tracker && previous?.paused !== "stopped")
      previous?.removeEventListener("done", this.#handleTrackerEvent);
  }

  #attachPlayer() {
    const root = /** @type {Document | ShadowRoot} */ (this.getRootNode());
    const media = root.getElementById?.(this.getAttribute("media") ?? "");
    if (media && this.tracker instanceof MediaTracker) this.tracker.follow(media);
  }

  /** @returns {Options} */
  #buildOptions() {
    return {
      task: this.getAttribute("task") ?? "",
      caseId: this.getAttribute("case") ?? "",
      whileHidden: this.getBooleanAttribute("while-hidden"),
      idleMs: this.#readIdleMs() ?? (this.getAttribute("media") ? Infinity : undefined),
      ...this.getConnectionOptions(),
      ...this.options,
    };
  }

  #readIdleMs() {
    const text = this.getAttribute("idle-seconds");
    if (Number(text) > 0) return 1000 * Number(text);
    if (text) this.reportInvalidAttribute("idle-seconds", "a positive number, or Infinity");
    return undefined;
  }

  /** @param {Event} event */
  #handleTrackerEvent = (event) => {
    const { type, detail } = /** @type {CustomEvent} */ (event);
    if (type === "progress") this.#restartExtrapolation();
    if (type === "warning") this.#view.addWarning(detail);
    if (type === "reset") this.#view.clearWarnings();
    if (type !== "parts") this.#updateStore();
    if (type !== "check") this.#render();
    if (type === "parts" || (this.#isDisplayOnly && type !== "done")) return;
    // On a site with no event listeners, the console is the only place where errors appear.
    if (type === "error") console.warn(`<baton-progress> ${detail.code}: ${detail.detail}`);
    const eventInit = { bubbles: true, composed: true, cancelable: type === "check" };
    const isDefaultAllowed = this.dispatchEvent(
      new CustomEvent(`baton-${type}`, { detail, ...eventInit }),
    );
    if (type !== "check") return;
    this.#customCheckId = isDefaultAllowed ? "" : detail?.id;
    this.#render();
  };

  /** Advances a dwell task's displayed time each second, by less than one heartbeat interval. */
  #restartExtrapolation() {
    clearInterval(this.#extrapolationTimer);
    this.#extrapolatedMs = 0;
    const state = this.tracker?.state;
    if (state?.progress.unit !== "ms" || !state.need_seconds || state.hint) return;
    this.#extrapolationTimer = setInterval(() => {
      const isCounting = this.getAttribute("state") === "counting";
      if (isCounting && this.#extrapolatedMs + 1000 < state.next_beat_in_ms) {
        this.#extrapolatedMs += 1000;
        this.#render();
      } else clearInterval(this.#extrapolationTimer);
    }, 1000);
  }

  #render() {
    if (this.#store && this.#isDisplayOnly) this.#view.renderSavedTask(this.#store);
    else this.#view.renderTracker(this.tracker, this.#extrapolatedMs, this.#isCaseCounted);
    this.#renderDialog();
  }

  /** Whether a `visits` task has counted the tracker's case. It is undefined until that is loaded. */
  get #isCaseCounted() {
    const store = this.#store;
    if (store && !store.data && !store.error) return undefined;
    const caseId = this.tracker?.state?.case_id.trim() ?? "";
    return !!store?.data?.tasks[0].counted_cases?.includes(caseId);
  }

  #renderDialog() {
    const { check, paused } = this.tracker ?? {};
    if (!check || check.id === this.#customCheckId || paused === "stopped")
      return this.#dialog.hide();
    const formatter = new MessageFormatter(this);
    this.#dialog.show({
      question: formatter.formatMessage("check", {}, paused === "check_missed" ? "check-late" : ""),
      buttonLabel: formatter.formatMessage("answer"),
      locale: formatter.locale,
    });
  }
}

if (globalThis.customElements && !customElements.get("baton-progress")) {
  customElements.define("baton-progress", BatonProgress);
}
