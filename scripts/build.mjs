// Builds the package into dist/, installing what is missing on the way.
//   --quick   an unoptimised wasm and JavaScript that is minified only once, for daily work
//   --js      the JavaScript alone, on the wasm that was built last and without declarations
// VIV_WASM_PKG names the wasm/pkg folder of another build of the same commit, to use in place of Rust.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeCrateLicences } from "./lib/licences.mjs";
import { root } from "./lib/run.mjs";
import { ensurePackages } from "./lib/toolchain.mjs";
import { buildWasm } from "./lib/wasm.mjs";

const { values } = parseArgs({ options: { quick: { type: "boolean" }, js: { type: "boolean" } } });
if (values.quick) process.env.VIV_QUICK = "1";

if (!values.js) {
  ensurePackages();
  if (process.env.VIV_WASM_PKG) {
    cpSync(process.env.VIV_WASM_PKG, join(root, "wasm/pkg"), { recursive: true, dereference: true });
  } else {
    await buildWasm(values.quick ? "quick" : "release");
    writeCrateLicences();
  }
}

// These need the npm packages, so they load only now.
const { bundle, dist } = await import("./lib/bundle.mjs");
rmSync(dist, { recursive: true, force: true });
await bundle();
if (!values.js) (await import("./lib/declare.mjs")).declare();
