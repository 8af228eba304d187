import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import * as verifyEnglish from "../../adapters-web/src/main/resources/web/verify/messages-en.js";
import * as verifyChinese from "../../adapters-web/src/main/resources/web/verify/messages-zh.js";
import * as demoChinese from "../../bootstrap/src/main/resources/demo/site/messages-zh.js";
import { addLanguage } from "../src/baton/languages.js";
import { ENGLISH } from "../src/baton/messages-en.js";
import { CHINESE } from "../src/baton/messages-zh.js";
import { describeInBrowsers } from "./support/browsers.js";
import {
  addTasksElement,
  callUserApi,
  readCard,
  saveSeconds,
  setBrowserLanguages,
} from "./support/elements.js";
import { resolveRepositoryPath } from "./support/prerequisites.js";

const readSource = (path) => readFileSync(resolveRepositoryPath(path), "utf8");

/** Returns the placeholders of each message, by its name. */
const listPlaceholders = (messages) =>
  Object.fromEntries(
    Object.entries(messages)
      .filter(([name]) => !name.startsWith("unit-"))
      .map(([name, message]) => [name, (message.other ?? message).match(/\{\w+\}/g)?.sort()]),
  );

describe("the messages", () => {
  it("have the same names and placeholders in both languages", () => {
    assert.deepEqual(listPlaceholders(CHINESE), listPlaceholders(ENGLISH));
    assert.deepEqual(
      listPlaceholders(verifyChinese.CHINESE),
      listPlaceholders(verifyEnglish.ENGLISH),
    );
    const demoPage = readSource("bootstrap/src/main/resources/demo/site/index.html");
    const names = [...demoPage.matchAll(/data-(?:message|label)="(\w+)"/g)].map(([, name]) => name);
    assert.deepEqual(names.sort(), Object.keys(demoChinese.CHINESE).sort());
  });

  it("are all in docs/elements.md, with their English text", () => {
    const rows = readSource("docs/elements.md").split("\n");
    const undocumented = Object.entries(ENGLISH).filter(
      ([name, message]) =>
        !rows.some((row) => row.includes(`\`${name}\``) && row.includes(message.other ?? message)),
    );
    assert.deepEqual(undocumented, []);
  });

  it("are validated by addLanguage", () => {
    assert.throws(() => addLanguage("not a tag", {}), /"not a tag" is not a BCP 47/);
    assert.throws(() => addLanguage("de"), /needs a messages object/);
    assert.throws(() => addLanguage("de", { done: 5 }), /message "done"/);
    assert.throws(() => addLanguage("de", { done: { one: "Fertig" } }), /message "done"/);
  });
});

describeInBrowsers((test, testAllBrowsers) => {
  testAllBrowsers("the elements and the dialog follow the nearest lang", async (fixture) => {
    const tab = await fixture.openDwellPage({
      need_seconds: 72_000,
      points: 1500,
      check_every_seconds: 20,
      meta: { titles: { "zh-Hans": "阅读" } },
    });
    await tab.execute(`document.documentElement.lang = "zh-CN";
      const root = addElement("div", {}).attachShadow({ mode: "open" });
      window.progressBar = addProgress({}, root)`);
    await addTasksElement(tab, { course: fixture.task });
    await tab.waitUntil("getText(progressBar, 'status') === '计时中'");
    assert.deepEqual(await readCard(tab, fixture.task), [
      ...["阅读", "+1,500 积分", "待完成", "0分钟 / 20小时"],
    ]);
    await fixture.advanceClockSeconds(20);
    await tab.execute("progressBar.tracker.refresh()");
    const dialog = "document.querySelector('dialog')";
    await tab.waitUntil(`${dialog}?.textContent === "你还在吗？我在"`);

    await tab.execute("document.querySelector('main').lang = 'en-GB'");

    await tab.waitUntil(`${dialog}.textContent === "Are you still there?I am here"`);
    assert.equal(await tab.evaluate(`${dialog}.firstChild.lang`), "en-GB");
    assert.equal(await tab.evaluate("getText(centre, 'balance')"), "You have 0 points");
  });

  test("adds the documented language as one object, with plurals and fallbacks", async (fixture) => {
    const tab = await fixture.openDwellPage({ need_seconds: 72_000, points: 1500 });
    await saveSeconds(fixture, fixture.task, 317);
    await tab.execute("document.documentElement.lang = 'de-DE'; addProgress()");
    await addTasksElement(tab, { course: fixture.task });
    await tab.waitUntil("getText(progressBar, 'status') === 'Counting'");
    const example = readSource("docs/elements.md")
      .split("## Languages")[1]
      .match(/```js\n(.*?)```/s)[1]
      .replace("https://baton.example.com", fixture.proxy.origin);

    await tab.page.addScriptTag({ type: "module", content: example });

    await tab.waitUntil("getText(progressBar, 'status') === 'Die Zeit läuft'");
    const [, points, status, amount] = await readCard(tab, fixture.task);
    assert.deepEqual([points, status], ["+1.500 Punkte", "In progress"]);
    assert.equal(amount, "5 Min. von 20 Std.");
    await tab.execute("advancePageClock(60)");
    await tab.waitUntil("getText(progressBar, 'status') === 'Pausiert'");
    await tab.execute("progressBar.setAttribute('text-amount', '{current} von {target} s')");
    assert.match(await tab.evaluate("getText(progressBar, 'amount')"), /^3\d\d von 72.000 s$/);
    await tab.execute("document.documentElement.lang = 'not a tag'");
    await tab.waitUntil("getText(centre, 'balance') === 'You have 0 points'");
  });

  testAllBrowsers("/verify follows the browser's first supported language", async (fixture) => {
    const dwell = { evaluator: "dwell", need_seconds: 120, max_gap_ms: 600_000, title: "消防安全" };
    await saveSeconds(fixture, await fixture.baton.defineTask(dwell), 120);
    const [{ receipt }] = (await callUserApi(fixture, "completions")).items;
    const tab = await fixture.openTab();
    await setBrowserLanguages(tab, ["fr", "zh-CN", "en"]);
    await tab.page.goto(`${fixture.proxy.origin}/verify#${receipt}`);

    await tab.waitUntil("!certificate.hidden");
    const text = await tab.evaluate("certificate.innerText");
    assert.match(text, /完成证书.*获得日期\s+\d{4}年\d+月\d+日\s+计量时长\s+2分钟/s);
    assert.doesNotMatch(text.replace(fixture.alice, ""), /[a-z]{2}/);
    assert.equal(await tab.evaluate("document.documentElement.lang"), "zh-CN");
    await tab.execute(`location.hash = "${receipt.slice(0, 200)}"`);
    await tab.waitUntil("verdict.textContent === '此链接不完整'");
  });

  test("the demo has no English sentence for a Chinese browser", async (fixture) => {
    const tab = await fixture.openTab();
    await setBrowserLanguages(tab, ["zh-CN"]);
    await tab.page.goto(`${fixture.proxy.origin}/`);
    await tab.waitUntil(
      "reading.shadowRoot?.textContent.includes('计时中') && beats.children.length",
    );
    const lockedCard = "tasks.shadowRoot.querySelector('[data-task=relay-2]')";
    await tab.waitUntil(`${lockedCard}?.innerText.includes("请先完成“第 1 课：交接棒”")`);

    await tab.execute(
      "for (const lesson of course.querySelectorAll('details')) lesson.open = true",
    );
    const text = await tab.evaluate("document.body.innerText");
    assert.doesNotMatch(text, /[a-z]+ [a-z]+/);
    assert.equal(await tab.evaluate("document.title"), "Baton 演示");
  });
});
