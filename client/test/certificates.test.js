import assert from "node:assert/strict";
import { decodeJwt, exportJWK, generateKeyPair, SignJWT } from "jose";
import { describeInBrowsers } from "./support/browsers.js";
import { postAsBackend, setBrowserLanguages } from "./support/elements.js";
import { printTab } from "./support/printout.js";

const DAY_MS = 86_400_000;
const NAME = "Ada <i>King</i>";
const EARNED_HEADING = /CERTIFICATE OF COMPLETION/;
const CLAIMS_OF_VERSION_0_2 = [
  "sub",
  "domain_id",
  "task_key",
  "title",
  "period_start",
  "completed_at",
  "time_ms",
  "waived",
  "evaluator",
  "settings",
  "checks_asked",
  "checks_answered",
];

async function callUserApi({ baton, alice }, path, body) {
  const headers = { Authorization: `Bearer ${baton.createJwt(alice, { name: NAME })}` };
  const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
  const response = await baton.sendRequest(`/api/growth/${path}`, request);
  assert.equal(response.status, 200, response.body.detail);
  return response.body;
}

const fetchReceipt = async (fixture, task) =>
  (await callUserApi(fixture, `completions?task_key=${task}`)).items[0].receipt;

/** Completes a new task in 65 minutes and 30 seconds, and returns its key. */
async function completeLesson(fixture, fields) {
  const { baton } = fixture;
  const dwell = { evaluator: "dwell", need_seconds: 3930, max_gap_ms: 600_000 };
  const task = await baton.defineTask({ ...dwell, title: "Fire safety", ...fields });
  let { session_id } = await callUserApi(fixture, `tasks/${task}/sessions`, { case_id: "case-1" });
  for (let index = 0; index < 10; index++) {
    await baton.freezeClock(baton.now() + 393_000);
    ({ session_id } = await callUserApi(fixture, "sessions/-/heartbeat", { session_id }));
  }
  return task;
}

const createReceipt = async (fixture, fields) =>
  fetchReceipt(fixture, await completeLesson(fixture, fields));

/** Opens `receipt` at a phone's width, after running `setupScript` in the page. */
async function openCertificate(fixture, receipt, setupScript = "") {
  const tab = await fixture.openTab("about:blank");
  await setBrowserLanguages(tab, ["en-US"]);
  await tab.page.goto(`${fixture.proxy.origin}/verify`);
  await tab.page.setViewport({ width: 320, height: 740 });
  await tab.waitUntil("!paste.hidden");
  await tab.execute(
    `Date.now = () => ${fixture.baton.now()}; ${setupScript}; location.hash = "${receipt}"`,
  );
  await tab.waitUntil("!certificate.hidden");
  await tab.assertAccessible();
  assert(await tab.evaluate("document.documentElement.scrollWidth <= innerWidth"));
  return tab;
}

/** Returns a script after which the page's requests below `path` get `body` and `status`. */
const stubResponse = (path, body, status = 200) => `{
  const delegate = fetch;
  window.fetch = async (url, options) => url.startsWith("${path}")
    ? Response.json(${JSON.stringify(body)}, { status: ${status} }) : delegate(url, options);
}`;

/** Opens a receipt with `claims`, signed with a new key that the page receives as the server's. */
async function openClaims(fixture, claims) {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const receipt = await new SignJWT(claims)
    .setProtectedHeader({ alg: "ES256", typ: "baton-receipt+jwt", kid: "test" })
    .sign(privateKey);
  const keySet = { keys: [{ ...(await exportJWK(publicKey)), kid: "test" }] };
  const tab = await openCertificate(fixture, receipt, stubResponse(".well-known/", keySet));
  return { tab, receipt };
}

/** Asserts on the text of both the screen and the printout, and returns the printout. */
async function assertCertificate(tab, appearance, expectedPatterns, forbiddenPattern) {
  assert.equal(await tab.evaluate("certificate.className"), appearance);
  const printout = await printTab(tab);
  assert.equal(printout.pageCount, 1);
  const screenText = await tab.evaluate("certificate.innerText");
  for (const text of [screenText, printout.text].map((raw) => raw.replace(/\s+/g, " "))) {
    for (const pattern of expectedPatterns) assert.match(text, pattern);
    assert.doesNotMatch(text, forbiddenPattern);
  }
  return printout;
}

const formatUtcDate = (epochMs) =>
  new Date(epochMs).toLocaleDateString("en-US", { dateStyle: "long", timeZone: "UTC" });

describeInBrowsers((test) => {
  test("prints the name, the date in the task's zone, the time and the link", async (fixture) => {
    const receipt = await createReceipt(fixture, {
      zone: "Pacific/Kiritimati",
      valid_for_days: 365,
    });
    const tab = await openCertificate(fixture, receipt);
    await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    await tab.assertAccessible();

    const { links } = await assertCertificate(
      tab,
      "earned",
      [
        EARNED_HEADING,
        /Ada <i>King<\/i> Fire safety/,
        // The zone is 14 hours ahead of UTC, where it is early afternoon.
        new RegExp(`Earned on ${formatUtcDate(fixture.baton.now() + DAY_MS)}`),
        /Time measured 1 hour 5 minutes/,
        /Valid until \w+ \d+, \d{4} at [\d:]+ [AP]M \(Pacific\/Kiritimati\)/,
        /Valid when checked/,
      ],
      /dwell|max_gap_ms|alice/,
    );
    assert.deepEqual(links, [`${fixture.proxy.origin}/verify#${receipt}`]);
    await tab.page.click("summary");
    assert.match(await tab.evaluate("certificate.innerText"), /max_gap_ms 600000/);
  });

  test("fits a course of 200 lessons on one page with a QR code", async (fixture) => {
    const { baton } = fixture;
    const lessons = Array.from({ length: 200 }, (_, index) => `lesson-${index}-`.padEnd(64, "x"));
    const lesson = {
      evaluator: "count",
      event: "passed",
      need_count: 1,
      period: "ONCE",
      points: 0,
    };
    for (const task_key of lessons) await baton.callAdminApi(`tasks/${task_key}`, "PUT", lesson);
    const course = await baton.defineTask({ evaluator: "all", of: lessons, title: "Site safety" });
    await postAsBackend(fixture, "events", {
      event_id: "1",
      name: "passed",
      iam_id: fixture.alice,
    });
    const receipt = await fetchReceipt(fixture, course);
    const tab = await openCertificate(fixture, receipt);

    const { links } = await assertCertificate(tab, "earned", [/Site safety/], /lesson-/);
    assert.deepEqual(links, [`${fixture.proxy.origin}/verify#${receipt}`]);
    assert.deepEqual(decodeJwt(receipt).omitted_settings, { of: 200 });
  });

  test("fits the longest name and title on one page, and links to iss", async (fixture) => {
    const claims = decodeJwt(await createReceipt(fixture));
    const iss = "https://learn.example.com/rewards";
    const { tab, receipt } = await openClaims(fixture, {
      ...claims,
      iss,
      name: "Name ".repeat(40),
      title: "Long title. ".repeat(50),
      sub: "u".repeat(255),
    });

    for (const format of ["A4", "Letter"]) {
      const { pageCount, links } = await printTab(tab, format);
      assert.deepEqual([pageCount, links], [1, [`${iss}/verify#${receipt}`]]);
    }
  });

  test("marks a revoked, an expired and an erased receipt", async (fixture) => {
    const { baton, alice } = fixture;
    const task_key = await completeLesson(fixture);
    const revoked = await fetchReceipt(fixture, task_key);
    const expired = await createReceipt(fixture, { valid_for_days: 1 });
    await postAsBackend(fixture, `users/${alice}/revocations`, { task_key, reason: "Mistake" });
    await baton.freezeClock(baton.now() + 2 * DAY_MS);
    const assertInvalid = async (receipt, heading, setupScript) =>
      assertCertificate(
        await openCertificate(fixture, receipt, setupScript),
        "invalid",
        [heading],
        /CERTIFICATE|Valid (until|when)|No expiry|Mistake/,
      );

    await assertInvalid(revoked, /REVOKED · NOT VALID/);
    await assertInvalid(expired, /EXPIRED · NOT VALID/);
    await assertInvalid(expired, /EXPIRED · NOT VALID/, stubResponse("verify/receipts/", {}, 503));
    await baton.callAdminApi(`users/${alice}`, "DELETE");
    await assertInvalid(revoked, /NO RECORD/);
  });

  test("marks waived and imported tasks, and keeps imported time apart", async (fixture) => {
    const { baton, alice } = fixture;
    const dwell = { evaluator: "dwell", need_seconds: 60 };
    const waived = await baton.defineTask({ ...dwell, title: "First aid" });
    const imported = await baton.defineTask({ ...dwell, title: "Manual handling" });
    const members = [waived, imported, await completeLesson(fixture)];
    const course = await baton.defineTask({ evaluator: "all", of: members, title: "Induction" });
    const earned_at = "2026-03-05T10:00:00Z";
    await postAsBackend(fixture, "imports", {
      items: [
        { iam_id: alice, task_key: imported, earned_at, time_ms: 7_200_000, source: "<Old> LMS" },
      ],
    });
    await postAsBackend(fixture, `users/${alice}/waivers`, {
      task_key: waived,
      reason: "Prior learning",
      at: earned_at,
    });
    const assertQualified = async (task, patterns, forbiddenPattern) => {
      const tab = await openCertificate(fixture, await fetchReceipt(fixture, task));
      await assertCertificate(tab, "qualified", patterns, forbiddenPattern);
    };

    await assertQualified(
      waived,
      [/RECORD OF A WAIVER/, /Waived as of March 5, 2026/],
      /CERTIFICATE|Earned on|Prior learning/,
    );
    await assertQualified(
      imported,
      [/IMPORTED RECORD/, /<Old> LMS/, /Completed on March 5, 2026/, /Time imported 2 hours/],
      /CERTIFICATE|Earned on|Time measured/,
    );
    await assertQualified(
      course,
      [
        /1 task in it was waived/,
        /1 task in it was imported/,
        /Time measured 1 hour 5 minutes/,
        /Time imported 2 hours/,
      ],
      /CERTIFICATE|Earned on/,
    );
  });

  test("says so if the status and the QR code are unavailable", async (fixture) => {
    const receipt = await createReceipt(fixture);
    const tab = await openCertificate(fixture, receipt, stubResponse("verify/", {}, 503));

    await assertCertificate(
      tab,
      "qualified",
      [/Genuine/, /could not be asked/, /QR code could not be loaded/],
      /Valid when/,
    );
  });

  test("accepts a receipt of version 0.2.0, whose status cannot be asked", async (fixture) => {
    const current = decodeJwt(await createReceipt(fixture));
    const claims = Object.fromEntries(CLAIMS_OF_VERSION_0_2.map((name) => [name, current[name]]));
    const { tab, receipt } = await openClaims(fixture, claims);

    const { links } = await assertCertificate(
      tab,
      "qualified",
      [
        /Genuine/,
        new RegExp(fixture.alice),
        /status cannot be asked/,
        /Completed on \w+ \d+, \d+ \(UTC\)/,
      ],
      /Valid when|Earned on/,
    );
    assert.deepEqual(links, [`${fixture.proxy.origin}/verify#${receipt}`]);

    const of = Array.from({ length: 200 }, (_, index) => `a-long-lesson-${index}`);
    const course = await openClaims(fixture, { ...claims, settings: { of } });
    await assertCertificate(course.tab, "qualified", [/too long for a QR code/], /a-long-lesson/);
  });
});
