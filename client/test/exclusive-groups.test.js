import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { describeInBrowsers } from "./support/browsers.js";

/** Saves `durationMs` of real time for the dwell `task`, as another device would. */
async function saveOverlap(fixture, task, durationMs) {
  const headers = { Authorization: `Bearer ${fixture.baton.createJwt(fixture.alice)}` };
  const post = (path, body) =>
    fixture.baton.sendRequest(`/api/growth/${path}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
  const { body } = await post(`tasks/${task}/sessions`, { case_id: "case-1" });
  await sleep(durationMs);
  await post("sessions/-/heartbeat", { session_id: body.session_id, save: true });
}

/** Opens a video task of 20 s, and defines a dwell task in the same `exclusive` group. */
async function openExclusiveVideo(fixture) {
  const exclusive = `group-${fixture.alice}`;
  const dwellTask = await fixture.baton.defineTask({
    evaluator: "dwell",
    need_seconds: 60,
    exclusive,
  });
  const tab = await fixture.openVideoPage({ exclusive, max_rate: 4 });
  await tab.execute("addVideo('20s'); addProgress({ media: 'video' })");
  await tab.waitUntil("progressBar.tracker?.state");
  return { tab, dwellTask };
}

/** Opens a page for a dwell task, and returns it with the key of a second task in `otherGroup`. */
async function openTwoLessons(fixture, otherGroup = "study") {
  await fixture.baton.resumeClock();
  const lesson = { evaluator: "dwell", need_seconds: 600, max_gap_ms: 600_000 };
  const otherTask = await fixture.baton.defineTask({ ...lesson, exclusive: otherGroup });
  return { tab: await fixture.openDwellPage({ ...lesson, exclusive: "study" }), otherTask };
}

const getSavedParts = async (fixture) => (await fixture.getTaskProgress()).parts.spans;
const getPositionMs = (tab) => tab.evaluate("video.currentTime * 1000");

describeInBrowsers((test, testAllBrowsers) => {
  testAllBrowsers(
    "lists the overlapping part as missing, and completes when it is replayed",
    async (fixture) => {
      const { tab, dwellTask } = await openExclusiveVideo(fixture);
      await tab.execute("video.playbackRate = 2; await video.play()");
      await tab.waitUntil("video.currentTime > 3");
      const overlapFrom = await getPositionMs(tab);
      await saveOverlap(fixture, dwellTask, 2200);
      const overlapTo = await getPositionMs(tab);
      await tab.waitUntil(
        "progressBar.getAttribute('reason') === 'ended' && getText(progressBar, 'lost')",
      );
      await fixture.waitForNetworkIdle();

      const savedParts = await getSavedParts(fixture);
      assert.deepEqual(await tab.evaluate("progressBar.tracker.parts"), savedParts);
      assert.match(
        await tab.evaluate("getText(progressBar, 'missing')"),
        /^Still to play: 0:0\d–0:\d\d$/,
      );
      const [head, tail] = savedParts;
      const message = JSON.stringify({ savedParts, overlapFrom, overlapTo });
      assert(Math.abs(head.to - overlapFrom) < 1500, message);
      assert(Math.abs(tail.from - overlapTo) < 1500, message);

      await tab.execute(`video.currentTime = ${head.to / 1000 - 0.5}; await video.play()`);
      await tab.waitUntil("getState(progressBar) === 'done'");
    },
  );

  test("keeps the parts that are played after time was lost", async (fixture) => {
    const { tab, dwellTask } = await openExclusiveVideo(fixture);
    await tab.execute("await video.play()");
    await tab.waitUntil("video.currentTime > 1");
    await saveOverlap(fixture, dwellTask, 2200);
    await tab.waitUntil("video.currentTime > 4.7");
    // The first read of the saved parts fails.
    await tab.execute(`let readCount = 0;
      progressBar.options = { fetch: (url, init) =>
        init.method === "GET" && !readCount++ ? Promise.reject(new TypeError("offline")) : fetch(url, init) };
      await sleep(0);
      progressBar.tracker.refresh()`);
    await tab.waitUntil("getText(progressBar, 'lost') && progressBar.tracker.parts.length === 2");
    await tab.execute("await sleep(500); video.pause()");
    await tab.waitUntil("progressBar.tracker.paused && !progressBar.tracker.saving");
    await fixture.waitForNetworkIdle();

    const savedParts = await getSavedParts(fixture);
    assert.equal(savedParts.length, 2);
    assert.deepEqual(await tab.evaluate("progressBar.tracker.parts"), savedParts);
  });

  test("starts a new run at a change of playback rate, with no gap in the parts", async (fixture) => {
    const { tab } = await openExclusiveVideo(fixture);
    await tab.execute("await video.play()");
    await tab.waitUntil("video.currentTime > 1.5");
    const requestCount = fixture.proxy.requests.length;
    const changedAtMs = await tab.evaluate("(video.playbackRate = 4, video.currentTime * 1000)");
    await tab.waitUntil("video.currentTime > 6");

    const resumeHeartbeat = fixture.proxy.requests
      .slice(requestCount)
      .find((request) => request.resume);
    assert(resumeHeartbeat, "No heartbeat had resume: true.");
    assert(Math.abs(resumeHeartbeat.readings.position_ms - changedAtMs) < 1000);
    await tab.waitUntil("getState(progressBar) === 'done'");
    assert.equal((await getSavedParts(fixture)).length, 1);
  });

  test("reports no lost time when one element moves between two lessons", async (fixture) => {
    const { tab, otherTask } = await openTwoLessons(fixture);
    // The final save of a lesson arrives after the session start of the next one.
    fixture.proxy.selectFault = (request) => ({
      requestDelayMs: request.away && !request.resume ? 200 : 0,
    });
    await tab.execute(`addProgress();
      window.responses = [];
      progressBar.options = { fetch: async (url, init) => {
        const response = await fetch(url, init);
        responses.push(await response.clone().json());
        return response;
      } }`);
    for (const task of [otherTask, fixture.task]) {
      await tab.waitUntil("getState(progressBar) === 'counting'");
      await tab.execute(`await sleep(400); progressBar.setAttribute("task", "${task}")`);
    }
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await tab.execute("await sleep(400); progressBar.tracker.pause()");
    await fixture.waitForNetworkIdle();

    assert(await tab.evaluate("responses.some((response) => response.lost)"));
    assert.deepEqual(await tab.evaluate("events.progress.filter((state) => state.lost)"), []);
  });

  test("resends the part of a video that a handover overlapped", async (fixture) => {
    const exclusive = "study";
    const dwellTask = await fixture.baton.defineTask({
      evaluator: "dwell",
      need_seconds: 60,
      exclusive,
    });
    const tab = await fixture.openVideoPage({
      duration_seconds: 6,
      need_percent: 100,
      max_rate: 4,
      exclusive,
    });
    await tab.execute(
      "startMediaTracker(addVideo('6s')); video.playbackRate = 2; await video.play()",
    );
    await tab.waitUntil("isCounting(tracker)");
    await saveOverlap(fixture, dwellTask, 400);

    await tab.waitUntil("events.done.length");
  });

  testAllBrowsers("counts only the lesson in the window that was used last", async (fixture) => {
    const { tab: first, otherTask } = await openTwoLessons(fixture);
    await first.execute("addProgress()");
    await first.waitUntil("getState(progressBar) === 'counting'");
    const second = await fixture.openTab(undefined, { type: "window" });
    await second.execute(`addProgress({ task: "${otherTask}" })`);

    // No periodic heartbeat is due for 200 s.
    await first.waitUntil("progressBar.tracker.paused === 'other_task'");
    assert.equal(await first.evaluate("getState(progressBar)"), "paused");
    assert.equal(await second.evaluate("getState(progressBar)"), "counting");

    await first.execute("dispatchEvent(new Event('focus'))");
    await second.waitUntil("progressBar.tracker.paused === 'other_task'");
    await first.waitUntil("getState(progressBar) === 'counting'");
    await first.page.close();
    await second.waitUntil("getState(progressBar) === 'counting'");
  });

  test("counts two tasks of different groups at once, after one save of each", async (fixture) => {
    const { tab, otherTask } = await openTwoLessons(fixture, "practice");
    await tab.execute(`startTracker({ task: "${otherTask}" }); startTracker()`);
    await tab.waitUntil("events.progress.length >= 4");
    await tab.execute("await sleep(2000)");

    assert.deepEqual(await tab.evaluate("events.pause"), []);
    assert.equal(fixture.proxy.requests.filter((request) => request.save).length, 2);
  });

  test("sends playback from an outage only while no other task of its group counts", async (fixture) => {
    const exclusive = "study";
    const dwellTask = await fixture.baton.defineTask({
      evaluator: "dwell",
      need_seconds: 60,
      exclusive,
    });
    const tab = await fixture.openVideoPage({ max_rate: 6, need_percent: 100, exclusive });
    fixture.startOutage();
    await tab.execute(
      "startMediaTracker(addVideo('20s')); video.playbackRate = 6; await video.play()",
    );
    await tab.waitUntil("video.ended");
    await fixture.loadNextPage(tab);
    fixture.endOutage();
    await tab.execute(`startTracker({ task: "${dwellTask}" })`);
    await tab.waitUntil("tracker.state?.accumulated_ms > 2000");

    assert.deepEqual(
      await tab.evaluate("[events.pause, events.progress.filter((state) => state.lost)]"),
      [[], []],
    );
    assert.equal((await fixture.getTaskProgress()).today_status, "todo");
    await tab.execute("tracker.pause()");
    await fixture.waitForCompletion();
  });
});
