import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startHttpServer } from "./http-server.js";
import { resolveRepositoryPath } from "./prerequisites.js";

const CONTENT_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
};

/**
 * Starts a host site on its own origin, with `user` signed in. `/token` waits for `tokenDelayMs` and
 * for the promise `tokenBarrier`.
 */
export async function startHostSite(baton, user) {
  const site = { user, tokenDelayMs: 0, tokenRequestCount: 0, pendingCount: 0 };

  async function handleRequest(request, response) {
    const { pathname, searchParams } = new URL(request.url, site.origin);
    if (pathname === "/token") {
      site.tokenRequestCount++;
      site.pendingCount++;
      await sleep(site.tokenDelayMs);
      await site.tokenBarrier;
      site.pendingCount--;
      const token = site.user && baton.createJwt(site.user);
      return response.writeHead(token ? 200 : 401).end(JSON.stringify({ token }));
    }
    if (pathname === "/redirect") {
      return response.writeHead(302, { Location: searchParams.get("to") }).end();
    }
    const directory = pathname.startsWith("/node_modules/") ? "client" : "client/test/site";
    const file = await readFile(join(resolveRepositoryPath(directory), pathname));
    // A player can seek only if the server supports range requests.
    const [, from = 0, last] = request.headers.range?.match(/(\d+)-(\d+)?/) ?? [];
    const to = Math.min(last ?? Infinity, file.length - 1);
    response.writeHead(request.headers.range ? 206 : 200, {
      "Content-Type": CONTENT_TYPES[extname(pathname)] ?? "application/octet-stream",
      "Content-Range": `bytes ${from}-${to}/${file.length}`,
      "Content-Length": to - from + 1,
      "Accept-Ranges": "bytes",
      // Blocks the vendors' embed frames.
      "Content-Security-Policy": "frame-src http://127.0.0.1:*",
    });
    response.end(file.subarray(Number(from), to + 1));
  }

  const server = await startHttpServer((request, response) =>
    handleRequest(request, response).catch(() => response.writeHead(404).end()),
  );
  return Object.assign(site, server);
}
