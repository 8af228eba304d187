import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";

const LATEST_LOG_ENTRY = "document.querySelector('#beats li').innerText";
const BALANCE = "tasks.shadowRoot.querySelector('[part=balance]').textContent";

const getCard = (task) => `tasks.shadowRoot.querySelector("[data-task=${task}]")`;
const clickInCard = (tab, task, part) =>
  tab.page.click(`#tasks >>> [data-task=${task}] [part=${part}]`);

/** Opens the demo as a new user, through the fault proxy. */
async function openDemo(fixture) {
  const tab = await fixture.openTab(`${fixture.proxy.origin}/`);
  await tab.waitUntil(
    "tasks.getAttribute('state') === 'ready' && reading.getAttribute('state') === 'counting'",
  );
  return tab;
}

describeInBrowsers((test) => {
  test("awards ten points for the reading task, and logs each heartbeat", async (fixture) => {
    const tab = await openDemo(fixture);
    await fixture.advanceClockSeconds(15);
    await tab.waitUntil(`${LATEST_LOG_ENTRY}.includes('"accumulated_ms": 15000')`);
    assert.match(
      await tab.evaluate(LATEST_LOG_ENTRY),
      /credited\s+\+15.0s\s+15.0s\s+not saved.*"case-view-daily"/s,
    );
    await tab.waitUntil(`${getCard("case-view-daily")}.innerText.includes("15 / 30 s")`);
    await fixture.advanceClockSeconds(15);

    await tab.waitUntil(
      `${LATEST_LOG_ENTRY}.includes("completed") && ${BALANCE} === "You have 10 points"`,
    );
  });

  test("shows the server's hint when an old token is resent", async (fixture) => {
    const tab = await openDemo(fixture);
    await tab.page.click("#resend");
    await fixture.advanceClockSeconds(20);

    await tab.waitUntil(
      `${LATEST_LOG_ENTRY}.includes("gap_exceeded") && hint.innerText.includes("old token")`,
    );
  });

  test("completes the check-in, count and streak tasks with the buttons", async (fixture) => {
    const tab = await openDemo(fixture);
    await clickInCard(tab, "check-in-daily", "check-in");
    await tab.waitUntil(`${BALANCE} === "You have 2 points"`);
    for (const [task, expectedText] of [
      ["quiz-weekly", "1 / 3"],
      ["quiz-weekly", "2 / 3"],
      ["quiz-weekly", "Done"],
      ["check-in-streak", "Done"],
    ]) {
      await tab.page.click(`button[slot=${task}]`);
      await tab.waitUntil(`${getCard(task)}.innerText.includes("${expectedText}")`);
    }

    await tab.waitUntil(`${BALANCE} === "You have ${3 * 2 + 15 + 50} points"`);
  });

  test("shows titles and plain labels, and no key, evaluator or unit of the API", async (fixture) => {
    const tab = await fixture.openTab(`${fixture.proxy.origin}/`);
    const text =
      "[...(tasks.shadowRoot ?? tasks).querySelectorAll('li')].map((card) => card.innerText).join()";
    await tab.waitUntil(`${text}.includes("Locked")`);

    assert.doesNotMatch(
      await tab.evaluate(text),
      /relay-|\b(all|dwell|coverage|checkin|subjects)\b/i,
    );
    assert.match(await tab.evaluate(text), /Locked. First finish “Lesson 1: the handover”/);
  });

  test("unlocks the second lesson after the first, and issues a receipt for the course", async (fixture) => {
    const tab = await openDemo(fixture);
    await tab.execute(
      "for (const lesson of course.querySelectorAll('details')) lesson.open = true",
    );
    await tab.waitUntil("lesson2.getAttribute('state') === 'locked'");
    for (const lesson of ["lesson1", "lesson2"]) {
      await tab.waitUntil(`${lesson}.getAttribute('state') === 'counting'`);
      await fixture.advanceClockSeconds(10);
      await tab.waitUntil(`${lesson}.getAttribute('state') === 'done' || ${lesson}.tracker.check`);
    }
    await tab.page.click("dialog button");
    await tab.waitUntil(`${BALANCE} === "You have ${5 + 5 + 30} points"`);

    await Promise.all([
      tab.page.waitForNavigation(),
      clickInCard(tab, "relay-course", "certificate"),
    ]);
    await tab.waitUntil("document.body.innerText.includes('Genuine')");
    await tab.page.click("summary");
    await tab.waitUntil("/20 seconds.*1 of 1 answered/s.test(document.body.innerText)");
  });

  test("lists the skipped parts of the clip", async (fixture) => {
    await fixture.baton.resumeClock();
    const tab = await openDemo(fixture);
    await tab.execute("video.currentTime = 10; await video.play()");

    await tab.waitUntil("watching.shadowRoot.textContent.includes('Still to play: 0:00–0:1')");
  });

  test("shows a non-technical message during an outage, and hides it at the next attempt", async (fixture) => {
    const tab = await openDemo(fixture);
    fixture.proxy.selectFault = () => ({ disconnect: true });
    await tab.page.click("#pass-quiz");
    await tab.waitUntil("!trouble.hidden");
    assert.doesNotMatch(await tab.evaluate("document.body.innerText"), /Error|fetch/);

    fixture.proxy.selectFault = () => ({});
    await tab.page.click("#pass-quiz");
    await tab.waitUntil(`trouble.hidden && ${getCard("quiz-weekly")}.innerText.includes("1 / 3")`);
  });

  for (const [value, width] of [
    ["light", 1280],
    ["dark", 320],
  ]) {
    test(`is accessible, fits ${width} px in ${value} mode, and loads no external resource`, async (fixture) => {
      const tab = await openDemo(fixture);
      await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      await tab.page.setViewport({ width, height: 800 });

      await tab.assertAccessible();
      assert((await tab.evaluate("document.documentElement.scrollWidth")) <= width);
      const resourceUrls = await tab.evaluate(
        "performance.getEntriesByType('resource').map((entry) => entry.name)",
      );
      assert.deepEqual(
        resourceUrls.filter((url) => /^http/.test(url) && !url.startsWith(fixture.proxy.origin)),
        [],
      );
    });
  }
});
