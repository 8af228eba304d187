// The host site's page. It exposes the test helpers as globals.
const { baton, task } = Object.fromEntries(new URLSearchParams(location.search));
const { track } = await import(`${baton}/baton.js`);
const { trackMedia } = await import(`${baton}/baton-media.js`);
await import(`${baton}/baton-progress.js`);

const main = document.querySelector("main");
const token = async () => (await (await fetch("/token")).json()).token;
const createOptions = (overrides) => ({ task, caseId: "case-1", token, ...overrides });

/** The `detail` of each event from `tracker` and from every element, by event type. */
const events = {
  progress: [],
  pause: [],
  resume: [],
  done: [],
  error: [],
  reset: [],
  warning: [],
  recovered: [],
};
for (const [type, details] of Object.entries(events)) {
  addEventListener(`baton-${type}`, ({ detail }) => details.push(detail));
}

function recordEvents(tracker) {
  window.tracker = tracker;
  for (const [type, details] of Object.entries(events)) {
    tracker.addEventListener(type, ({ detail }) => details.push(detail));
  }
}

/** Appends an element, whose id becomes a global. A null attribute is omitted. */
function addElement(tag, attributes, parent = main) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) element.setAttribute(name, value);
  }
  return parent.appendChild(element);
}

function addVideo(name, attributes, parent) {
  const video = addElement(
    "video",
    { id: "video", src: `/media/${name}.webm`, ...attributes },
    parent,
  );
  return Object.assign(video, { muted: true });
}

const realNow = Date.now;
let clockOffsetMs = 0;
Date.now = () => realNow() + clockOffsetMs;

addEventListener("pageshow", (event) => {
  window.isRestored = event.persisted;
});

Object.assign(window, {
  baton,
  task,
  track,
  trackMedia,
  token,
  createOptions,
  events,
  addElement,
  addVideo,
  startTracker: (overrides) => recordEvents(track(createOptions(overrides))),
  startMediaTracker: (media, overrides) =>
    recordEvents(trackMedia(media, createOptions(overrides))),
  addProgress: (overrides, parent) =>
    addElement(
      "baton-progress",
      { id: "progressBar", task, case: "case-1", "token-url": "/token", ...overrides },
      parent,
    ),
  isCounting: (tracker) => !!tracker?.state && !tracker.paused && !tracker.error,
  hasResumed: () => events.progress.some(({ outcome }) => outcome === "resumed"),
  getState: (element) => element.getAttribute("state"),
  getText: (element, part) => element.shadowRoot.querySelector(`[part=${part}]`)?.textContent,
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  /** Advances the page's `Date.now`. */
  advancePageClock(seconds) {
    clockOffsetMs += seconds * 1000;
  },
});
