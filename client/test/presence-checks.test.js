import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";

const TASK_WITH_CHECKS = { need_seconds: 600, check_every_seconds: 30, check_window_seconds: 20 };
const DIALOG = "document.querySelector('dialog:modal')";

/** Advances the clock by one check interval, and triggers the heartbeat that issues the check. */
async function triggerCheck(fixture, tab, tracker) {
  await tab.waitUntil(`isCounting(${tracker})`);
  await fixture.advanceClockSeconds(30);
  await tab.execute(`${tracker}.refresh()`);
  await tab.waitUntil(`${tracker}.check`);
}

const getCheckStatuses = async (fixture) =>
  (await fixture.getTaskProgress()).checks?.map(({ status }) => status);

describeInBrowsers((test, testAllBrowsers) => {
  testAllBrowsers("shows the check in a dialog that the keyboard can answer", async (fixture) => {
    const tab = await fixture.openDwellPage(TASK_WITH_CHECKS);
    await tab.execute("addProgress({ hidden: '', 'text-check': '<b>还在吗？</b>' })");
    await triggerCheck(fixture, tab, "progressBar.tracker");
    await tab.waitUntil(`${DIALOG}?.innerText.includes("<b>还在吗？</b>")`);
    await tab.assertAccessible();

    await tab.page.keyboard.press("Enter");

    await tab.waitUntil(`!${DIALOG} && !progressBar.tracker.state.check`);
    assert.deepEqual(await getCheckStatuses(fixture), ["answered"]);
  });

  test("pauses after a missed check, across a reload, until it is answered", async (fixture) => {
    const tab = await fixture.openDwellPage(TASK_WITH_CHECKS);
    await tab.execute("addProgress()");
    await triggerCheck(fixture, tab, "progressBar.tracker");
    await fixture.advanceClockSeconds(21);
    await tab.page.reload();
    await tab.waitUntil("window.startTracker");
    await tab.execute("addProgress()");
    await tab.waitUntil(`progressBar.getAttribute("reason") === "check-missed" && ${DIALOG}`);
    await fixture.advanceClockSeconds(100);

    await tab.page.keyboard.press("Escape");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await fixture.waitForNetworkIdle();

    assert.equal(await fixture.getSavedMs(), 30_000);
    assert.deepEqual(await getCheckStatuses(fixture), ["missed"]);
  });

  test("lets the site show its own question, and retries the answer after an outage", async (fixture) => {
    const tab = await fixture.openDwellPage(TASK_WITH_CHECKS);
    await tab.execute(`window.checkDetails = [];
      addEventListener("baton-check", (event) => { event.preventDefault(); checkDetails.push(event.detail) });
      addProgress()`);
    await triggerCheck(fixture, tab, "progressBar.tracker");
    assert.equal(await tab.evaluate(`!!${DIALOG}`), false);
    await fixture.waitForNetworkIdle();

    fixture.proxy.selectFault = () => ({ disconnect: true });
    await tab.execute("progressBar.tracker.answer()");
    await tab.waitUntil("progressBar.tracker.error");
    fixture.proxy.selectFault = () => ({});
    await tab.waitUntil("!progressBar.tracker.state.check");

    assert.deepEqual(
      await tab.evaluate("checkDetails.map((check) => check && Object.keys(check))"),
      [["id", "expires_at"], null],
    );
    assert.deepEqual(await getCheckStatuses(fixture), ["answered"]);
  });

  testAllBrowsers(
    "pauses a full-screen video at a missed check, and accepts a click as the answer",
    async (fixture) => {
      const checks = { check_every_seconds: 4, check_window_seconds: 1, max_gap_ms: 3000 };
      const tab = await fixture.openVideoPage(checks);
      await tab.execute(`addVideo("20s"); addProgress({ media: "video" });
      addEventListener("click", () => video.requestFullscreen(), { once: true })`);
      await tab.page.mouse.click(5, 5);
      await tab.waitUntil("document.fullscreenElement === video");
      await tab.execute("await video.play()");
      await tab.waitUntil(
        `${DIALOG} && video.paused && progressBar.getAttribute("reason") === "check-missed"`,
      );

      const { x, y } = await tab.evaluate(
        `${DIALOG}.querySelector("button").getBoundingClientRect().toJSON()`,
      );
      await tab.page.mouse.click(x + 9, y + 9);

      await tab.waitUntil("progressBar.tracker.paused !== 'check_missed'");
      const [first] = (await fixture.getTaskProgress()).checks;
      assert(first.answered_at > first.expires_at);
    },
  );

  testAllBrowsers("is not answered by the keys of a user who is typing", async (fixture) => {
    const tab = await fixture.openDwellPage(TASK_WITH_CHECKS);
    const { keyboard } = tab.page;
    await tab.execute("addProgress(); addElement('textarea', { id: 'notes' }).focus()");
    await keyboard.type("My");
    await triggerCheck(fixture, tab, "progressBar.tracker");
    await tab.waitUntil(DIALOG);

    for (const key of ["Space", "a", "Enter", "Escape", "Escape", "Tab", "b", "Space", "Enter"]) {
      await keyboard.press(key);
      assert(await tab.evaluate(`!!(${DIALOG} && progressBar.tracker.check)`), key);
    }
    await keyboard.press("Tab");
    await keyboard.press("Enter");

    await tab.waitUntil(`!${DIALOG} && !progressBar.tracker.state.check`);
    assert.deepEqual(await getCheckStatuses(fixture), ["answered"]);
    await keyboard.type(" notes");
    assert.equal(await tab.evaluate("notes.value"), "My notes");
  });

  test("is not answered by a key that the page was handling outside a text field", async (fixture) => {
    const tab = await fixture.openDwellPage(TASK_WITH_CHECKS);
    await tab.execute("addProgress()");
    await tab.waitUntil("isCounting(progressBar.tracker)");
    await fixture.advanceClockSeconds(30);
    await tab.execute(
      "addEventListener('keydown', () => progressBar.tracker.refresh(), { once: true })",
    );
    while (!(await tab.evaluate(`!!${DIALOG}`))) await tab.page.keyboard.press("ArrowDown");

    await tab.page.keyboard.press("Space");

    assert(await tab.evaluate(`!!(${DIALOG} && progressBar.tracker.check)`));
  });

  test("asks for the answer, and reports no skipped part, when a video ends during a check", async (fixture) => {
    const fields = { check_every_seconds: 2, duration_seconds: 6, max_gap_ms: 3000 };
    const tab = await fixture.openVideoPage(fields);
    await tab.execute(`addVideo("6s").playbackRate = 1.5;
      addProgress({ media: "video" });
      await video.play()`);
    await tab.waitUntil(`video.ended && ${DIALOG} && !progressBar.tracker.saving`);
    const status = "getText(progressBar, 'status')";
    assert.equal(await tab.evaluate(status), "Say that you are here to go on");

    fixture.proxy.selectFault = () => ({ responseDelayMs: 500 });
    assert.equal(await tab.execute(`progressBar.tracker.answer(); return ${status}`), "Saving…");
  });
});
