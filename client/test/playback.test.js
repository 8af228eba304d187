import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";
import { waitUntil } from "./support/tab.js";

const getSavedParts = async (fixture) => (await fixture.getTaskProgress()).parts.spans;

describeInBrowsers((test, testAllBrowsers) => {
  testAllBrowsers(
    "does not credit an advert, and credits the recording after it",
    async (fixture) => {
      const tab = await fixture.openVideoPage({
        duration_seconds: 9.4,
        need_percent: 100,
        max_rate: 4,
      });
      await tab.execute(
        "addVideo('5s').playbackRate = 3; addProgress({ media: 'video' }); await video.play()",
      );
      await tab.waitUntil(
        "video.ended && progressBar.tracker?.state && progressBar.tracker.paused",
      );
      await fixture.waitForNetworkIdle();
      assert.deepEqual(await getSavedParts(fixture), []);
      assert.equal(await tab.evaluate("progressBar.getAttribute('reason')"), "other-media");

      await tab.execute(
        "video.src = '/media/9.4s.webm'; video.playbackRate = 3; await video.play()",
      );
      await tab.waitUntil("getState(progressBar) === 'done'");
    },
  );

  testAllBrowsers(
    "does not credit the next item to the previous task when their durations are equal",
    async (fixture) => {
      const tab = await fixture.openVideoPage({ duration_seconds: 6 });
      const nextTask = await fixture.defineVideoTask({ duration_seconds: 6, cases: ["case-2"] });
      await tab.execute(`startMediaTracker(addVideo("6s")); await video.play()`);
      await tab.waitUntil("video.currentTime > 2");
      await tab.execute(`window.lastPositionMs = video.currentTime * 1000;
      video.src = "/media/6s.webm?next";
      trackMedia(video, createOptions({ task: "${nextTask}", caseId: "case-2" }));
      video.playbackRate = 2;
      await video.play()`);
      await fixture.waitForCompletion(fixture.alice, nextTask);
      await tab.execute("await tracker.stop()");

      const savedMs = await fixture.getSavedMs();
      assert(savedMs > 0 && savedMs <= (await tab.evaluate("lastPositionMs + 1")), `${savedMs}`);
    },
  );

  test("loses no progress across a mid-roll advert and a change of quality", async (fixture) => {
    const tab = await fixture.openVideoPage({ max_rate: 8, need_percent: 90 });
    await tab.execute(`startMediaTracker(addVideo("20s"));
      video.defaultPlaybackRate = video.playbackRate = 4;
      window.changeSource = async (file, position) => {
        video.src = "/media/" + file;
        video.currentTime = position;
        await video.play();
      };
      await video.play()`);
    await tab.waitUntil("video.currentTime > 4");
    await tab.execute(
      "video.pause(); await sleep(50); window.position = video.currentTime; await changeSource('5s.webm', 0)",
    );
    await tab.waitUntil("video.ended");
    await tab.execute("await changeSource('20s.webm?high', position)");

    await tab.waitUntil("events.done.length");
  });

  test("completes each playlist item at max_rate with high latency, and fires done for each", async (fixture) => {
    const tab = await fixture.openVideoPage();
    const tasks = [fixture.task];
    for (const item of [2, 3])
      tasks.push(await fixture.defineVideoTask({ cases: [`case-${item}`] }));
    fixture.proxy.selectFault = () => ({ requestDelayMs: 250, responseDelayMs: 250 });
    await tab.execute(`const tasks = ${JSON.stringify(tasks)};
      let item = 1;
      addVideo("20s", { autoplay: "" });
      video.defaultPlaybackRate = video.playbackRate = 2;
      addProgress({ media: "video" });
      video.onended = () => {
        if (item === 3) return;
        progressBar.setAttribute("task", tasks[item++]);
        progressBar.setAttribute("case", "case-" + item);
        video.src = "/media/20s.webm?" + item;
      }`);
    for (const count of [1, 2, 3]) await tab.waitUntil(`events.done.length >= ${count}`);

    assert.deepEqual(await tab.evaluate("events.done.map((done) => done.task_key)"), tasks);
    assert.equal((await fixture.baton.callAdminApi(`users/${fixture.alice}`)).body.balance, 30);
  });

  test("credits each playlist item to its own element", async (fixture) => {
    const tab = await fixture.openVideoPage({ duration_seconds: 6 });
    const nextTask = await fixture.defineVideoTask({ duration_seconds: 6, cases: ["case-2"] });
    await tab.execute(`addVideo("6s").playbackRate = 2;
      addProgress({ media: "video" });
      addProgress({ media: "video", id: "second", task: "${nextTask}", case: "case-2" })`);
    await tab.waitUntil("progressBar.tracker?.state && second.tracker?.state");
    await tab.execute("await video.play()");
    await tab.waitUntil("getState(progressBar) === 'done'");
    assert.deepEqual(await tab.evaluate("second.tracker.parts"), []);

    await tab.execute("video.src = '/media/6s.webm?2'; video.playbackRate = 2; await video.play()");
    await tab.waitUntil("getState(second) === 'done'");
  });

  testAllBrowsers(
    "credits only the played parts after a seek to the end, and lists the missing parts",
    async (fixture) => {
      const tab = await fixture.openVideoPage();
      await tab.execute("addVideo('20s'); addProgress({ media: 'video' }); await video.play()");
      await tab.waitUntil("video.currentTime > 2.3");
      await tab.execute("window.lastPositionMs = video.currentTime * 1000; video.currentTime = 19");
      await tab.waitUntil("progressBar.getAttribute('reason') === 'ended'");
      await fixture.waitForNetworkIdle();

      const [head, tail] = await getSavedParts(fixture);
      assert(
        head.from === 0 && head.to <= (await tab.evaluate("lastPositionMs + 1")),
        `${head.to}`,
      );
      assert(tail.from >= 19_000 && tail.to === 20_000, `${tail.from}`);
      assert.match(await tab.evaluate("getText(progressBar, 'status')"), /skipped/);
      const missing = await tab.evaluate("getText(progressBar, 'missing')");
      assert.match(missing, /^Still to play: 0:0\d–0:(19|20)$/);

      const secondTab = await fixture.openTab();
      await secondTab.execute("addVideo('20s'); addProgress({ media: 'video' })");
      await secondTab.waitUntil(`getText(progressBar, "missing") === "${missing}"`);
      assert.equal(
        await secondTab.evaluate("progressBar.shadowRoot.querySelectorAll('[part=fill]').length"),
        2,
      );
    },
  );

  test("does not credit playback above max_rate, and keeps showing the reason", async (fixture) => {
    const tab = await fixture.openVideoPage({ duration_seconds: 6 });
    await tab.execute(
      "addVideo('6s').playbackRate = 4; addProgress({ media: 'video' }); await video.play()",
    );
    await tab.waitUntil("video.ended && getState(progressBar) === 'too-fast'");
    assert.equal(
      await tab.evaluate("getText(progressBar, 'status')"),
      "Too fast to count. Play at 2× or slower",
    );
    assert.equal(await tab.evaluate("getText(progressBar, 'missing')"), "Still to play: 0:00–0:06");

    await tab.execute("video.playbackRate = 1");
    await tab.waitUntil("/too fast/.test(getText(progressBar, 'status'))");
    assert.deepEqual(await getSavedParts(fixture), []);
  });

  testAllBrowsers("stays paused by pause() regardless of player events", async (fixture) => {
    const tab = await fixture.openVideoPage();
    await tab.execute(`startMediaTracker(addVideo("20s"));
      tracker.pause("dialog");
      await video.play();
      video.playbackRate = 1.5;
      await sleep(300);
      video.pause();
      await sleep(300);
      await video.play()`);
    await tab.waitUntil("tracker.state && video.currentTime > 2");
    assert.equal(await tab.evaluate("tracker.paused"), "dialog");

    const resumedAtMs = await tab.evaluate("tracker.resume('dialog'), video.currentTime * 1000");
    await tab.waitUntil(`video.currentTime * 1000 > ${resumedAtMs + 1000}`);
    await tab.execute("await tracker.stop()");
    const [{ from }] = await getSavedParts(fixture);
    assert(from > resumedAtMs - 200, `${from}`);
  });

  test("loses no parts across pauses, and does not credit the paused time", async (fixture) => {
    const tab = await fixture.openVideoPage();
    await tab.execute(`startMediaTracker(addElement("audio", { id: "audio", src: "/media/20s.webm" }));
      for (let iteration = 0; iteration < 3; iteration++) {
        await audio.play();
        await sleep(500);
        audio.pause();
        await sleep(2500);
      }
      await tracker.stop()`);

    const to = await tab.evaluate("Math.round(audio.currentTime * 1000)");
    assert.deepEqual(await getSavedParts(fixture), [{ from: 0, to }]);
    assert((await tab.evaluate("tracker.state.accumulated_ms")) < to + 4500);
  });

  test("pauses during a stall, and leaves no gap in the parts", async (fixture) => {
    const tab = await fixture.openVideoPage();
    await tab.execute(`const clip = await (await fetch("/media/20s.webm")).arrayBuffer();
      const source = new MediaSource();
      startMediaTracker(addVideo("20s", { src: URL.createObjectURL(source) }));
      await new Promise((resolve) => source.addEventListener("sourceopen", resolve));
      const buffer = source.addSourceBuffer('video/webm; codecs="vp9"');
      buffer.appendBuffer(clip.slice(0, 1000));
      window.appendRemainingData = () => buffer.appendBuffer(clip.slice(1000));
      await video.play()`);
    await tab.waitUntil("tracker.paused === 'stalled' && video.currentTime > 1");
    await tab.execute("appendRemainingData()");
    await tab.waitUntil("isCounting(tracker) && video.currentTime > 3");
    await tab.execute("await tracker.stop()");

    const [part, ...others] = await getSavedParts(fixture);
    assert.deepEqual([part.from, part.to >= 3000, others], [0, true, []]);
  });

  test("counts a video in a hidden tab only in picture-in-picture", async (fixture) => {
    const tab = await fixture.openVideoPage({ duration_seconds: 6 });
    await tab.execute("startMediaTracker(addVideo('6s')); await video.play()");
    await tab.hide();
    assert.equal(await tab.evaluate("tracker.paused"), "hidden");
    await tab.show();
    await tab.execute(
      "await video.requestPictureInPicture(); video.currentTime = 0; await video.play()",
    );
    await tab.hide();

    await tab.waitUntil("events.done.length");
  });

  test("completes a file that is slightly shorter than duration_seconds, and warns", async (fixture) => {
    const tab = await fixture.openVideoPage({ duration_seconds: 10 });
    await tab.execute(
      "addVideo('9.4s').playbackRate = 2; addProgress({ media: 'video' }); await video.play()",
    );
    await tab.waitUntil("getState(progressBar) === 'done'");

    assert.deepEqual(await tab.evaluate("events.warning.map((warning) => warning.code)"), [
      "duration_mismatch",
    ]);
    assert(tab.logs.some((line) => line.includes("duration is 9.4 s, but duration_seconds is 10")));
  });

  test("does not credit a file with a very different duration, and warns", async (fixture) => {
    const tab = await fixture.openVideoPage({ duration_seconds: 6 });
    await tab.execute(
      "startMediaTracker(addVideo('60s')); video.playbackRate = 2; await video.play()",
    );
    await tab.waitUntil("video.currentTime > 7");
    await tab.execute("await tracker.stop()");

    assert.equal(await fixture.getSavedMs(), 0);
    assert(tab.logs.some((line) => line.includes("duration is 60.0 s, but duration_seconds is 6")));
  });

  testAllBrowsers("follows a video that is added late and then replaced", async (fixture) => {
    const tab = await fixture.openVideoPage({ duration_seconds: 6 });
    await tab.execute("addProgress({ media: 'video' })");
    await tab.waitUntil("getText(progressBar, 'status') === 'Waiting for the player…'");
    await tab.execute("await addVideo('6s').play()");
    await tab.waitUntil("video.currentTime > 2");
    await tab.execute("video.remove(); addVideo('6s').currentTime = 1; await video.play()");

    await tab.waitUntil("getState(progressBar) === 'done'");
    assert.equal(fixture.proxy.getStartRequests().length, 1);
  });

  test("does not credit playback from before the sign-in", async (fixture) => {
    const tab = await fixture.openVideoPage();
    fixture.site.user = null;
    await tab.execute("startMediaTracker(addVideo('20s')); await video.play()");
    await tab.waitUntil("tracker.error && video.currentTime > 2");
    fixture.site.user = fixture.alice;
    await tab.execute("tracker.refresh()");
    await tab.waitUntil("tracker.parts[0]?.to > 3000");
    await tab.execute("await tracker.stop()");

    assert((await getSavedParts(fixture))[0].from >= 2000);
  });

  test("saves at a sign-out during playback, and then backs off", async (fixture) => {
    const tab = await fixture.openVideoPage();
    await tab.execute("startMediaTracker(addVideo('20s')); await video.play()");
    await tab.waitUntil("isCounting(tracker) && video.currentTime > 1.5");
    fixture.site.user = null;
    await tab.execute("tracker.refresh()");
    await tab.waitUntil("tracker.error");
    await tab.execute("window.position = video.currentTime");
    await tab.waitUntil("video.currentTime > position + 4");

    assert.deepEqual(await tab.evaluate("tracker.parts"), []);
    assert((await fixture.getSavedMs()) > 1000);
    assert((await tab.evaluate("events.error.length")) < 9);
  });

  test("credits the playback time of any source to a dwell task", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startMediaTracker(addVideo('60s'))");
    await tab.waitUntil("tracker.state");
    await fixture.advanceClockSeconds(20);
    await tab.execute("await video.play()");
    await waitUntil(() => fixture.proxy.requests.at(-1).resume);
    await fixture.advanceClockSeconds(7);
    await tab.execute("video.pause()");

    await fixture.waitForSavedSeconds(7);
  });

  for (const [position, declareTest] of [
    [0, testAllBrowsers],
    [0.6, test],
  ]) {
    declareTest(`credits a recording whose URL changes at ${position} s`, async (fixture) => {
      const tab = await fixture.openVideoPage({
        duration_seconds: 6,
        max_rate: 8,
        need_percent: 85,
      });
      await tab.execute("startMediaTracker(addVideo('6s'))");
      await tab.waitUntil("tracker.state && video.readyState > 2");
      await tab.execute(`video.currentTime = ${position};
        await video.play();
        video.src = "/media/6s.webm?signature=2";
        video.currentTime = ${position};
        video.playbackRate = 4;
        await video.play()`);

      await tab.waitUntil("events.done.length || events.pause.includes('other_media')");
      assert.equal(await tab.evaluate("tracker.paused"), "done");
    });
  }
});
