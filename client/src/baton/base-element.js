/** @import { Options } from "./types.js" */
import { observeLanguage } from "./languages.js";
import { fetchToken } from "./token-url.js";

/** Server-side rendering imports this module where `HTMLElement` is undefined. */
const PlatformElement = globalThis.HTMLElement ?? Object;

/** Batches an element's attribute, option and language changes, and supplies the user's JWT. */
export class BaseElement extends PlatformElement {
  /** @type {Partial<Options>} */
  #options = {};
  #isUpdateScheduled = false;
  #unsubscribeLanguage = () => {};
  /** @type {Set<string>} */
  #reportedErrors = new Set();

  constructor() {
    super();
    // If `options` was set before the element was upgraded, an own property shadows the accessor.
    if (Object.hasOwn(this, "options")) {
      this.#options = this.options;
      Reflect.deleteProperty(this, "options");
    }
  }

  /** Options of `track()` that cannot be attributes, such as a `token` function. */
  get options() {
    return this.#options;
  }

  set options(options) {
    this.#options = options;
    this.#scheduleUpdate();
  }

  connectedCallback() {
    this.#unsubscribeLanguage();
    this.#unsubscribeLanguage = observeLanguage(this, this.#scheduleUpdate);
    this.#scheduleUpdate();
  }

  disconnectedCallback() {
    this.#unsubscribeLanguage();
    this.#scheduleUpdate();
  }

  attributeChangedCallback() {
    this.#scheduleUpdate();
  }

  /**
   * Called once after the synchronous changes of one tick, such as those of one render.
   * @protected
   */
  applyChanges() {}

  /**
   * Changes whenever an attribute that supplies the JWT does.
   * @protected
   */
  get authKey() {
    return `${this.getAttribute("token-url")} ${this.getAttribute("token")}`;
  }

  /**
   * Returns `server` and `token` from the attributes.
   * @protected
   */
  getConnectionOptions() {
    return { server: this.getAttribute("server") ?? undefined, token: this.#getToken };
  }

  /**
   * Accepts "false" too, because frameworks render a boolean property of that value as text.
   * @protected @param {string} name
   */
  getBooleanAttribute(name) {
    const value = this.getAttribute(name)?.toLowerCase() ?? "false";
    if (["", "true", name].includes(value)) return true;
    if (value !== "false") this.reportInvalidAttribute(name, 'empty, "true" or "false"');
    return false;
  }

  /**
   * Logs an attribute's invalid value once.
   * @protected @param {string} name @param {string} expected
   */
  reportInvalidAttribute(name, expected) {
    const attribute = `${name}="${this.getAttribute(name)}"`;
    if (this.#reportedErrors.has(attribute)) return;
    this.#reportedErrors.add(attribute);
    console.error(`<${this.localName}> ${attribute} is invalid. It must be ${expected}.`);
  }

  #getToken = () => {
    const url = this.getAttribute("token-url");
    return url ? fetchToken(url) : this.getAttribute("token");
  };

  #scheduleUpdate = () => {
    if (this.#isUpdateScheduled) return;
    this.#isUpdateScheduled = true;
    queueMicrotask(() => {
      this.#isUpdateScheduled = false;
      this.applyChanges();
    });
  };
}
