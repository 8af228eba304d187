/** @import { Message, Messages } from "./element-types.js" */
import { findLanguages, getLocale, listLanguageTags } from "./languages.js";
import { ENGLISH } from "./messages-en.js";

/** The attributes that override a message, such as `text-done`. */
export const MESSAGE_ATTRIBUTES = Object.keys(ENGLISH).map((name) => `text-${name}`);

/** Formats an element's messages, numbers, durations and dates in its current language. */
export class MessageFormatter {
  #element;
  #languages;
  #numberFormat;

  /** @param {Element} element */
  constructor(element) {
    const locale = getLocale(element);
    /** The BCP 47 tag of the element's locale. */
    this.locale = locale.toString();
    this.languageTags = listLanguageTags(locale);
    this.#element = element;
    this.#languages = findLanguages(this.languageTags);
    this.#numberFormat = new Intl.NumberFormat(this.locale);
  }

  /**
   * Returns the message for `reason` or else for `name`, with `values` substituted. A site's message
   * for `name` takes precedence over a default for `reason`, which may be in another language.
   * @param {string} name @param {Record<string, unknown>} values @param {string} reason
   */
  formatMessage(name, values = {}, reason = "") {
    const names = reason ? [reason, name] : [name];
    return this.#substitute(this.#findMessage(names, [...this.#languages, ENGLISH]) ?? "", values);
  }

  /** Formats whole seconds without the units that are 0, as in "1 h 5 min". @param {number} total */
  formatDuration(total) {
    const counts = {
      hour: Math.floor(total / 3600),
      minute: Math.floor(total / 60) % 60,
      second: total % 60,
    };
    const parts = Object.entries(counts)
      .filter(([unit, count]) => count || (!total && unit === "minute"))
      .map(([unit, count]) => {
        const message = this.#findMessage([`unit-${unit}`], this.#languages);
        return message
          ? this.#substitute(message, { count })
          : count.toLocaleString(this.locale, { style: "unit", unit });
      });
    return new Intl.ListFormat(this.locale, { type: "unit", style: "narrow" }).format(parts);
  }

  /** Formats an instant in the browser's time zone. @param {number} epochMs */
  formatDateTime(epochMs) {
    return new Date(epochMs).toLocaleString(this.locale, {
      dateStyle: "medium",
      timeStyle: "short",
    });
  }

  /** @param {string[]} items */
  formatList(items) {
    return new Intl.ListFormat(this.locale).format(items);
  }

  /** @param {string[]} names @param {Messages[]} languages */
  #findMessage(names, languages) {
    const overrides = names.map((name) => this.#element.getAttribute(`text-${name}`));
    const defaults = languages.flatMap((messages) =>
      names.filter((name) => Object.hasOwn(messages, name)).map((name) => messages[name]),
    );
    return overrides.find((text) => text !== null) ?? defaults.at(0);
  }

  /**
   * The value `count`, or else `points`, selects a plural form.
   * @param {Message} message @param {Record<string, unknown>} values
   */
  #substitute(message, values) {
    const count = Number(values.count ?? values.points);
    const template =
      typeof message === "string"
        ? message
        : (message[new Intl.PluralRules(this.locale).select(count)] ?? message.other);
    return template.replace(/\{(\w+)\}/g, (placeholder, key) => {
      if (!Object.hasOwn(values, key)) return placeholder;
      const value = values[key];
      return typeof value === "number" ? this.#numberFormat.format(value) : `${value}`;
    });
  }
}
