import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { Relay } from "../src/baton-relay.js";
import { BatonServer } from "./support/baton-server.js";
import { describeInBrowsers } from "./support/browsers.js";
import { installExamplePlugin } from "./support/example-plugin.js";
import { findExecutable, skipUnlessAvailable } from "./support/prerequisites.js";
import { Simulation } from "./support/simulation.js";
import { waitUntil } from "./support/tab.js";

const requirements = { "a JDK": findExecutable("javac") };
if (!skipUnlessAvailable(requirements).skip) after(installExamplePlugin("evaluator-recipes"));

/** A page that shows one slide at a time, as in `docs/evaluators.md`. */
class SlidePage {
  slide = 1;

  constructor(simulation, options) {
    this.simulation = simulation;
    this.options = { ...options, readings: () => ({ slide: this.slide }) };
  }

  async open() {
    await new Promise((resolve) => {
      this.relay = new Relay(this.options, (type) => type === "progress" && resolve());
    });
  }

  async readSlides(slides, secondsOnEach) {
    for (const slide of slides) {
      this.slide = slide;
      this.relay.sendReadings();
      await this.simulation.sleep(secondsOnEach * 1000);
    }
  }

  get completedCount() {
    return this.relay.state.progress.current;
  }
}

const listSlides = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe("the slides example, in virtual time", skipUnlessAvailable(requirements), () => {
  let baton;
  before(async () => {
    baton = await BatonServer.start();
    await baton.freezeClock(Date.now());
  });
  after(() => baton.close());

  /** Runs `scenario` with up to 100 ms of latency each way. Returns the saved progress. */
  async function runScenario(settings, scenario) {
    const task = await baton.defineTask({ evaluator: "slides", ...settings });
    const user = `reader-of-${task}`;
    const simulation = new Simulation(baton, 1);
    simulation.maxDelayMs = 100;
    const pages = [];
    const openPage = async () => {
      const page = new SlidePage(simulation, simulation.createRelayOptions(user, task));
      pages.push(page);
      await page.open();
      return page;
    };
    await simulation.run(async () => {
      try {
        await scenario(await openPage(), openPage);
      } finally {
        for (const page of pages) await page.relay.stop();
      }
    });
    const { progress, today_status } = await baton.getTaskProgress(user, task);
    return `${today_status} ${progress.current}/${progress.target}`;
  }

  for (const [slide_count, need_seconds, secondsOnEach] of [
    [6, 5, 7],
    [2, 10, 21],
    [150, 2, 3],
  ]) {
    it(`counts ${secondsOnEach} s on each of ${slide_count} slides that need ${need_seconds} s`, async () => {
      const result = await runScenario({ slide_count, need_seconds }, async (page) => {
        for (const slide of listSlides(slide_count)) {
          await page.readSlides([slide], secondsOnEach);
          assert.equal(page.completedCount, slide);
        }
        assert.equal(page.relay.paused, "done");
      });

      assert.equal(result, `done ${slide_count}/${slide_count}`);
    });
  }

  it("counts no slide that is shown for less than the required time", async () => {
    const result = await runScenario({ slide_count: 6, need_seconds: 5 }, (page) =>
      page.readSlides(listSlides(6), 4),
    );

    assert.equal(result, "todo 0/6");
  });

  it("completes with any 5 of 10 slides", async () => {
    const settings = { slide_count: 10, need_count: 5, need_seconds: 5 };
    const result = await runScenario(settings, async (page) => {
      for (const slide of listSlides(10)) await page.readSlides([slide], slide % 2 ? 1 : 6);
    });

    assert.equal(result, "done 5/5");
  });

  it("sums revisits and reloads, and excludes pauses", async () => {
    const settings = { slide_count: 2, need_seconds: 10 };
    const result = await runScenario(settings, async (page, openPage) => {
      await page.readSlides([1, 2, 1, 2], 3);
      page.relay.pause();
      await page.readSlides([1], 12);
      page.relay.resume();
      await page.readSlides([1], 2);
      await page.relay.stop();

      const reloaded = await openPage();
      assert.equal(reloaded.completedCount, 0);
      await reloaded.readSlides([1], 3);
      assert.equal(reloaded.completedCount, 1);
      await reloaded.readSlides([2], 5);
    });

    assert.equal(result, "done 2/2");
  });

  it("counts at most one slide when six sessions share the required time", async () => {
    const result = await runScenario({ slide_count: 6, need_seconds: 5 }, async (_, openPage) => {
      const pages = await Promise.all(listSlides(6).map(openPage));
      await Promise.all(pages.map((page, index) => page.readSlides([index + 1], 7)));
    });

    assert.match(result, /^todo [01]\/6$/);
  });
});

describeInBrowsers((test) => {
  test("earns the award of the slides example with track()", async (fixture) => {
    const settings = { evaluator: "slides", slide_count: 3, need_seconds: 5, max_gap_ms: 600_000 };
    fixture.task = await fixture.baton.defineTask(settings);
    const tab = await fixture.openTab();
    await tab.execute("window.slide = 1; startTracker({ readings: () => ({ slide }) })");
    await tab.waitUntil("isCounting(tracker)");

    for (const nextSlide of [2, 3, 1]) {
      const requestCount = fixture.proxy.requests.length;
      await fixture.advanceClockSeconds(7);
      await tab.execute(`slide = ${nextSlide}; tracker.sendReadings()`);
      await waitUntil(() => fixture.proxy.requests.length > requestCount);
    }

    await tab.waitUntil("events.done.length === 1");
    const { progress } = await fixture.getTaskProgress();
    assert.deepEqual(progress, { current: 3, target: 3, unit: "slides" });
  });
}, requirements);
