import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { Relay } from "../src/baton-relay.js";
import { BatonServer } from "./support/baton-server.js";
import { skipUnlessAvailable } from "./support/prerequisites.js";
import { Simulation } from "./support/simulation.js";

describe("sendReadings(), in virtual time", skipUnlessAvailable(), () => {
  let baton;
  before(async () => {
    baton = await BatonServer.start();
    await baton.freezeClock(Date.now());
  });
  after(() => baton.close());

  /**
   * Runs `scenario` 1 s after a session start. Returns `[ms since then, slide]` for each request
   * that was sent during it.
   */
  async function recordRequests(scenario, taskFields) {
    const task = await baton.defineTask({ evaluator: "dwell", need_seconds: 999, ...taskFields });
    const simulation = new Simulation(baton, 1);
    const options = simulation.createRelayOptions(`reader-of-${task}`, task);
    const requests = [];
    let recorded;
    let slide = 0;
    await simulation.run(async () => {
      const relay = new Relay({
        ...options,
        readings: () => ({ slide }),
        fetch: async (path, init) => {
          requests.push([simulation.now, JSON.parse(init.body).readings.slide]);
          await simulation.sleep(100);
          return options.fetch(path, init);
        },
      });
      await simulation.sleep(1000);
      const startedAt = simulation.now;
      requests.length = 0;
      const showNextSlide = () => {
        slide++;
        relay.sendReadings();
      };
      await scenario({ relay, simulation, showNextSlide });
      recorded = requests.map(([sentAt, sentSlide]) => [sentAt - startedAt, sentSlide]);
      await relay.stop();
    });
    return recorded;
  }

  it("sends one heartbeat immediately", async () => {
    const requests = await recordRequests(async ({ simulation, showNextSlide }) => {
      showNextSlide();
      await simulation.sleep(3000);
    });

    assert.deepEqual(requests, [[0, 1]]);
  });

  it("sends a heartbeat as soon as the request in flight ends", async () => {
    const requests = await recordRequests(async ({ relay, simulation, showNextSlide }) => {
      relay.requestNow();
      await simulation.sleep(40);
      showNextSlide();
      await simulation.sleep(3000);
    });

    assert.deepEqual(requests, [
      [0, 0],
      [100, 1],
    ]);
  });

  it("coalesces a burst into four heartbeats per second, and sends the last value", async () => {
    const requests = await recordRequests(async ({ simulation, showNextSlide }) => {
      for (let index = 0; index < 1000; index++) {
        showNextSlide();
        await simulation.sleep(10);
      }
      await simulation.sleep(1000);
    });

    assert.equal(requests.length, 41);
    assert.deepEqual(requests.at(-1), [10_000, 1000]);
  });

  it("sends nothing while paused", async () => {
    const requests = await recordRequests(async ({ relay, simulation, showNextSlide }) => {
      relay.pause();
      await simulation.sleep(1000);
      showNextSlide();
      await simulation.sleep(3000);
    });

    assert.deepEqual(requests, [[0, 0]]);
  });

  it("sends nothing while done", async () => {
    const requests = await recordRequests(
      async ({ relay, simulation, showNextSlide }) => {
        await simulation.sleep(2000);
        assert.equal(relay.paused, "done");
        showNextSlide();
        await simulation.sleep(3000);
      },
      { need_seconds: 1 },
    );

    assert(requests.every(([, slide]) => slide === 0));
  });
});
