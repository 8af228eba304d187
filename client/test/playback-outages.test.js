import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";

/** Plays a video at `max_rate`, for a task that needs 100% of it. */
async function playAtMaxRate(fixture, fields) {
  const tab = await fixture.openVideoPage({ need_percent: 100, ...fields });
  await tab.execute(
    `startMediaTracker(addVideo("${fields?.duration_seconds ?? 20}s")); video.playbackRate = 2`,
  );
  await tab.waitUntil("tracker.state");
  await tab.execute("await video.play()");
  return tab;
}

async function simulateOutage(fixture, tab, ms) {
  fixture.proxy.selectFault = () => ({ disconnect: true });
  await tab.execute(`await sleep(${ms})`);
  fixture.proxy.selectFault = () => ({});
}

const FAST_VIDEO = { duration_seconds: 6, need_percent: 100, max_rate: 8 };
const RECORD_KEYS = "Object.keys(localStorage).filter((key) => key.startsWith('baton-playback '))";

/** Starts a session for a 6 s video, and plays all of it during an outage. */
async function playDuringOutage(fixture, fields) {
  const tab = await fixture.openVideoPage({ ...FAST_VIDEO, ...fields });
  await tab.execute("startMediaTracker(addVideo('6s')); video.playbackRate = 4");
  await tab.waitUntil("tracker.state");
  fixture.startOutage();
  await tab.execute("await video.play()");
  await tab.waitUntil("video.ended && tracker.error");
  return tab;
}

/** Leaves the page in `tab`, ends the outage, and tracks a dwell task on the next page. */
async function openArticle(fixture, tab, fields) {
  const task = await fixture.baton.defineTask({ evaluator: "dwell", need_seconds: 60, ...fields });
  await fixture.loadNextPage(tab);
  fixture.endOutage();
  await tab.execute(`startTracker({ task: "${task}" })`);
}

describeInBrowsers((test, testAllBrowsers) => {
  test("completes a video at max_rate when one heartbeat is delayed by 1.2 s", async (fixture) => {
    let heartbeatCount = 0;
    fixture.proxy.selectFault = (request) => ({
      requestDelayMs: request.resume === false && !heartbeatCount++ ? 1200 : 0,
    });
    const tab = await playAtMaxRate(fixture, { max_gap_ms: 9000 });

    await tab.waitUntil("events.done.length");
  });

  testAllBrowsers("completes a video when a 4 s outage spans its end", async (fixture) => {
    const tab = await playAtMaxRate(fixture, { duration_seconds: 6 });
    await tab.waitUntil("video.currentTime > 3");
    await simulateOutage(fixture, tab, 4000);

    await tab.waitUntil("events.done.length");
  });

  test("completes a video when a 4 s outage begins at a pause", async (fixture) => {
    const tab = await playAtMaxRate(fixture, { duration_seconds: 6 });
    await tab.waitUntil("video.currentTime > 2");
    const outage = simulateOutage(fixture, tab, 4000);
    await tab.execute("video.pause()");
    await outage;
    await tab.execute("await video.play()");

    await tab.waitUntil("events.done.length");
  });

  test("completes a video when an outage exceeds max_gap_ms", async (fixture) => {
    const tab = await playAtMaxRate(fixture, { duration_seconds: 9.4, max_gap_ms: 3000 });
    await tab.waitUntil("tracker.state.accumulated_ms > 0");
    await simulateOutage(fixture, tab, 3000);

    await tab.waitUntil(
      "events.done.length && events.progress.some((state) => state.outcome === 'gap_exceeded')",
    );
  });

  testAllBrowsers(
    "completes a video that starts playing before the JWT is available",
    async (fixture) => {
      const tab = await fixture.openVideoPage({ need_percent: 100 });
      fixture.site.tokenDelayMs = 1000;
      await tab.execute(
        "addProgress({ media: 'video' }); addVideo('20s', { autoplay: '' }).playbackRate = 2",
      );

      await tab.waitUntil("getState(progressBar) === 'done'");
    },
  );

  testAllBrowsers("completes a video after a reload during an outage", async (fixture) => {
    const tab = await playDuringOutage(fixture);
    await fixture.loadNextPage(tab);
    await tab.execute("addVideo('6s'); addProgress({ media: 'video' })");
    await tab.waitUntil("getState(progressBar) === 'retrying'");
    fixture.endOutage();

    await tab.waitUntil("getState(progressBar) === 'done'");
    assert.equal(fixture.proxy.getStartRequests().at(-1).case_id, "case-1");
    assert.deepEqual(await tab.evaluate(RECORD_KEYS), []);
  });

  testAllBrowsers(
    "completes a video from the next page, and unlocks that page's task",
    async (fixture) => {
      const tab = await playDuringOutage(fixture);
      await openArticle(fixture, tab, { requires: [fixture.task] });

      await tab.waitUntil("events.recovered.length && isCounting(tracker)");
      assert.deepEqual(
        await tab.evaluate("events.recovered.map((state) => [state.task_key, state.outcome])"),
        [[fixture.task, "completed"]],
      );
      assert.deepEqual(await tab.evaluate(`[events.done, ${RECORD_KEYS}]`), [[], []]);
    },
  );

  testAllBrowsers("completes the playlist items that end during a long outage", async (fixture) => {
    const fields = { ...FAST_VIDEO, max_gap_ms: 1000 };
    const tab = await fixture.openVideoPage(fields);
    const tasks = [fixture.task];
    for (const item of [2, 3])
      tasks.push(await fixture.defineVideoTask({ ...fields, cases: [`case-${item}`] }));
    await tab.execute(`const tasks = ${JSON.stringify(tasks)};
      window.item = 1;
      addVideo("6s");
      video.defaultPlaybackRate = video.playbackRate = 4;
      addProgress({ media: "video" });
      video.onended = () => {
        if (item === 3) return;
        progressBar.setAttribute("task", tasks[item++]);
        progressBar.setAttribute("case", "case-" + item);
        video.src = "/media/6s.webm?" + item;
        video.play();
      }`);
    await tab.waitUntil("progressBar.tracker?.state");
    fixture.startOutage();
    await tab.execute("await video.play()");
    await tab.waitUntil("item === 3 && video.ended");
    fixture.endOutage();

    await tab.waitUntil("events.done.length === 3");
    assert.deepEqual(
      new Set(await tab.evaluate("events.done.map((done) => done.task_key)")),
      new Set(tasks),
    );
  });

  test("sends stored playback only for its own user", async (fixture) => {
    const tab = await playDuringOutage(fixture);
    await fixture.loadNextPage(tab);
    fixture.site.user = fixture.bob;
    fixture.endOutage();
    await tab.execute("startMediaTracker(addVideo('6s'))");
    await tab.waitUntil("tracker.state");
    await fixture.waitForNetworkIdle();
    assert.deepEqual(await tab.evaluate("tracker.parts"), []);
    assert.deepEqual([await fixture.getSavedMs(), await fixture.getSavedMs(fixture.bob)], [0, 0]);

    fixture.site.user = fixture.alice;
    await tab.execute("tracker.refresh()");
    await fixture.waitForCompletion();
  });

  test("keeps the playback of a user who signs out during an outage", async (fixture) => {
    const tab = await playDuringOutage(fixture);
    fixture.site.user = null;
    await tab.execute("tracker.refresh()");
    await tab.waitUntil("tracker.error?.code === 'unauthenticated'");
    fixture.endOutage();
    fixture.site.user = fixture.alice;
    await tab.execute("tracker.refresh()");

    await tab.waitUntil("events.done.length");
  });

  for (const [cause, createFields] of Object.entries({
    disabled: async () => ({ enabled: false }),
    locked: async ({ baton }) => ({ requires: [await baton.defineTask({ evaluator: "checkin" })] }),
  })) {
    test(`warns that stored playback is discarded if its task is ${cause}`, async (fixture) => {
      const tab = await playDuringOutage(fixture);
      await fixture.baton.editTask(fixture.task, await createFields(fixture));
      await openArticle(fixture, tab);

      await tab.waitUntil("events.warning.length");
      assert.deepEqual(
        await tab.evaluate("events.warning.map(({ code, task_key }) => [code, task_key])"),
        [["playback_discarded", fixture.task]],
      );
      assert.deepEqual(await tab.evaluate(RECORD_KEYS), []);
    });
  }

  test("asks for the video to be opened if its stored playback meets a presence check", async (fixture) => {
    const tab = await playDuringOutage(fixture, { max_rate: 4, check_every_seconds: 1 });
    await openArticle(fixture, tab);
    await tab.waitUntil("events.warning[0]?.code === 'playback_needs_check'");

    await fixture.loadNextPage(tab);
    await tab.execute(`startMediaTracker(addVideo("6s"));
      tracker.addEventListener("check", () => tracker.answer())`);
    await tab.waitUntil("events.done.length");
  });

  test("reports whether the unsent playback would survive the page", async (fixture) => {
    const tab = await playDuringOutage(fixture);
    assert.equal(await tab.evaluate("tracker.unsaved"), "stored");
    await tab.execute("Storage.prototype.setItem = () => { throw new Error('Quota exceeded') }");
    await tab.waitUntil("tracker.unsaved === 'memory'");
    fixture.endOutage();

    await tab.waitUntil("events.done.length && tracker.unsaved === ''");
  });
});
