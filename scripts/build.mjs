// Builds the package into dist/, installing what is missing on the way.
//   --quick   an unoptimised wasm, for daily work
//   --js      the JavaScript alone, on the wasm that was built last and without declarations
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { ensurePackages } from "./lib/toolchain.mjs";
import { buildWasm } from "./lib/wasm.mjs";

const { values } = parseArgs({ options: { quick: { type: "boolean" }, js: { type: "boolean" } } });

if (!values.js) {
  ensurePackages();
  buildWasm(values.quick ? "quick" : "release");
}

// These need the npm packages, so they load only now.
const { bundle, declare, dist } = await import("./lib/bundle.mjs");
rmSync(dist, { recursive: true, force: true });
await bundle();
if (!values.js) declare();
