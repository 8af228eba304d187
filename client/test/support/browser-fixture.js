import { startFaultProxy } from "./fault-proxy.js";
import { startHostSite } from "./host-site.js";
import { Tab, waitUntil } from "./tab.js";

const DAY_MS = 86_400_000;
let fixtureCount = 0;

/** One test's host site, fault proxy and two new users. The server's clock is frozen at noon. */
export class BrowserFixture {
  alice = `alice-${++fixtureCount}`;
  bob = `鲍勃-${fixtureCount}`;
  tabs = [];
  cleanups = [];
  #pageCount = 0;

  static async create(baton, browser) {
    const fixture = Object.assign(new BrowserFixture(), { baton, browser });
    await baton.freezeClock((Math.floor(baton.now() / DAY_MS) + 1.5) * DAY_MS);
    fixture.proxy = await startFaultProxy(baton);
    fixture.site = await startHostSite(baton, fixture.alice);
    return fixture;
  }

  async close() {
    const [, ...pages] = await this.browser.pages();
    for (const page of pages) await page.close();
    this.proxy.close();
    this.site.close();
    for (const cleanup of this.cleanups) await cleanup();
  }

  /**
   * Opens a page for a 60 s dwell task. Its long `max_gap_ms` lets tests advance the clock freely.
   */
  async openDwellPage(fields) {
    const dwell = { evaluator: "dwell", need_seconds: 60, max_gap_ms: 600_000 };
    this.task = await this.baton.defineTask({ ...dwell, ...fields });
    return this.openTab();
  }

  /** Opens a page for a 20 s video task. Playback is in real time, so the server's clock runs. */
  async openVideoPage(fields) {
    await this.baton.resumeClock();
    this.task = await this.defineVideoTask(fields);
    return this.openTab();
  }

  defineVideoTask(fields) {
    const coverage = { evaluator: "coverage", cases: ["case-1"], duration_seconds: 20 };
    return this.baton.defineTask({ ...coverage, ...fields });
  }

  get pageUrl() {
    return `${this.site.origin}/page.html?baton=${this.proxy.origin}&task=${this.task}`;
  }

  /** With `{ type: "window" }` as `pageOptions`, the other tabs stay visible. */
  async openTab(url, pageOptions) {
    const tab = new Tab(await this.browser.newPage(pageOptions));
    this.tabs.push(tab);
    await tab.page.bringToFront();
    await tab.page.goto(url ?? this.pageUrl);
    if (!url) await tab.waitUntil("window.startTracker");
    return tab;
  }

  /** Loads the host page again in `tab`, as a reload or a link does. */
  async loadNextPage(tab) {
    await tab.page.goto(`${this.pageUrl}&page=${++this.#pageCount}`);
    await tab.waitUntil("window.startTracker");
  }

  /** Makes every session start and heartbeat fail until `endOutage`. */
  startOutage() {
    this.proxy.selectFault = () => ({ disconnect: true });
  }

  endOutage() {
    this.proxy.selectFault = () => ({});
  }

  /** Waits until no request has been in flight for five consecutive polls. */
  async waitForNetworkIdle() {
    // A page schedules its requests with timers, which fire late on a busy machine.
    for (const tab of this.tabs.filter((candidate) => !candidate.isClosed)) {
      await tab.execute(
        "if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, 20))",
      );
    }
    let idlePollCount = 0;
    await waitUntil(() => {
      idlePollCount = this.proxy.pendingCount || this.site.pendingCount ? 0 : idlePollCount + 1;
      return idlePollCount > 5;
    });
  }

  /** Advances the server's clock while no request is in flight. */
  async advanceClockSeconds(seconds) {
    await this.waitForNetworkIdle();
    await this.baton.freezeClock(this.baton.now() + seconds * 1000);
  }

  getTaskProgress(user = this.alice, task = this.task) {
    return this.baton.getTaskProgress(user, task);
  }

  async getSavedMs(user, task) {
    return (await this.getTaskProgress(user, task)).progress.current;
  }

  /** Waits until the saved progress equals `seconds`. */
  waitForSavedSeconds(seconds, user) {
    return waitUntil(
      async () => (await this.getSavedMs(user)) === seconds * 1000,
      `${seconds} s saved`,
    );
  }

  waitForCompletion(user, task) {
    return waitUntil(
      async () => (await this.getTaskProgress(user, task)).today_status === "done",
      "task completed",
    );
  }
}
