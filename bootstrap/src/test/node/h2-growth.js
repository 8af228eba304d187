// Makes 40 changes of points a second on the packaged jar's H2 file. Each minute it prints the size
// of the file, copies it as a crash would leave it, and has a second jar count the copy's entries.
// Usage: node h2-growth.js [MINUTES [JAR]]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const minutes = Number(process.argv[2] ?? 10);
const jarFile = resolve(process.argv[3] ?? join(import.meta.dirname, "../../../target/baton.jar"));
const folder = mkdtempSync(join(tmpdir(), "baton-h2-"));
const authorization = "Bearer demo-api-key-not-for-production-use";
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
const jars = [];

async function start(dataDir) {
  const options = [
    "--spring.profiles.active=demo",
    "--server.port=0",
    `--baton.data-dir=${dataDir}`,
  ];
  const jar = spawn("java", ["-XX:TieredStopAtLevel=1", "-jar", jarFile, ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  jars.push(jar);
  for await (const line of createInterface(jar.stdout)) {
    const port = line.match(/localhost:(\d+)/)?.[1];
    if (port) {
      jar.stdout.resume();
      return { jar, admin: `http://127.0.0.1:${port}/api/admin` };
    }
  }
  throw new Error("The jar did not start");
}

async function call(url, request = {}) {
  const reply = await fetch(url, { ...request, headers: { authorization, ...request.headers } });
  const body = await reply.text();
  if (!reply.ok) throw new Error(body);
  return body;
}

async function check(copy, acknowledged) {
  const size = statSync(join(copy, "baton.mv.db")).size;
  const { jar, admin } = await start(copy);
  const ledger = await call(`${admin}/exports/ledger.csv`);
  jar.kill("SIGKILL");
  await once(jar, "exit");
  rmSync(copy, { recursive: true });
  const lost = Math.max(0, acknowledged - ledger.match(/A steady write/g).length);
  if (lost > 0) process.exitCode = 1;
  console.log(
    `${acknowledged} writes: file ${megabytes(size)}, ledger as CSV ${megabytes(ledger.length)}, lost ${lost}`,
  );
}

try {
  const data = join(folder, "data");
  const { jar, admin } = await start(data);
  const began = Date.now();
  let checks = Promise.resolve();
  for (let write = 1; write <= minutes * 2400; write++) {
    await call(`${admin}/users/user-${write % 2000}/points`, {
      method: "POST",
      headers: { "idempotency-key": crypto.randomUUID() },
      body: JSON.stringify({ amount: 1, reason: "A steady write" }),
    });
    if (write % 2400 === 0) {
      const copy = join(folder, `after-${write}`);
      jar.kill("SIGSTOP");
      cpSync(data, copy, { recursive: true });
      jar.kill("SIGCONT");
      checks = checks.then(() => check(copy, write));
    }
    await sleep(Math.max(0, began + write * 25 - Date.now()));
  }
  console.log(`The writes took ${Math.round((Date.now() - began) / 1000)} s`);
  await checks;
} finally {
  for (const jar of jars) jar.kill("SIGKILL");
  rmSync(folder, { recursive: true });
}
