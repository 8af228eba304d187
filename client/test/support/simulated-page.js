import { Script } from "node:vm";
import { buildSync } from "esbuild";
import { resolveRepositoryPath } from "./prerequisites.js";

const { outputFiles } = buildSync({
  stdin: {
    contents: 'export { track } from "./baton.js"; export { trackMedia } from "./baton-media.js";',
    resolveDir: resolveRepositoryPath("client/src"),
  },
  bundle: true,
  globalName: "client",
  define: { "import.meta.url": '"/baton.js"' },
  write: false,
});
const clientScript = new Script(outputFiles[0].text);

/** They are read now, because a running `Simulation` removes them from the global object. */
const WEB_APIS = { AbortController, CustomEvent, EventTarget, Headers, console, queueMicrotask };

/**
 * Runs the browser client in a context of its own, with the timers and the network of a
 * `Simulation`. Only `storage` outlives the page.
 */
export class SimulatedPage {
  #simulation;
  #window = new WEB_APIS.EventTarget();
  #isClosed = false;
  #options;

  /** @param {object} storage The entries of `localStorage`. */
  constructor(simulation, user, storage, extraClaims) {
    this.#simulation = simulation;
    const { server, token, fetch } = simulation.createRelayOptions(user, "", extraClaims);
    this.#options = {
      server,
      idleMs: Infinity,
      token: () => this.#guard(token()),
      fetch: (path, init) =>
        this.#guard(fetch(path, { ...init, headers: Object.fromEntries(init.headers) })),
    };
    const context = this.#createGlobals(storage);
    new Script("Date.now = getTime; Math.random = getRandom").runInNewContext(context);
    clientScript.runInContext(context);
    this.client = context.client;
  }

  track(task) {
    return this.client.track({ ...this.#options, task, caseId: "case-1" });
  }

  trackMedia(player, task, caseId) {
    return this.client.trackMedia(player, { ...this.#options, task, caseId });
  }

  /** Unloads the page. Its requests in flight still reach the server, as with `keepalive`. */
  async unload() {
    this.#window.dispatchEvent(new Event("pagehide"));
    this.#isClosed = true;
    await this.#simulation.sleep(0);
  }

  /** Returns a promise that never settles if the page is closed first. */
  #guard(promise) {
    return new Promise((resolve, reject) => {
      promise.then(
        (value) => this.#isClosed || resolve(value),
        (error) => this.#isClosed || reject(error),
      );
    });
  }

  #createGlobals(storage) {
    const simulation = this.#simulation;
    const scheduleTimer = (callback, ms = 0, value = undefined, isRepeated = false) => {
      const timer = {};
      const schedule = () =>
        simulation.schedule(ms, () => {
          if (this.#isClosed || timer.isCleared) return;
          if (isRepeated) schedule();
          callback(value);
        });
      schedule();
      return timer;
    };
    const clearTimer = (timer) => Object.assign(Object(timer), { isCleared: true });
    return {
      ...WEB_APIS,
      window: {},
      top: null,
      navigator: {},
      document: { hidden: false },
      addEventListener: (...args) => this.#window.addEventListener(...args),
      BroadcastChannel: class {
        postMessage() {}
        close() {}
      },
      localStorage: Object.setPrototypeOf(storage, STORAGE_METHODS),
      setTimeout: scheduleTimer,
      setInterval: (callback, ms) => scheduleTimer(callback, ms, undefined, true),
      clearTimeout: clearTimer,
      clearInterval: clearTimer,
      getTime: () => simulation.now,
      getRandom: () => simulation.randomInt(999_999) / 1e6,
    };
  }
}

const STORAGE_METHODS = {
  getItem(key) {
    return this[key] ?? null;
  },
  setItem(key, value) {
    this[key] = value;
  },
  removeItem(key) {
    delete this[key];
  },
};

/** A player whose position follows the clock of a `Simulation`. */
export class SimulatedPlayer extends EventTarget {
  currentTime = 0;
  paused = true;
  #simulation;

  constructor(simulation, duration, playbackRate) {
    super();
    this.#simulation = simulation;
    Object.assign(this, { duration, playbackRate, ended: false });
  }

  /** Plays from `from` to `to`, in seconds, and is still playing afterwards. */
  async play(from, to) {
    this.#setState({ currentTime: from, paused: true }, "seeked");
    this.#setState({ paused: false }, "play");
    while (this.currentTime < to) {
      await this.#simulation.sleep(500 / this.playbackRate);
      this.#setState({ currentTime: this.currentTime + 0.5 }, "timeupdate");
    }
  }

  pause() {
    this.#setState({ paused: true }, "pause");
  }

  #setState(properties, type) {
    Object.assign(this, properties).dispatchEvent(new Event(type));
  }
}
