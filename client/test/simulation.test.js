import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { mergeParts, sumDurations } from "../src/baton/parts.js";
import { PlaybackSource } from "../src/baton/playback-source.js";
import { Relay } from "../src/baton-relay.js";
import { BatonServer } from "./support/baton-server.js";
import { skipUnlessAvailable } from "./support/prerequisites.js";
import { SimulatedPage, SimulatedPlayer } from "./support/simulated-page.js";
import { Simulation } from "./support/simulation.js";

const SEEDS = Array.from({ length: process.env.BATON_SEEDS ?? 40 }, (_, index) => index + 1);
/** These histories have more requests, so there are fewer of them. */
const PAGE_SEEDS = SEEDS.filter((seed) => seed <= SEEDS.length / 4);
const MAX_GAP_MS = 15_000;
const VIDEO_SECONDS = 40;

describe("the client under random delay and loss", skipUnlessAvailable(), () => {
  let baton;
  before(async () => {
    baton = await BatonServer.start();
    await baton.freezeClock(Date.now());
  });
  after(() => baton.close());

  it("credits time in two tabs within the documented bounds", async (context) => {
    const task = await baton.defineTask({ evaluator: "dwell", need_seconds: 9999 });
    const totals = { presentMs: 0, creditedMs: 0, overCredited: 0, lost: 0 };
    for (const seed of SEEDS) {
      const simulation = new Simulation(baton, seed);
      const user = `reader-${seed}`;
      simulation.maxDelayMs = simulation.randomInt(1500);
      simulation.isLatencyConstant = seed % 2 === 0;
      if (seed % 3) {
        simulation.lossRate = simulation.randomInt(10) / 100;
        const from = simulation.now + simulation.randomInt(200_000);
        simulation.outages = [{ from, to: from + simulation.randomInt(2 * MAX_GAP_MS) }];
      }
      const visits = await simulateVisits(simulation, simulation.createRelayOptions(user, task));

      const spans = (await baton.callAdminApi(`users/${user}/spans?limit=200`)).body.items;
      const presentMs = sumDurations(visits);
      const creditedMs = (await baton.getTaskProgress(user, task)).progress.current;
      const diagnostics = JSON.stringify({ seed, presentMs, creditedMs, ...simulation });
      // Credited time can extend past a visit only by the latency of a request sent during it.
      const creditableSpans = mergeParts(
        visits.map(({ from, to }) => ({ from, to: to + simulation.maxDelayMs })),
      );
      assert.deepEqual(mergeParts([...creditableSpans, ...spans]), creditableSpans, diagnostics);
      if (simulation.isLatencyConstant) assert(creditedMs <= presentMs, diagnostics);
      assert(
        presentMs - creditedMs <=
          6 * simulation.maxDelayMs * visits.length + MAX_GAP_MS * simulation.lostCount,
        diagnostics,
      );
      totals.presentMs += presentMs;
      totals.creditedMs += creditedMs;
      totals.overCredited += creditedMs > presentMs;
      totals.lost += simulation.lostCount;
    }
    context.diagnostic(JSON.stringify(totals));
  });

  it("credits exactly the played parts at max_rate", async () => {
    const lesson = { cases: ["case-1"], duration_seconds: 120, need_percent: 100 };
    const task = await baton.defineTask({ evaluator: "coverage", ...lesson });
    for (const seed of SEEDS) {
      const simulation = new Simulation(baton, seed);
      const user = `viewer-${seed}`;
      simulation.maxDelayMs = simulation.randomInt(3000);
      simulation.lossRate = simulation.randomInt(5) / 100;
      const from = simulation.now + simulation.randomInt(80_000);
      simulation.outages = [{ from, to: from + simulation.randomInt(MAX_GAP_MS - 1) }];
      const played = await simulatePlayback(
        simulation,
        simulation.createRelayOptions(user, task),
        seed % 2 === 0,
      );

      const { parts, progress, today_status } = await baton.getTaskProgress(user, task);
      assert.deepEqual(parts.spans, played, `seed ${seed}`);
      assert.equal(progress.current, sumDurations(played), `seed ${seed}`);
      assert.equal(today_status === "done", sumDurations(played) === 120_000, `seed ${seed}`);
    }
  });

  it("saves all acknowledged time across reloads and changes of task during outages", async (context) => {
    const article = { evaluator: "dwell", need_seconds: 9999 };
    const tasks = [await baton.defineTask(article), await baton.defineTask(article)];
    let acknowledgedMs = 0;
    let outageMoveCount = 0;
    for (const seed of PAGE_SEEDS) {
      const browser = new SimulatedBrowser(baton, seed, `article-reader-${seed}`);
      const { simulation, user } = browser;
      const history = tasks.map(() => ({ visits: [], acknowledged: [] }));
      await browser.browse(tasks[0], async (page, move) => {
        const index = simulation.randomInt(tasks.length - 1);
        const { visits, acknowledged } = history[index];
        const from = simulation.now;
        const tracker = page.track(tasks[index]);
        tracker.addEventListener("progress", ({ detail: { server_time, credited_ms = 0 } }) => {
          acknowledged.push({ from: server_time - credited_ms, to: server_time });
        });
        await simulation.sleep(1 + simulation.randomInt(30_000));
        visits.push({ from, to: simulation.now + simulation.maxDelayMs });
        await move(tracker);
      });

      const { items = [] } = (await baton.callAdminApi(`users/${user}/spans?limit=200`)).body;
      for (const [index, { visits, acknowledged }] of history.entries()) {
        const saved = mergeParts(items.filter((span) => span.task_key === tasks[index]));
        acknowledgedMs += sumDurations(acknowledged);
        assert.deepEqual(mergeParts([...saved, ...acknowledged]), saved, `seed ${seed}`);
        assert.deepEqual(mergeParts([...saved, ...visits]), mergeParts(visits), `seed ${seed}`);
      }
      assert.deepEqual(Object.keys(browser.storage), [], `seed ${seed}`);
      outageMoveCount += browser.outageMoveCount;
    }
    assert(outageMoveCount > PAGE_SEEDS.length && acknowledgedMs > 0);
    context.diagnostic(JSON.stringify({ outageMoveCount, acknowledgedMs }));
  });

  it("credits exactly the played parts across reloads and changes of task during outages", async (context) => {
    const video = { evaluator: "coverage", duration_seconds: VIDEO_SECONDS, need_percent: 100 };
    const tasks = [];
    for (const index of [0, 1, 2]) {
      tasks.push(await baton.defineTask({ ...video, cases: [`case-${index}`] }));
    }
    const lastTask = await baton.defineTask({ evaluator: "dwell", need_seconds: 9999 });
    let outageMoveCount = 0;
    for (const seed of PAGE_SEEDS) {
      const browser = new SimulatedBrowser(baton, seed, `playlist-viewer-${seed}`);
      const { simulation, user } = browser;
      const played = tasks.map(() => []);
      await browser.browse(lastTask, async (page, move) => {
        const index = simulation.randomInt(tasks.length - 1);
        const player = new SimulatedPlayer(simulation, VIDEO_SECONDS, 1 + simulation.randomInt(1));
        const tracker = page.trackMedia(player, tasks[index], `case-${index}`);
        const from = simulation.randomInt(1) * (5 + simulation.randomInt(VIDEO_SECONDS - 10));
        const to = Math.min(from + 5 + simulation.randomInt(VIDEO_SECONDS), VIDEO_SECONDS);
        await player.play(from, to);
        played[index].push({ from: 1000 * from, to: 1000 * to });
        if (simulation.randomInt(1)) player.pause();
        await move(tracker);
      });

      for (const [index, task] of tasks.entries()) {
        const { parts, progress, today_status } = await baton.getTaskProgress(user, task);
        const expected = mergeParts(played[index]);
        const message = `seed ${seed}, video ${index}`;
        assert.deepEqual(parts.spans, expected, message);
        assert.equal(progress.current, sumDurations(expected), message);
        assert.equal(today_status === "done", progress.current === 1000 * VIDEO_SECONDS, message);
      }
      assert.deepEqual(Object.keys(browser.storage), [], `seed ${seed}`);
      outageMoveCount += browser.outageMoveCount;
    }
    assert(outageMoveCount > PAGE_SEEDS.length);
    context.diagnostic(JSON.stringify({ outageMoveCount }));
  });
});

/** One user's browser, on a network with delay, loss and two outages of up to a minute each. */
class SimulatedBrowser {
  storage = {};
  /** How many reloads and changes of task happened during an outage. */
  outageMoveCount = 0;

  constructor(baton, seed, user) {
    const simulation = new Simulation(baton, seed);
    simulation.maxDelayMs = 20 + simulation.randomInt(1000);
    simulation.lossRate = simulation.randomInt(5) / 100;
    simulation.outages = [0, 50_000].map((offsetMs) => {
      const from = simulation.now + offsetMs + simulation.randomInt(30_000);
      return { from, to: from + simulation.randomInt(60_000) };
    });
    Object.assign(this, { simulation, user });
  }

  /**
   * Calls `visit(page, move)` six times. `move(tracker)` ends a visit with a reload or a change of
   * task. A last page then tracks `lastTask`, paused, until the storage is empty.
   */
  browse(lastTask, visit) {
    const { simulation } = this;
    const openPage = () => new SimulatedPage(simulation, this.user, this.storage);
    return simulation.run(async () => {
      let page = openPage();
      const move = async (tracker) => {
        this.outageMoveCount += simulation.isInOutage;
        if (simulation.randomInt(1)) {
          tracker.stop();
          await simulation.sleep(0);
        } else {
          await page.unload();
          page = openPage();
        }
      };
      for (let count = 0; count < 6; count++) await visit(page, move);
      await page.unload();
      page = openPage();
      page.track(lastTask).pause();
      const deadline = simulation.now + 600_000;
      while (Object.keys(this.storage).length && simulation.now < deadline)
        await simulation.sleep(1000);
      await page.unload();
    });
  }
}

/** Simulates short and long visits to two tabs, with absences between them. Returns the visits. */
async function simulateVisits(simulation, options) {
  const visits = [];
  await simulation.run(async () => {
    const tabs = [new Relay(options), new Relay(options)];
    for (const tab of tabs) tab.pause("hidden");
    while (visits.length < 10) {
      const tab = tabs[simulation.randomInt(1)];
      const from = simulation.now;
      tab.resume("hidden");
      tab.refresh();
      await simulation.sleep(1 + simulation.randomInt(simulation.randomInt(2) ? 60_000 : 2000));
      tab.pause("hidden");
      visits.push({ from, to: simulation.now });
      await simulation.sleep(simulation.randomInt(1) * simulation.randomInt(20_000));
    }
    await simulation.sleep(60_000);
    await Promise.all(tabs.map((tab) => tab.stop()));
  });
  return visits;
}

/** Simulates a 2-minute video at double speed, with pauses and seeks. Returns the played parts. */
async function simulatePlayback(simulation, options, seeksForward) {
  const played = [];
  await simulation.run(async () => {
    const source = new PlaybackSource(() => {});
    const relay = new Relay(options, undefined, source);
    for (let from = 0; from < 120_000;) {
      if (source.addPart({ from, to: from, startedAt: simulation.now, rate: 2 }))
        relay.requestNow();
      relay.resume("player");
      await simulation.sleep(250);
      played.push({ from, to: from + 500 });
      source.addPart({ ...played.at(-1), startedAt: simulation.now - 250, rate: 2 });
      from += 500;
      if (simulation.randomInt(50)) continue;
      source.closePart();
      relay.pause("player");
      await simulation.sleep(simulation.randomInt(5000));
      from = Math.max(from + 500 * (simulation.randomInt(seeksForward ? 40 : 10) - 10), 0);
    }
    source.closePart();
    await relay.stop();
  });
  return mergeParts(played);
}
