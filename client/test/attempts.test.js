import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";

const BUDGET_SPENT_TEXT = "This reward is no longer available";

async function postUserAction(fixture, action, user, task_key = fixture.task) {
  const body = { task_key, reason: "Test", at: fixture.baton.now() };
  const response = await fixture.baton.callAdminApi(`users/${user}/${action}`, "POST", body);
  assert.equal(response.status, 200, response.body.detail);
}

const waiveTask = (fixture, user, task) => postUserAction(fixture, "waivers", user, task);
const revokeCompletion = (fixture, user, task) =>
  postUserAction(fixture, "revocations", user, task);

/** Adds the element to `tab`, and completes the fixture's 60 s dwell task with it. */
async function completeDwellTask(fixture, tab) {
  await tab.execute("addProgress()");
  await tab.waitUntil("getState(progressBar) === 'counting'");
  await fixture.advanceClockSeconds(60);
  await tab.execute("progressBar.tracker.refresh()");
  await tab.waitUntil("getState(progressBar) === 'done'");
  await fixture.advanceClockSeconds(1);
}

/** Asserts that the element reports `budget_spent`, and that a refresh sends no request. */
async function assertStoppedByBudget(fixture, tab) {
  await tab.waitUntil("events.error.length");
  await fixture.waitForNetworkIdle();
  const requestCount = fixture.proxy.requests.length;
  await tab.execute("progressBar.tracker.refresh()");
  await fixture.waitForNetworkIdle();

  assert.equal(fixture.proxy.requests.length, requestCount);
  assert.deepEqual(await tab.evaluate("events.error.map(({ code, final }) => [code, final])"), [
    ["budget_spent", true],
  ]);
  assert.deepEqual(
    await tab.evaluate(
      "[getState(progressBar), progressBar.getAttribute('reason'), getText(progressBar, 'status')]",
    ),
    ["error", "budget-spent", BUDGET_SPENT_TEXT],
  );
}

describeInBrowsers((test) => {
  test("stops at a start with budget_spent, and shows an overridable text", async (fixture) => {
    const tab = await fixture.openDwellPage({ max_completions_total: 1 });
    await waiveTask(fixture, fixture.bob);

    await tab.execute("addProgress()");

    await assertStoppedByBudget(fixture, tab);
    await tab.execute("progressBar.setAttribute('text-budget-spent', '奖励已领完')");
    assert.equal(await tab.evaluate("getText(progressBar, 'status')"), "奖励已领完");
  });

  test("stops at a save with budget_spent, and removes the stored token", async (fixture) => {
    const tab = await fixture.openDwellPage({ max_completions_total: 1 });
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await waiveTask(fixture, fixture.bob);
    await fixture.advanceClockSeconds(60);

    await tab.execute("progressBar.tracker.refresh()");

    await assertStoppedByBudget(fixture, tab);
    assert.deepEqual(await tab.evaluate("[events.done.length, localStorage.length]"), [0, 0]);
  });

  test("does not show a revoked completion as done once the budget is spent", async (fixture) => {
    const tab = await fixture.openDwellPage({ max_completions_total: 1 });
    await completeDwellTask(fixture, tab);
    await revokeCompletion(fixture, fixture.alice);
    await waiveTask(fixture, fixture.bob);

    await tab.execute("progressBar.tracker.refresh()");

    await assertStoppedByBudget(fixture, tab);
    assert.equal(await tab.evaluate("getText(progressBar, 'amount')"), "");
  });

  for (const [cause, endAttempt] of Object.entries({
    revocation: (fixture) => revokeCompletion(fixture, fixture.alice),
    renewal: (fixture) => fixture.advanceClockSeconds(86_400),
  })) {
    test(`counts from zero in an open page after a ${cause}`, async (fixture) => {
      const tab = await fixture.openDwellPage({ valid_for_days: 1 });
      await completeDwellTask(fixture, tab);
      await endAttempt(fixture);
      await fixture.advanceClockSeconds(1);

      await tab.execute("progressBar.tracker.refresh()");

      await tab.waitUntil("getState(progressBar) === 'counting'");
      await fixture.waitForNetworkIdle();
      assert.equal(await tab.evaluate("progressBar.tracker.state.progress.current"), 0);
      await fixture.advanceClockSeconds(60);
      await tab.execute("progressBar.tracker.refresh()");
      await tab.waitUntil("events.done.length === 2");
      assert.equal((await fixture.getTaskProgress()).attempt, 2);
    });

    test(`detects a ${cause} at the user's next input, at most once a minute`, async (fixture) => {
      const tab = await fixture.openDwellPage({ valid_for_days: 1 });
      await completeDwellTask(fixture, tab);
      await tab.execute("progressBar.setAttribute('idle-seconds', '600')");
      await endAttempt(fixture);
      await fixture.advanceClockSeconds(1);
      const requestCount = fixture.proxy.requests.length;
      await tab.page.keyboard.press("a");
      await fixture.waitForNetworkIdle();
      assert.equal(fixture.proxy.requests.length, requestCount);

      await tab.execute("advancePageClock(60)");
      await tab.page.keyboard.press("a");
      await fixture.waitForNetworkIdle();

      assert.equal(await tab.evaluate("getState(progressBar)"), "counting");
    });
  }

  test("takes neither time nor a completion from stored tokens of a revoked attempt", async (fixture) => {
    const firstTab = await fixture.openDwellPage();
    await completeDwellTask(fixture, firstTab);
    const tokens = await firstTab.evaluate("events.progress.map((state) => state.session_id)");
    await firstTab.execute("await progressBar.tracker.stop()");
    await revokeCompletion(fixture, fixture.alice);
    await fixture.advanceClockSeconds(1);
    const tab = await fixture.openTab();
    const prefix = `baton ${fixture.proxy.origin}/api/growth/ ["default","${fixture.alice}"]`;
    const storedTokens = [tokens[0], tokens.at(-1)];
    for (const [index, token] of storedTokens.entries()) {
      await tab.execute(`localStorage['${prefix} stored-${index}'] = "${token}"`);
    }
    fixture.proxy.requests.length = 0;

    await tab.execute("addProgress()");

    await tab.waitUntil("!Object.keys(localStorage).some((key) => key.includes('stored-'))");
    await fixture.waitForNetworkIdle();
    const sentTokens = fixture.proxy.requests.map((request) => request.session_id);
    assert(storedTokens.every((token) => sentTokens.includes(token)));
    assert.deepEqual(await tab.evaluate("[getState(progressBar), events.done]"), ["counting", []]);
    assert.equal(await fixture.getSavedMs(), 0);
  });

  test("drops a video's played parts after a revocation", async (fixture) => {
    const tab = await fixture.openVideoPage({ duration_seconds: 6, max_rate: 4 });
    await tab.execute(
      "addVideo('6s').playbackRate = 4; addProgress({ media: 'video' }); await video.play()",
    );
    await tab.waitUntil("video.ended && getState(progressBar) === 'done'");
    await revokeCompletion(fixture, fixture.alice);

    await tab.execute("progressBar.tracker.refresh()");

    await tab.waitUntil("getState(progressBar) === 'paused'");
    await fixture.waitForNetworkIdle();
    assert.deepEqual(await tab.evaluate("progressBar.tracker.parts"), []);
    assert.equal(await fixture.getSavedMs(), 0);
    await tab.execute("await video.play()");
    await tab.waitUntil("events.done.length === 2");
  });
});
