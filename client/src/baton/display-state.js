// Selects the state and reason that an element displays.

/** @import { Tracker } from "../baton.js" */
/** @import { DisplayState, Task } from "./element-types.js" */
/** @import { Problem } from "./types.js" */

/** @param {string} name */
export const toKebabCase = (name) => name.replaceAll("_", "-");

/** @param {Problem} error @returns {DisplayState} */
export function getErrorState({ code, final }) {
  if (code === "unauthenticated") return ["signed-out"];
  if (code === "invalid_token") return ["signed-out", "invalid-token"];
  if (code === "task_locked") return ["locked"];
  return final ? ["error", toKebabCase(code)] : ["retrying"];
}

/** @param {Task} task @param {boolean} isUpcoming @returns {DisplayState} */
export function getTaskState(task, isUpcoming) {
  if (task.today_status === "done") {
    // `points` is that of the last completion only, so it would understate a repeated task.
    return getDoneState((task.max_completions_per_user ?? 1) > 1 ? 0 : task.points);
  }
  if (task.completions_left === 0) return ["error", "budget-spent"];
  if (isUpcoming) return ["upcoming"];
  if (!task.open) return ["error", "task-not-open"];
  if (task.locked_by.length) return ["locked"];
  return task.progress.current ? ["todo", "in-progress"] : ["todo"];
}

/**
 * Returns the tracker's `state`, unless it is `done` and a later error contradicts that. Only an
 * incomplete attempt gets `budget_spent`, so the completed one has ended.
 * @param {Tracker} [tracker]
 */
export function getValidState(tracker) {
  const { state, error } = tracker ?? {};
  return state?.today_status === "done" && error?.code === "budget_spent" ? undefined : state;
}

/**
 * @param {(Tracker & {saving?: boolean}) | undefined} tracker
 * @param {boolean | undefined} isCaseCounted Whether a `visits` task has counted the tracker's
 *   case, or undefined while that is being loaded.
 * @returns {DisplayState}
 */
export function getTrackerState(tracker, isCaseCounted) {
  const state = getValidState(tracker);
  if (state?.today_status === "done") return getDoneState(state.points);
  if (tracker?.error) {
    const errorState = getErrorState(tracker.error);
    return errorState[0] === "retrying" ? ["retrying", getRetryReason(tracker)] : errorState;
  }
  if (!tracker || !state) return ["loading"];
  const { paused, check, saving } = tracker;
  if (isCaseCounted) return ["counted"];
  if (paused === "too_fast") return ["too-fast"];
  // The server completes no task, and credits nothing past the target, until a check is answered.
  const isAtEnd = paused ? paused === "ended" : state.progress.current >= state.progress.target;
  if (isAtEnd && check) return ["paused", "check-open"];
  if (isAtEnd && (saving || state.check || state.check_due)) return ["paused", "saving"];
  if (!paused) return isCaseCounted === undefined ? ["loading"] : ["counting"];
  const isPlayerPaused = paused === "paused" && "parts" in tracker;
  return ["paused", isPlayerPaused ? "play" : toKebabCase(paused)];
}

/** Returns what happens to the user's progress during an outage. @param {Tracker} tracker */
function getRetryReason(tracker) {
  const { unsaved, state, error } = tracker;
  if (unsaved === "memory") return "keep-open";
  const isPlayback = "parts" in tracker && (!state || state.duration_seconds);
  if (isPlayback) return unsaved === "stored" ? "playback-stored" : "";
  return error?.code === "unreachable" ? "not-counting" : "";
}

/** @param {number | null | undefined} points @returns {DisplayState} */
const getDoneState = (points) => (points ? ["done"] : ["done", "no-points"]);
