import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { describe, it } from "node:test";
import { createLocalJWKSet, jwtVerify } from "jose";
import { BatonServer } from "./support/baton-server.js";
import { describeInBrowsers } from "./support/browsers.js";
import { startHttpServer } from "./support/http-server.js";
import { resolveRepositoryPath, skipUnlessAvailable } from "./support/prerequisites.js";
import { waitUntil } from "./support/tab.js";

const TITLE = "<b>安全</b> & health";

/** Completes a task in 12.5 seconds. Returns its receipt and the session token. */
async function completeTask(baton, user) {
  await baton.freezeClock(baton.now());
  const task = await baton.defineTask({ evaluator: "dwell", need_seconds: 10, title: TITLE });
  const headers = { Authorization: `Bearer ${baton.createJwt(user)}` };
  const callApi = async (path, body) => {
    const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
    return (await baton.sendRequest(`/api/growth/${path}`, request)).body;
  };
  const { session_id } = await callApi(`tasks/${task}/sessions`, { case_id: "case-1" });
  await baton.freezeClock(baton.now() + 12_500);
  await callApi("sessions/-/heartbeat", { session_id });
  return { session_id, receipt: (await callApi("completions")).items[0].receipt };
}

function alterReceipt(receipt) {
  const [header, claims, signature] = receipt.split(".");
  const alteredClaims = Buffer.from(claims, "base64url").toString().replace("12500", "92500");
  return [header, Buffer.from(alteredClaims).toString("base64url"), signature].join(".");
}

/** Returns the JavaScript block under `heading` in docs/proof.md. */
function readRecipe(heading) {
  const page = readFileSync(resolveRepositoryPath("docs/proof.md"), "utf8");
  return page.split(`## ${heading}\n`)[1].match(/```js\n(.*?)```/s)[1];
}

describe("with Baton stopped", skipUnlessAvailable(), () => {
  it("jose verifies a receipt, and the documented recipe converts its webhook to xAPI", async (context) => {
    const webhooks = [];
    const receiver = await startHttpServer(async (request, response) => {
      webhooks.push([request.headers["webhook-id"], await json(request)]);
      response.end();
    });
    context.after(() => receiver.close());
    const baton = await BatonServer.start(
      `--baton.webhooks[0].url=${receiver.origin}`,
      `--baton.webhooks[0].secret=${"A".repeat(32)}`,
    );
    const { receipt, keys, webhook } = await (async () => ({
      ...(await completeTask(baton, "鲍勃")),
      keys: createLocalJWKSet((await baton.sendRequest("/.well-known/jwks.json", {})).body),
      webhook: await waitUntil(() => webhooks.find(([, { type }]) => type === "task.completed")),
    }))().finally(() => baton.close());

    const verifyOptions = { typ: "baton-receipt+jwt", algorithms: ["ES256"] };
    const { payload } = await jwtVerify(receipt, keys, verifyOptions);
    assert.deepEqual([payload.sub, payload.title, payload.time_ms], ["鲍勃", TITLE, 12_500]);
    await assert.rejects(jwtVerify(alterReceipt(receipt), keys, verifyOptions), /signature/);

    const { statementOf } = await import(
      `data:text/javascript,${encodeURIComponent(readRecipe("xAPI"))}`
    );
    const { id, ...statement } = statementOf(...webhook);
    assert.match(id, /^[\da-f]{8}-[\da-f]{4}-5[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/);
    assert.equal(id, statementOf(...webhook).id);
    assert.notEqual(id, statementOf("msg_other", webhook[1]).id);
    assert.deepEqual(statement, {
      actor: { account: { homePage: "https://learn.example.com/default", name: "鲍勃" } },
      verb: { id: "http://adlnet.gov/expapi/verbs/completed", display: { en: "completed" } },
      object: {
        id: "https://learn.example.com/tasks/task-1",
        definition: { name: { und: TITLE } },
      },
      result: { completion: true, duration: "PT12.50S" },
      timestamp: new Date(payload.earned_at).toISOString(),
    });
  });
});

/** Sets the fragment of the page at /verify, and returns the heading that it then shows. */
async function openFragment(tab, fragment) {
  await tab.execute(`verdict.textContent = heading.textContent = "";
    location.hash = ${JSON.stringify(fragment)}`);
  await tab.waitUntil("verdict.textContent || heading.textContent");
  return tab.evaluate("verdict.textContent || heading.textContent");
}

describeInBrowsers((test, testAllBrowsers) => {
  const waitForText = (tab, text) =>
    tab.waitUntil(`document.body.innerText.includes(${JSON.stringify(text)})`);

  testAllBrowsers("accepts a genuine receipt, and rejects altered ones", async (fixture) => {
    const { receipt, session_id } = await completeTask(fixture.baton, fixture.bob);
    const tab = await fixture.openTab(`${fixture.proxy.origin}/verify#${receipt}`);
    for (const text of ["Genuine", TITLE, fixture.bob, "Less than 1 minute", "Valid when checked"])
      await waitForText(tab, text);
    await tab.page.click("summary");
    await waitForText(tab, "12.5 seconds");
    await tab.assertAccessible();

    const lastCharacter = String.fromCharCode(receipt.charCodeAt(receipt.length - 1) + 1);
    for (const [invalidReceipt, expectedReason] of [
      [alterReceipt(receipt), "changed after it was issued"],
      [receipt.slice(0, -1) + lastCharacter, "changed after it was issued"],
      [session_id, "another kind"],
    ]) {
      await openFragment(tab, invalidReceipt);
      await waitForText(tab, expectedReason);
      await waitForText(tab, "This receipt is not genuine");
      assert(!(await tab.evaluate("document.body.innerText")).includes(fixture.bob));
    }
    await tab.assertAccessible();
  });

  test("gives no result if the keys are unavailable, and accepts a line-wrapped link", async (fixture) => {
    const { receipt } = await completeTask(fixture.baton, fixture.alice);
    const tab = await fixture.openTab(`${fixture.proxy.origin}/verify`);
    await waitForText(tab, "Check a receipt");
    const wrappedLink = `${fixture.proxy.origin}/verify#${receipt}`.replace(/.{72}/g, "$&\r\n");
    await tab.execute(`receipt.value = ${JSON.stringify(wrappedLink)}`);

    await tab.page.setOfflineMode(true);
    await tab.page.click("form button");
    await waitForText(tab, "could not be checked");
    await tab.page.setOfflineMode(false);
    await tab.page.click("form button");
    await waitForText(tab, "Genuine");
  });

  testAllBrowsers(
    "ignores text after a link, and reports a truncated link as incomplete",
    async (fixture) => {
      const { receipt } = await completeTask(fixture.baton, fixture.alice);
      const tab = await fixture.openTab(`${fixture.proxy.origin}/verify`);
      await waitForText(tab, "Check a receipt");

      for (const suffix of [
        ".",
        "。",
        ")",
        ").",
        "），请查收",
        ">",
        "_",
        " Thanks",
        "?utm=1",
        "%",
      ]) {
        assert.equal(
          await openFragment(tab, receipt + suffix),
          "Certificate of completion",
          suffix,
        );
      }
      const segmentEnds = [receipt.indexOf("."), receipt.lastIndexOf(".")];
      for (const length of [2, 20, 200, ...segmentEnds, segmentEnds[1] + 1, -43, -4, -2, -1]) {
        for (const fragment of [receipt.slice(0, length), `${receipt.slice(0, length)}…`]) {
          assert.equal(await openFragment(tab, fragment), "This link is incomplete", `${length}`);
        }
      }
      await tab.assertAccessible();
      const altered = `${alterReceipt(receipt)}.`;
      assert.equal(await openFragment(tab, altered), "This receipt is not genuine");
    },
  );
});
