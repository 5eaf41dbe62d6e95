// Builds wasm/pkg/viv_bg.wasm.
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { prune } from "./prune.mjs";
import { root, run } from "./run.mjs";
import { ensureBindgen, ensureRust, WASM_TARGET } from "./toolchain.mjs";

const pkg = join(root, "wasm/pkg");

/** @param {"release" | "quick"} profile */
export function buildWasm(profile) {
  ensureRust();
  ensureBindgen();
  // Panic messages hold source paths; the builder's own folders stay out of the package.
  const remap = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}/registry/src=crates`;
  const rustflags = profile === "release" ? [remap, "-Ctarget-feature=+simd128"] : [remap];
  const flags = `target.${WASM_TARGET}.rustflags=${JSON.stringify(rustflags)}`;
  run("cargo", ["build", "-p", "viv-wasm", "--target", WASM_TARGET, "--profile", profile, "--config", flags]);

  const built = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), WASM_TARGET, profile, "viv_wasm.wasm");
  const stampFile = join(pkg, "stamp");
  const stamp = `${profile} ${statSync(built).mtimeMs}`;
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  run("wasm-bindgen", [built, "--target", "web", "--out-dir", pkg, "--out-name", "viv"]);
  if (profile === "release") {
    const wasm = join(pkg, "viv_bg.wasm");
    const bytes = readFileSync(wasm);
    prune(bytes);
    writeFileSync(wasm, bytes);
    // By name, the copies of each generic function lie side by side, where gzip finds them. Inlining
    // large ones would scatter them again.
    const passes = ["-O3", "-ocimfs", "60", "-fimfs", "10", "--reorder-functions-by-name"];
    run(process.execPath, [join(root, "node_modules/binaryen/bin/wasm-opt"), ...passes, wasm, "-o", wasm]);
  }
  writeFileSync(stampFile, stamp);
}
