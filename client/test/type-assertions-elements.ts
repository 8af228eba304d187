// Compiled against the npm package by package.test.js, and never run.
import { addLanguage, type Messages } from "baton-client/tasks";

const german: Messages = { counting: "Die Zeit läuft", done: { one: "1 Punkt", other: "Punkte" } };
addLanguage("de", german);
// @ts-expect-error Plural forms must include `other`.
addLanguage("de", { done: { one: "1 Punkt" } });

const element = document.createElement("baton-tasks");
element.options = { token: () => null };
element.refresh();
element.addEventListener("baton-change", ({ detail }) => detail?.balance.toFixed());
// @ts-expect-error The detail is null when nobody is signed in.
element.addEventListener("baton-change", ({ detail }) => detail.balance);
