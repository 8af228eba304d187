import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";
import { waitUntil } from "./support/tab.js";

describeInBrowsers((test, testAllBrowsers) => {
  testAllBrowsers(
    "starts from zero for the next user in a tab whose task is completed",
    async (fixture) => {
      const tab = await fixture.openDwellPage({ need_seconds: 2 });
      await tab.execute("addProgress()");
      await tab.waitUntil("getState(progressBar) === 'counting'");
      await fixture.advanceClockSeconds(2);
      await tab.waitUntil("getState(progressBar) === 'done'");
      await tab.hide();
      fixture.site.user = fixture.bob;
      await tab.show();

      await tab.waitUntil(
        "getState(progressBar) === 'counting' && progressBar.tracker.state.accumulated_ms === 0",
      );
      await fixture.advanceClockSeconds(2);
      await tab.waitUntil("events.done.length === 2");
      await fixture.waitForCompletion(fixture.bob);
    },
  );

  testAllBrowsers(
    "credits the new user after a sign-in that returns the focus to the page",
    async (fixture) => {
      const tab = await fixture.openDwellPage();
      await tab.execute("startTracker()");
      await tab.waitUntil("isCounting(tracker)");
      await fixture.advanceClockSeconds(10);
      await tab.execute("addElement('iframe', { src: '/frame.html' }).focus()");
      fixture.site.user = fixture.bob;
      await tab.page.click("h1");
      await waitUntil(() => fixture.proxy.getStartRequests().length === 2);
      await fixture.advanceClockSeconds(55);
      await tab.execute("await tracker.stop()");

      assert.equal(await fixture.getSavedMs(fixture.bob), 55_000);
      assert.equal(await fixture.getSavedMs(fixture.alice), 10_000);
    },
  );

  testAllBrowsers("credits the new user after a sign-in through a pop-up", async (fixture) => {
    const tab = await fixture.openDwellPage({ max_gap_ms: 3000, need_seconds: 2 });
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await tab.execute("window.popup = open('/frame.html', 'loginUrl', 'width=300,height=300')");
    await tab.waitUntil("popup.document.querySelector('textarea')");
    fixture.site.user = fixture.bob;
    // A headless browser does not move the focus, so only the periodic JWT refresh detects this.
    await tab.execute("popup.close(); advancePageClock(15)");
    await waitUntil(() => fixture.proxy.getStartRequests().length === 2);
    await fixture.advanceClockSeconds(2);

    await fixture.waitForCompletion(fixture.bob);
    assert.equal(await fixture.getSavedMs(fixture.alice), 0);
  });

  test("does not call token for every heartbeat", async (fixture) => {
    const tab = await fixture.openDwellPage({ max_gap_ms: 600 });
    await tab.execute("const now = Date.now(); Date.now = () => now; startTracker()");
    await waitUntil(() => fixture.proxy.requests.length > 8);

    assert(fixture.site.tokenRequestCount < 4);
  });

  test("checks the user before the heartbeat that would complete the task", async (fixture) => {
    const tab = await fixture.openDwellPage({ need_seconds: 3 });
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    fixture.site.user = fixture.bob;
    await fixture.advanceClockSeconds(3);
    await waitUntil(() => fixture.proxy.getStartRequests().length === 2);

    assert.equal((await fixture.getTaskProgress(fixture.alice)).today_status, "todo");
  });

  testAllBrowsers(
    "saves and clears the progress when the token attribute is removed",
    async (fixture) => {
      const tab = await fixture.openDwellPage();
      await tab.execute(
        `addProgress({ "token-url": null, token: "${fixture.baton.createJwt(fixture.alice)}" })`,
      );
      await tab.waitUntil("getState(progressBar) === 'counting'");
      await fixture.advanceClockSeconds(43);
      await tab.execute("progressBar.removeAttribute('token')");

      await fixture.waitForSavedSeconds(43);
      await tab.waitUntil("getState(progressBar) === 'signed-out'");
      assert.equal(await tab.evaluate("getText(progressBar, 'amount')"), "");
      assert.equal(await tab.evaluate("progressBar.tracker.state"), undefined);
    },
  );

  testAllBrowsers("counts a completed daily task again on the next day", async (fixture) => {
    const tab = await fixture.openDwellPage({ period: "DAILY", need_seconds: 2 });
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await fixture.advanceClockSeconds(2);
    await tab.waitUntil("getState(progressBar) === 'done'");
    await tab.hide();
    await tab.show();
    await fixture.waitForNetworkIdle();
    assert.equal(await tab.evaluate("events.done.length"), 1);

    await tab.hide();
    await fixture.advanceClockSeconds(24 * 3600);
    await tab.show();
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await fixture.advanceClockSeconds(2);
    await tab.waitUntil("events.done.length === 2");
    assert.equal((await fixture.baton.callAdminApi(`users/${fixture.alice}`)).body.balance, 20);
  });

  test("treats a token-url that redirects to a login page as signed out", async (fixture) => {
    const tab = await fixture.openDwellPage();
    for (const loginUrl of ["/frame.html", `${fixture.baton.origin}/console`]) {
      await tab.execute(`addProgress({ "token-url": "/redirect?to=${loginUrl}" })`);
      await tab.waitUntil("getText(progressBar, 'status') === 'Sign in to earn points'");
      await tab.execute("progressBar.remove(); await sleep(100)");
    }
    await tab.execute(`addProgress({ "token-url": "/redirect?to=/token" })`);
    await tab.waitUntil("getState(progressBar) === 'counting'");
  });

  test("reports invalid_token for a malformed JWT, and recovers with a valid one", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute(`addProgress({ "token-url": null, token: "sess_0123456789abcdef" })`);
    await tab.waitUntil("events.error[0]?.code === 'invalid_token'");
    assert.match(await tab.evaluate("getText(progressBar, 'status')"), /Sign in again/);
    await waitUntil(() => tab.logs.some((line) => line.includes('"sess_0123…" is not a JWT')));

    await tab.execute("progressBar.options = { token }");
    await tab.waitUntil("getState(progressBar) === 'counting'");
  });

  test("sends a stored token only for its own user", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(7);
    await tab.execute("tracker.refresh()");
    await fixture.waitForSavedSeconds(7);
    fixture.proxy.selectFault = () => ({ disconnect: true });
    await tab.execute("await tracker.stop()");
    await tab.page.goto(fixture.pageUrl);
    await tab.waitUntil("window.startTracker");
    const storedTokens = await tab.evaluate("Object.values(localStorage)");
    assert.equal(storedTokens.length, 1);

    fixture.proxy.selectFault = () => ({});
    fixture.proxy.requests = [];
    fixture.site.user = fixture.bob;
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");
    await fixture.waitForNetworkIdle();
    assert(!fixture.proxy.requests.some((request) => request.session_id === storedTokens[0]));

    fixture.site.user = fixture.alice;
    await tab.execute("track(createOptions())");
    await waitUntil(() =>
      fixture.proxy.requests.some((request) => request.session_id === storedTokens[0]),
    );
  });

  test("has no state after Back until token confirms the user", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await fixture.advanceClockSeconds(10);
    await fixture.loadNextPage(tab);
    await fixture.waitForSavedSeconds(10);
    const barrier = Promise.withResolvers();
    Object.assign(fixture.site, { user: fixture.bob, tokenBarrier: barrier.promise });
    await tab.page.goBack();
    await tab.waitUntil("window.isRestored");

    assert.equal(await tab.evaluate("progressBar.tracker.state"), undefined);
    assert.notEqual(await tab.evaluate("getState(progressBar)"), "counting");
    barrier.resolve();
    await tab.waitUntil("getState(progressBar) === 'counting'");
    assert.equal(await tab.evaluate("progressBar.tracker.state.accumulated_ms"), 0);
  });

  testAllBrowsers("has no state while token hangs after a return to the tab", async (fixture) => {
    const tab = await fixture.openDwellPage();
    await tab.execute(`startTracker();
      window.staleEvents = [];
      tracker.addEventListener("stale", ({ detail }) => staleEvents.push([detail, !!tracker.state]))`);
    await tab.waitUntil("isCounting(tracker)");
    await fixture.advanceClockSeconds(10);
    await tab.hide();
    await fixture.waitForSavedSeconds(10);
    const barrier = Promise.withResolvers();
    fixture.site.tokenBarrier = barrier.promise;
    await tab.show();
    await tab.waitUntil("!tracker.state");
    barrier.resolve();

    await tab.waitUntil("tracker.state?.accumulated_ms === 10000");
    assert.deepEqual(await tab.evaluate("[staleEvents, events.reset]"), [
      [
        [true, false],
        [false, true],
      ],
      [],
    ]);
  });
});
