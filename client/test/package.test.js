import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { BatonServer } from "./support/baton-server.js";
import { resolveRepositoryPath, skipUnlessAvailable } from "./support/prerequisites.js";

const MAX_BUNDLE_BYTES = 7400;

describe("the npm package", skipUnlessAvailable(), () => {
  const appDirectory = mkdtempSync(join(tmpdir(), "baton-app-"));
  const dist = join(appDirectory, "node_modules/baton-client/dist");
  const runCommand = (command, ...args) =>
    execFileSync(command, args, { cwd: appDirectory, encoding: "utf8" });

  before(() => {
    const file = runCommand("npm", "pack", "--silent", resolveRepositoryPath("client")).trim();
    runCommand("npm", "install", "--offline", "--no-audit", "--prefix", appDirectory, file);
  });
  after(() => rmSync(appDirectory, { recursive: true }));

  it("can be imported on a server", () => {
    const script = `for (const entry of ["", "/media", "/progress", "/tasks", "/relay"]) {
      console.log(...Object.keys(await import("baton-client" + entry)));
    }`;

    assert.equal(
      runCommand(process.execPath, "--input-type=module", "--eval", script),
      "Tracker track\nMediaTracker trackMedia\nBatonProgress addLanguage\nBatonTasks addLanguage\nRelay\n",
    );
  });

  it("has types that accept valid usage and reject invalid usage", () => {
    const names = ["type-assertions", "type-assertions-elements"];
    for (const name of names) {
      runCommand("cp", resolveRepositoryPath(`client/test/${name}.ts`), `${name}.mts`);
    }
    const compilerFlags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];

    runCommand(
      resolveRepositoryPath("client/node_modules/.bin/tsc"),
      ...compilerFlags,
      ...names.map((name) => `${name}.mts`),
    );
  });

  it("contains the files that the jar serves, each with an ETag", async (context) => {
    const baton = await BatonServer.start();
    context.after(() => baton.close());
    const files = readdirSync(dist, { recursive: true }).filter((name) => name.endsWith(".js"));

    assert(files.length > 4);
    for (const name of files) {
      const response = await fetch(`${baton.origin}/${name}`);
      assert.equal(await response.text(), readFileSync(join(dist, name), "utf8"), name);
      const headers = { "If-None-Match": response.headers.get("ETag") };
      assert.equal((await fetch(response.url, { headers })).status, 304, name);
    }
  });

  it(`adds at most ${MAX_BUNDLE_BYTES} gzipped bytes to a bundle for track()`, () => {
    const entryPoints = [join(dist, "baton.js")];
    const { outputFiles } = buildSync({
      entryPoints,
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
    });

    const bundleBytes = gzipSync(outputFiles[0].contents).length;
    assert(bundleBytes <= MAX_BUNDLE_BYTES, `The bundle has ${bundleBytes} gzipped bytes.`);
  });
});
