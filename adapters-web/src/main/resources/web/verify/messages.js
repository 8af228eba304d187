// Selects the page's language from the browser's preferences, and formats its messages.
import { ENGLISH } from "./messages-en.js";
import { CHINESE } from "./messages-zh.js";

/** @typedef {keyof typeof ENGLISH} MessageName */

const LANGUAGES = new Map(Object.entries({ en: ENGLISH, zh: CHINESE }));

/** @param {string} tag */
const findMessages = (tag) => LANGUAGES.get(tag.split("-")[0]);

/** The first of the browser's languages that has messages, or else English. */
export const locale = navigator.languages.find(findMessages) ?? "en";

/** @param {MessageName} name @param {Record<string, string | number | undefined>} values */
export function formatMessage(name, values = {}) {
  const message = (findMessages(locale) ?? ENGLISH)[name];
  const isSingular = new Intl.PluralRules(locale).select(Number(values.count)) === "one";
  const template = typeof message === "string" ? message : message[isSingular ? "one" : "other"];
  return template.replace(/\{(\w+)\}/g, (_, key) => `${values[key]?.toLocaleString(locale)}`);
}
