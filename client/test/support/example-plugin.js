import { execFileSync } from "node:child_process";
import { globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { JAR_PATH, resolveRepositoryPath } from "./prerequisites.js";

/**
 * Compiles `examples/<name>` against the packaged jar, and sets the environment so that every server
 * that this process starts loads it. Returns a function that deletes the plugin.
 */
export function installExamplePlugin(name) {
  const directory = mkdtempSync(join(tmpdir(), "baton-plugin-"));
  const run = (command, ...parameters) => execFileSync(command, parameters, { cwd: directory });
  const main = resolveRepositoryPath(`examples/${name}/src/main`);
  run("jar", "--extract", "--file", JAR_PATH, "BOOT-INF/lib");
  const sources = globSync(join(main, "java/**/*.java"));
  run("javac", "-proc:none", "-cp", "BOOT-INF/lib/*", "-d", "classes", ...sources);
  run("jar", "cf", `${name}.jar`, "-C", "classes", ".", "-C", join(main, "resources"), ".");
  process.env.BATON_PLUGINSDIR = directory;
  return () => rmSync(directory, { recursive: true });
}
