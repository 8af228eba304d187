// The console's main flows in each browser. The Java tests in bootstrap cover it fully, in Chromium.
import assert from "node:assert/strict";
import { describeInBrowsers } from "./support/browsers.js";
import { waitUntil } from "./support/tab.js";

const API_KEY = "demo-api-key-not-for-production-use";
const LESSON = { evaluator: "dwell", need_seconds: 60, max_gap_ms: 600_000 };

/** A page object for the console. */
class ConsolePage {
  constructor(tab) {
    this.tab = tab;
  }

  /** Signs in, and opens `route`. */
  static async open(fixture, route) {
    const page = new ConsolePage(
      await fixture.openTab(`${fixture.baton.origin}/console#/${route}`),
    );
    await page.fill({ key: API_KEY });
    await page.click("Sign in");
    await page.waitForText("header", "Sign out");
    return page;
  }

  async click(label) {
    await (await this.#findControl(`//button[.='${label}']`)).click();
  }

  async fill(textsByName) {
    for (const [name, text] of Object.entries(textsByName)) {
      const control = await this.#findControl(`//*[@name='${name}']`);
      await control.evaluate((element) => element.select());
      await control.type(text);
    }
  }

  /** Waits until the element that matches `selector` contains `text`, and returns all its text. */
  waitForText(selector, text) {
    return waitUntil(async () => {
      const content = await this.tab.evaluate(`document.querySelector("${selector}")?.innerText`);
      return content?.includes(text) && content;
    }, `"${text}" in ${selector}`);
  }

  /** Waits until the view is idle, and searches the open dialog if there is one. */
  #findControl(xpath) {
    return waitUntil(async () => {
      if (await this.tab.page.$("#view[inert], #view [aria-disabled]")) return null;
      const scope = (await this.tab.page.$("dialog")) ? "//dialog" : "";
      return this.tab.page.$(`xpath/${scope}${xpath}`);
    }, xpath);
  }
}

/** Saves `seconds` on `task` for the fixture's first user, in the domain `acme`. */
async function saveTime({ baton, alice }, task, seconds) {
  const headers = { Authorization: `Bearer ${baton.createJwt(alice, { domain_id: "acme" })}` };
  const post = async (path, body) => {
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    const response = await baton.sendRequest(`/api/growth/${path}`, request);
    assert.equal(response.status, 200, response.body.detail);
    return response.body;
  };
  const { session_id } = await post(`tasks/${task}/sessions`, { case_id: "case-1" });
  await baton.freezeClock(baton.now() + seconds * 1000);
  await post("sessions/-/heartbeat", { session_id, save: true });
}

async function fetchBalances({ baton, alice }) {
  const { body } = await baton.callAdminApi(`users?iam_id=${alice}`);
  return Object.fromEntries(body.items.map(({ domain_id, balance }) => [domain_id, balance]));
}

/** Makes the page lose the response to its next write, and fail requests while `isOffline`. */
function disconnectAfterNextWrite({ tab }) {
  return tab.execute(`
    const originalFetch = fetch.bind(window);
    window.fetch = async (url, request) => {
      if (window.isOffline) throw new TypeError("Failed to fetch");
      const response = await originalFetch(url, request);
      if ("isOffline" in window || request.method === "GET" || url.includes("dry_run")) return response;
      window.isOffline = true;
      throw new TypeError("Failed to fetch");
    };`);
}

describeInBrowsers((_test, testAllBrowsers) => {
  testAllBrowsers(
    "finds a user in any domain, and waives the lesson in progress",
    async (fixture) => {
      const { baton, alice } = fixture;
      const lesson = await baton.defineTask({ ...LESSON, title: "Fire safety" });
      await baton.defineTask({ evaluator: "all", of: [lesson, await baton.defineTask(LESSON)] });
      await saveTime(fixture, lesson, 20);
      const page = await ConsolePage.open(fixture, "users");

      await page.fill({ iam_id: alice });
      await page.click("Look up");
      await page.click("Waive this task");

      const dialogText = await page.waitForText("dialog", "Fire safety");
      assert.match(dialogText, new RegExp(`User\\s+${alice}\\s+Domain\\s+acme.*Points\\s+10`, "s"));
      await page.fill({ reason: "Outage" });
      await page.click("Waive");
      await page.waitForText("#notice", "for 10 points");
      assert.deepEqual(await fetchBalances(fixture), { acme: 10 });
    },
  );

  testAllBrowsers("names a course's missing lesson, and no met prerequisite", async (fixture) => {
    const { baton, alice } = fixture;
    const first = await baton.defineTask(LESSON);
    const second = await baton.defineTask({ ...LESSON, title: "Theory", requires: [first] });
    const course = await baton.defineTask({ evaluator: "all", of: [first, second] });
    await saveTime(fixture, first, 60);
    await saveTime(fixture, second, 10);

    const page = await ConsolePage.open(fixture, `users?iam_id=${alice}`);

    assert.doesNotMatch(await page.waitForText("main", "Timeline: Theory"), /locked/);
    await page.tab.execute(`location.hash += "&task_key=${course}&period_start=1970-01-01"`);
    await page.waitForText("main", "Missing: “Theory”.");
  });

  testAllBrowsers("pays a reworded adjustment once after a lost response", async (fixture) => {
    const page = await ConsolePage.open(fixture, `users?iam_id=${fixture.alice}`);
    await page.click("Adjust points");
    await page.waitForText("dialog", "This creates an account");
    await disconnectAfterNextWrite(page);
    await page.fill({ amount: "25", reason: "Goodwill" });
    await page.click("Adjust");
    await page.waitForText("dialog", "may or may not have taken effect");

    await page.tab.execute("isOffline = false");
    await page.fill({ reason: "Goodwill gesture" });
    await page.click("Adjust");

    await page.waitForText("#notice", "The balance is 25.");
    assert.deepEqual(await fetchBalances(fixture), { default: 25 });
  });

  testAllBrowsers("leaves no unconfirmed adjustment in the tab after sign-out", async (fixture) => {
    const page = await ConsolePage.open(fixture, `users?iam_id=${fixture.alice}`);
    await page.click("Adjust points");
    await disconnectAfterNextWrite(page);
    await page.fill({ amount: "25", reason: "Goodwill" });
    await page.click("Adjust");
    await page.waitForText("dialog", "may or may not have taken effect");
    await page.tab.execute("isOffline = false");

    await page.tab.page.keyboard.press("Escape");
    await page.waitForText("main", "Goodwill");
    await page.click("Sign out");

    await page.waitForText("h1", "Sign in");
    assert.deepEqual(await page.tab.evaluate("[location.hash, sessionStorage.length]"), ["", 0]);
  });

  testAllBrowsers("confirms a task for two domains after a lost response", async (fixture) => {
    const key = `lesson-${fixture.alice}`;
    const page = await ConsolePage.open(fixture, "tasks/edit");
    await page.fill({ task_key: key, points: "5", need_seconds: "60", domains: "acme, globex" });
    await disconnectAfterNextWrite(page);
    await page.click("Save");
    await page.waitForText("main", "may or may not have taken effect");

    await page.tab.execute("isOffline = false");
    await page.click("Save");

    await page.waitForText("#notice", `Created ${key}`);
    const { body: task } = await fixture.baton.callAdminApi(`tasks/${key}`);
    assert.deepEqual(task.domains, ["acme", "globex"]);
  });
});
