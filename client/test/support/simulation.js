import { setImmediate as flushMicrotasks } from "node:timers/promises";

/** The globals that a React Native app or a mini-program may lack. */
const BROWSER_GLOBALS = [
  "EventTarget",
  "CustomEvent",
  "AbortController",
  "AbortSignal",
  "fetch",
  "Headers",
  "atob",
];

/**
 * Runs relays in virtual time over a seeded faulty network, against a real server on the same
 * clock. While it runs, it replaces this process's timers and removes the browser APIs.
 */
export class Simulation {
  /** The maximum one-way latency, and the maximum duration of `token`. */ maxDelayMs = 0;
  /** Whether every request has the same latency. */ isLatencyConstant = false;
  lossRate = 0;
  /** @type {{from: number, to: number}[]} */ outages = [];
  lostCount = 0;
  #baton;
  #seed;
  #events = new Set();
  #storage = new Map();

  constructor(baton, seed) {
    this.#baton = baton;
    this.#seed = seed * 7919;
    this.now = baton.now();
  }

  /** Returns an integer from 0 to `max` inclusive, from the MINSTD generator. */
  randomInt(max) {
    this.#seed = (this.#seed * 48_271) % 2_147_483_647;
    return this.#seed % (max + 1);
  }

  schedule(ms, action) {
    const event = { at: this.now + Math.round(ms), action };
    this.#events.add(event);
    return event;
  }

  sleep(ms) {
    return new Promise((resolve) => this.schedule(ms, resolve));
  }

  /** Returns the options for a `Relay`. */
  createRelayOptions(user, task, extraClaims) {
    const entries = this.#storage;
    return {
      server: "",
      task,
      caseId: "case-1",
      token: () =>
        this.sleep(this.randomInt(this.maxDelayMs)).then(() =>
          this.#baton.createJwt(user, extraClaims),
        ),
      fetch: (path, init) => this.#fetch(path, init),
      storage: {
        getAllKeys: async () => [...entries.keys()],
        getItem: async (key) => entries.get(key),
        setItem: async (key, value) => entries.set(key, value),
        removeItem: async (key) => entries.delete(key),
      },
    };
  }

  /** Runs `scenario`, and then every remaining timer. */
  async run(scenario) {
    const restorers = [
      ...BROWSER_GLOBALS.map((name) => replaceProperty(globalThis, name, undefined)),
      replaceProperty(globalThis, "setTimeout", (callback, ms = 0, value) =>
        this.schedule(ms, () => void callback(value)),
      ),
      replaceProperty(globalThis, "clearTimeout", (event) => this.#events.delete(event)),
      replaceProperty(Date, "now", () => this.now),
      replaceProperty(Math, "random", () => this.randomInt(999_999) / 1e6),
    ];
    try {
      const result = scenario();
      for (await flushMicrotasks(); this.#events.size; await flushMicrotasks()) {
        const next = [...this.#events].reduce((earliest, event) =>
          event.at < earliest.at ? event : earliest,
        );
        this.#events.delete(next);
        this.now = next.at;
        await next.action();
      }
      await result;
    } finally {
      for (const restore of restorers) restore();
    }
  }

  /** Whether every request and response is lost now. */
  get isInOutage() {
    return this.outages.some(({ from, to }) => from <= this.now && this.now < to);
  }

  #fetch(path, init) {
    return new Promise((resolve, reject) => {
      /** Half of the lost requests reject, and the others never settle. */
      const isLost = () => {
        if (!this.isInOutage && this.randomInt(99) >= 100 * this.lossRate) return false;
        this.lostCount++;
        if (this.randomInt(1)) reject(new TypeError("Network request failed"));
        return true;
      };
      this.schedule(
        this.isLatencyConstant ? this.maxDelayMs : this.randomInt(this.maxDelayMs),
        async () => {
          if (isLost()) return;
          await this.#baton.freezeClock(this.now);
          const { status, headers, body } = await this.#baton.sendRequest(path, init);
          const response = {
            status,
            headers: { get: (name) => headers[name.toLowerCase()] },
            json: async () => body,
          };
          this.schedule(this.randomInt(this.maxDelayMs), () => isLost() || resolve(response));
        },
      );
    });
  }
}

function replaceProperty(target, name, value) {
  const original = Object.getOwnPropertyDescriptor(target, name);
  Object.defineProperty(target, name, { value, configurable: true });
  return () => Object.defineProperty(target, name, original);
}
