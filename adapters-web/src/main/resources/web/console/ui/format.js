// Formats numbers, durations and instants for display.
export const BROWSER_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export const MAX_LISTED_ITEMS = 20;

/** @type {[number, string][]} */
const UNITS = [
  [86_400_000, "d"],
  [3_600_000, "h"],
  [60_000, "min"],
];

/** Formats instants (epoch milliseconds) in one time zone. */
export class ZonedTimeFormatter {
  #format;

  constructor(zone = BROWSER_ZONE) {
    this.zone = zone;
    // The sv-SE locale formats dates and times in ISO 8601 order.
    this.#format = new Intl.DateTimeFormat("sv-SE", {
      timeZone: zone,
      dateStyle: "short",
      timeStyle: "medium",
    });
  }

  /**
   * Returns true if the browser supports `zone`. The server's time zone database can be newer.
   * @param {string} zone
   */
  static supportsZone(zone) {
    try {
      return Boolean(new ZonedTimeFormatter(zone));
    } catch {
      return false;
    }
  }

  /** @param {number} instant */
  formatDateTime(instant) {
    return this.#format.format(instant);
  }

  /** @param {number} instant */
  formatTime(instant) {
    return this.formatDateTime(instant).slice(-8);
  }

  /** @param {number} instant */
  formatDateTimeWithMillis(instant) {
    return `${this.formatDateTime(instant)}.${String(instant % 1000).padStart(3, "0")}`;
  }
}

/**
 * Formats `ms` without rounding, so that 29.96 s is not displayed as a 30 s target.
 * @param {number} ms
 */
export function formatDuration(ms) {
  const parts = [];
  let remainingMs = ms;
  for (const [unitMs, unit] of UNITS) {
    if (remainingMs >= unitMs) parts.push(`${Math.floor(remainingMs / unitMs)} ${unit}`);
    remainingMs %= unitMs;
  }
  if (remainingMs > 0 || ms === 0) parts.push(`${remainingMs / 1000} s`);
  return parts.join(" ");
}

/**
 * Formats `ms` as a media position, `m:ss` or `h:mm:ss`.
 * @param {number} ms
 */
export function formatMediaPosition(ms) {
  const seconds = (ms % 60_000) / 1000;
  const minutes = Math.floor(ms / 60_000) % 60;
  const hours = Math.floor(ms / 3_600_000);
  const prefix = hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes;
  return `${prefix}:${seconds < 10 ? "0" : ""}${seconds}`;
}

/** @param {number} value */
export function formatNumber(value) {
  return value.toLocaleString("en");
}

/** @param {number} count @param {string} noun */
export function formatCount(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Joins up to MAX_LISTED_ITEMS of `items`, and counts the rest. @param {string[]} items */
export function formatList(items) {
  const omittedCount = items.length - MAX_LISTED_ITEMS;
  const listed = items.slice(0, MAX_LISTED_ITEMS).join(", ");
  return omittedCount > 0 ? `${listed} and ${formatNumber(omittedCount)} more` : listed;
}

/** @param {string[]} names */
export function formatQuotedList(names) {
  return formatList(names.map((name) => `“${name}”`));
}

/** @param {string} text */
export function trimInvisibleCharacters(text) {
  return text.replace(/^[\s\p{Cf}]+|[\s\p{Cf}]+$/gu, "");
}

/** @param {{current: number, target: number, unit: string}} progress */
export function formatProgress({ current, target, unit }) {
  return unit === "ms"
    ? `${formatDuration(current)} of ${formatDuration(target)}`
    : `${formatNumber(current)} of ${formatNumber(target)} ${unit}`;
}

/**
 * Returns `period_start`, or "Once" for the period of a ONCE task, which starts at the epoch.
 * @param {{period_start: string}} taskPeriod
 */
export function formatPeriod({ period_start }) {
  return period_start === "1970-01-01" ? "Once" : period_start;
}

/** @param {number} points */
export function formatSignedNumber(points) {
  return `${points > 0 ? "+" : ""}${formatNumber(points)}`;
}
