import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";
import { startHostSite } from "./support/host-site.js";

/** Starts a tracker if there is none, and waits until it pauses as `idle`. */
async function waitUntilIdle(tab) {
  await tab.execute("window.tracker ?? startTracker({ idleMs: 3000 }); advancePageClock(3)");
  await tab.waitUntil("tracker.paused === 'idle'");
}

describeInBrowsers((test, testAllBrowsers) => {
  testAllBrowsers("neither counts nor sends heartbeats in a hidden tab", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(10);
    await tab.hide();
    await fixture.waitForSavedSeconds(10);
    await fixture.advanceClockSeconds(12);
    const requestCount = fixture.proxy.requests.length;
    await tab.execute("await sleep(1500)");
    assert.equal(fixture.proxy.requests.length, requestCount);
    await tab.show();
    await tab.waitUntil("hasResumed()");
    await fixture.advanceClockSeconds(10);
    await tab.hide();

    await fixture.waitForSavedSeconds(20);
    assert.deepEqual(await tab.evaluate("events.pause"), ["hidden", "hidden"]);
  });

  test("does not count a page that loads in the background until it is visible", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.hide();
    await tab.execute("startTracker()");
    await tab.waitUntil("tracker.state");
    await fixture.advanceClockSeconds(30);
    await tab.show();
    await tab.waitUntil("hasResumed()");
    await fixture.advanceClockSeconds(1);
    await tab.hide();

    await fixture.waitForSavedSeconds(1);
  });

  testAllBrowsers("saves at a reload and when the tab closes", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(12);
    await tab.page.reload();
    await fixture.waitForSavedSeconds(12);
    await tab.waitUntil("window.startTracker");
    await tab.execute("startTracker({ whileHidden: true })");
    await tab.waitUntil("tracker.state?.accumulated_ms === 12000");
    await fixture.advanceClockSeconds(7);
    await tab.page.close();

    await fixture.waitForSavedSeconds(19);
  });

  testAllBrowsers("detects scrolling and typing in a same-origin frame", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute(
      "addElement('iframe', { id: 'inner', src: '/frame.html', style: 'position: fixed; inset: 0' })",
    );
    await tab.waitUntil("inner.contentDocument.querySelector('textarea')");
    await tab.page.mouse.click(50, 50);
    await tab.execute(
      "await sleep(100); navigator.__defineGetter__('userActivation', () => undefined)",
    );

    await waitUntilIdle(tab);
    await tab.page.keyboard.type("a note");
    await tab.waitUntil("!tracker.paused");
    await waitUntilIdle(tab);
    await tab.page.mouse.wheel({ deltaY: 40 });
    await tab.waitUntil("!tracker.paused");
  });

  test("detects a wheel event in a shadow root", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute(`addElement("div", {}).attachShadow({ mode: "closed" }).innerHTML =
      "<div style='position: fixed; inset: 0; overflow: auto'><p style='height: 300vh'>"`);
    await tab.page.mouse.move(50, 50);
    await waitUntilIdle(tab);
    await tab.page.mouse.wheel({ deltaY: 40 });

    await tab.waitUntil("!tracker.paused");
  });

  test("detects a click in a cross-origin frame, and ignores its gaining the focus", async (fixture) => {
    const tab = await fixture.openDwellPage();
    const otherSite = await startHostSite(fixture.baton);
    fixture.cleanups.push(otherSite.close);
    // Puppeteer's evaluate() causes user activation, so this test uses the DevTools protocol.
    const session = await tab.page.createCDPSession();
    tab.page.evaluate = async (expression) =>
      (await session.send("Runtime.evaluate", { expression, awaitPromise: true })).result.value;
    await tab.execute(`addElement("iframe", { id: "inner", src: "${otherSite.origin}/frame.html", style: "position: fixed; inset: 0" });
        await new Promise((resolve) => { inner.onload = resolve })`);
    await tab.page.mouse.move(50, 50);
    await tab.waitUntil("!navigator.userActivation.isActive");
    await waitUntilIdle(tab);
    await tab.execute("inner.focus(); await sleep(1500)");
    assert.equal(await tab.evaluate("tracker.paused"), "idle");

    await tab.page.mouse.down();
    await tab.page.mouse.up();
    await tab.waitUntil("!tracker.paused");
  });

  testAllBrowsers(
    "ignores looping media, muted background media and scripted events",
    async (fixture) => {
      const tab = await fixture.openDwellPage();
      await tab.execute(`await addVideo("5s", { loop: "" }).play();
      await addVideo("60s", { id: "background", autoplay: "" }).play();
      addElement("div", { style: "height: 900vh" });
      setInterval(() => {
        scrollBy(0, 1);
        document.body.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true }));
      }, 50);
      startTracker({ idleMs: 1500 })`);
      await tab.waitUntil("tracker.paused === 'idle'");
      await fixture.advanceClockSeconds(60);
      await tab.execute("await sleep(1000); await tracker.stop()");

      assert.equal(await fixture.getSavedMs(), 0);
    },
  );

  test("treats audible playback as activity, including in a shadow root", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute(`const root = addElement("div", { id: "host" }).attachShadow({ mode: "open" });
      window.audibleVideo = Object.assign(addVideo("60s", {}, root), { muted: false });
      audibleVideo.onclick = () => audibleVideo.play();
      startTracker({ idleMs: 3000 })`);
    await tab.page.click("#host >>> video");
    await tab.waitUntil("audibleVideo.currentTime > 4.5");
    assert.equal(await tab.evaluate("tracker.paused"), "");

    await tab.execute("audibleVideo.pause()");
    await tab.waitUntil("tracker.paused === 'idle'");
    await tab.execute("tracker.activity()");
    assert.equal(await tab.evaluate("tracker.paused"), "");
  });

  test("counts a page with a picture-in-picture window, and detects input in that window", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("window.pipWindow = await documentPictureInPicture.requestWindow()");
    const pages = await fixture.browser.pages();
    await tab.hide();
    await waitUntilIdle(tab);
    await tab.execute("await sleep(1500)");
    await pages.at(-1).keyboard.press("a");
    await tab.waitUntil("!tracker.paused");

    await tab.execute("pipWindow.close()");
    await tab.waitUntil("tracker.paused === 'hidden'");
  });

  testAllBrowsers("tells an idle user how to resume", async (fixture) => {
    const tab = await fixture.openDwellPage({ max_gap_ms: 15_000 });
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await tab.execute("advancePageClock(60)");
    await tab.waitUntil("getState(progressBar) === 'paused'");
    assert.match(
      await tab.evaluate("getText(progressBar, 'status')"),
      /move the mouse or press a key/,
    );

    await tab.page.keyboard.press("a");
    await tab.waitUntil("getState(progressBar) === 'counting'");
  });

  test("clears each pause reason independently", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("window.depth = 10; startTracker({ readings: () => ({ depth }) })");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(3);
    await tab.execute(
      "depth = 90; tracker.pause('dialog'); tracker.pause('quiz'); tracker.resume('dialog')",
    );
    await fixture.waitForSavedSeconds(3);
    await tab.hide();
    await tab.show();
    assert.equal(await tab.evaluate("tracker.paused"), "quiz");
    await fixture.advanceClockSeconds(20);
    await tab.execute("tracker.pause(); tracker.resume()");
    await fixture.advanceClockSeconds(1);
    await tab.execute("await tracker.stop()");

    assert.equal(await fixture.getSavedMs(), 4000);
    assert.deepEqual(
      fixture.proxy.requests.slice(0, 2).map((request) => request.readings.depth),
      [10, 90],
    );
  });

  testAllBrowsers("applies a change of while-hidden to a connected element", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await tab.hide();
    await tab.execute("progressBar.toggleAttribute('while-hidden')");
    await tab.waitUntil("getState(progressBar) === 'counting' && hasResumed()");
    await fixture.advanceClockSeconds(9);
    await tab.execute("progressBar.toggleAttribute('while-hidden')");

    await fixture.waitForSavedSeconds(9);
    assert.equal(fixture.proxy.getStartRequests().length, 1);
  });

  for (const arrival of ["the page loads", "the user returns"]) {
    test(`completes a task as long as the idle timeout with no input after ${arrival}`, async (fixture) => {
      await fixture.baton.resumeClock();
      const tab = await fixture.openDwellPage({ need_seconds: 2 });
      const isReturn = arrival === "the user returns";
      if (isReturn) await tab.hide();
      fixture.site.tokenDelayMs = 300;
      await tab.execute("startTracker({ idleMs: 2000 })");
      await tab.waitUntil("tracker.state");
      if (isReturn) await tab.show();
      await tab.waitUntil("['idle', 'done'].includes(tracker.paused)");
      await fixture.waitForNetworkIdle();

      assert.equal(await tab.evaluate("tracker.paused"), "done");
    });
  }
});
