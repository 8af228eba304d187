import { getFocusedElement, setText } from "./dom.js";

/** Overrides a page's margin reset. `:where` lets any page rule for the class take precedence. */
const STYLE = `
  :where(.baton-check) { box-sizing: border-box; margin: auto; padding: 1.5em; border: 1px solid; border-radius: 0.75em; text-align: center; }
  :where(.baton-check p) { margin: 0 0 1em; outline: none; }
  :where(.baton-check button) { min-height: 2.75em; padding: 0 1.5em; font: inherit; }
`;

/** A user who pressed a key less than this long ago is taken to be typing. */
const TYPING_TIMEOUT_MS = 2000;
/** Elements that take text. The page cannot observe the keys that are pressed in a frame. */
const TEXT_INPUT_SELECTOR = ":read-write, select, iframe";

let lastKeyAt = -Infinity;
let dialogCount = 0;
/** @type {CSSStyleSheet | undefined} */
let styleSheet;

/** Shows a presence check. Only a modal dialog is interactive over a full-screen video. */
export class PresenceDialog {
  /** @type {HTMLDialogElement | undefined} */ #dialog;
  #question = document.createElement("p");
  #button = document.createElement("button");
  #onAnswer;
  /** Whether the user was typing when the dialog opened, and so may not have seen it. */
  #wasTyping = false;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
    this.#question.id = `baton-check-${++dialogCount}`;
    this.#question.tabIndex = -1;
    this.#button.addEventListener("click", onAnswer);
    // Adding the same listener again has no effect.
    addEventListener("keydown", recordKey, { capture: true, passive: true });
  }

  /** @param {{question: string, buttonLabel: string, locale: string}} content */
  show({ question, buttonLabel, locale }) {
    setText(this.#question, question);
    setText(this.#button, buttonLabel);
    // Every write of `lang` makes the elements render again, even if its value is the same.
    if (this.#button.lang !== locale) this.#question.lang = this.#button.lang = locale;
    if (this.#dialog) return;
    if (!styleSheet) {
      styleSheet = new CSSStyleSheet();
      styleSheet.replaceSync(STYLE);
      document.adoptedStyleSheets.push(styleSheet);
    }
    // The dialog is outside <baton-progress>, because the page may have hidden that element.
    const dialog = document.body.appendChild(document.createElement("dialog"));
    this.#dialog = dialog;
    dialog.className = "baton-check";
    dialog.setAttribute("role", "alertdialog");
    dialog.setAttribute("aria-labelledby", this.#question.id);
    dialog.append(this.#question, this.#button);
    // Closing the dialog with Escape also answers the check.
    dialog.addEventListener("close", () => this.#dialog === dialog && this.#onAnswer());
    dialog.addEventListener("keydown", (event) => this.#ignoreTyping(event));
    // The iPhone's native full-screen player covers all page content.
    for (const video of document.querySelectorAll("video")) {
      if (Object(video).webkitPresentationMode === "fullscreen")
        Object(video).webkitExitFullscreen();
    }
    this.#wasTyping = isTyping();
    dialog.showModal();
    (this.#wasTyping ? this.#question : this.#button).focus();
  }

  /**
   * For a user who was typing, only Tab directly followed by Enter or Space answers. Escape does
   * not, because it also cancels the composition of an input method.
   * @param {KeyboardEvent} event
   */
  #ignoreTyping(event) {
    if (!this.#wasTyping) return;
    if (event.key === "Tab") this.#button.focus();
    else if (!["Enter", " ", "Shift"].includes(event.key)) this.#question.focus();
    if (event.key === "Tab" || event.key === "Escape") event.preventDefault();
  }

  hide() {
    const dialog = this.#dialog;
    this.#dialog = undefined;
    // close() restores the focus to the previously focused element.
    dialog?.close();
    dialog?.remove();
  }
}

/** @param {KeyboardEvent} event */
function recordKey({ target }) {
  if (target instanceof Element && target.closest(".baton-check")) return;
  lastKeyAt = performance.now();
}

function isTyping() {
  const hasRecentKey = performance.now() - lastKeyAt < TYPING_TIMEOUT_MS;
  return hasRecentKey || !!getFocusedElement()?.matches(TEXT_INPUT_SELECTOR);
}
