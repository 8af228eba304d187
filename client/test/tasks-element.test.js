import assert from "node:assert/strict";
import { BatonServer } from "./support/baton-server.js";
import { describeInBrowsers } from "./support/browsers.js";
import {
  addTasksElement,
  callUserApi,
  postAsBackend,
  readCard,
  refreshTasksElement,
  saveSeconds,
} from "./support/elements.js";
import { waitUntil } from "./support/tab.js";

const DAY_SECONDS = 86_400;
const DWELL = { evaluator: "dwell", need_seconds: 60, max_gap_ms: 600_000 };
const CHECK_IN = { evaluator: "checkin" };

const checkIn = (fixture, task) => callUserApi(fixture, `tasks/${task}/check-ins`, {});
const getBalance = async (fixture) => (await callUserApi(fixture, "points")).balance;
const clickCheckIn = (tab, task) => tab.execute(`getCardPart("${task}", "check-in").click()`);
const waitForCardText = (tab, task, part, text) =>
  tab.waitUntil(`getCardText("${task}", "${part}") === ${JSON.stringify(text)}`);

/** Opens the element for `fixture.alice`, who has earned 777 points. */
async function openWithBalance(fixture, attributes) {
  await checkIn(fixture, await fixture.baton.defineTask({ ...CHECK_IN, points: 777 }));
  const tab = await fixture.openDwellPage();
  await addTasksElement(tab, attributes);
  assert.match(await tab.evaluate("getVisibleText()"), /You have 777 points/);
  return tab;
}

async function assertNoUserData(tab) {
  assert.doesNotMatch(await tab.evaluate("getVisibleText()"), /You have 777|Done/);
}

describeInBrowsers((test, testAllBrowsers) => {
  testAllBrowsers("lists a course in order, and checks in with the keyboard", async (fixture) => {
    const { baton } = fixture;
    const title = "<b>Sign</b> the register";
    const register = await baton.defineTask({ ...CHECK_IN, title, position: 2, points: 1 });
    const lesson = await baton.defineTask({
      ...DWELL,
      title: "Lesson",
      position: 1,
      requires: [register],
      meta: { link: "/lesson?id=1" },
    });
    const unit = await baton.defineTask({ evaluator: "all", of: [lesson], position: 4, points: 0 });
    const course = await baton.defineTask({ evaluator: "all", of: [register, unit], position: 3 });
    const tab = await fixture.openTab();
    await addTasksElement(tab, { course });

    assert.deepEqual(await tab.evaluate("listCardKeys()"), [lesson, register, course, unit]);
    assert.deepEqual(await readCard(tab, lesson), [
      "Lesson",
      "+10 points",
      `Locked. First finish “${title}”`,
    ]);
    assert.deepEqual(await readCard(tab, register), [title, "+1 point", "To do", "Check in"]);
    assert.deepEqual(await readCard(tab, unit), [unit, "To do", "0 / 1 task"]);
    await tab.assertAccessible();

    await tab.execute(`getCardPart("${register}", "check-in").focus()`);
    await tab.page.keyboard.press("Enter");

    await tab.waitUntil("getText(centre, 'balance') === 'You have 1 point'");
    assert.deepEqual(await readCard(tab, register), [title, "Done. Points earned: 1"]);
    assert.deepEqual((await readCard(tab, course)).slice(2), ["In progress", "1 / 2 tasks"]);
    assert.deepEqual(
      await tab.evaluate(`[
        getCardPart("${lesson}", "link").href,
        centre.shadowRoot.activeElement?.dataset.task,
        centre.shadowRoot.querySelector("[aria-live]").textContent,
      ]`),
      [`${fixture.site.origin}/lesson?id=1`, register, `Completed: “${title}”`],
    );
  });

  testAllBrowsers("follows a tracker's unsaved time, and its completion", async (fixture) => {
    const tab = await fixture.openDwellPage({ need_seconds: 4, max_gap_ms: 3000 });
    const { task, baton } = fixture;
    const of = [task, await baton.defineTask({ ...DWELL, need_seconds: 72_000 })];
    const total = await baton.defineTask({ evaluator: "total", of, need_seconds: 72_000 });
    await addTasksElement(tab, { course: total });
    await tab.execute("startTracker()");
    await tab.waitUntil("isCounting(tracker)");

    await fixture.advanceClockSeconds(2);
    await waitForCardText(tab, task, "amount", "2 / 4 s");
    assert.equal(await tab.evaluate(`getCardText("${total}", "amount")`), "2 s of 20 h");
    assert.equal(await fixture.getSavedMs(), 0);

    await fixture.advanceClockSeconds(2);
    await waitForCardText(tab, task, "task-status", "Done. Points earned: 10");
    assert.equal(await tab.evaluate("getText(centre, 'balance')"), "You have 10 points");
  });

  test("does not add overlapping time twice to a total, or another user's time", async (fixture) => {
    const lesson = { ...DWELL, max_gap_ms: 3000 };
    const tab = await fixture.openDwellPage(lesson);
    const [second, third] = [
      await fixture.baton.defineTask(lesson),
      await fixture.baton.defineTask(lesson),
    ];
    const of = [fixture.task, second, third];
    const total = await fixture.baton.defineTask({ evaluator: "total", of, need_seconds: 100 });
    await addTasksElement(tab, { course: total });
    await tab.execute(`startTracker();
      window.second = track(createOptions({ task: "${second}" }));
      window.third = track(createOptions({ task: "${third}", token: () => "${fixture.baton.createJwt(fixture.bob)}" }));
      await sleep(1000)`);
    await tab.waitUntil("[tracker, second, third].every(isCounting)");
    await fixture.advanceClockSeconds(2);
    await tab.waitUntil("[tracker, second, third].every(({ state }) => state.accumulated_ms)");

    await tab.execute("tracker.pause()");
    await fixture.waitForSavedSeconds(2);
    await refreshTasksElement(tab);

    assert.deepEqual(
      await tab.evaluate(
        `${JSON.stringify([...of, total])}.map((key) => getCardText(key, "amount"))`,
      ),
      ["2 / 60 s", "2 / 60 s", "0 / 60 s", "2 / 100 s"],
    );
  });

  test("shows validity, renewal, expiry and the certificate by the server's clock", async (fixture) => {
    const validity = { valid_for_days: 30, renew_before_days: 10 };
    const task = await fixture.baton.defineTask({ ...DWELL, ...validity, title: "First aid" });
    await saveSeconds(fixture, task, 60);
    const { earned_at } = await fixture.getTaskProgress(fixture.alice, task);
    const formatDay = (epochMs) =>
      new Date(epochMs)
        .toLocaleString("en", { dateStyle: "medium", timeStyle: "short", timeZone: "Asia/Tokyo" })
        .replace(/\s/g, " ");
    const [renewsAt, validUntil] = [20, 30].map((days) =>
      formatDay(earned_at + days * DAY_SECONDS * 1000),
    );
    const tab = await fixture.openTab();
    await tab.page.emulateTimezone("Asia/Tokyo");
    await addTasksElement(tab, { course: task });
    const advanceDays = async (days) => {
      await fixture.advanceClockSeconds(days * DAY_SECONDS);
      await refreshTasksElement(tab);
      return (await readCard(tab, task)).slice(1);
    };

    assert.deepEqual(await advanceDays(0), [
      ...["Done. Points earned: 10", "60 / 60 s", `Valid until ${validUntil}`],
      ...[`Can be taken again from ${renewsAt}`, "Certificate"],
    ]);
    const certificateUrl = await tab.evaluate(`getCardPart("${task}", "certificate").href`);
    const todoLines = ["+10 points", "To do", "0 / 60 s"];
    assert.deepEqual(await advanceDays(25), [
      ...todoLines,
      ...[`Valid until ${validUntil}. You can renew it now`, "Certificate"],
    ]);
    assert.deepEqual(await advanceDays(5), [...todoLines, `Expired on ${validUntil}`]);
    await tab.page.goto(certificateUrl);
    await tab.waitUntil("/EXPIRED.*First aid/s.test(document.body.innerText)");
  });

  test("shows a revocation, offers no points for a retake, and restarts the tracker", async (fixture) => {
    const tab = await fixture.openDwellPage();
    const lesson = fixture.task;
    const course = await fixture.baton.defineTask({ evaluator: "all", of: [lesson] });
    await saveSeconds(fixture, lesson, 60);
    await tab.execute("addProgress()");
    await tab.waitUntil("getState(progressBar) === 'done'");
    await addTasksElement(tab, { course });
    assert.equal((await readCard(tab, course)).at(-1), "Certificate");

    const revocation = { task_key: course, reason: "Private reason" };
    await postAsBackend(fixture, `users/${fixture.alice}/revocations`, revocation);
    await refreshTasksElement(tab);

    assert.deepEqual((await readCard(tab, course)).slice(1), [
      ...["+10 points", "To do", "0 / 1 task", "Your last completion was withdrawn"],
    ]);
    assert.deepEqual((await readCard(tab, lesson)).slice(1), [
      ...["To do", "0 / 60 s", "Taking it again earns no more points"],
    ]);
    await tab.waitUntil("getState(progressBar) === 'counting'");
    await saveSeconds(fixture, lesson, 60);
    assert.equal(await getBalance(fixture), 20);
  });

  test("shows budgets, repeats, waivers and imports", async (fixture) => {
    const { baton, alice, bob } = fixture;
    const limited = await baton.defineTask({ ...CHECK_IN, max_completions_total: 1 });
    const quiz = { evaluator: "count", event: alice, need_count: 1, max_completions_per_user: 3 };
    const repeated = await baton.defineTask(quiz);
    const waived = await baton.defineTask({ ...DWELL, points: 0, meta: { certificate: true } });
    const imported = await baton.defineTask(DWELL);
    for (const event_id of [`${alice}-1`, `${alice}-2`]) {
      await postAsBackend(fixture, "events", { event_id, name: alice, iam_id: alice });
    }
    await postAsBackend(fixture, `users/${alice}/waivers`, { task_key: waived, reason: "Exempt" });
    const item = { iam_id: alice, task_key: imported, earned_at: 1_700_000_000_000, source: "LMS" };
    await postAsBackend(fixture, "imports", { items: [item] });
    const tab = await fixture.openTab();
    await addTasksElement(tab);
    const readLines = async (task) => (await readCard(tab, task)).slice(1).join(" | ");

    assert.equal(await readLines(limited), "+10 points | To do | 1 reward left | Check in");
    assert.equal(await readLines(repeated), "+10 points | To do | 0 / 1 | Completed 2 times");
    assert.equal(
      await readLines(waived),
      "Done | This task was waived for you | Record of completion",
    );
    assert.equal(await readLines(imported), "Done | Imported from another system");

    await postAsBackend(fixture, `users/${bob}/waivers`, { task_key: limited, reason: "First" });
    await clickCheckIn(tab, limited);
    await waitForCardText(tab, limited, "task-status", "This reward is no longer available");
    assert.equal(await readLines(limited), "This reward is no longer available");
  });

  test("filters by period and opening date, and names a prerequisite that is not listed", async (fixture) => {
    const { baton } = fixture;
    const monthly = { ...CHECK_IN, period: "MONTHLY" };
    const closes_at = baton.now() + 1000;
    const requires = [await baton.defineTask({ ...CHECK_IN, title: "Closed", closes_at })];
    for (const title of ["B", "C", "D", "E"]) {
      requires.push(await baton.defineTask({ ...CHECK_IN, title }));
    }
    const locked = await baton.defineTask({ ...monthly, requires, position: 1 });
    const unsafe = await baton.defineTask({ ...monthly, meta: { link: " javascript:alert(1)" } });
    const future = await baton.defineTask({ ...monthly, opens_at: "2099-06-01T12:00:00Z" });
    await fixture.advanceClockSeconds(2);
    const tab = await fixture.openTab();
    await addTasksElement(tab, { period: "MONTHLY", upcoming: "false" });

    assert.deepEqual(await tab.evaluate("listCardKeys()"), [locked, unsafe]);
    assert.deepEqual((await readCard(tab, locked)).slice(2), [
      ...["Monthly", "Locked. First finish “Closed”, “B”, “C”, and 2 more"],
    ]);
    assert.equal(await tab.evaluate(`getCardPart("${unsafe}", "link").href`), "");
    await tab.execute("centre.setAttribute('upcoming', '')");
    await tab.waitUntil(`getCardText("${future}", "task-status")?.startsWith("Opens on Jun ")`);
    await tab.execute("centre.setAttribute('period', 'YEARLY')");
    await tab.waitUntil("getText(centre, 'status') === 'There are no tasks at the moment'");
    await tab.execute("centre.setAttribute('period', 'hourly')");
    await tab.waitUntil("getState(centre) === 'error'");
    await waitUntil(() => tab.logs.some((line) => line.includes('period="hourly" is invalid')));
    await tab.execute("centre.removeAttribute('period'); centre.setAttribute('course', 'none')");
    await tab.waitUntil("centre.getAttribute('reason') === 'task-not-found'");
    assert.equal(await tab.evaluate("getText(centre, 'status')"), "These tasks are not available");
  });

  test("reads every page of the list, and polls for a new day", async (fixture) => {
    const daily = await fixture.baton.defineTask({ ...CHECK_IN, period: "DAILY" });
    await checkIn(fixture, daily);
    const tab = await fixture.openTab();
    await addTasksElement(tab, { "token-url": null }, "signed-out");
    await tab.execute(`centre.options = {
      token, fetch: (url, init) => fetch(url.replace("limit=500", "limit=4"), init) }`);
    await waitForCardText(tab, daily, "task-status", "Done. Points earned: 10");
    const { items } = await callUserApi(fixture, "tasks?limit=500");
    assert.deepEqual(
      await tab.evaluate("listCardKeys()"),
      items.map((task) => task.task_key),
    );

    await fixture.advanceClockSeconds(DAY_SECONDS);
    await tab.execute("advancePageClock(60)");

    await waitForCardText(tab, daily, "task-status", "To do");
  });

  test("keeps its list during an outage, and resolves a check-in whose response is lost", async (fixture) => {
    const task = await fixture.baton.defineTask(CHECK_IN);
    const tab = await fixture.openTab();
    await addTasksElement(tab, { course: task });
    await tab.page.setOfflineMode(true);
    await clickCheckIn(tab, task);
    await waitForCardText(tab, task, "failure", "The check-in was not confirmed. Try again");
    assert.equal(await tab.evaluate("getText(centre, 'status')"), "Reconnecting…");
    await tab.page.setOfflineMode(false);
    await tab.waitUntil("getState(centre) === 'ready'");

    fixture.proxy.selectFault = () => ({ dropResponse: true });
    await clickCheckIn(tab, task);

    await waitForCardText(tab, task, "task-status", "Done. Points earned: 10");
    await fixture.waitForNetworkIdle();
    assert.equal(await tab.evaluate(`getCardText("${task}", "failure")`), "");
  });

  testAllBrowsers("hides a user's data on return until token-url responds", async (fixture) => {
    const tab = await openWithBalance(fixture);
    await tab.hide();
    Object.assign(fixture.site, { user: fixture.bob, tokenDelayMs: 1500 });
    await tab.show();

    await assertNoUserData(tab);
    await tab.waitUntil("getVisibleText().includes('You have 0 points')");
    await assertNoUserData(tab);
  });

  test("hides a user's data when the Back button restores the page", async (fixture) => {
    const tab = await openWithBalance(fixture);
    await fixture.waitForNetworkIdle();
    await tab.page.goto(`${fixture.site.origin}/frame.html`);
    Object.assign(fixture.site, { user: fixture.bob, tokenDelayMs: 1500 });
    await tab.page.goBack();

    assert(await tab.evaluate("isRestored"));
    await assertNoUserData(tab);
    await tab.waitUntil("getVisibleText().includes('You have 0 points')");
  });

  test("discards data when the token attribute changes, and ignores a late response", async (fixture) => {
    const { baton, alice, bob } = fixture;
    const tab = await openWithBalance(fixture, {
      "token-url": null,
      token: baton.createJwt(alice),
    });
    await tab.execute(`window.pendingResponses = [];
      centre.options = { fetch: async (url, init) => {
        const response = await fetch(url, init);
        await new Promise((resolve) => pendingResponses.push(resolve));
        return response;
      } }`);
    const setToken = (jwt) => tab.execute(`centre.setAttribute("token", "${jwt}"); await sleep(0)`);
    const releaseResponses = () =>
      tab.execute(
        "for (const resolve of pendingResponses.splice(0, 2)) resolve(); await sleep(200)",
      );

    await setToken(baton.createJwt(alice, { jti: "renewed" }));
    assert.match(await tab.evaluate("getVisibleText()"), /You have 777/);
    await tab.waitUntil("pendingResponses.length === 2");
    await setToken(baton.createJwt(bob));
    await assertNoUserData(tab);
    await releaseResponses();
    await assertNoUserData(tab);
    await tab.waitUntil("getText(centre, 'status') === 'Reconnecting…'");

    await tab.execute("centre.removeAttribute('token')");
    await tab.waitUntil("getText(centre, 'status') === 'Sign in to earn points'");
    await releaseResponses();
    assert.deepEqual(await tab.evaluate("[getText(centre, 'balance'), listCardKeys()]"), ["", []]);
  });

  test("identifies a user by the server's identity claims, and by no other claim", async (fixture) => {
    const tab = await fixture.openTab();
    const baton = await BatonServer.start("--baton.identity.claims.domain=org.id");
    fixture.cleanups.push(() => baton.close());
    const [acme, renewedAcme, globex] = ["acme", "acme", "globex"].map((id, index) =>
      baton.createJwt("ada", { org: { id }, request_id: index }),
    );
    await addTasksElement(tab, { "token-url": null, server: baton.origin }, "signed-out");
    await tab.execute(`window.jwt = "${acme}"; centre.options = { token: () => jwt }`);
    await tab.waitUntil("getState(centre) === 'ready'");

    await tab.execute(`jwt = "${renewedAcme}"`);
    await clickCheckIn(tab, "check-in-daily");
    await tab.waitUntil("getText(centre, 'balance') === 'You have 2 points'");

    await tab.page.setOfflineMode(true);
    await tab.execute(`centre.options = { token: () => "${globex}" }; await sleep(0)`);
    assert.deepEqual(await tab.evaluate("[getText(centre, 'balance'), listCardKeys()]"), ["", []]);
  });

  test("does not check in a user who signed in after the list was loaded", async (fixture) => {
    const task = await fixture.baton.defineTask(CHECK_IN);
    const tab = await openWithBalance(fixture);
    fixture.site.user = fixture.bob;

    await clickCheckIn(tab, task);

    await tab.waitUntil("getVisibleText().includes('You have 0 points')");
    assert.deepEqual(fixture.proxy.requests, []);
  });

  test("fits 320 px in dark mode, takes styles and slots, and stops when it is removed", async (fixture) => {
    const long = { title: "W".repeat(120), points: 1_000_000_000, meta: { link: "/a" } };
    const task = await fixture.baton.defineTask({ ...DWELL, ...long, need_seconds: 71_999 });
    const tab = await fixture.openTab();
    await tab.page.setViewport({ width: 320, height: 600 });
    await tab.execute(`addElement("style", {}, document.head).textContent = \`
      :root { color-scheme: dark; background: #111; color: #eee; }
      baton-tasks { --baton-border: rgb(1, 2, 3); }
      baton-tasks::part(task todo) { padding: 7px; }\``);
    await addTasksElement(tab);
    await tab.execute(
      `addElement("button", { id: "share", slot: "${task}" }, centre).append("Share")`,
    );

    assert.deepEqual(
      await tab.evaluate(`[
        document.documentElement.scrollWidth,
        getComputedStyle(getCard("${task}")).padding,
        getComputedStyle(getCard("${task}")).borderColor,
        share.checkVisibility(),
      ]`),
      [320, "7px", "rgb(1, 2, 3)", true],
    );
    await tab.assertAccessible();

    const { tokenRequestCount } = fixture.site;
    await tab.execute("centre.remove(); await sleep(0); advancePageClock(60); await sleep(1200)");
    assert.equal(fixture.site.tokenRequestCount, tokenRequestCount);
  });
});
