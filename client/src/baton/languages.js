/** @import { Messages } from "./element-types.js" */
import { ENGLISH } from "./messages-en.js";
import { CHINESE } from "./messages-zh.js";

/** The messages of each language, by canonical tag. */
const languages = new Map([
  ["en", ENGLISH],
  ["zh", CHINESE],
]);
/** @type {Set<() => void>} */
const observers = new Set();

/**
 * Adds a language to the elements, or replaces some messages of one that they have.
 * @param {string} tag A BCP 47 tag, such as `de` or `zh-Hant`.
 * @param {Messages} messages
 */
export function addLanguage(tag, messages) {
  const locale = parseLocale(tag);
  if (!locale) throw new TypeError(`addLanguage(): tag "${tag}" is not a BCP 47 language tag.`);
  if (Object(messages) !== messages) throw new TypeError("addLanguage() needs a messages object.");
  for (const [name, message] of Object.entries(messages)) {
    const forms = typeof message === "string" ? { other: message } : { ...message };
    if (!("other" in forms) || Object.values(forms).some((form) => typeof form !== "string")) {
      throw new TypeError(
        `addLanguage(): message "${name}" must be a string, or plural forms that include "other".`,
      );
    }
  }
  languages.set(locale.baseName, { ...languages.get(locale.baseName), ...messages });
  for (const observer of [...observers]) observer();
}

/**
 * Returns the tags that match `locale`, most specific first, as in `zh-TW`, `zh-Hant`, `zh`.
 * @param {Intl.Locale} locale
 */
export function listLanguageTags(locale) {
  const { language, script, region } = locale.maximize();
  return [locale.baseName, `${language}-${region}`, `${language}-${script}`, language];
}

/** Returns the messages of those `tags` that have any. @param {string[]} tags */
export const findLanguages = (tags) =>
  tags.map((tag) => languages.get(tag)).filter((messages) => messages !== undefined);

/**
 * Returns the locale of the nearest `lang` attribute, also across shadow roots, or else English.
 * @param {Element} element @returns {Intl.Locale}
 */
export function getLocale(element) {
  const tag = element.closest("[lang]")?.getAttribute("lang");
  const host = getShadowHost(element);
  if (tag === undefined && host) return getLocale(host);
  return parseLocale(tag ?? "") ?? new Intl.Locale("en");
}

/**
 * Calls `observer` when the messages for `element` may have changed. Returns a function that
 * unsubscribes it.
 * @param {Element} element @param {() => void} observer
 */
export function observeLanguage(element, observer) {
  const attributeObserver = new MutationObserver(observer);
  for (let node = /** @type {Element | undefined} */ (element); node; node = getShadowHost(node)) {
    attributeObserver.observe(node.getRootNode(), { subtree: true, attributeFilter: ["lang"] });
  }
  observers.add(observer);
  return () => {
    attributeObserver.disconnect();
    observers.delete(observer);
  };
}

/** @param {Element} element */
function getShadowHost(element) {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? root.host : undefined;
}

/** Also accepts a POSIX name such as `zh_CN`, which many templates emit. @param {string} tag */
function parseLocale(tag) {
  try {
    return new Intl.Locale(tag.replaceAll("_", "-"));
  } catch {
    return undefined;
  }
}
