// Formats the dates and durations of a certificate in the page's locale.
import { formatMessage, locale } from "./messages.js";

/** Formats `ms` as hours and minutes, rounded down. @param {number} ms */
export function formatHoursAndMinutes(ms) {
  const { hour, minute } = splitDuration(ms);
  return formatUnits({ hour, minute }) || formatMessage("underOneMinute");
}

/** Formats `ms` without rounding. @param {number} ms */
export const formatExactDuration = (ms) =>
  formatUnits(splitDuration(ms)) || formatUnit("second", 0);

/** @param {number} epochMs */
export const formatUtcInstant = (epochMs) =>
  `${new Date(epochMs).toISOString().slice(0, 19).replace("T", " ")} UTC`;

/** Formats an ISO date, or the UTC date of epoch milliseconds. @param {string | number} date */
export const formatDate = (date) =>
  new Date(date).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });

/**
 * Formats `epochMs` in `timeZone`, or in UTC if the browser does not know that zone.
 * @param {number} epochMs @param {string} timeZone @returns {string}
 */
export function formatDateTime(epochMs, timeZone = "UTC") {
  try {
    const date = new Date(epochMs).toLocaleString(locale, {
      dateStyle: "long",
      timeStyle: "short",
      timeZone,
    });
    return formatMessage("inZone", { date, zone: timeZone });
  } catch {
    return formatUtcInstant(epochMs);
  }
}

/** @param {number} ms */
const splitDuration = (ms) => ({
  hour: Math.floor(ms / 3_600_000),
  minute: Math.floor(ms / 60_000) % 60,
  second: (ms % 60_000) / 1000,
});

/** Omits the units whose count is 0. @param {Record<string, number>} countsByUnit */
function formatUnits(countsByUnit) {
  const parts = Object.entries(countsByUnit)
    .filter(([, count]) => count > 0)
    .map(([unit, count]) => formatUnit(unit, count));
  return new Intl.ListFormat(locale, { type: "unit", style: "narrow" }).format(parts);
}

/** @param {string} unit @param {number} count */
const formatUnit = (unit, count) =>
  count.toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
