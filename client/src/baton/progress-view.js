/** @import { Tracker } from "../baton.js" */
/** @import { DisplayState } from "./element-types.js" */
/** @import { TaskStore } from "./task-store.js" */
/** @import { EventDetails, Part } from "./types.js" */
import { MediaTracker } from "../baton-media.js";
import { describeAmount } from "./amount.js";
import { getErrorState, getTrackerState, getValidState, toKebabCase } from "./display-state.js";
import {
  attachStyledShadow,
  createPart,
  setOptionalText,
  setStateAttributes,
  setText,
} from "./dom.js";
import { MessageFormatter } from "./messages.js";
import { findMissingParts, formatMissingParts } from "./missing-parts.js";
import { BAR_STYLE, ProgressBar } from "./progress-bar.js";
import { describeTask, listNotes } from "./task-description.js";

const STYLE = `
  :host { display: flex; flex-wrap: wrap; gap: 0.4em 1em; align-items: end; }
  :host([hidden]), [hidden] { display: none; }
  [part=status], [part=missing], [part=lost], [part=warning], [part=note] { overflow-wrap: anywhere; }
  [part=amount] { margin-inline-start: auto; }
  [part=amount]:empty { display: none; }
  [part=amount], [part=missing] { font-variant-numeric: tabular-nums; }
  [part=bar], [part=missing], [part=lost], [part=warning], [part=note] { flex-basis: 100%; }
  [part=missing], [part=lost], [part=warning], [part=note] { font-size: 0.875em; font-weight: normal; white-space: pre-line; }
  ${BAR_STYLE}
`;
/** The codes of the warnings that are for the user. */
const USER_WARNINGS = ["playback_discarded", "playback_needs_check"];
const NO_PROGRESS = { current: 0, target: 1, unit: "" };

/**
 * @typedef {object} Content
 * @property {DisplayState} displayState
 * @property {string} status
 * @property {string} label The accessible name of the bar.
 * @property {{text: string, fraction: number}} amount
 * @property {{parts: Part[], durationMs: number}} [timeline]
 * @property {string} [missing]
 * @property {string} [lost]
 * @property {string} [warning]
 * @property {string} [note]
 */

/** Renders a tracker's state, or a saved task, in the shadow root of `<baton-progress>`. */
export class ProgressView {
  #host;
  #status = createPart("status", "status");
  #amount = createPart("amount");
  #bar = new ProgressBar();
  #missing = createPart("missing");
  #lost = createPart("lost", "alert");
  #warning = createPart("warning", "alert");
  #note = createPart("note");
  /** The code of the last warning about each task, by its key. @type {Map<string, string>} */
  #warningCodes = new Map();
  /**
   * The tracker that reported `lost`. Only one response has that field, but the message persists.
   * @type {Tracker | undefined}
   */
  #trackerWithLostTime;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    const parts = [this.#status, this.#amount, this.#bar.element, this.#missing, this.#lost];
    attachStyledShadow(host, STYLE).append(...parts, this.#warning, this.#note);
  }

  /** Shows a warning until its task is done here. @param {EventDetails["warning"]} warning */
  addWarning({ code, task_key }) {
    if (USER_WARNINGS.includes(code)) this.#warningCodes.set(task_key, code);
  }

  clearWarnings() {
    this.#warningCodes.clear();
  }

  /**
   * @param {Tracker | undefined} tracker
   * @param {number} extrapolatedMs The time counted since the last response.
   * @param {boolean | undefined} isCaseCounted See `getTrackerState`.
   */
  renderTracker(tracker, extrapolatedMs, isCaseCounted) {
    const formatter = new MessageFormatter(this.#host);
    const displayState = getTrackerState(tracker, isCaseCounted);
    const [state, reason] = displayState;
    const { progress, points = 0, max_rate, duration_seconds = 0 } = getValidState(tracker) ?? {};
    const isDone = state === "done";

    const durationMs = duration_seconds * 1000;
    const parts = tracker instanceof MediaTracker && durationMs && !isDone && tracker.parts;
    const gaps = parts && progress ? findMissingParts(parts, durationMs, progress.target) : [];
    // A gap at the end of the recording is listed only if playback is not going to fill it.
    const isAdvancing = reason !== "ended" && state !== "too-fast";
    const isMissingShown = gaps.some((gap) => gap.to < durationMs || !isAdvancing);

    if (!progress || isDone) this.#trackerWithLostTime = undefined;
    else if (tracker?.state?.lost) this.#trackerWithLostTime = tracker;
    const isLostShown = tracker && this.#trackerWithLostTime === tracker;

    if (isDone) this.#warningCodes.delete(tracker?.state?.task_key ?? "");
    const warningCodes = progress ? [...new Set(this.#warningCodes.values())] : [];

    const { text, fraction, values } = describeAmount(
      formatter,
      progress ? { ...progress, current: progress.current + extrapolatedMs } : NO_PROGRESS,
      isDone,
      { points, rate: max_rate, parts: formatMissingParts(gaps) },
    );
    this.#renderContent({
      displayState,
      status: formatter.formatMessage(state, values, reason),
      label: formatter.formatMessage("label", values),
      amount: { text: progress ? text : "", fraction },
      timeline: parts ? { parts, durationMs } : undefined,
      missing: isMissingShown ? formatter.formatMessage("missing", values) : "",
      lost: isLostShown ? formatter.formatMessage("lost", values) : "",
      warning: warningCodes.map((code) => formatter.formatMessage(toKebabCase(code))).join("\n"),
    });
  }

  /** Renders the only task of `store`. @param {TaskStore} store */
  renderSavedTask(store) {
    const formatter = new MessageFormatter(this.#host);
    const { data, error, isConfirmed } = store;
    const [task] = isConfirmed ? store.getLiveTasks() : [];
    const label = formatter.formatMessage("label");
    const description = task && data && describeTask(formatter, task, data);
    if (description && (!error || task.today_status === "done")) {
      const note = listNotes(formatter, task, description.displayState).join("\n");
      return this.#renderContent({ ...description, label, note });
    }
    /** @type {DisplayState} */
    const displayState = error ? getErrorState(error) : ["loading"];
    const status = formatter.formatMessage(displayState[0], {}, displayState[1]);
    const amount = description?.amount ?? { text: "", fraction: 0 };
    this.#renderContent({ displayState, status, label, amount });
  }

  /** @param {Content} content */
  #renderContent({ displayState, status, label, amount, timeline, missing, lost, warning, note }) {
    setStateAttributes(this.#host, displayState);
    setText(this.#status, status);
    setText(this.#amount, amount.text);
    this.#bar.render(label, amount, timeline);
    setOptionalText(this.#missing, missing ?? "");
    setOptionalText(this.#lost, lost ?? "");
    setOptionalText(this.#warning, warning ?? "");
    setOptionalText(this.#note, note ?? "");
  }
}
