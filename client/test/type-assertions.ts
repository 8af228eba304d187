// Compiled against the npm package by package.test.js, and never run.
import { type Options, track } from "baton-client";
import { type Player, trackMedia } from "baton-client/media";
import "baton-client/progress";
import { Relay } from "baton-client/relay";

const options: Options = { task: "read", caseId: "article", token: async () => null };
const tracker = track(options);
tracker.addEventListener("done", ({ detail }) => detail.points.toFixed());
tracker.addEventListener("pause", ({ detail }) => detail.toUpperCase());
tracker.addEventListener("stale", ({ detail }) => detail satisfies boolean);
tracker.addEventListener("recovered", ({ detail }) => detail.task_key.toUpperCase());
tracker.unsaved satisfies "" | "stored" | "memory";
tracker.sendReadings();
// @ts-expect-error The readings come from the `readings` option.
tracker.sendReadings({ slide: 1 });
// @ts-expect-error `token` must be a function.
track({ ...options, token: "text" });
// @ts-expect-error The detail of `error` has no `points`.
tracker.addEventListener("error", ({ detail }) => detail.points);

const player: Player = document.createElement("video");
trackMedia(player, options).parts.map(({ from, to }) => to - from);
// @ts-expect-error An element id is not a player.
trackMedia("video", options);

const element = document.createElement("baton-progress");
element.options = { idleMs: 5000 };
element.tracker?.pause("dialog");
document.addEventListener("baton-done", ({ detail }) => detail.points.toFixed());
// @ts-expect-error `idleSeconds` is not an option.
element.options = { idleSeconds: 5 };

new Relay({ ...options, server: "", fetch }, (type, detail) => type === "done" && detail.points);
// @ts-expect-error A relay has no default `fetch`.
new Relay({ ...options, server: "" });
