import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { Relay } from "../src/baton-relay.js";
import { BatonServer } from "./support/baton-server.js";
import { skipUnlessAvailable } from "./support/prerequisites.js";
import { SimulatedPage, SimulatedPlayer } from "./support/simulated-page.js";
import { Simulation } from "./support/simulation.js";
import { waitUntil } from "./support/tab.js";

describe("the client, with a custom tenant claim", skipUnlessAvailable(), () => {
  let baton;
  before(async () => {
    baton = await BatonServer.start("--baton.identity.claims.domain=org.id");
  });
  after(() => baton.close());

  it("treats the same subject in another tenant as another user", async () => {
    const task = await baton.defineTask({
      evaluator: "dwell",
      need_seconds: 600,
      max_gap_ms: 3000,
    });
    const events = [];
    let org = "acme";
    const token = () => baton.createJwt("ada", { org: { id: org }, jti: Math.random() });
    const options = { server: baton.origin, task, caseId: "case-1", token, fetch };
    const relay = new Relay(options, (event) => events.push(event));
    const getTenantId = () =>
      JSON.parse(Buffer.from(relay.state.session_id.split(".")[1], "base64url")).domain_id;

    await waitUntil(() => relay.state);
    relay.refresh();
    await waitUntil(() => relay.state?.accumulated_ms > 1500);
    assert(!events.includes("reset"), "A renewed JWT for the same user must not fire reset.");

    org = "globex";
    relay.refreshUser();
    await waitUntil(() => relay.state && getTenantId() === "globex");
    await relay.stop();
  });

  it("sends stored playback only in its own tenant, even if its page never reached Baton", async () => {
    await baton.freezeClock(Date.now());
    const task = await baton.defineTask({
      evaluator: "coverage",
      cases: ["case-1"],
      duration_seconds: 10,
    });
    const simulation = new Simulation(baton, 1);
    simulation.maxDelayMs = 100;
    simulation.outages = [{ from: simulation.now, to: simulation.now + 20_000 }];
    const storage = {};
    /** Returns the tenant's progress after 20 s on the video's page. */
    const visitPage = async (id, secondsToPlay) => {
      const page = new SimulatedPage(simulation, "ada", storage, { org: { id } });
      const player = new SimulatedPlayer(simulation, 10, 1);
      const tracker = page.trackMedia(player, task, "case-1");
      if (secondsToPlay) await player.play(0, secondsToPlay);
      player.pause();
      await simulation.sleep(20_000 - 1000 * secondsToPlay);
      const currentMs = tracker.state?.progress.current;
      await page.unload();
      return currentMs;
    };
    const results = [];

    await simulation.run(async () => {
      results.push(
        await visitPage("acme", 6),
        await visitPage("globex", 0),
        await visitPage("acme", 0),
      );
    });

    assert.deepEqual(results, [undefined, 0, 6000]);
  });
});
