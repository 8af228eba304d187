import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";
import { callUserApi, saveSeconds } from "./support/elements.js";
import { waitUntil } from "./support/tab.js";

/** Saves each `[fromMs, toMs]` of the fixture's video as played. */
async function savePlayedParts(fixture, parts) {
  for (const [fromMs, toMs] of parts) {
    const start = { case_id: "case-1", readings: { position_ms: fromMs } };
    const { session_id } = await callUserApi(fixture, `tasks/${fixture.task}/sessions`, start);
    await fixture.baton.freezeClock(fixture.baton.now() + toMs - fromMs);
    const heartbeat = { session_id, save: true, readings: { position_ms: toMs } };
    await callUserApi(fixture, "sessions/-/heartbeat", heartbeat);
  }
}

describeInBrowsers((test, testAllBrowsers) => {
  testAllBrowsers("shows the progress and then the points", async (fixture) => {
    const tab = await fixture.openDwellPage({ need_seconds: 2 });
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await fixture.advanceClockSeconds(1);
    await tab.waitUntil(
      "progressBar.shadowRoot.querySelector('[role=progressbar]').ariaValueNow === '50'",
    );
    await tab.assertAccessible();
    await fixture.advanceClockSeconds(1);
    await tab.waitUntil("getState(progressBar) === 'done'");

    assert.equal(await tab.evaluate("getText(progressBar, 'status')"), "Done. Points earned: 10");
    assert.equal(await tab.evaluate("getText(progressBar, 'amount')"), "2 / 2 s");
  });

  test("applies custom messages and styles, and does not parse messages as HTML", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute(`addProgress({
      "text-counting": "<b>还差</b> {percent}% {other}",
      "text-paused": "已暂停",
      style: "--baton-color: rgb(1, 2, 3)",
    })`);
    await tab.waitUntil("getText(progressBar, 'status') === '<b>还差</b> 0% {other}'");
    const fill =
      "getComputedStyle(progressBar.shadowRoot.querySelector('[part=fill]')).backgroundColor";
    assert.equal(await tab.evaluate(fill), "rgb(1, 2, 3)");

    await tab.execute("advancePageClock(60)");
    await tab.waitUntil("getText(progressBar, 'status') === '已暂停'");
    await tab.execute("progressBar.setAttribute('text-idle', '还在吗？')");
    await tab.waitUntil("getText(progressBar, 'status') === '还在吗？'");
  });

  test("shows the custom message for a custom pause reason, or else the default", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("addProgress({ 'text-quiz': 'Answer to go on' })");
    await tab.waitUntil("getState(progressBar) === 'counting'");

    await tab.execute("progressBar.tracker.pause('quiz')");
    assert.equal(await tab.evaluate("getText(progressBar, 'status')"), "Answer to go on");
    await tab.execute(
      "progressBar.tracker.pause('constructor'); progressBar.tracker.resume('quiz')",
    );
    assert.equal(await tab.evaluate("getText(progressBar, 'status')"), "Paused");
  });

  test("shows an unknown task as unavailable", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("addProgress({ task: 'no-such-task' })");
    await tab.waitUntil("getState(progressBar) === 'error'");

    assert.equal(await tab.evaluate("progressBar.tracker.error.code"), "task_not_found");
  });

  test("shows a locked task, and starts after it is unlocked elsewhere", async (fixture) => {
    const prerequisite = await fixture.baton.defineTask({ evaluator: "checkin" });
    const tab = await fixture.openDwellPage({ requires: [prerequisite] });
    await tab.execute("addProgress()");
    await tab.waitUntil(
      "getState(progressBar) === 'locked' && getText(progressBar, 'status').startsWith('Locked')",
    );

    await tab.hide();
    await fixture.baton.callAdminApi(`users/${fixture.alice}/waivers`, "POST", {
      task_key: prerequisite,
      reason: "x",
    });
    await tab.show();
    await tab.waitUntil("getState(progressBar) === 'counting'");
  });

  test("keeps showing that time was lost to an exclusive group", async (fixture) => {
    const dwell = { evaluator: "dwell", need_seconds: 60, max_gap_ms: 600_000 };
    const otherTask = await fixture.baton.defineTask({ ...dwell, exclusive: "desk" });
    const tab = await fixture.openDwellPage({ exclusive: "desk" });
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await saveSeconds(fixture, otherTask, 20);
    await tab.execute("progressBar.tracker.pause()");
    await tab.waitUntil("getText(progressBar, 'lost').includes('another task')");
    assert.equal(await tab.evaluate("getText(progressBar, 'amount')"), "0 / 60 s");

    await tab.execute("progressBar.tracker.resume()");
    await tab.waitUntil("getState(progressBar) === 'counting' && !progressBar.tracker.state.lost");
    assert.match(await tab.evaluate("getText(progressBar, 'lost')"), /another task/);
    await tab.assertAccessible();
  });

  test("shows a visits task as a count, and does not extrapolate it", async (fixture) => {
    const tab = await fixture.openDwellPage({ evaluator: "visits", need_count: 3 });
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await tab.execute("await sleep(1200)");

    assert.equal(await tab.evaluate("getText(progressBar, 'amount')"), "0 / 3");
  });

  test("uses options that were set before the element was upgraded", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute(`const element = document.implementation.createHTMLDocument().createElement("baton-progress");
      Object.assign(element, { id: "progressBar", options: createOptions() });
      document.body.append(element)`);

    await tab.waitUntil("getState(progressBar) === 'counting'");
  });

  test("fits its longest message in 280 px, and updates the live region only on a change", async (fixture) => {
    const tab = await fixture.openVideoPage();
    await tab.page.setViewport({ width: 280, height: 600 });
    await tab.execute("addVideo('20s'); addProgress({ media: 'video' }); await video.play()");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await tab.execute(`window.announcements = [];
      const status = progressBar.shadowRoot.querySelector("[role=status]");
      new MutationObserver(() => announcements.push(status.textContent)).observe(status, { childList: true });
      await sleep(1500);
      video.currentTime = 19`);
    await tab.waitUntil("progressBar.getAttribute('reason') === 'ended'");

    assert(
      await tab.evaluate("announcements.every((text, index) => text !== announcements[index - 1])"),
    );
    assert(
      await tab.evaluate(
        "progressBar.scrollWidth <= progressBar.clientWidth && progressBar.clientWidth < 280",
      ),
    );
    await tab.execute("video.remove()");
    await tab.assertAccessible();
  });

  testAllBrowsers("shows an all and a total task, with or without a case", async (fixture) => {
    const tab = await fixture.openDwellPage({ need_seconds: 317 });
    const of = [fixture.task, await fixture.baton.defineTask({ evaluator: "checkin" })];
    const course = await fixture.baton.defineTask({ evaluator: "all", of });
    const library = await fixture.baton.defineTask({ evaluator: "dwell", need_seconds: 72_000 });
    const hours = { evaluator: "total", of: [fixture.task, library], need_seconds: 72_000 };
    const total = await fixture.baton.defineTask(hours);
    await tab.execute(`addProgress({ id: "courseBar", task: "${course}" });
      addProgress({ id: "totalBar", task: "${total}", case: null });
      addProgress()`);
    await tab.waitUntil(
      "getState(courseBar) !== 'loading' && getState(progressBar) === 'counting'",
    );
    assert.equal(await tab.evaluate("getText(courseBar, 'status')"), "To do");

    await fixture.advanceClockSeconds(317);
    await tab.execute("progressBar.tracker.refresh()");

    await tab.waitUntil("getText(courseBar, 'amount') === '1 / 2 tasks'");
    await tab.waitUntil("getText(totalBar, 'amount') === '5 min of 20 h'");
    assert.equal(await tab.evaluate("getText(progressBar, 'amount')"), "5 min 17 s of 5 min 17 s");
    assert.deepEqual(await tab.evaluate("events.error"), []);
    await tab.assertAccessible();

    fixture.site.user = fixture.bob;
    await tab.execute("progressBar.tracker.refresh()");
    await tab.waitUntil("getText(totalBar, 'amount') === '0 min of 20 h'");
    await tab.waitUntil("getText(courseBar, 'amount') === '0 / 2 tasks'");
  });

  testAllBrowsers(
    "says that a visits task has counted this page, also on a revisit",
    async (fixture) => {
      const tab = await fixture.openDwellPage({ evaluator: "visits", need_count: 3 });
      const getStatus = async () => {
        await fixture.waitForNetworkIdle();
        return tab.evaluate(
          "getText(progressBar, 'status') + ' ' + getText(progressBar, 'amount')",
        );
      };
      await tab.execute("addProgress()");
      await tab.waitUntil("getState(progressBar) === 'counting'");
      await fixture.advanceClockSeconds(60);
      await tab.execute("progressBar.tracker.refresh()");
      await tab.waitUntil("getText(progressBar, 'amount') === '1 / 3'");
      assert.equal(await getStatus(), "This page has already counted. Open another one 1 / 3");

      await tab.execute("progressBar.setAttribute('case', 'case-2')");
      await tab.waitUntil("getState(progressBar) === 'counting'");
      await tab.execute("progressBar.setAttribute('case', 'case-1')");
      await tab.waitUntil("getState(progressBar) !== 'loading'");
      assert.equal(await tab.evaluate("getState(progressBar)"), "counted");
    },
  );

  test("mentions no points for a task that pays 0", async (fixture) => {
    const tab = await fixture.openDwellPage({ points: 0 });
    await saveSeconds(fixture, fixture.task, 60);
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'done'");

    assert.equal(await tab.evaluate("getText(progressBar, 'status')"), "Done");
  });

  test("treats while-hidden as off if it is false or invalid, and logs invalid attributes", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("addProgress({ 'while-hidden': 'false' })");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await tab.hide();
    assert.equal(await tab.evaluate("progressBar.tracker.paused"), "hidden");

    for (const [value, expectedReason] of [
      ["true", ""],
      ["no", "hidden"],
      ["", ""],
    ]) {
      await tab.execute(`progressBar.setAttribute("while-hidden", "${value}")`);
      assert.equal(await tab.evaluate("progressBar.tracker.paused"), expectedReason, value);
    }
    await tab.execute("progressBar.setAttribute('idle-seconds', '5m')");
    await waitUntil(() => tab.logs.some((line) => line.includes('idle-seconds="5m" is invalid')));
    assert.equal(tab.logs.filter((line) => line.includes("while-hidden=")).length, 1);
  });

  test("merges the ranges that are still to play, and lists a short one only if it is needed", async (fixture) => {
    for (const [need_percent, expectedRanges] of [
      [95, "0:03–0:13"],
      [100, "0:03–0:13, 0:15–0:16"],
    ]) {
      fixture.task = await fixture.defineVideoTask({ need_percent });
      await savePlayedParts(fixture, [
        [0, 3200],
        [8400, 8600],
        [12_500, 15_000],
        [15_300, 20_000],
      ]);
      const tab = await fixture.openTab();
      await tab.execute("addVideo('20s'); addProgress({ media: 'video' })");
      await tab.waitUntil("progressBar.tracker?.parts.length === 4");

      const text = await tab.evaluate("getText(progressBar, 'missing')");
      assert.equal(text, `Still to play: ${expectedRanges}`);
    }
  });

  test("says what happens to the user's time and playback during an outage", async (fixture) => {
    const tab = await fixture.openVideoPage({ duration_seconds: 6, max_rate: 8 });
    const article = await fixture.baton.defineTask({ evaluator: "dwell", need_seconds: 60 });
    const waitForStatus = (pattern) =>
      tab.waitUntil(`${pattern}.test(getText(progressBar, "status"))`);
    await tab.execute("addVideo('6s').playbackRate = 4; addProgress({ media: 'video' })");
    await tab.waitUntil("progressBar.tracker.state");
    fixture.startOutage();
    await tab.execute("await video.play()");
    await waitForStatus(/kept on this device/);
    await tab.execute("Storage.prototype.setItem = () => { throw new Error('Quota exceeded') }");
    await waitForStatus(/Keep this page open/);

    await fixture.baton.editTask(fixture.task, { enabled: false });
    await fixture.loadNextPage(tab);
    await tab.execute(`addProgress({ task: "${article}" })`);
    await waitForStatus(/new time may not count/);
    fixture.endOutage();
    await tab.waitUntil("getText(progressBar, 'warning').includes('could not be counted')");

    fixture.site.user = fixture.bob;
    await tab.execute("progressBar.refresh()");
    await tab.waitUntil("events.reset.length && getState(progressBar) === 'counting'");
    assert.equal(await tab.evaluate("getText(progressBar, 'warning')"), "");
  });
});
