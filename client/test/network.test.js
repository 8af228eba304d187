import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";
import { waitUntil } from "./support/tab.js";

/** Reads 40 s of a task, which only the session token holds, and then starts an outage. */
async function readUntilOutage(fixture) {
  const tab = await fixture.openDwellPage({ need_seconds: 600 });
  await tab.execute("startTracker({ idleMs: Infinity })");
  await tab.waitUntil("isCounting(tracker)");
  await fixture.advanceClockSeconds(40);
  await tab.execute("tracker.sendReadings()");
  await tab.waitUntil("tracker.state.accumulated_ms === 40000");
  fixture.startOutage();
  return tab;
}

describeInBrowsers((test, testAllBrowsers) => {
  testAllBrowsers(
    "earns an award from another origin, with no preflight for heartbeats",
    async (fixture) => {
      await fixture.baton.resumeClock();
      const tab = await fixture.openDwellPage({ need_seconds: 3, max_gap_ms: 3000 });
      await tab.execute("startTracker()");
      await tab.waitUntil("events.done.length");

      assert.deepEqual(await tab.evaluate("events.done.map((done) => done.points)"), [10]);
      assert.equal(fixture.proxy.preflightCount, 1);
      assert.deepEqual(await tab.evaluate("Object.keys(localStorage)"), []);
    },
  );

  testAllBrowsers(
    "loads another tab's progress on return, even if that tab's save is delayed",
    async (fixture) => {
      const first = await fixture.openDwellPage({ max_gap_ms: 600_000 });
      await first.execute("addProgress()");
      await first.waitUntil("getState(progressBar) === 'counting'");
      await fixture.advanceClockSeconds(10);
      const second = await fixture.openTab();
      await fixture.waitForSavedSeconds(10);
      await second.execute("addProgress()");
      await second.waitUntil("getState(progressBar) === 'counting'");
      await fixture.advanceClockSeconds(40);
      fixture.proxy.selectFault = (request) => ({ requestDelayMs: request.resume ? 0 : 1000 });
      await first.show();

      await first.waitUntil(
        "/^5\\d . 60 s/.test(getText(progressBar, 'amount')) && getState(progressBar) === 'counting'",
      );
      assert.equal(await first.evaluate("progressBar.tracker.state.accumulated_ms"), 50_000);
      await fixture.advanceClockSeconds(10);
      await first.waitUntil("getState(progressBar) === 'done'");
    },
  );

  test("loads the next page's progress after a restore from the back/forward cache", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(10);
    await tab.page.goto(`${fixture.pageUrl}&next`);
    await fixture.waitForSavedSeconds(10);
    await tab.waitUntil("window.startTracker");
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(40);
    await tab.page.goBack();

    assert(
      await tab.evaluate("isRestored"),
      "The page must be restored from the back/forward cache.",
    );
    await tab.waitUntil("isCounting(tracker) && tracker.state.accumulated_ms === 50000");
  });

  testAllBrowsers(
    "loses no time with default settings when one heartbeat has no response",
    async (fixture) => {
      await fixture.baton.resumeClock();
      const tab = await fixture.openDwellPage({ max_gap_ms: 15_000 });
      fixture.proxy.selectFault = () => ({ hang: fixture.proxy.requests.length === 2 });
      await tab.execute("startTracker()");
      await tab.waitUntil("events.progress.length === 2");

      const [start, heartbeat] = await tab.evaluate("events.progress");
      assert.equal(heartbeat.accumulated_ms, heartbeat.server_time - start.server_time);
    },
  );

  test("retries within one heartbeat interval after an outage and a tab switch", async (fixture) => {
    const tab = await fixture.openDwellPage({ max_gap_ms: 1500 });
    // The test asserts on the requested delays, because the actual ones depend on machine load.
    await tab.execute(`const { setTimeout } = window;
      window.delays = [];
      window.setTimeout = (callback, ms, ...args) => (delays.push(ms ?? 0), setTimeout(callback, ms, ...args));
      startTracker({ idleMs: Infinity })`);
    await tab.waitUntil("isCounting(tracker)");
    fixture.proxy.selectFault = () => ({ disconnect: true });
    await tab.hide();
    await tab.show();
    await tab.execute("events.error.length = delays.length = 0");
    await tab.waitUntil("events.error.length > 3");
    fixture.proxy.selectFault = () => ({});
    await tab.waitUntil("isCounting(tracker)");

    const retryDelays = await tab.evaluate("delays.filter((ms) => ms % 1)");
    assert(retryDelays.length > 2 && Math.max(...retryDelays) <= 500, `${retryDelays}`);
  });

  test("neither loses nor duplicates time when a response is lost", async (fixture) => {
    const tab = await fixture.openDwellPage({ max_gap_ms: 3000 });
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    fixture.proxy.selectFault = () => ({ dropResponse: true });
    await fixture.advanceClockSeconds(2);
    await tab.waitUntil("events.error.length > 1");
    fixture.proxy.selectFault = () => ({});
    await tab.waitUntil("isCounting(tracker)");
    await tab.hide();

    await fixture.waitForSavedSeconds(2);
  });

  test("does not credit the time away when the leaving save is retried", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(5);
    fixture.proxy.selectFault = () => ({ dropResponse: true });
    await tab.hide();
    await tab.waitUntil("tracker.error");
    await fixture.advanceClockSeconds(20);
    fixture.proxy.selectFault = () => ({});
    await tab.waitUntil("!tracker.error");

    assert.equal(await fixture.getSavedMs(), 5000);
  });

  test("uses the token from a rate-limited save, and saves it later", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(10);
    while ((await fixture.getTaskProgress()).code !== "rate_limited");
    await tab.hide();
    await tab.waitUntil("tracker.error?.code === 'rate_limited'");
    await fixture.advanceClockSeconds(20);
    await tab.waitUntil("!tracker.error");

    assert.equal(await fixture.getSavedMs(), 10_000);
  });

  test("clears the error after an outage, even while paused", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startTracker(); tracker.pause()");
    await tab.waitUntil("tracker.state");
    fixture.proxy.selectFault = () => ({ disconnect: true });
    await tab.execute("tracker.resume()");
    await tab.waitUntil("tracker.error");
    await tab.execute("tracker.pause()");
    fixture.proxy.selectFault = () => ({});

    await tab.waitUntil("!tracker.error");
  });

  test("lets the fetch option add a header", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute(`startTracker({ fetch(url, init) {
      init.headers.set("traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01");
      return fetch(url, init);
    } })`);
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(4);
    await tab.hide();

    await fixture.waitForSavedSeconds(4);
  });

  test("restarts an expired session with no error", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(10);
    await tab.hide();
    await fixture.advanceClockSeconds(8 * 3600);
    await tab.show();
    await waitUntil(() => fixture.proxy.getStartRequests().length === 2);
    await fixture.advanceClockSeconds(10);
    await tab.hide();

    await fixture.waitForSavedSeconds(20);
    assert.deepEqual(await tab.evaluate("events.error"), []);
  });

  test("flushes a token that was stored before a crash at the next session start", async (fixture) => {
    const crashingTab = await fixture.openDwellPage({ max_gap_ms: 3000 });
    await crashingTab.execute("startTracker()");
    await crashingTab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(2);
    await crashingTab.waitUntil("tracker.state.accumulated_ms === 2000");
    const storedJson = await crashingTab.evaluate("JSON.stringify(localStorage)");
    fixture.proxy.selectFault = () => ({ disconnect: true });
    const crashed = new Promise((resolve) => crashingTab.page.once("error", resolve));
    (await crashingTab.page.createCDPSession()).send("Page.crash").catch(() => {});
    await crashed;
    fixture.proxy.selectFault = () => ({});
    await fixture.advanceClockSeconds(7200);
    assert.equal(await fixture.getSavedMs(), 0);

    const tab = await fixture.openTab();
    await tab.execute("startTracker()");
    await tab.waitUntil("tracker.state?.accumulated_ms === 2000");
    await tab.waitUntil(`Object.keys(${storedJson}).every((key) => !localStorage[key])`);
  });

  test("starts despite unusable stored tokens, and saves without storage", async (fixture) => {
    const tab = await fixture.openDwellPage();
    const prefix = `baton ${fixture.proxy.origin}/api/growth/ ["default","${fixture.alice}"]`;
    await tab.execute(
      `localStorage['${prefix} 1'] = "stuck"; localStorage['${prefix} 2'] = "x".repeat(99000)`,
    );
    fixture.proxy.selectFault = (request) => ({ hang: request.session_id === "stuck" });
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await waitUntil(() => fixture.proxy.requests.some((request) => request.session_id === "stuck"));
    assert.deepEqual(await tab.evaluate("events.error"), []);

    await tab.execute(
      "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Blocked') } })",
    );
    await fixture.advanceClockSeconds(3);
    await tab.execute("await tracker.stop()");
    assert.equal(await fixture.getSavedMs(), 3000);
  });

  test("stops tracking at a non-retryable error", async (fixture) => {
    const tab = await fixture.openDwellPage({ cases: ["another"] });
    await tab.execute("startTracker()");
    await tab.waitUntil("tracker.paused === 'stopped'");
    await tab.execute("await sleep(1000); await tracker.stop()");

    assert.deepEqual(await tab.evaluate("events.error.map((error) => [error.code, error.final])"), [
      ["case_not_allowed", true],
    ]);
    assert.equal(fixture.proxy.requests.length, 1);
  });

  test("names the URL in the error if the server is not Baton", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startTracker({ server: location.origin })");
    await tab.waitUntil("tracker.error");

    assert.match(
      await tab.evaluate("tracker.error.detail"),
      /sessions returned 404, not a Baton response/,
    );
  });

  test("completes the task across a server crash and restart", async (fixture) => {
    const tab = await fixture.openDwellPage({ need_seconds: 4, max_gap_ms: 3000 });
    await fixture.baton.freezeClock(Date.now());
    await fixture.baton.resumeClock();
    await tab.execute("startTracker({ idleMs: Infinity })");
    await tab.waitUntil("tracker.state?.accumulated_ms > 500");
    await fixture.baton.kill();
    await tab.waitUntil("tracker.error");
    await fixture.baton.launch();
    await tab.waitUntil("events.done.length");

    const accumulatedTimes = await tab.evaluate(
      "events.progress.map((state) => state.accumulated_ms)",
    );
    assert.deepEqual(
      accumulatedTimes,
      accumulatedTimes.toSorted((left, right) => left - right),
    );
    assert.equal(fixture.proxy.getStartRequests().length, 1);
  });

  for (const [navigation, declareTest, navigate] of [
    ["a reload", testAllBrowsers, (fixture, tab) => fixture.loadNextPage(tab)],
    ["a change of route", test, (_, tab) => tab.execute("await tracker.stop()")],
  ]) {
    declareTest(
      `counts on from the unsaved time after ${navigation} in an outage`,
      async (fixture) => {
        const tab = await readUntilOutage(fixture);
        await navigate(fixture, tab);
        await tab.execute("events.error.length = 0; addProgress({ case: 'case-2' })");
        await tab.waitUntil("getState(progressBar) === 'retrying' && events.error.length > 1");
        assert.equal(await fixture.getSavedMs(), 0);
        // The session start succeeds first, so that the stored token needs a retry of its own.
        fixture.proxy.selectFault = (request) => ({ disconnect: !request.case_id && request.away });
        await tab.waitUntil("getState(progressBar) === 'counting'");
        await fixture.waitForNetworkIdle();
        fixture.endOutage();

        await tab.waitUntil("progressBar.tracker.state.accumulated_ms === 40000");
        assert.equal(await fixture.getSavedMs(), 40_000);
      },
    );
  }

  test("reports whether the unsaved time would survive the page", async (fixture) => {
    const tab = await readUntilOutage(fixture);
    await tab.execute("tracker.refresh()");
    await tab.waitUntil("tracker.error");
    assert.equal(await tab.evaluate("tracker.unsaved"), "stored");

    await tab.execute("Storage.prototype.setItem = () => { throw new Error('Quota exceeded') }");
    await tab.waitUntil("tracker.unsaved === 'memory'");
    fixture.endOutage();
    await tab.execute("await tracker.stop()");
    await tab.waitUntil("tracker.unsaved === ''");
  });

  testAllBrowsers(
    "reports a server that hangs long before the request times out",
    async (fixture) => {
      const tab = await fixture.openDwellPage({ max_gap_ms: 3000 });
      await tab.execute("addProgress()");
      await tab.waitUntil("getState(progressBar) === 'counting'");
      fixture.proxy.selectFault = () => ({ requestDelayMs: 5000 });

      await tab.waitUntil("getState(progressBar) === 'retrying'");
      assert.equal(await tab.evaluate("events.error[0].detail"), "No response in 4 seconds.");
      fixture.endOutage();
      await tab.waitUntil("getState(progressBar) === 'counting'");
    },
  );

  test("completes a page and a video without the APIs that Safari 15.4 lacks", async (fixture) => {
    const tab = await fixture.openVideoPage({ duration_seconds: 6, max_rate: 8 });
    const dwellTask = await fixture.baton.defineTask({ evaluator: "dwell", need_seconds: 1 });
    await tab.execute(`for (const [owner, names] of [
        [AbortSignal, ["timeout", "any"]],
        [Array, ["fromAsync"]],
        [Array.prototype, ["toSorted", "toReversed", "toSpliced", "with"]],
        [Set.prototype, ["union", "intersection", "difference"]],
        [Object, ["groupBy"]],
        [Map, ["groupBy"]],
        [Promise, ["withResolvers", "try"]],
        [Iterator.prototype, ["map", "filter", "find", "some", "every", "flatMap", "forEach", "toArray"]],
        [Navigator.prototype, ["userActivation"]],
      ]) for (const name of names) delete owner[name];
      startTracker({ task: "${dwellTask}" });
      startMediaTracker(addVideo("6s"));
      video.playbackRate = 4;
      await video.play()`);

    await tab.waitUntil("events.done.length === 2 || events.error.length");
    assert.deepEqual(await tab.evaluate("events.error"), []);
  });
});
