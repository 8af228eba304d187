import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BatonServer } from "./support/baton-server.js";
import { describeInBrowsers } from "./support/browsers.js";
import { startHttpServer } from "./support/http-server.js";
import { resolveRepositoryPath } from "./support/prerequisites.js";

const BATON_URL_PATTERN = /http:\/\/localhost:8080|https:\/\/baton\.example\.com/g;

function readCodeBlocks(page, language) {
  const text = readFileSync(resolveRepositoryPath(`docs/${page}`), "utf8");
  const blocks = text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"));
  return [...blocks].map(([, code]) => code);
}

/** Opens `html` on a site whose `/baton-token` returns `token`, with Baton at `batonOrigin`. */
async function openSnippet(fixture, html, batonOrigin, token) {
  const site = await startHttpServer((request, response) => {
    if (request.url === "/baton-token") return response.end(JSON.stringify({ token }));
    if (request.url !== "/") return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" });
    response.end(html.replace(BATON_URL_PATTERN, batonOrigin));
  });
  fixture.cleanups.push(() => site.close());
  return fixture.openTab(site.origin);
}

describeInBrowsers((test) => {
  test("each element in the guides shows a sentence while Baton is down", async (fixture) => {
    const gateway = await startHttpServer((_, response) => response.writeHead(502).end());
    fixture.cleanups.push(() => gateway.close());
    const snippets = readdirSync(resolveRepositoryPath("docs"))
      .filter((page) => page.endsWith(".md"))
      .flatMap((page) => readCodeBlocks(page, "html"))
      .filter((html) => html.includes("<baton-"));
    assert(snippets.length > 0);

    for (const html of snippets) {
      const tab = await openSnippet(fixture, html, gateway.origin);
      const texts = await tab.evaluate(
        "[...document.querySelectorAll('baton-progress, baton-tasks')].map((element) => element.innerText)",
      );
      for (const text of texts) assert.match(text, /reload the page/, html);
    }
  });

  test("the page at the end of the task centre guide works with the guide's tasks", async (fixture) => {
    const directory = mkdtempSync(join(tmpdir(), "baton-guide-"));
    fixture.cleanups.push(() => rmSync(directory, { recursive: true }));
    const tasksFile = join(directory, "centre.yaml");
    writeFileSync(tasksFile, readCodeBlocks("task-centre.md", "yaml")[0]);
    const baton = await BatonServer.start(`--baton.tasks-file=${tasksFile}`);
    fixture.cleanups.push(() => baton.close());
    const html = readCodeBlocks("task-centre.md", "html").at(-1);
    const tab = await openSnippet(fixture, html, baton.origin, baton.createJwt(fixture.alice));
    const root = "document.querySelector('baton-tasks').shadowRoot";
    await tab.waitUntil(`${root}?.querySelectorAll("li").length === 9`);
    assert.doesNotMatch(await tab.evaluate("document.body.innerText"), /reload the page/);

    await tab.page.click("baton-tasks >>> [data-task=check-in] button");

    await tab.waitUntil(`${root}.textContent.includes("You have 2 points")`);
    assert.match(
      await tab.evaluate(`${root}.querySelector("[data-task=bonus]").innerText`),
      /1 . 3/,
    );
    await tab.assertAccessible();
  });
});
