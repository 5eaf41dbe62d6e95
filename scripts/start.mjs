// `npm start`: builds the package if it is missing or out of date, then serves the playground on loopback.
import { once } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fail, root, run } from "./lib/run.mjs";
import { ensurePackages } from "./lib/toolchain.mjs";

const USAGE = `Usage: npm start [-- options]
  --port N     where to listen; 0 is any free port (default: PORT, or else 4173 if it is free)
  --no-build   serve dist/ as it is`;
const DEFAULT_PORT = 4173;
const SOURCES = [
  "bridge",
  "identity/src",
  "profiles",
  "transform/src",
  "wasm/calls",
  "wasm/js",
  "wasm/src",
  "Cargo.lock",
  "package-lock.json",
];

const flags = readFlags();
const asked = flags.port ?? process.env.PORT;
if (asked !== undefined && !(/^\d+$/.test(asked) && Number(asked) < 65536)) {
  fail(`The port must be a number from 0 to 65535, not "${asked}".`);
}

if (flags["no-build"]) {
  if (!builtAt()) fail("dist/ has no build. Leave out --no-build, or run `npm run build` first.");
} else {
  ensurePackages();
  if (builtAt() < Math.max(...SOURCES.map((path) => changedAt(join(root, path))))) {
    console.error("Building the package. The first time, this compiles Rust and takes several minutes.");
    run(process.execPath, ["scripts/build.mjs"]);
  }
}

// This needs the npm packages, so it loads only now.
const { createPlayground } = await import("./lib/playground.mjs");
const server = await createPlayground();
const listen = (/** @type {number} */ port) => once(server.listen(port, "127.0.0.1"), "listening");
await listen(Number(asked ?? DEFAULT_PORT)).catch((error) => {
  if (asked === undefined) return listen(0);
  fail(
    `Port ${asked} ${error.code === "EADDRINUSE" ? "is in use" : `cannot be opened (${error.code})`}. Choose another with --port.`,
  );
});
console.log(`The playground is at http://127.0.0.1:${server.address().port}/`);

function readFlags() {
  try {
    const { values } = parseArgs({
      options: { port: { type: "string" }, "no-build": { type: "boolean" }, help: { type: "boolean" } },
    });
    if (!values.help) return values;
  } catch (error) {
    fail(`${error.message}\n${USAGE}`);
  }
  console.log(USAGE);
  process.exit(0);
}

/** When dist/ was built, or 0 if it is not whole. */
function builtAt() {
  const files = ["dist/index.js", "dist/viv.wasm"].map((path) => join(root, path));
  return files.every(existsSync) ? statSync(files[0]).mtimeMs : 0;
}

/**
 * @param {string} path
 * @returns {number}
 */
function changedAt(path) {
  const stats = statSync(path);
  return stats.isDirectory()
    ? Math.max(0, ...readdirSync(path).map((name) => changedAt(join(path, name))))
    : stats.mtimeMs;
}
