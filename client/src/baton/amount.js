/** @import { Progress } from "./element-types.js" */
/** @import { MessageFormatter } from "./messages.js" */

/** A longer target is shown in minutes and hours. */
const MAX_TARGET_IN_SECONDS = 120;
const SECONDS_PER_HOUR = 3600;

/**
 * Returns the text of `progress`, the fraction for its bar, and its values for other messages.
 * Time is rounded down, so that it equals the target only when the target is reached.
 * @param {MessageFormatter} formatter @param {Progress} progress @param {boolean} isDone
 * @param {Record<string, unknown>} [otherValues]
 */
export function describeAmount(formatter, progress, isDone, otherValues) {
  const fraction = isDone ? 1 : Math.min(progress.current / progress.target, 1);
  const isTime = progress.unit === "ms";
  const scale = isTime ? 1000 : 1;
  const target = Math.ceil(progress.target / scale);
  const current = fraction < 1 ? Math.floor(progress.current / scale) : target;
  const values = { ...otherValues, current, target, percent: Math.floor(fraction * 100) };
  const text = isTime
    ? formatTime(formatter, values)
    : formatter.formatMessage("count", { ...values, count: target }, `count-${progress.unit}`);
  return { text, fraction, values };
}

/** @param {MessageFormatter} formatter @param {{current: number, target: number}} values */
function formatTime(formatter, values) {
  const { current, target } = values;
  const omitsSeconds = target >= SECONDS_PER_HOUR && current >= 60 && current < target;
  const durations = {
    elapsed: formatter.formatDuration(omitsSeconds ? current - (current % 60) : current),
    duration: formatter.formatDuration(target),
  };
  const reason = target > MAX_TARGET_IN_SECONDS ? "amount-long" : "";
  return formatter.formatMessage("amount", { ...values, ...durations }, reason);
}
